// These kernels reduce values into bins with atomic operations on integers, whose results do not
// depend on their order.
//
// An extremum is the greatest of the values' sort keys. A sum is kept in fixed point, as a few
// words that each leave room for the carries of all the values. If the values span few enough
// powers of two, one scale holds them all exactly. Otherwise a first pass finds a scale for each
// bin, from its largest value, and the words reach far enough below it that what they drop is less
// than a rounding.
#pragma once

#include "scalar/internal.hpp"
#include "scalar/packet.hpp"

namespace ottava {

// NOLINTBEGIN(readability-non-const-parameter): the built-in functions write through the pointers.
inline void add_atomically(uint64* total, int64 term) {
#ifdef __CUDA_ARCH__
  atomicAdd(reinterpret_cast<unsigned long long*>(total), static_cast<unsigned long long>(term));
#else
  __atomic_fetch_add(total, term, __ATOMIC_RELAXED);
#endif
}

// Most values raise nothing, and a read is cheaper than an atomic operation.
inline void raise_atomically(uint64* peak, uint64 value) {
#ifdef __CUDA_ARCH__
  auto* word = reinterpret_cast<unsigned long long*>(peak);
  if (__ldcg(word) < value) atomicMax(word, static_cast<unsigned long long>(value));
#else
  uint64 seen = __atomic_load_n(peak, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange_n(peak, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}
// NOLINTEND(readability-non-const-parameter)

struct BinLayout {
  static constexpr const char* header = "features/order/kernels/atomic_bins.hpp";
  static constexpr int values_per_thread = 8;

  int64 count;  // This is the number of positions.
  int64 value_stride;
  int64 bins;
  // A few bins have several copies, so that threads seldom meet at one. It is a power of two.
  int64 copies;

  [[nodiscard]] constexpr int64 threads() const {
    return divide_up<int64>(count, values_per_thread);
  }

  // This calls action(bin, its place in the thread's copy, value) for each value of a thread.
  template <class T, class Action>
  void for_each_value(int64 thread, const uint32* positions, const T* values, Action action) const {
    uint32 bin[values_per_thread];
    T value[values_per_thread];
    OTTAVA_UNROLL
    for (int k = 0; k < values_per_thread; ++k) {
      const int64 at = smaller(thread + k * threads(), count - 1);
#ifdef __CUDA_ARCH__
      // These leave the cache first, so that the bins stay there.
      bin[k] = __ldcs(positions + at);
      value[k] = __ldcs(values + at * value_stride);
#else
      bin[k] = positions[at];
      value[k] = values[at * value_stride];
#endif
    }
    OTTAVA_UNROLL
    for (int k = 0; k < values_per_thread; ++k) {
      if (thread + k * threads() < count)
        action(bin[k], bin[k] + (thread & (copies - 1)) * bins, double{value[k]});
    }
  }
};

// Threads count into a table of their own, which is added to the totals once. On a GPU a whole
// block shares one, so the threads come in whole blocks.
template <class Bin>
struct CountBins {
  static constexpr const char* header = BinLayout::header;
  static constexpr int most_bins = 4096;

  const Bin* positions;
  uint64* totals;
  int64 count;
  int64 threads;
  int32 bins;

  void operator()(int64 thread) const {
#ifdef __CUDA_ARCH__
    __shared__ uint32 own[most_bins];
    for (int k = threadIdx.x; k < bins; k += blockDim.x) own[k] = 0;
    __syncthreads();
    constexpr int run = 16 / sizeof(Bin);
    const int64 head = smaller<int64>(packet_gap<run>(positions), count);
    const int64 packets = (count - head) / run;
#pragma unroll 4
    for (int64 k = thread; k < packets; k += threads) {
      const Packet<Bin, run> packet = packet_at<run>(positions + head + k * run);
      OTTAVA_UNROLL
      for (const Bin bin : packet.at) atomicAdd(own + bin, 1U);
    }
    if (thread < count - packets * run)
      atomicAdd(own + positions[thread < head ? thread : thread + packets * run], 1U);
    __syncthreads();
    for (int k = threadIdx.x; k < bins; k += blockDim.x) {
      if (own[k] != 0) add_atomically(totals + k, own[k]);
    }
#else
    // With four tables, a run of equal values does not wait for its own stores.
    uint32 own[most_bins][4];
    memset(own, 0, bins * sizeof own[0]);
    const int64 share = divide_up(count, threads);
    const int64 end = smaller(count, (thread + 1) * share);
    int64 at = thread * share;
    for (; at + 4 <= end; at += 4) {
      OTTAVA_UNROLL
      for (int k = 0; k < 4; ++k) ++own[positions[at + k]][k];
    }
    for (; at < end; ++at) ++own[positions[at]][0];
    for (int k = 0; k < bins; ++k)
      add_atomically(totals + k, own[k][0] + own[k][1] + own[k][2] + own[k][3]);
#endif
  }
};

// A key of 0 marks an empty bin, and 1 stands for NaN, which loses to any number.
template <class T>
struct RaiseKeys : BinLayout {
  bool greatest;
  const uint32* positions;
  const T* values;
  uint64* keys;

  void operator()(int64 thread) const {
    for_each_value(thread, positions, values, [&](int64 /*bin*/, int64 place, double x) {
      raise_atomically(keys + place, isnan(x) ? 1 : op::SortKey::of(greatest ? x : -x));
    });
  }
};

template <class T>
struct FinishKeys : BinLayout {
  bool greatest;
  const uint64* keys;
  const T* fill;
  T* results;

  void operator()(int64 bin) const {
    uint64 key = 0;
    for (int64 copy = 0; copy < copies; ++copy) key = larger(key, keys[bin + copy * bins]);
    const auto x = static_cast<T>(op::FromSortKey<double>::of(key));
    results[bin] = key == 0 ? *fill : key == 1 ? not_a_number<T>() : greatest ? x : -x;
  }
};

template <class T>
struct FixedPoint : BinLayout {
  static constexpr int words = same<T, float> ? 2 : 3;
  // A value is less than 2^(level - bias). The level of an empty bin is 0.
  static constexpr int bias = 1023;
  static constexpr int unbounded = 2048;

  int32 word_bits;
  // These are the greatest and least magnitudes, other than zero. The greatest is Inf if any is
  // NaN.
  const T* greatest;
  const T* least;
  const T* fill;
  uint64* levels;  // There is one for each bin.
  uint64* sums;    // Each word has all the copies of all the bins.

  static int level_of(double x) {
    return static_cast<int>(op::bits_as<uint64>(x) >> 52 & 2047) + 1;
  }

  // The result is 0 if each bin needs its own, if only to say whether it is empty.
  [[nodiscard]] int common_level() const {
    constexpr int digits = same<T, float> ? 24 : 53;
    const int top = level_of(*greatest);
    const bool exact = top < unbounded && top - level_of(*least) + digits <= words * word_bits;
    return exact && op::bits_as<uint64>(double{*fill}) == 0 ? top : 0;
  }
};

template <class T>
struct RaiseLevels : FixedPoint<T> {
  const uint32* positions;
  const T* values;

  void operator()(int64 thread) const {
    if (this->common_level() != 0) return;
    this->for_each_value(thread, positions, values, [&](int64 bin, int64 /*place*/, double x) {
      raise_atomically(this->levels + bin, this->level_of(x));
    });
  }
};

// A bin that holds Inf or NaN instead counts the positive ones in its first word and the negative
// ones in its second. NaN counts as both.
template <class T>
struct AddWords : FixedPoint<T> {
  const uint32* positions;
  const T* values;

  void operator()(int64 thread) const {
    const int common = this->common_level();
    const int64 plane = this->copies * this->bins;
    const auto radix = static_cast<double>(int64{1} << this->word_bits);
    this->for_each_value(thread, positions, values, [&](int64 bin, int64 place, double x) {
      const int level = common != 0 ? common : static_cast<int>(this->levels[bin]);
      uint64* sum = this->sums + place;
      if (level == this->unbounded) {
        if (!(x < infinity<double>())) add_atomically(sum, 1);
        if (!(x > -infinity<double>())) add_atomically(sum + plane, 1);
        return;
      }
      double rest = ldexp(x, this->word_bits + this->bias - level);
      for (int k = 0; k < this->words && rest != 0; ++k) {
        const double whole = rint(rest);
        if (whole != 0) add_atomically(sum + k * plane, static_cast<int64>(whole));
        rest = (rest - whole) * radix;
      }
    });
  }
};

template <class T>
struct FinishWords : FixedPoint<T> {
  T* results;

  [[nodiscard]] double word(int64 bin, int k) const {
    uint64 sum = 0;
    for (int64 copy = 0; copy < this->copies; ++copy)
      sum += this->sums[bin + (copy + k * this->copies) * this->bins];
    return static_cast<double>(static_cast<int64>(sum));
  }

  void operator()(int64 bin) const {
    const int common = this->common_level();
    const int level = common != 0 ? common : static_cast<int>(this->levels[bin]);
    double total = 0;
    if (level == this->unbounded) {
      total = (word(bin, 0) != 0 ? infinity<double>() : 0) -
              (word(bin, 1) != 0 ? infinity<double>() : 0);
    } else {
      for (int k = this->words - 1; k >= 0; --k)
        total = ldexp(total + word(bin, k), -this->word_bits);
      total = ldexp(total, level - this->bias);
    }
    results[bin] = level == 0 ? *this->fill : static_cast<T>(total);
  }
};

}  // namespace ottava
