// This file implements chol, lu, qr, svd and eig, with the host's outputs and errors.
#include <cmath>

#include "core/error.hpp"
#include "features/constructors/generate.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/elementwise/narrowing.hpp"
#include "features/linear_algebra/diagonal.hpp"
#include "features/linear_algebra/factors.hpp"
#include "features/order/order.hpp"
#include "features/shape/rearrange.hpp"
#include "functions/host_release.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

bool is_zero_option(const Arguments& in, int i) {
  return i < in.size() && in.is_array(i) && in.shape(i).count() == 1 && in.real(i) == 0;
}

Values chol(const Arguments& in) {
  const Array a = square_matrix(in.array(0));
  const bool upper = in.size() == 1 || in.choice(1, {"upper", "lower"}) == 0;
  // cuSOLVER's lower factor and two transposes are much faster than its upper one.
  const bool mirrors = upper && a.device().is_gpu();
  // LAPACK leaves the other triangle alone, so on the CPU it is cleared as the matrix is copied.
  const bool cleared = !a.device().is_gpu();
  const auto [found, failed] = Cholesky(mirrors   ? adjoint(a)
                                        : cleared ? triangle(a, 0, upper)
                                                  : a,
                                        upper && !mirrors);
  if (failed != 0 && in.outputs() < 2) fail("", "chol: input matrix must be positive definite");
  const int64 kept = failed != 0 ? failed - 1 : a.shape()[0];
  const Array factor = resize(mirrors ? adjoint(found) : found, {kept, kept});
  return first_of(
      {cleared ? factor : triangle(factor, 0, upper), number(a, static_cast<double>(failed))},
      in.outputs());
}

Values lu(const Arguments& in) {
  const Array a = float_matrix(in.array(0));
  const bool as_vector = in.size() == 2 && in.choice(1, {"vector", "matrix"}) == 0;
  const Lu lu(a);
  if (in.outputs() < 2) return {lu.factors};
  const int64 m = a.shape()[0];
  const int64 k = lu.pivots.count();
  const Array lower = select(identity(a.device(), Type::logical, m, k), number(a, 1),
                             triangle(slice(lu.factors, 1, 0, k), -1, false));
  const Array upper = triangle(slice(lu.factors, 0, 0, k), 0, true);
  if (in.outputs() == 2) return {take_rows(lower, lu.order(true)), upper};
  if (!as_vector)
    return {lower, upper, cast(equal(lu.order(), counting(a.device(), {1, m}, 1)), Type::f64)};
  const Array rows = as_subscripts(lu.order());
  return {lower, upper, !is_octave() ? as_row(rows) : rows};
}

Values qr(const Arguments& in) {
  const Scaled scaled(float_matrix(in.array(0)));
  const bool says_econ = in.says(1, "econ");
  const bool economy = says_econ || is_zero_option(in, 1);
  decline_unless(in.size() == 1 || economy, "the second argument is not 0 or 'econ'");
  const Qr qr(scaled.matrix);
  const Shape& shape = qr.factors.shape();
  const int64 rows = economy ? qr.scales.count() : shape[0];
  if (in.outputs() == 2) return {qr.q(rows), scaled.times_factor(qr.r(rows), -1)};
  if (says_econ || !is_octave()) return {scaled.times_factor(qr.r(rows), -1)};
  // Octave leaves the scaled reflections below the diagonal.
  const Array reflections = qr.factors * resize(as_row(qr.scales), {1, shape[1]});
  return {scaled.times_factor(qr.r(shape[0]), -1) + triangle(reflections, -1, false)};
}

Values svd(const Arguments& in) {
  const Array a = float_matrix(in.type(0) == Type::logical ? as_inexact(in.array(0)) : in.array(0));
  const bool tall_only = is_zero_option(in, 1);
  const bool says_econ = in.says(1, "econ");
  bool as_vector = in.outputs() < 2;
  for (int i = tall_only || says_econ ? 2 : 1; i < in.size(); ++i) {
    decline_unless(!is_octave(), "the option is not 0 or 'econ'");
    as_vector = in.choice(i, {"vector", "matrix"}) == 0;
  }
  const Scaled scaled(a);
  decline_unless(std::isfinite(scaled.peak), "the matrix has Inf or NaN");
  const bool economy = says_econ || (tall_only && a.shape()[0] > a.shape()[1]);
  const Vectors wanted = in.outputs() < 2 ? Vectors::none
                         : economy        ? Vectors::economy
                                          : Vectors::full;
  const std::vector<Array> parts = singular_values(scaled.matrix, wanted);
  Array values = scaled.times_factor(parts[0], -1);
  if (!as_vector)
    values = diagonal_matrix(values, economy ? Shape{values.count(), values.count()} : a.shape());
  return in.outputs() < 2 ? Values{values} : first_of({parts[1], values, parts[2]}, in.outputs());
}

Values eig(const Arguments& in) {
  bool as_vector = in.outputs() < 2;
  for (int i = 1; i < in.size(); ++i) {
    const int option = in.choice(i, {"vector", "matrix", "balance"});
    if (option < 2) as_vector = option == 0;
  }
  const Scaled scaled(narrowed(square_matrix(in.array(0))));
  decline_unless(std::isfinite(scaled.peak), "the matrix has Inf or NaN");
  const std::vector<Array> parts = eigenvalues(scaled.matrix, in.outputs() > 1);
  Array values = scaled.times_factor(parts[0], -1);
  if (!as_vector) values = diagonal_matrix(values, in.shape(0));
  return in.outputs() < 2 ? Values{values} : Values{parts[1], values};
}

Rows decomposition_rows() {
  return inspecting_data(
      {{.name = "chol",
        .inputs = {1, 2},
        .outputs = 2,
        .forms = "'upper' or 'lower', with the second output that tells where it failed",
        .run = chol},
       {.name = "lu",
        .inputs = {1, 2},
        .outputs = 3,
        .forms = "Up to three outputs, with 'vector'",
        .run = lu},
       {.name = "qr", .inputs = {1, 2}, .outputs = 2, .forms = "With 0 or 'econ'", .run = qr},
       {.name = "svd", .inputs = {1, 3}, .outputs = 3, .forms = "With 0 or 'econ'", .run = svd},
       {.name = "eig",
        .inputs = {1, 3},
        .outputs = 2,
        .forms = "Any square matrix, with 'vector' or 'matrix'",
        .run = eig}});
}

const Feature decomposition_feature("Linear algebra", decomposition_rows);

}  // namespace
}  // namespace ottava
