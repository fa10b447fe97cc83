// This file solves and decomposes small pages. The files in m/methods have the other forms.
#include "features/linear_algebra/kernels/pages.hpp"

#include <algorithm>

#include "array/kernel_launch.hpp"
#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/linear_algebra/solve.hpp"
#include "features/reductions/reduction.hpp"
#include "features/shape/rearrange.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

// A thread's own memory holds pages up to this size.
constexpr int own_side = 8;
constexpr int64 most_page_elements = 1 << 20;

Shape with_page(const Shape& pages, int64 rows, int64 columns) {
  return pages.with(0, rows).with(1, columns);
}

PageStrides strides_for(const Device& device, int64 elements, int64 pages) {
  return device.is_gpu() ? PageStrides{1, pages} : PageStrides{elements, 1};
}

// The arguments are square pages and, unless they are to be inverted, their right-hand sides. The
// results are the solutions and the reciprocal condition numbers, without which it may warn.
Values solve_pages(const Arguments& in) {
  const bool inverts = in.size() == 1;
  const int last = in.size() - 1;
  const int64 n = in.shape(0)[0];
  decline_unless(is_inexact(in.type(0)) && is_inexact(in.type(last)),
                 "the arrays must be double or single");
  decline_unless(in.shape(last)[0] == n, "the pages must have equal heights");
  decline_unless(in.shape(0)[1] == n, "the pages must be square");
  decline_unless(n <= most_page_columns && in.shape(last)[1] <= most_page_elements &&
                     in.shape(0).count() > 0 && in.shape(last).count() > 0,
                 "the pages are large or empty");
  decline_unless(inverts || n > 1 || in.outputs() > 1, "the pages are scalars");
  const Type type = inexact_type(is_single(in.type(0)) || is_single(in.type(last)),
                                 is_complex(in.type(0)) || is_complex(in.type(last)));
  const Shape pages = common_shape("pagemldivide", reduced_shape(in.shape(0), {0, 1}),
                                   reduced_shape(in.shape(last), {0, 1}));
  const auto spread = [&](int i) -> std::pair<Array, int64> {
    const Array a = cast(in.array(i), type);
    const int64 elements = n * a.shape()[1];
    if (a.count() == elements) return {a, 0};
    return {expand(a, with_page(pages, n, a.shape()[1])), elements};
  };
  std::pair matrices = spread(0);
  if (matrices.first.dense().offset != 0) matrices.first = matrices.first.copy();
  const std::pair sides = inverts ? matrices : spread(1);
  const int64 columns = in.shape(last)[1];
  Device& device = common_device(matrices.first, sides.first);
  // The CPU has kernels of their own for the commonest orders, and a GPU compiles one for any.
  const int64 side = n <= (device.is_gpu() ? own_side : 4) && n > 1 ? n : 0;
  const int64 work = side == 0 ? n * n : 0;
  const std::vector<Array> results = visit_inexact(type, [&]<class T>(T) {
    const auto sized = [&]<int built>() {
      return launch_as<SolvePage<T, built>>(
          fmt::format("SolvePage<{}, {}>", source_name(type), side), device, pages.count(),
          4.0 * static_cast<double>(n * n * (n + columns)), matrices.first, sides.first,
          Result{type, with_page(pages, n, columns)}, Result{real_type(type), pages},
          Result{type, {work, pages.count()}}, strides_for(device, work, pages.count()),
          matrices.second, sides.second, static_cast<int32>(n),
          static_cast<int32>(inverts ? 0 : columns));
    };
    if (n == 2) return sized.template operator()<2>();
    if (n == 3) return sized.template operator()<3>();
    return n == 4 ? sized.template operator()<4>() : sized.template operator()<0>();
  });
  const Array& rconds = results[1];
  if (in.outputs() < 2 && any_true(less_or_equal(rconds, number(rconds, singular_rcond(type)))))
    warn_singular(value_of_scalar(reduce(Reduction::least, rconds, all_dimensions(pages))[0]));
  return first_of(results, in.outputs());
}

// The arguments are float pages that are not wide, and how many left singular vectors are wanted.
// The results are the values, and the left and right vectors.
Values decompose_pages(const Arguments& in) {
  const Array a = as_inexact(in.array(0));
  const int64 m = a.shape()[0];
  const int64 n = a.shape()[1];
  const int64 wanted = in.integer(1);
  if (n > std::min<int64>(m, most_page_columns) || m * std::max(n, wanted) > most_page_elements ||
      (wanted != 0 && wanted != n && wanted != m) || a.count() == 0)
    in.reject(0, "small pages that are not wide");
  const Shape pages = reduced_shape(a.shape(), {0, 1});
  const bool with_rights = wanted > 0 && in.outputs() > 2;
  const int64 work = m > own_side ? n * n + m * std::max(n, wanted) : 0;
  const std::vector<Array> results = visit_inexact(a.type(), [&]<class T>(T) {
    const auto sized = [&]<int side>() {
      return launch<DecomposePage<T, side>>(
          a.device(), pages.count(), 60.0 * static_cast<double>(m * n * n), a,
          Result{real_type(a.type()), with_page(pages, n, 1)},
          Result{a.type(), with_page(pages, m, wanted)},
          Result{a.type(), with_page(pages, n, with_rights ? n : 0)},
          Result{a.type(), {work, pages.count()}}, strides_for(a.device(), work, pages.count()),
          static_cast<int32>(m), static_cast<int32>(n), static_cast<int32>(wanted), with_rights);
    };
    return m <= own_side ? sized.template operator()<own_side>() : sized.template operator()<0>();
  });
  return first_of(results, in.outputs());
}

Rows small_page_rows() {
  const auto solver = [](const char* name, int inputs) -> Function {
    return {.name = name,
            .inputs = {inputs},
            .outputs = 2,
            .traits = {.takes_host_arrays = true},
            .forms = "With the reciprocal condition numbers",
            .run = solve_pages};
  };
  Function decompose = step_row("decompose pages", {2}, decompose_pages);
  decompose.outputs = 3;
  return inspecting_data({solver("pageinv", 1), solver("pagemldivide", 2), decompose});
}

const Feature small_page_feature("Linear algebra", small_page_rows);

}  // namespace
}  // namespace ottava
