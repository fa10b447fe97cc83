#include "features/reductions/statistics.hpp"

#include <cmath>

#include "core/error.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/order/order.hpp"
#include "features/order/selection.hpp"
#include "features/shape/rearrange.hpp"
#include "functions/host_release.hpp"

namespace ottava {
namespace {

Array count_of(const Array& a, const Dimensions& dimensions, bool omit_nan) {
  if (omit_nan) return sum(!isnan(a), dimensions);
  double count = 1;
  for (const int d : dimensions) count *= static_cast<double>(a.shape()[d]);
  return number(a, count);
}

// This cannot overflow, and rounds halves as the host does. It requires low <= high.
Array midpoint(const Array& low, const Array& high, bool of_vector = false) {
  const Array two = number(low, 2);
  if (low.type() == Type::logical) return high;
  if (is_inexact(low.type())) {
    // From Octave 9 on, a vector's median is rounded otherwise.
    const Array middle = of_vector && host_release >= HostRelease::octave9
                             ? low + (high - low) / two
                             : (low + high) / two;
    return select(apply<"IsFinite">(middle), middle, low / two + high / two);
  }
  const Array zero = number(low, 0);
  const Array half_gap = (high - low) / two;
  // From Octave 9 on, a median of negative integers rounds towards zero.
  const bool rounds_up = host_release >= HostRelease::octave9;
  return select(less(high, zero), rounds_up ? low + half_gap : high - half_gap,
                select(less(low, zero), (low + high) / two, low + half_gap));
}

// This reads the lines once, summing their differences from the mean of a sixteenth of each. That
// lies within four deviations of the true mean, so the subtraction cancels at most four bits.
Array squares_in_one_pass(const Array& a, int dimension) {
  const int64 length = a.shape()[dimension];
  const Array pivot =
      mean(slice(a, dimension, 0, divide_up<int64>(length, 16)), {dimension}, false);
  const Array gaps = a - pivot.copy();
  const Array total = sum(gaps, {dimension});
  const Array squares = sum(gaps * gaps, {dimension});
  const Array excess = total * (total / number(a, static_cast<double>(length)));
  // Squares that overflow stay infinite, and those of a constant line do not fall below zero.
  // NOLINTBEGIN(misc-redundant-expression): x - x is 0, or NaN where x is not finite
  return select(less(excess, squares), squares - excess,
                select(apply<"IsInf">(squares), squares + (total - total), squares - squares));
  // NOLINTEND(misc-redundant-expression)
}

}  // namespace

Array replace_nan(const Array& a, double value) {
  return is_inexact(a.type()) ? select(isnan(a), number(a, value), a) : a;
}

Array spread_nan(const Array& result, const Array& a, const Dimensions& dimensions) {
  if (!is_inexact(a.type()) || a.count() == 0) return result;
  return select(any(isnan(a), dimensions), number(a, NAN), result);
}

Array mean(const Array& a, const Dimensions& dimensions, bool omit_nan) {
  return sum(omit_nan ? replace_nan(a, 0) : a, dimensions) / count_of(a, dimensions, omit_nan);
}

Array variance(const Array& a, const Dimensions& dimensions, bool unbiased, bool omit_nan) {
  const Array values = as_inexact(a);
  const Array count = count_of(a, dimensions, omit_nan);
  const Array one = number(a, 1);
  const Array divisor = unbiased ? select(less(one, count), count - one, count) : count;
  // A smaller array is still in the cache for a second pass.
  if (a.count() >= 1 << 23 && dimensions.size() == 1 && a.shape()[dimensions[0]] >= 256 &&
      !omit_nan && !is_complex(a.type()))
    return squares_in_one_pass(values, dimensions[0]) / divisor;
  const Array squares = squared_magnitude(values - mean(values, dimensions, omit_nan));
  return sum(omit_nan ? select(isnan(a), number(a, 0), squares) : squares, dimensions) / divisor;
}

Array median(const Array& a, const Dimensions& dimensions, bool omit_nan) {
  const Shape shape = reduced_shape(a.shape(), dimensions);
  if (a.count() == 0) return filled(a.device(), a.type(), shape, NAN);
  if (const std::optional<Array> middles = middle_elements(a, dimensions, omit_nan)) {
    const Array low = slice(*middles, 1, 0, 1);
    const bool one = a.count() / shape.count() % 2 == 1 && !omit_nan;
    return (one ? low : midpoint(low, slice(*middles, 1, 1, 1), a.shape().is_vector() && !omit_nan))
        .reshaped(shape);
  }
  const Array sorted = sort(as_columns(a, dimensions), 0, false, false)[0];
  const int64 n = sorted.shape()[0];
  if (omit_nan && is_inexact(a.type())) {
    // NaNs sort last. A column of nothing else gives its first.
    const Array count = count_of(sorted, {0}, true);
    const auto row = [&](double shift) {
      const Array at = apply<"Fix">((count - number(a, shift)) / number(a, 2));
      const Array starts = Array::coordinates(a.device(), count.shape(), {0, n});
      return take(sorted, apply<"Offset">(starts, cast(at, Type::i64), whole_number(a, 1)));
    };
    return midpoint(row(1), row(0)).reshaped(shape);
  }
  const auto row = [&](int64 i) { return slice(sorted, 0, i, 1); };
  const Array middle =
      n % 2 == 1 ? row(n / 2) : midpoint(row(n / 2 - 1), row(n / 2), a.shape().is_vector());
  return spread_nan(middle, row(n - 1), {0}).reshaped(shape);
}

namespace {

// Three sums of squares share one pass, and one of their scales neither overflows nor underflows.
// A CPU would be slowed by the subnormal numbers in the others.
Array norm_in_one_pass(const Array& a, const Dimensions& dimensions) {
  const int exponent = is_single(a.type()) ? 90 : 600;
  const auto power_of_2 = [&](int power) {
    return cast(number(a, std::ldexp(1.0, power)), real_type(a.type()));
  };
  const Array plain = sum(squared_magnitude(a), dimensions);
  const Array shrunk = sum(squared_magnitude(a * power_of_2(-exponent)), dimensions);
  const Array grown = sum(squared_magnitude(a * power_of_2(exponent)), dimensions);
  const Array tiny = less(plain, power_of_2(is_single(a.type()) ? -70 : -700));
  const Array huge = apply<"IsInf">(plain);
  return apply<"Sqrt">(select(huge, shrunk, select(tiny, grown, plain))) *
         select(huge, power_of_2(exponent), select(tiny, power_of_2(-exponent), power_of_2(0)));
}

}  // namespace

Array vector_norm(const Array& a, const Dimensions& dimensions, double p) {
  if (p == 1) return sum(abs(a), dimensions);
  if (p == 2 && is_single(a.type()) && !has_slow_doubles(a.device())) {
    const Array wide = cast(a, inexact_type(false, is_complex(a.type())));
    return cast(apply<"Sqrt">(sum(squared_magnitude(wide), dimensions)), Type::f32);
  }
  if (p == 2 && is_inexact(a.type()) && a.device().is_gpu()) return norm_in_one_pass(a, dimensions);
  const Array peak = reduce(p > 0 ? Reduction::greatest : Reduction::least, abs(a), dimensions)[0];
  if (std::isinf(p)) return spread_nan(peak, a, dimensions);
  // Scaling keeps the powers from overflowing or underflowing.
  const Array scale = select(apply<"IsFinite">(peak) & cast(peak, Type::logical), peak,
                             cast(number(a, 1), peak.type()));
  if (p == 2) return apply<"Sqrt">(sum(squared_magnitude(a / scale), dimensions)) * scale;
  return power(sum(power(abs(a) / scale, number(a, p)), dimensions), number(a, 1 / p)) * scale;
}

Array difference(const Array& a, int dimension, int64 order) {
  Array result = a.type() == Type::logical ? as_inexact(a) : a;
  if (order >= a.shape()[dimension]) return slice(result, dimension, 0, 0);
  for (int64 k = 0; k < order; ++k) {
    const int64 n = result.shape()[dimension] - 1;
    result = slice(result, dimension, 1, n) - slice(result, dimension, 0, n);
  }
  return result;
}

}  // namespace ottava
