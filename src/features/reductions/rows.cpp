// This file adds sum and its family to the function table.
#include <algorithm>
#include <cmath>

#include "array/kernel_launch.hpp"
#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/elementwise/narrowing.hpp"
#include "features/indexing/indexing.hpp"
#include "features/reductions/kernels/saturating_scan.hpp"
#include "features/reductions/statistics.hpp"
#include "features/shape/rearrange.hpp"
#include "functions/host_release.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

using In = const Arguments&;

// These options follow the data: a dimension, several or 'all', and then words.
struct Options {
  Options(In in, int first) : dimensions{in.shape(0).leading()} {
    for (int i = first; i < in.size(); ++i) {
      if (in.says(i, "all")) {
        dimensions = all_dimensions(in.shape(0));
      } else if (i == first && in.is_array(i)) {
        dimensions = in.dimensions(i);
        has_dimension = true;
        std::ranges::sort(dimensions);
        decline_unless(
            !dimensions.empty() && std::ranges::adjacent_find(dimensions) == dimensions.end(),
            "the dimensions are empty or repeat");
      } else {
        words |= 1 << in.choice(i, {"omitnan", "includenan", "double", "native", "default",
                                    "reverse", "forward", "linear"});
      }
    }
  }

  enum Word {
    omit_nan = 1,
    include_nan = 2,
    in_double = 4,
    native = 8,
    by_default = 16,
    reverse = 32,
    forward = 64,
    linear = 128,
  };
  [[nodiscard]] bool has(Word word) const { return (words & word) != 0; }
  void allow(int allowed) const {
    decline_unless((words & ~allowed) == 0, "it does not take this option");
  }
  // Octave has its own rules for empty arrays, and needs no data to show them.
  void leave_empty_to_host(In in) const {
    decline_unless(in.shape(0).count() > 0 || dimensions.size() > 1 ||
                       (words & ~(in_double | native | by_default)) != 0,
                   "the array is empty");
  }
  // MATLAB has one rule for totals and averages: with no dimension given, [] counts as a vector.
  void treat_empty(In in) {
    if (!is_matlab()) return leave_empty_to_host(in);
    if (!has_dimension && in.shape(0) == Shape{0, 0}) dimensions = {0, 1};
  }

  Dimensions dimensions;
  bool has_dimension = false;
  int words = 0;
};

constexpr int nan_words = Options::omit_nan | Options::include_nan;
constexpr int class_words = Options::in_double | Options::native | Options::by_default;
constexpr int direction_words = Options::reverse | Options::forward;

// This flips the data before a scan that runs backwards, and its results after.
Array directed(const Array& a, const Options& options) {
  decline_unless(options.dimensions.size() == 1, "a scan has one dimension");
  return options.has(Options::reverse) ? flip(a, options.dimensions[0]) : a;
}

// This turns the positions that a reduction has found into linear indices of its data.
Array linear_indices(const Array& positions, const Shape& shape, const Dimensions& dimensions) {
  const Extents strides = dense_strides(shape);
  Extents extents;
  for (const int d : dimensions) extents.push_back(shape[d]);
  const Array one = number(positions, 1);
  const std::vector<Array> subscripts = subscripts_of(positions - one, extents);
  Array indices = cast(Array::coordinates(one.device(), positions.shape(), strides, 1), Type::f64);
  for (std::size_t k = 0; k < dimensions.size() && dimensions[k] < shape.rank(); ++k)
    indices =
        indices + (subscripts[k] - one) * number(one, static_cast<double>(strides[dimensions[k]]));
  return indices;
}

Array in_precision(const Array& a, const Options& options) {
  return options.has(Options::in_double) ? cast(a, inexact_type(false, is_complex(a.type()))) : a;
}

template <class T>
Array saturating_scan(Reduction reduction, const Array& a, int dimension) {
  const auto bound = [&](double far) {
    return cast(filled(a.device(), a.type(), {1, 1}, far), type_of<T>())
        .constant_value()
        ->template as<T>();
  };
  const Lines lines = lines_along(a.shape(), dimension);
  return launch<SaturatingScan<T>>(a.device(), lines.count(), 8.0 * lines.length,
                                   cast(a, type_of<T>()), Result{type_of<T>(), a.shape()}, lines,
                                   bound(-INFINITY), bound(INFINITY),
                                   reduction == Reduction::product)[0];
}

// In MATLAB, and from Octave 11 on, a scan keeps an integer class, and saturates at each step.
Array running_total(Reduction reduction, const Array& a, int dimension) {
  Array totals = scan(reduction, a, dimension)[0];
  if (!is_integer(a.type()) || !is_matlab_or_octave11()) return totals;
  Array kept = cast(totals, a.type());
  if (!any_true(!(equal(kept, totals) & less(abs(totals), number(a, 0x1p53))))) return kept;
  return cast((a.type() == Type::u64 ? saturating_scan<uint64>
                                     : saturating_scan<int64>)(reduction, a, dimension),
              a.type());
}

Values total(Reduction reduction, bool running, In in) {
  Options options(in, 1);
  options.allow(nan_words | class_words | (running ? direction_words : 0));
  if (!running || !is_matlab()) options.treat_empty(in);
  // Native integer sums saturate at each step, in order.
  decline_unless(!options.has(Options::native) || is_inexact(in.type(0)),
                 "a native sum of integers saturates at each step");
  Array a = in_precision(in.array(0), options);
  if (options.has(Options::omit_nan)) a = replace_nan(a, reduction == Reduction::product ? 1 : 0);
  if (!running) return {reduce(reduction, a, options.dimensions)[0]};
  return {directed(running_total(reduction, directed(a, options), options.dimensions[0]), options)};
}

Values extremum_of_pair(Reduction reduction, In in) {
  const Operation operation =
      reduction == Reduction::greatest ? op_named<"Max">() : op_named<"Min">();
  decline_unless(in.outputs() < 2 && in.size() <= 3, "two arrays give no index");
  const Array a = in.array(0);
  const Array b = in.array(1);
  const Array result = with_narrowing(std::bind_front(extreme, operation), a, b);
  if (in.size() == 2 || in.choice(2, {"omitnan", "includenan"}) == 0) return {result};
  return {select(isnan(a) | isnan(b), number(a, NAN), result)};
}

Values extremum_along(Reduction reduction, In in) {
  const Options options(in, 2);
  options.allow(nan_words | Options::linear);
  options.leave_empty_to_host(in);
  const Array a = in.array(0);
  std::vector<Array> results = reduce(reduction, a, options.dimensions, in.outputs() > 1);
  if (options.has(Options::include_nan) && a.count() > 0) {
    const std::vector<Array> nans = reduce(Reduction::greatest, isnan(a), options.dimensions, true);
    results[0] = select(nans[0], number(a, NAN), results[0]);
    if (in.outputs() > 1) results[1] = select(nans[0], nans[1], results[1]);
  }
  if (options.has(Options::linear) && in.outputs() > 1 && a.count() > 0)
    results[1] = linear_indices(results[1], a.shape(), options.dimensions);
  return first_of(results, in.outputs());
}

Values extremum(Reduction reduction, In in) {
  if (in.size() == 2 || in.given(1)) return extremum_of_pair(reduction, in);
  return in_host_order(std::bind_front(extremum_along, reduction), in);
}

Values running_extremum(Reduction reduction, In in) {
  const Options options(in, 1);
  options.allow(nan_words | direction_words);
  const int dimension = options.dimensions[0];
  const Array a = directed(in.array(0), options);
  std::vector<Array> results = scan(reduction, a, dimension, in.outputs() > 1);
  if (options.has(Options::include_nan)) {
    const std::vector<Array> nans =
        scan(Reduction::greatest, isnan(a), dimension, in.outputs() > 1);
    results[0] = select(nans[0], number(a, NAN), results[0]);
    if (in.outputs() > 1) results[1] = select(nans[0], nans[1], results[1]);
  }
  if (options.has(Options::reverse) && in.outputs() > 1)
    results[1] = number(a, static_cast<double>(a.shape()[dimension] + 1)) - results[1];
  for (Array& result : results) result = directed(result, options);
  return first_of(results, in.outputs());
}

// This makes the row for a function of the data and its dimensions, which takes no words.
Function over_dimensions(const char* name, Array (*f)(const Array&, const Dimensions&)) {
  return {.name = name,
          .inputs = {1, 2},
          .forms = "Along a dimension, several or 'all'",
          .run = [f](In in) -> Values {
            Options options(in, 1);
            options.allow(0);
            options.treat_empty(in);
            return {f(in.array(0), options.dimensions)};
          }};
}

Values mean_function(In in) {
  Options options(in, 1);
  options.allow(nan_words | class_words);
  options.treat_empty(in);
  const Array result =
      mean(in_precision(in.array(0), options), options.dimensions, options.has(Options::omit_nan));
  return {options.has(Options::native) && is_integer(in.type(0)) ? cast(result, in.type(0))
                                                                 : result};
}

Array variance_of(In in) {
  const double weight = in.given(1) ? in.real(1) : 0;
  decline_unless(weight == 0 || weight == 1, "weights other than 0 and 1 are not supported");
  Options options(in, 2);
  options.allow(nan_words);
  options.treat_empty(in);
  return variance(in.array(0), options.dimensions, weight == 0, options.has(Options::omit_nan));
}

Values median_function(In in) {
  Options options(in, 1);
  options.allow(nan_words);
  options.treat_empty(in);
  return {median(in.array(0), options.dimensions, options.has(Options::omit_nan))};
}

Values dot(In in) {
  Array a = in.array(0);
  Array b = in.array(1);
  if (in.size() == 2 && a.shape().is_vector() && b.shape().is_vector()) {
    a = as_column(a);
    b = as_column(b);
  }
  decline_unless(a.shape() == b.shape() && a.count() > 0 && a.type() != Type::logical &&
                     b.type() != Type::logical,
                 "the arrays are empty, logical or of different sizes");
  return {sum(conj(a) * b, {in.dimension_or_leading(2, a.shape())})};
}

Values norm(In in) {
  const Array a = in.array(0);
  decline_unless(is_inexact(a.type()) && a.shape().rank() == 2 && a.count() > 0,
                 "the array is not a float matrix with elements");
  const bool frobenius = in.says(1, "fro");
  const double p = in.size() == 1 || frobenius ? 2
                   : in.says(1, "inf")         ? INFINITY
                   : in.says(1, "-inf")        ? -INFINITY
                                               : in.real(1);
  decline_unless(p != 0 && !std::isnan(p), "p is 0 or NaN");
  if (frobenius || a.shape().is_vector()) return {vector_norm(a, {0, 1}, p)};
  decline_unless(p == 1 || p == INFINITY, "a matrix has only the 1, Inf and 'fro' norms here");
  return {vector_norm(vector_norm(a, {p == 1 ? 0 : 1}, 1), {0, 1}, INFINITY)};
}

Values vecnorm(In in) {
  const double p = in.given(1) ? in.real(1) : 2;
  decline_unless(is_inexact(in.type(0)) && in.shape(0).count() > 0 && p > 0,
                 "the array is empty or not a float, or p is not positive");
  return {vector_norm(in.array(0), {in.dimension_or_leading(2, in.shape(0))}, p)};
}

Values diff(In in) {
  const Array a = in.array(0);
  const int64 order = in.given(1) ? in.integer(1) : 1;
  const int dimension = in.dimension_or_leading(2, a.shape());
  decline_unless(order > 0 && dimension < a.shape().rank() && a.count() > 0,
                 "the array is empty, or the order or the dimension is out of range");
  if (in.size() < 3 && a.count() == 1) return {difference(a, 0, 1).reshaped({0, 0})};
  decline_unless(in.size() == 3 || order < a.shape()[dimension],
                 "the order runs on into another dimension");
  return {difference(a, dimension, order)};
}

Values isequal(In in) {
  for (int i = 1; i < in.size(); ++i) {
    if (in.shape(0) != in.shape(i) || !identical(in.array(0), in.array(i))) return {truth(false)};
  }
  return {truth(true)};
}

Rows reduction_rows() {
  using std::bind_front;
  return {
      {.name = "sum",
       .inputs = {1, 4},
       .forms = "Along a dimension, several or 'all', with 'omitnan' or 'double'",
       .run = bind_front(total, Reduction::sum, false)},
      {.name = "prod",
       .inputs = {1, 4},
       .forms = "Along a dimension, several or 'all', with 'omitnan' or 'double'",
       .run = bind_front(total, Reduction::product, false)},
      {.name = "cumsum",
       .inputs = {1, 5},
       .forms = "Along a dimension, with 'reverse' or 'omitnan'",
       .run = bind_front(total, Reduction::sum, true)},
      {.name = "cumprod",
       .inputs = {1, 5},
       .forms = "Along a dimension, with 'reverse' or 'omitnan'",
       .run = bind_front(total, Reduction::product, true)},
      {.name = "max",
       .inputs = {1, 5},
       .outputs = 2,
       .traits = {.elementwise = true},
       .forms = "Of two arrays; or along a dimension, several or 'all', with the index, 'linear' "
                "or 'includenan'",
       .run = bind_front(extremum, Reduction::greatest)},
      {.name = "min",
       .inputs = {1, 5},
       .outputs = 2,
       .traits = {.elementwise = true},
       .forms = "Of two arrays; or along a dimension, several or 'all', with the index, 'linear' "
                "or 'includenan'",
       .run = bind_front(extremum, Reduction::least)},
      {.name = "cummax",
       .inputs = {1, 4},
       .outputs = 2,
       .forms = "Along a dimension, with the index, 'reverse' or 'includenan'",
       .run = bind_front(in_host_order, bind_front(running_extremum, Reduction::greatest))},
      {.name = "cummin",
       .inputs = {1, 4},
       .outputs = 2,
       .forms = "Along a dimension, with the index, 'reverse' or 'includenan'",
       .run = bind_front(in_host_order, bind_front(running_extremum, Reduction::least))},
      over_dimensions("any", any),
      over_dimensions("all", all),
      over_dimensions("sumsq", [](const Array& a,
                                  const Dimensions& d) { return sum(squared_magnitude(a), d); }),
      {.name = "nnz",
       .forms = "Any array",
       .run = [](In in) -> Values {
         return {sum(cast(in.array(0), Type::logical), all_dimensions(in.shape(0)))};
       }},
      {.name = "mean",
       .inputs = {1, 4},
       .forms = "Along a dimension, several or 'all', with 'omitnan', 'double' or 'native'",
       .run = mean_function},
      {.name = "var",
       .inputs = {1, 4},
       .forms = "Along a dimension, several or 'all', with a weight of 0 or 1, and 'omitnan'",
       .run = [](In in) -> Values { return {variance_of(in)}; }},
      {.name = "std",
       .inputs = {1, 4},
       .forms = "Along a dimension, several or 'all', with a weight of 0 or 1, and 'omitnan'",
       .run = [](In in) -> Values { return {apply<"Sqrt">(variance_of(in))}; }},
      {.name = "median",
       .inputs = {1, 3},
       .forms = "Along a dimension, several or 'all', with 'omitnan'",
       .run = bind_front(in_host_order, median_function)},
      {.name = "dot",
       .inputs = {2, 3},
       .heading = "Linear algebra",
       .forms = "Along a dimension",
       .run = dot},
      {.name = "norm",
       .inputs = {1, 2},
       .traits = {.inspects_data = true},
       .heading = "Linear algebra",
       .forms = "Any p for a vector; 1, Inf and 'fro' for a matrix",
       .run = norm},
      {.name = "vecnorm",
       .inputs = {1, 3},
       .heading = "Linear algebra",
       .forms = "Any positive p, along a dimension",
       .run = vecnorm},
      {.name = "diff", .inputs = {1, 3}, .forms = "Any order, along a dimension", .run = diff},
      {.name = "isequal",
       .inputs = {2, Function::any},
       .forms = "Two or more arrays; the result is on the host",
       .run = isequal},
  };
}

const Feature reduction_feature("Sums, extremes and statistics", reduction_rows);

}  // namespace
}  // namespace ottava
