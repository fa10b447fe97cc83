// This file implements accumarray on the CPU. Each piece of the values fills bins of its own, and
// pieces are cut by size alone, so the order of the additions does not depend on the number of
// threads.
#include "features/order/cpu_accumulate.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "device/cpu/visit_reducer.hpp"

namespace ottava::cpu {
namespace {

// This many values are processed between polls for Ctrl-C, and a piece holds at least as many.
constexpr int64 stretch = 1 << 14;
// A piece has at least this many values for each bin, so that its own bins cost little.
constexpr int64 values_per_bin = 16;
constexpr int64 max_pieces = 64;

template <class R>
struct Bin {
  typename R::State state = R::identity();
  bool used = false;

  void add(double x, int64 position) { merge({R::start(x, position), true}); }
  void merge(const Bin& later) { *this = {R::merge(state, later.state), used || later.used}; }
  // An unused bin keeps its result. Which those are is too irregular for a branch.
  void finish(double& result) const {
    double choices[2] = {result, 0};
    R::finish(state, {choices, nullptr}, 1);
    result = choices[static_cast<int>(used)];
  }
};

// Where unused bins are to be 0, a sum needs no flag, and a sum of singles no compensation.
template <class T>
struct SumBin {
  Sum<double>::State state{};

  void add(double x, int64 /*position*/) { add_compensated(state.sum, state.lost, x); }
  void merge(const SumBin& later) { state = Sum<double>::merge(state, later.state); }
  void finish(double& result) const { result = compensated_total(state.sum, state.lost); }
};

template <>
struct SumBin<float> {
  double sum = 0;

  void add(double x, int64 /*position*/) { sum += x; }
  void merge(const SumBin& later) { sum += later.sum; }
  void finish(double& result) const { result = sum; }
};

template <class B, class T>
void fill_bins(B* __restrict bins, const uint32* positions, const T* values, int64 first,
               int64 end) {
  for (int64 i = first; i < end; ++i) bins[positions[i]].add(values[i], i);
}

template <class B, class T>
void accumulate_by(Pool& pool, const View& positions, const View& values, const View& results) {
  const int64 total = values.shape.count();
  const int64 count = results.shape.count();
  const int64 pieces = std::clamp<int64>(total / std::max(stretch, values_per_bin * count),
                                         total > 2 * std::max(stretch, count) ? 2 : 1, max_pieces);
  const int64 length = divide_up(total, pieces);
  const int64 pitch = count + 8;  // The padding keeps two pieces from sharing a cache line.
  const StoragePtr memory = pool.allocate(pieces * pitch * int64{sizeof(B)});
  B* const all = memory->data<B>();
  parallel_for(pieces, 4.0 * total, [&](int64 piece, int) {
    B* bins = all + piece * pitch;
    for (int64 k = 0; k < count && !stop_requested(); k += stretch)
      std::fill_n(bins + k, std::min(stretch, count - k), B{});
    const int64 end = std::min(total, (piece + 1) * length);
    for (int64 i = piece * length; i < end && !stop_requested(); i += stretch) {
      fill_bins(bins, positions.data<uint32>(), values.data<T>(), i, std::min(i + stretch, end));
    }
  });
  parallel_for(divide_up(count, stretch), 1.0 * pieces * count, [&](int64 task, int) {
    const int64 end = std::min((task + 1) * stretch, count);
    for (int64 piece = 1; piece < pieces; ++piece) {
      for (int64 k = task * stretch; k < end; ++k) all[k].merge(all[k + piece * pitch]);
    }
    double* const finished = results.data<double>();
    for (int64 k = task * stretch; k < end; ++k) all[k].finish(finished[k]);
  });
}

}  // namespace

void accumulate(Pool& pool, Reduction reduction, const View& positions, const View& values,
                const View& bins) {
  visit_reducer<double>(
      reduction, [&]<class R>(R) { accumulate_by<Bin<R>, double>(pool, positions, values, bins); });
}

void sum_into_bins(Pool& pool, const View& positions, const View& values, const View& bins) {
  is_single(values.type) ? accumulate_by<SumBin<float>, float>(pool, positions, values, bins)
                         : accumulate_by<SumBin<double>, double>(pool, positions, values, bins);
}

}  // namespace ottava::cpu
