// A binary search counts the elements of a sorted table that come before each value.
#pragma once

#include "scalar/hints.hpp"
#include "scalar/types.hpp"

namespace ottava {

template <class T, class Count>
struct BinarySearch {
  static constexpr const char* header = "features/search/kernels/binary_search.hpp";
  // A thread loads several values at once, to keep the memory busy.
  static constexpr int values_per_thread = 4;

  const T* table;  // It ascends, and any NaN is at its end.
  const T* values;
  Count* counts;
  int64 length;  // It is at least 1.
  int64 count;   // This is the number of values.
  bool counts_equal;
  bool closed;  // A value past the table then counts nothing.

  // Nothing comes before NaN, and NaN comes before nothing.
  [[nodiscard]] bool before(T entry, T value) const {
    return counts_equal ? entry <= value : entry < value;
  }

  // The number of steps does not depend on the value, so threads stay together, and the CPU has no
  // branch to mispredict.
  [[nodiscard]] int64 searched(T value) const {
    int64 first = 0;
    for (int64 left = length; left > 1;) {
      const int64 half = left / 2;
      first += before(table[first + half], value) ? half : 0;
      left -= half;
    }
    return first + (before(table[first], value) ? 1 : 0);
  }

  // Most tables are evenly spaced, so the place that they would give is tried first.
  [[nodiscard]] int64 counted(T value) const {
    const T last = table[length - 1];
    const auto gap = [&](T x) { return static_cast<float>(x) - static_cast<float>(table[0]); };
    const float guess = gap(value) / gap(last) * static_cast<float>(length - 1);
    const int32 at = guess >= 0 && guess < 0x1p30F ? static_cast<int32>(guess) : 0;
    const bool hit = at + 1 < length && before(table[at], value) && !before(table[at + 1], value);
    return hit ? at + 1 : closed && value > last ? 0 : searched(value);
  }

  void operator()(int64 thread) const {
    const int64 threads = divide_up<int64>(count, values_per_thread);
    T own[values_per_thread];
    OTTAVA_UNROLL
    for (int k = 0; k < values_per_thread; ++k)
      own[k] = values[smaller(thread + k * threads, count - 1)];
    Count found[values_per_thread];
    OTTAVA_UNROLL
    for (int k = 0; k < values_per_thread; ++k) found[k] = static_cast<Count>(counted(own[k]));
    OTTAVA_UNROLL
    for (int k = 0; k < values_per_thread; ++k) {
      if (thread + k * threads < count) counts[thread + k * threads] = found[k];
    }
  }
};

}  // namespace ottava
