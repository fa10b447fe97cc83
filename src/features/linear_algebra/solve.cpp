// This file implements left division, inv, det and rcond.
#include "features/linear_algebra/solve.hpp"

#include <cmath>

#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/linear_algebra/diagonal.hpp"
#include "features/linear_algebra/matrix_product.hpp"
#include "features/reductions/statistics.hpp"
#include "features/shape/rearrange.hpp"
#include "functions/host_release.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

// Which unknowns an Inf or NaN spoils depends on the order of the host's arithmetic.
void require_finite(bool finite) { decline_unless(finite, "a matrix has Inf or NaN"); }

// The host keeps singular values above eps / 2 of the greatest. That is within the rounding noise
// of a rank-deficient matrix, where its answer is luck.
Array least_norm(const Array& a, const Array& b) {
  const std::vector<Array> parts = singular_values(a, Vectors::economy);
  const Array& values = parts[0];
  const double noise =
      larger(4.0, 2 * std::sqrt(static_cast<double>(values.count()))) * epsilon_of(a.type());
  const Array kept = less(slice(values, 0, 0, 1) * number(a, noise), values);
  const Array weights = page_product(adjoint(parts[1]), b) / values;
  return page_product(parts[2], select(kept, weights, cast(number(a, 0), weights.type())));
}

Array least_squares(const Array& a, const Array& b) {
  const int64 m = a.shape()[0];
  const int64 n = a.shape()[1];
  const Scaled scaled(a);
  require_finite(std::isfinite(scaled.peak));
  if (m == n) return scaled.times_factor(least_norm(scaled.matrix, b), 1);
  const bool tall = m > n;
  const Qr qr(tall ? scaled.matrix : adjoint(scaled.matrix));
  const Array q = qr.q(std::min(m, n));
  const Array factor = tall ? qr.r(n) : adjoint(qr.r(m));
  const Array sides = tall ? page_product(adjoint(q), b) : b;
  // The margin is for the estimate, and for the difference between the 1-norm and the 2-norm.
  const double threshold = 100 * epsilon_of(a.type());
  auto [y, rcond] = SquareSolver(factor).solve(sides, threshold);
  if (!(rcond > threshold)) y = least_norm(factor, sides);
  return scaled.times_factor(tall ? y : page_product(q, y), 1);
}

Array solve_in_one_type(const Array& a, const Array& b) {
  require_finite(!any_true(!apply<"IsFinite">(b)));
  if (a.shape()[0] != a.shape()[1]) return least_squares(a, b);
  {
    const SquareSolver solver(a);
    require_finite(std::isfinite(solver.norm()));
    const auto [x, rcond] = solver.solve(b, singular_rcond(a.type()));
    if (rcond > singular_rcond(a.type())) return x;
    warn_singular(rcond);
    if (solver.is_triangular() || !is_octave()) return x;
  }
  return least_squares(a, b);
}

Array scalar_like(const Array& a, double value) {
  return filled(a.device(), real_type(a.type()), {1, 1}, value);
}

// Octave takes a diagonal matrix's condition from its extremes, and inverts a singular one to Inf.
Values invert_diagonal(const Array& a, const Array& column, int outputs) {
  const Array sizes = abs(column);
  const Array least = reduce(Reduction::least, sizes, {0})[0];
  const bool singular = any_true(!cast(least, Type::logical));
  if (singular && outputs < 2) warn_singular(0);
  const Array inverse =
      singular ? filled(a.device(), a.type(), column.shape(), INFINITY) : number(a, 1) / column;
  const Array rcond = singular ? least : least / reduce(Reduction::greatest, sizes, {0})[0];
  return first_of({diagonal_matrix(inverse, a.shape()), rcond}, outputs);
}

Values inv(const Arguments& in) {
  const Array a = square_matrix(in.array(0));
  if (const Array* column = a.known_diagonal()) return invert_diagonal(a, *column, in.outputs());
  if (a.count() == 1 && !is_complex(a.type())) {
    const Array rcond = cast(apply<"IsFinite">(a) & cast(a, Type::logical), a.type());
    return first_of({number(a, 1) / a, spread_nan(rcond, a, {0})}, in.outputs());
  }
  const SquareSolver solver(a);
  require_finite(std::isfinite(solver.norm()));
  auto [x, rcond] = solver.invert(in.outputs() > 1 ? INFINITY : singular_rcond(a.type()));
  if (rcond == 0 && !solver.is_triangular())
    x = filled(a.device(), real_type(a.type()), a.shape(), INFINITY);
  if (in.outputs() < 2 && !(rcond > singular_rcond(a.type()))) warn_singular(rcond);
  return first_of({x, scalar_like(a, rcond)}, in.outputs());
}

Values det(const Arguments& in) {
  const Array a =
      square_matrix(in.type(0) == Type::logical ? as_inexact(in.array(0)) : in.array(0));
  const SquareSolver solver(a);
  // Octave estimates the condition only of a matrix that it has to factorise.
  const bool estimates = in.outputs() > 1 && !solver.is_triangular();
  return first_of({solver.determinant(), scalar_like(a, estimates ? solver.rcond() : 0)},
                  in.outputs());
}

Values rcond(const Arguments& in) {
  const Array a = square_matrix(in.array(0));
  return {scalar_like(a, SquareSolver(a).rcond())};
}

Rows inverse_rows() {
  constexpr const char* forms = "With the reciprocal condition number";
  return inspecting_data({{.name = "inv", .outputs = 2, .forms = forms, .run = inv},
                          {.name = "inverse", .outputs = 2, .forms = forms, .run = inv},
                          {.name = "det", .outputs = 2, .forms = forms, .run = det},
                          {.name = "rcond", .forms = "A square matrix", .run = rcond}});
}

const Feature inverse_feature("Linear algebra", inverse_rows);

}  // namespace

void warn_singular(double rcond) {
  if (!is_octave()) {
    return host().warn(
        rcond == 0 ? "MATLAB:singularMatrix" : "MATLAB:nearlySingularMatrix",
        fmt::format("The matrix is singular to working precision: RCOND = {:g}.", rcond));
  }
  if (rcond == 0) return host().warn(id::singular, "matrix singular to machine precision");
  host().warn(id::nearly_singular,
              fmt::format("matrix singular to machine precision, rcond = {:g}", rcond));
}

Array left_divide(const Array& a, const Array& b) {
  decline_unless(a.shape().rank() == 2 && b.shape().rank() == 2 && a.shape()[0] == b.shape()[0] &&
                     !is_integer(a.type()) && !is_integer(b.type()),
                 "the arrays are not float matrices whose sizes agree");
  const bool single = is_single(a.type()) || is_single(b.type());
  const Type type = inexact_type(single, is_complex(a.type()));
  const int64 count = b.shape()[1];
  if (a.count() == 0 || count == 0)
    return filled(common_device(a, b), type, {a.shape()[1], count}, 0);
  if (a.known_diagonal() != nullptr) return diagonal_solve(a, b);
  if (is_complex(type) || !is_complex(b.type()))
    return solve_in_one_type(cast(a, type), cast(b, type));
  // A real matrix is factorised in real arithmetic.
  const Array x = solve_in_one_type(cast(a, type), cast(concatenate(1, {real(b), imag(b)}), type));
  return apply<"MakeComplex">(slice(x, 1, 0, count), slice(x, 1, count, count));
}

}  // namespace ottava
