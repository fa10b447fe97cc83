// These kernels are the steps around cuFFT in an overlap-save convolution; see
// features/convolution/kernels/fft_tiling.hpp.
//
// Input, Filter, Data, Weight and Result must be defined before this file, as for direct
// convolution, and so must `samples_per_thread`. A kernel over slots takes a slot for each
// blockIdx.y.
#include "features/convolution/kernels/fft_tiling.hpp"

namespace ottava {

using Sample = Complex<RealOf<Result>>;
constexpr int tiles_per_slot = Floating<Result> ? 2 : 1;

// Non-negative doubles are ordered as their bits are.
inline void raise_to(double* peak, double value) {
  atomicMax(reinterpret_cast<unsigned long long*>(peak), __double_as_longlong(value));
}

// This calls action(index, point) for this thread's samples of a slot.
template <class Action>
__forceinline__ void for_each_sample(const FftTiling& t, Action action) {
  const auto samples = static_cast<uint32>(volume(t.size));
#pragma unroll
  for (int k = 0; k < samples_per_thread; ++k) {
    const uint32 index = (blockIdx.x * samples_per_thread + k) * blockDim.x + threadIdx.x;
    if (index >= samples) continue;
    uint32 rest = index;
    const uint32 row = t.by_rows.split(rest);
    const uint32 column = t.by_columns.split(rest);
    action(k, index, Point3{{row, column, rest}});
  }
}

// The grid is one block of whole warps, so that the order of the sums is fixed.
extern "C" __global__ __launch_bounds__(1024) void weigh_filter(OTTAVA_PARAMETER FftTiling t,
                                                                ErrorModel* model,
                                                                const Filter* __restrict__ filter,
                                                                int64 taps) {
  FilterSummary own;
#pragma unroll 4
  for (int64 k = threadIdx.x; k < taps; k += blockDim.x)
    own.add(to_inexact<Complex<double>>(filter[k]));
  for (int distance = 16; distance > 0; distance /= 2) {
    own.sum += __shfl_xor_sync(~0U, own.sum, distance);
    own.squares += __shfl_xor_sync(~0U, own.squares, distance);
  }
  __shared__ double sums[32];
  __shared__ double squares[32];
  if (threadIdx.x % 32 == 0) {
    sums[threadIdx.x / 32] = own.sum;
    squares[threadIdx.x / 32] = own.squares;
  }
  FilterSummary all;
  all.taps.fractional = __syncthreads_or(own.taps.fractional);
  all.taps.nonfinite = __syncthreads_or(own.taps.nonfinite);
  if (threadIdx.x != 0) return;
  for (int warp = 0; warp < blockDim.x / 32; ++warp) {
    all.sum += sums[warp];
    all.squares += squares[warp];
  }
  *model = all.model(t);
}

// A thread reads one row of a cell. `cells` starts as zeros.
extern "C" __global__ void summarise_cells(OTTAVA_PARAMETER ConvolutionGeometry g,
                                           OTTAVA_PARAMETER FftTiling t, CellSummary* cells,
                                           const Input* __restrict__ input,
                                           const ErrorModel* model) {
  if (!model->suitable) return;
  const Point3 at =
      unravel(global_thread(), {{t.cells.at[0] * t.cell.at[0], t.cells.at[1], t.cells.at[2]}});
  const int64 row = g.axis[0].origin + at.at[0];
  const int64 left = g.axis[1].origin + at.at[1] * t.cell.at[1];
  const int64 page = g.axis[2].origin + at.at[2];
  const bool in_grid = at.at[2] < t.cells.at[2];
  CellSummary summary;
  if (in_grid && within(row, g.axis[0].input) && within(page, g.axis[2].input)) {
    const int64 end = smaller(left + t.cell.at[1], g.axis[1].input);
#pragma unroll 8
    for (int64 column = larger<int64>(left, 0); column < end; ++column) {
      summary.add(to_inexact<Data>(input[g.input_index(row, column, page)]));
    }
  }
  const int lanes = smaller<int64>(t.cell.at[0], 32);
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    summary.merge({__shfl_xor_sync(~0U, summary.peak, distance),
                   __shfl_xor_sync(~0U, summary.fractional, distance),
                   __shfl_xor_sync(~0U, summary.nonfinite, distance)});
  }
  if (!in_grid || (threadIdx.x & (lanes - 1)) != 0) return;
  CellSummary& cell =
      cells[ravel({{at.at[0] >> log_of(t.cell.at[0]), at.at[1], at.at[2]}}, t.cells)];
  raise_to(&cell.peak, summary.peak);
  if (summary.fractional != 0) cell.fractional = 1;
  if (summary.nonfinite != 0) cell.nonfinite = 1;
}

// The grid has a block for each tile. `slot_peaks` starts as zeros.
extern "C" __global__ void summarise_slots(OTTAVA_PARAMETER ConvolutionGeometry g,
                                           OTTAVA_PARAMETER FftTiling t, double* slot_peaks,
                                           const CellSummary* __restrict__ cells) {
  const CellRange range = cells_touched(g, t, t.corner(blockIdx.x), t.step);
  double peak = 0;
  for (int64 k = threadIdx.x; k < volume(range.count); k += blockDim.x) {
    Point3 at = unravel(k, range.count);
    for (int d = 0; d < 3; ++d) at.at[d] += range.first.at[d];
    peak = larger(peak, cells[ravel(at, t.cells)].peak);
  }
  for (int distance = 16; distance > 0; distance /= 2) {
    peak = larger(peak, __shfl_xor_sync(~0U, peak, distance));
  }
  if (threadIdx.x % 32 == 0) raise_to(slot_peaks + blockIdx.x / tiles_per_slot, peak);
}

// `direct_patches` starts as zeros, and its extra last element counts those set.
extern "C" __global__ void judge_blocks(OTTAVA_PARAMETER ConvolutionGeometry g,
                                        OTTAVA_PARAMETER FftTiling t, Verdict* verdicts,
                                        uint32* direct_patches,
                                        const CellSummary* __restrict__ cells,
                                        const double* __restrict__ slot_peaks,
                                        const ErrorModel* __restrict__ model) {
  const int64 block = global_thread();
  if (block >= volume(t.blocks)) return;
  const Judgement judgement = judge_block(g, t, *model, cells, slot_peaks, block);
  verdicts[block] = judgement.verdict;
  if (judgement.verdict == Verdict::direct &&
      atomicExch(direct_patches + judgement.patch, 1) == 0) {
    atomicAdd(direct_patches + t.patch.count(g), 1);
  }
}

// A thread takes a patch. An extra last verdict is on the transform as a whole.
extern "C" __global__ void choose_method(OTTAVA_PARAMETER FftTiling t, Verdict* verdicts,
                                         uint32* direct_patches, int64 patches, uint32* gave_up) {
  const int64 patch = global_thread();
  const bool all_direct = direct_patches[patches] > t.most_direct;
  if (patch == 0) verdicts[volume(t.blocks)] = all_direct ? Verdict::direct : Verdict::keep;
  if (patch == 0) *gave_up = all_direct;
  if (all_direct && patch < patches) direct_patches[patch] = 1;
}

extern "C" __global__ void pack_filter(OTTAVA_PARAMETER ConvolutionGeometry g,
                                       OTTAVA_PARAMETER FftTiling t, Sample* spectrum,
                                       const Filter* __restrict__ filter) {
  for_each_sample(t, [&](int, uint32 index, Point3 at) {
    bool is_tap = true;
    for (int d = 0; d < 3; ++d) {
      at.at[d] = at.at[d] == 0 ? 0 : t.size.at[d] - at.at[d];
      is_tap = is_tap && at.at[d] < g.axis[d].taps;
    }
    spectrum[index] =
        is_tap ? to_inexact<Sample>(filter[g.tap_index(at.at[0], at.at[1], at.at[2])]) : Sample{};
  });
}

// A Window is the part of a slot, in its own coordinates, that one tile fills from the input or
// gives to the output. `corner` is where the slot's first sample would lie in that array.
struct Window {
  uint32 first[3];
  uint32 count[3];
  Point3 corner;

  [[nodiscard]] bool holds(Point3 at) const {
    bool inside = true;
    for (int d = 0; d < 3; ++d) inside &= static_cast<uint32>(at.at[d]) - first[d] < count[d];
    return inside;
  }
};

template <bool of_input>
__forceinline__ const Window* share_windows(const ConvolutionGeometry& g, const FftTiling& t,
                                            int64 first_slot) {
  __shared__ Window windows[tiles_per_slot];
  if (threadIdx.x < tiles_per_slot) {
    const int64 tile = (first_slot + blockIdx.y) * tiles_per_slot + threadIdx.x;
    Window window{.corner = t.corner(tile)};
    for (int d = 0; d < 3; ++d) {
      const ConvolutionAxis& axis = g.axis[d];
      const int64 corner = window.corner.at[d] += of_input ? axis.origin : 0;
      const int64 end = of_input ? smaller(t.step.at[d] + axis.taps - 1, axis.input - corner)
                                 : smaller(t.step.at[d], axis.output - corner);
      const int64 first = larger<int64>(0, -corner);
      window.first[d] = first;
      window.count[d] = tile < volume(t.tiles) ? larger<int64>(0, end - first) : 0;
    }
    windows[threadIdx.x] = window;
  }
  __syncthreads();
  return windows;
}

extern "C" __global__ void pack_tiles(OTTAVA_PARAMETER ConvolutionGeometry g,
                                      OTTAVA_PARAMETER FftTiling t, Sample* __restrict__ slots,
                                      const Input* __restrict__ input,
                                      const Verdict* __restrict__ verdicts, int64 first_slot) {
  if (is_abandoned(t, verdicts)) return;
  const Window* windows = share_windows<true>(g, t, first_slot);
  Data values[samples_per_thread][tiles_per_slot] = {};
#pragma unroll
  for (int part = 0; part < tiles_per_slot; ++part) {
    const Window w = windows[part];
    const Input* from = input + g.input_index(w.corner.at[0], w.corner.at[1], w.corner.at[2]);
    for_each_sample(t, [&](int k, uint32, Point3 at) {
      if (!w.holds(at)) return;
      values[k][part] = to_inexact<Data>(from[g.input_index(at.at[0], at.at[1], at.at[2])]);
    });
  }
  slots += blockIdx.y * volume(t.size);
  for_each_sample(t, [&](int k, uint32 index, Point3) {
    const auto finite = [&](int part) {
      return is_finite(values[k][part]) ? values[k][part] : Data{};
    };
    Sample sample = to_inexact<Sample>(finite(0));
    if constexpr (tiles_per_slot == 2) sample.im = real_part(finite(tiles_per_slot - 1));
    slots[index] = sample;
  });
}

extern "C" __global__ void multiply_spectra(OTTAVA_PARAMETER FftTiling t,
                                            Sample* __restrict__ slots,
                                            const Sample* __restrict__ spectrum,
                                            const Verdict* __restrict__ verdicts) {
  if (is_abandoned(t, verdicts)) return;
  slots += blockIdx.y * volume(t.size);
  const RealOf<Result> scale = 1 / static_cast<RealOf<Result>>(volume(t.size));
  Sample products[samples_per_thread] = {};
  for_each_sample(t, [&](int k, uint32 index, Point3) {
    add_product(products[k], slots[index], spectrum[index]);
  });
  for_each_sample(t, [&](int k, uint32 index, Point3) {
    slots[index] = {products[k].re * scale, products[k].im * scale};
  });
}

extern "C" __global__ void unpack_tiles(OTTAVA_PARAMETER ConvolutionGeometry g,
                                        OTTAVA_PARAMETER FftTiling t, Result* __restrict__ output,
                                        const Sample* __restrict__ slots,
                                        const Verdict* __restrict__ verdicts, int64 first_slot) {
  if (is_abandoned(t, verdicts)) return;
  slots += blockIdx.y * volume(t.size);
  Sample samples[samples_per_thread];
  for_each_sample(t, [&](int k, uint32 index, Point3) { samples[k] = slots[index]; });
  const Window* windows = share_windows<false>(g, t, first_slot);
  const int row_bits = log_of(t.cell.at[0]);
  const int column_bits = log_of(t.cell.at[1]);
  const auto block_of = [&](Point3 at) {
    return ravel({{at.at[0] >> row_bits, at.at[1] >> column_bits, at.at[2]}}, t.blocks);
  };
#pragma unroll
  for (int part = 0; part < tiles_per_slot; ++part) {
    const Window w = windows[part];
    Result* to = output + g.output_index(w.corner.at[0], w.corner.at[1], w.corner.at[2]);
    const Verdict* own = verdicts + block_of(w.corner);
    Verdict found[samples_per_thread];
    for_each_sample(t, [&](int k, uint32, Point3 at) {
      if (w.holds(at)) found[k] = own[block_of(at)];
    });
    for_each_sample(t, [&](int k, uint32, Point3 at) {
      if (!w.holds(at)) return;
      const Result value =
          part == 0 ? to_inexact<Result>(samples[k]) : to_inexact<Result>(samples[k].im);
      to[g.output_index(at.at[0], at.at[1], at.at[2])] = apply_verdict(found[k], value);
    });
  }
}

}  // namespace ottava
