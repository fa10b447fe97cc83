// This kernel runs a user's function at each point. It is compiled after the function's source,
// `threads` and `loops`.
#include "device/cuda/kernels/warp.cuh"

namespace ottava {

// Lanes whose loop has ended take the warp's next points, and so do not wait for the slowest.
inline void run_in_batches(const Parameters& p, StopSignal stopped, Index next, Index end) {
  Entry entry{};
  Thread thread{p, stopped};
  for (uint32 round = 1;; ++round) {
    const Vote idle(!thread.paused);
    if (idle.count == 32 && next == end) return;
    if (!thread.paused) {
      thread.index = next + idle.before;
      thread.draws = 0;
    }
    next = smaller<Index>(next + idle.count, end);
    const auto index = static_cast<Index>(thread.index);
    if (index < end) entry(thread, p.locate(index));
    if (round % 256 == 0 && __any_sync(~0U, stopped())) return;
  }
}

// Each warp handles 32 * `items` consecutive points.
extern "C" __global__ __launch_bounds__(threads) void run_points(OTTAVA_PARAMETER Parameters p,
                                                                 int items, StopSignal stopped,
                                                                 int64 first_point,
                                                                 int64 end_point) {
  if (loops && __any_sync(~0U, stopped())) return;
  const Index first = smaller(first_point + global_thread() / 32 * 32 * items, end_point);
  const Index end = smaller<Index>(first + 32 * items, end_point);
  if constexpr (pause_after > 0) {
    run_in_batches(p, stopped, first, end);
  } else {
#pragma unroll 1
    for (Index index = first + lane(); index < end; index += 32) {
      Thread thread{p, stopped, index};
      if (!Entry()(thread, p.locate(index))) return;
    }
  }
}

}  // namespace ottava
