// A reducer says how to combine elements, for reductions, scans and accumarray alike. `merge` is
// associative and takes the earlier state first; `start` takes an element and its position along
// the line.
#pragma once

#include "scalar/binary.hpp"
#include "scalar/lines.hpp"
#include "scalar/summation.hpp"

namespace ottava {

// A reducer writes its results here. `positions` may be null.
template <class T>
struct Results {
  T* values;
  double* positions;
};

template <class T>
struct Sum {
  using Element = T;
  struct State {
    T sum;
    T lost;
  };
  static State identity() { return {}; }
  static State start(T x, int64 /*position*/) { return {x, {}}; }
  static State merge(State a, State b) {
    a.lost = a.lost + b.lost;
    add_compensated(a.sum, a.lost, b.sum);
    return a;
  }
  // This is for a chain of a few elements, which needs no compensation.
  static State extend(State a, T x, int64 /*position*/) { return {a.sum + x, a.lost}; }
  static void finish(State state, Results<T> to, int64 at) {
    to.values[at] = compensated_total(state.sum, state.lost);
  }
};

// This sums narrower integers, exactly.
template <>
struct Sum<int64> {
  using Element = int64;
  using State = int64;
  static State identity() { return 0; }
  static State start(int64 x, int64 /*position*/) { return x; }
  static State merge(State a, State b) { return a + b; }
  static State extend(State a, int64 x, int64 /*position*/) { return a + x; }
  static void finish(State state, Results<int64> to, int64 at) { to.values[at] = state; }
};

// This product is for elements that are taken in order, as the host takes them.
template <Inexact T>
struct Product {
  using Element = T;
  struct State {
    T product;
    bool any;  // The identity is a flag, since a complex Inf would not survive multiplication by 1.
  };
  static State identity() { return {}; }
  static State start(T x, int64 /*position*/) { return {x, true}; }
  static State merge(State a, State b) {
    return !a.any ? b : !b.any ? a : State{a.product * b.product, true};
  }
  static State extend(State a, T x, int64 position) { return merge(a, start(x, position)); }
  static void finish(State state, Results<T> to, int64 at) { to.values[at] = state.product; }
};

// This product is for elements that are taken in any order. A partial product may leave the range
// of T where the whole does not, as in prod(0:2000), so its exponent is kept apart.
template <Inexact T>
struct ScaledProduct {
  using Element = T;
  using Real = RealOf<T>;
  struct State {
    T fraction;
    int32 exponent;
    bool any;
  };

  static Real size(T x) { return larger(fabs(real_part(x)), fabs(imag_part(x))); }
  static T scaled(T x, int32 exponent) {
    if constexpr (Floating<T>) {
      return ldexp(x, exponent);
    } else {
      return {ldexp(x.re, exponent), ldexp(x.im, exponent)};
    }
  }
  // The product of two fractions within these bounds is a normal number.
  static State moderated(T fraction, int32 exponent) {
    constexpr Real bound = same<Real, float> ? 0x1p50 : 0x1p500;
    const Real magnitude = size(fraction);
    if (!(magnitude > bound || magnitude < 1 / bound) || !is_finite(fraction))
      return {fraction, exponent, true};
    int shift = 0;
    frexp(magnitude, &shift);
    return {scaled(fraction, -shift), exponent + shift, true};
  }

  static State identity() { return {}; }
  static State start(T x, int64 /*position*/) { return moderated(x, 0); }
  static State merge(State a, State b) {
    constexpr int32 beyond_return = 1 << 29;
    if (!a.any || !b.any) return a.any ? a : b;
    const int32 exponent = a.exponent + b.exponent;
    return moderated(a.fraction * b.fraction,
                     smaller(larger(exponent, -beyond_return), beyond_return));
  }
  static State extend(State a, T x, int64 position) { return merge(a, start(x, position)); }
  static void finish(State state, Results<T> to, int64 at) {
    to.values[at] = state.exponent == 0 ? state.fraction : scaled(state.fraction, state.exponent);
  }
};

// NaN loses to any number, and of equals the first wins. Complex numbers go by magnitude, and then
// by angle.
template <class T, bool greatest_wins>
struct Extremum {
  using Element = T;
  struct State {
    T value;
    int64 position;  // Positions count from 1, and 0 means that there is no element yet.
  };

  static bool beats(T a, T b) {
    if constexpr (ComplexFloating<T>) {
      return !is_nan(a) && (is_nan(b) || (greatest_wins ? op::Less::of(b, a) : op::Less::of(a, b)));
    } else {
      // This is also true if only b is NaN. It has no branch, so that loops over it vectorise.
      const bool loses = greatest_wins ? a <= b : a >= b;
      return static_cast<bool>(int{!loses} & int{a == a});  // NOLINT(misc-redundant-expression)
    }
  }

  static State identity() { return {}; }
  static State start(T x, int64 position) { return {x, position + 1}; }
  static State merge(State a, State b) {
    if (a.position == 0 || b.position == 0) return a.position == 0 ? b : a;
    return (b.position < a.position ? !beats(a.value, b.value) : beats(b.value, a.value)) ? b : a;
  }
  static State extend(State a, T x, int64 position) {
    return beats(x, a.value) ? start(x, position) : a;
  }
  static void finish(State state, Results<T> to, int64 at) {
    to.values[at] = state.value;
    if (to.positions != nullptr) to.positions[at] = static_cast<double>(state.position);
  }
};

template <class T>
using Greatest = Extremum<T, true>;
template <class T>
using Least = Extremum<T, false>;

}  // namespace ottava
