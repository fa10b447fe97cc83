// This kernel reduces a program's results along lines, and does its stores. The program, `items`,
// `batch` and `Reducer` must be defined before this file.
//
// 2^lane_bits threads share a line, and each blockIdx.y takes one segment of it. With several
// segments their states are written out, and the last block to finish merges them in order. A
// thread chains `batch` elements before it merges them, whatever number it loads at once, so the
// order does not depend on what is fused.
#include "device/cuda/kernels/reduction_targets.hpp"
#include "scalar/reducers.hpp"

namespace ottava {

struct States {
  Reducer::State at[result_count];

  static States identity() {
    States states;
#pragma unroll
    for (int r = 0; r < result_count; ++r) states.at[r] = Reducer::identity();
    return states;
  }
  void merge(const States& later) {
#pragma unroll
    for (int r = 0; r < result_count; ++r) at[r] = Reducer::merge(at[r], later.at[r]);
  }
};

// This counts the segments that are done, and returns to zero with the last.
__device__ uint32 finished_segments[max_segmented_blocks];

__forceinline__ States fold(const Parameters& p, Index base, Index inner, Index k, Index end,
                            int step) {
  States total = States::identity();
  FaultRecord fault{};
  const Uniforms uniforms = prepare(p, fault);
  while (k < end) {
    States chain;
#pragma unroll 1
    for (int done = 0; done < batch && k < end; done += items, k += items * step) {
      Point points[items];
      Inputs inputs[items];
#pragma unroll
      for (int i = 0; i < items; ++i) {
        points[i] = p.locate(base + (k + i * step < end ? k + i * step : k) * inner);
        inputs[i] = read(p, points[i]);
      }
      keep_loads_together(inputs);
      Outputs outputs[items];
#pragma unroll
      for (int i = 0; i < items; ++i) outputs[i] = compute(p, uniforms, inputs[i], fault);
#pragma unroll
      for (int i = 0; i < items; ++i) {
        if (i > 0 && k + i * step >= end) continue;
        write(p, points[i], outputs[i]);
#pragma unroll
        for (int r = 0; r < result_count; ++r) {
          chain.at[r] = i == 0 && done == 0
                            ? Reducer::start(outputs[i].results[r], k)
                            : Reducer::extend(chain.at[r], outputs[i].results[r], k + i * step);
        }
      }
    }
    total.merge(chain);
  }
  p.report(fault);
  return total;
}

inline States shuffled_down(const States& states, int distance) {
  uint32 words[sizeof(States) / 4];
  memcpy(words, &states, sizeof states);
#pragma unroll
  for (uint32& word : words) word = __shfl_down_sync(~0U, word, distance);
  States other;
  memcpy(&other, words, sizeof other);
  return other;
}

// Lane 0 gets the whole line's states. A thread's next lane is `spacing` threads further on.
__forceinline__ States merge_lanes(States states, int lane, int lanes, int spacing) {
  __shared__ States shared[threads];
#pragma unroll 1
  for (int half = lanes / 2; half > 0; half /= 2) {
    States other;
    if (half * spacing < 32) {
      other = shuffled_down(states, half * spacing);
    } else {
      if (lane >= half && lane < 2 * half) shared[threadIdx.x] = states;
      __syncthreads();
      if (lane < half) other = shared[threadIdx.x + half * spacing];
    }
    if (lane < half) states.merge(other);
  }
  return states;
}

// This reads past the multiprocessor's own cache, since other blocks have written the data.
inline States load_states(const States* from) {
  uint32 words[sizeof(States) / 4];
#pragma unroll
  for (int k = 0; k < sizeof words / 4; ++k)
    words[k] = __ldcg(reinterpret_cast<const uint32*>(from) + k);
  States states;
  memcpy(&states, words, sizeof states);
  return states;
}

// Asking for few blocks gives each registers enough to have all its loads in flight.
extern "C" __global__ __launch_bounds__(threads, resident_blocks) void reduce(
    OTTAVA_PARAMETER Parameters p, Lines lines, int64 segment, int lane_bits,
    OTTAVA_PARAMETER ReductionTargets targets, States* partial) {
  await_earlier_kernel();
  const int lanes = 1 << lane_bits;
  const int slot_bits = __ffs(threads) - 1 - lane_bits;
  // Neighbouring threads read neighbouring elements.
  const bool consecutive = lines.inner == 1;
  const int spacing = consecutive ? 1 : 1 << slot_bits;
  const int lane = consecutive ? threadIdx.x & (lanes - 1) : threadIdx.x >> slot_bits;
  const int slot = consecutive ? threadIdx.x >> lane_bits : threadIdx.x & ((1 << slot_bits) - 1);
  const int64 line = (static_cast<int64>(blockIdx.x) << slot_bits) + slot;
  const bool exists = line < lines.count();
  const int64 first = blockIdx.y * segment;
  States states = States::identity();
  if (exists) {
    states = fold(p, consecutive ? line * lines.length : lines.first(line), lines.inner,
                  first + lane, smaller(first + segment, lines.length), lanes);
  }
  states = merge_lanes(states, lane, lanes, spacing);
  if (gridDim.y > 1) {
    if (lane == 0 && exists) {
      partial[blockIdx.y * lines.count() + line] = states;
      __threadfence();
    }
    __syncthreads();
    const uint32 last = gridDim.y - 1;
    if (!__syncthreads_or(threadIdx.x == 0 &&
                          atomicInc(finished_segments + blockIdx.x, last) == last))
      return;
    __threadfence();
    states = States::identity();
#pragma unroll 4
    for (int k = lane; exists && k < gridDim.y; k += lanes)
      states.merge(load_states(partial + k * lines.count() + line));
    states = merge_lanes(states, lane, lanes, spacing);
  }
  if (lane != 0 || !exists) return;
#pragma unroll
  for (int r = 0; r < result_count; ++r)
    Reducer::finish(states.at[r], {static_cast<Value*>(targets.values[r]), targets.positions},
                    line);
}

}  // namespace ottava
