// This file chooses between summing a convolution directly and tiled FFTs.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/error.hpp"
#include "features/convolution/convolution.hpp"
#include "features/convolution/convolver.hpp"

namespace ottava {
namespace {

bool is_stack(const ConvolutionAxis& axis) {
  return axis.taps == 1 && axis.input == axis.output && axis.origin == 0;
}

// This drops axes of extent 1, so that a row is treated as a column, and merges neighbouring stack
// axes.
ConvolutionGeometry simplify(const ConvolutionPlan& plan) {
  std::vector<ConvolutionAxis> axes;
  for (const ConvolutionAxis& axis : plan.axes) {
    if (is_stack(axis) && axis.input == 1) continue;
    if (is_stack(axis) && !axes.empty() && is_stack(axes.back())) {
      axes.back().output = axes.back().input *= axis.input;
    } else {
      axes.push_back(axis);
    }
  }
  if (std::ssize(axes) > max_convolution_rank) {
    fail(id::bad_argument, "a convolution can have {} dimensions longer than 1, got {}",
         max_convolution_rank, axes.size());
  }
  ConvolutionGeometry g{.rank = std::max(3, static_cast<int>(axes.size())),
                        .reversed = plan.reversed};
  std::ranges::copy(axes, g.axis);
  for (int d = 2; d < g.rank; ++d) {
    g.tap_pages *= g.axis[d].taps;
    g.output_pages *= g.axis[d].output;
  }
  return g;
}

// Costs are in multiply-adds.
double direct_cost(const Convolution& job) {
  double cost = (is_complex(job.input.type) ? 2 : 1) * (is_complex(job.filter.type) ? 2 : 1);
  for (const ConvolutionAxis& axis : job.geometry.axis) {
    cost *= static_cast<double>(axis.output) * static_cast<double>(std::min(axis.taps, axis.input));
  }
  return cost;
}

double fft_cost(const FftTiling& tiling, const ConvolutionTuning& tuning) {
  const auto samples = static_cast<double>(volume(tiling.size));
  if (tuning.is_shared(tiling)) {
    const auto outputs = static_cast<double>(volume(tiling.blocks) * volume(tiling.cell));
    return tuning.fft_setup_cost + tuning.check_cost * outputs +
           tuning.shared_fft_cost * 2 * samples * static_cast<double>(tiling.slots());
  }
  // Each doubling past the best size costs about this much more for each sample.
  double penalty =
      0.15 * std::max(0.0, std::log2(samples / static_cast<double>(tuning.tile_samples)));
  for (const int64 side : tiling.size.at) {
    if (!std::has_single_bit<uint64>(side)) penalty += tuning.mixed_radix_cost.value_or(0);
  }
  // The filter's spectrum is half a slot's work.
  const double slots = static_cast<double>(tiling.slots()) + 0.5;
  return tuning.fft_setup_cost + tuning.fft_cost * 2 * samples * slots * (1 + penalty);
}

std::vector<int64> transform_sizes(const ConvolutionAxis& axis, int64 cell, bool mixed_radix) {
  if (axis.taps == 1) return {cell};
  std::vector<int64> sizes{static_cast<int64>(std::bit_ceil<uint64>(axis.taps - 1 + cell))};
  while (sizes.back() < axis.taps - 1 + round_up(axis.output, cell))
    sizes.push_back(2 * sizes.back());
  // Where few tiles cover the axis, powers of 2 can leave half of the last one empty. These sides
  // are 3 or 5 times a power of 2, and just fit. A factor of 7 would round worse.
  for (int64 tiles = 1; mixed_radix && tiles <= 3; ++tiles) {
    const int64 least = axis.taps - 1 + round_up(divide_up(axis.output, tiles), cell);
    const auto unit = larger<int64>(static_cast<int64>(std::bit_floor<uint64>(least)) / 4, 1);
    if (least <= 6 * unit) sizes.push_back(round_up(least, unit));
  }
  return sizes;
}

void set_size(FftTiling& tiling, const ConvolutionAxis& axis, int d, int64 size) {
  tiling.size.at[d] = size;
  tiling.step.at[d] = (size - axis.taps + 1) / tiling.cell.at[d] * tiling.cell.at[d];
  tiling.tiles.at[d] = divide_up(axis.output, tiling.step.at[d]);
}

std::optional<FftTiling> cheapest_tiling(const Convolution& job, const ConvolutionTuning& tuning) {
  const ConvolutionAxis* axis = job.geometry.axis;
  FftTiling tiling{};
  tiling.patch = tuning.patch;
  tiling.tiles_per_slot = is_complex(job.output.type) ? 1 : 2;
  const Point3 largest_cell{{tuning.patch.rows, tuning.patch.columns, 1}};
  std::array<std::vector<int64>, 3> sizes;
  for (int d = 0; d < 3; ++d) {
    const auto half = static_cast<int64>(std::bit_floor<uint64>(axis[d].taps / 2));
    tiling.cell.at[d] = std::clamp<int64>(half, 1, largest_cell.at[d]);
    tiling.cells.at[d] = divide_up(axis[d].output + axis[d].taps - 1, tiling.cell.at[d]);
    tiling.blocks.at[d] = divide_up(axis[d].output, tiling.cell.at[d]);
    sizes[d] = transform_sizes(axis[d], tiling.cell.at[d], tuning.mixed_radix_cost.has_value());
  }
  // Memory is read in columns, so a tile is given some rows even when the filter has one.
  if (axis[0].taps == 1) {
    sizes[0] = {std::min<int64>(32, static_cast<int64>(std::bit_floor<uint64>(axis[0].output)))};
  }
  constexpr double max_samples = 1 << 28;  // Kernels index a tile in 32 bits.
  std::optional<FftTiling> best;
  double least = direct_cost(job);
  for (const int64 rows : sizes[0]) {
    for (const int64 columns : sizes[1]) {
      for (const int64 pages : sizes[2]) {
        if (1.0 * rows * columns * pages > max_samples) continue;
        const Point3 size{{rows, columns, pages}};
        for (int d = 0; d < 3; ++d) set_size(tiling, axis[d], d, size.at[d]);
        if (const double cost = fft_cost(tiling, tuning); cost < least) {
          least = cost;
          best = tiling;
        }
      }
    }
  }
  return best;
}

void set_precision(FftTiling& tiling, bool single) {
  tiling.roundoff = std::ldexp(1.0, single ? -24 : -53);
  tiling.tolerance = single ? 1e-5 : 1e-13;
  tiling.greatest_peak = std::ldexp(1.0, single ? 40 : 400);
  tiling.least_peak = 1 / tiling.greatest_peak;
}

void transform_or_sum(Convolver& convolver, const Convolution& job, const FftTiling& tiling) {
  const ErrorBounds bounds = convolver.bound_errors(job, tiling);
  if (bounds.direct_count.value_or(0) > tiling.most_direct) {
    convolver.sum_directly(job, nullptr);
    return;
  }
  convolver.transform_tiles(job, tiling, bounds.verdicts->data<Verdict>());
  if (bounds.direct_count != 0) convolver.sum_directly(job, bounds.direct_patches->data<uint32>());
}

// This returns false if the job is better summed directly.
bool convolve_by_fft(Device& device, const Convolution& job) {
  const ConvolutionTuning tuning = device.consult<Convolver>()->tuning(job);
  const double direct = direct_cost(job);
  const double least_cost =
      tuning.shared_fft_cost > 0 ? tuning.shared_fft_cost + tuning.check_cost : tuning.fft_cost;
  const double least_possible =
      tuning.fft_setup_cost + least_cost * static_cast<double>(job.output.shape.count());
  if (job.geometry.rank > 3 || direct < least_possible) return false;
  std::optional<FftTiling> tiling = cheapest_tiling(job, tuning);
  if (!tiling) return false;

  set_precision(*tiling, is_single(job.output.type));
  tiling->by_rows = Divider::by(tiling->size.at[0]);
  tiling->by_columns = Divider::by(tiling->size.at[1]);
  const int64 patches = tuning.patch.count(job.geometry);
  const double share_saved = 1 - fft_cost(*tiling, tuning) / direct;
  tiling->most_direct =
      std::min(static_cast<int64>(share_saved * static_cast<double>(patches)), patches - 1);
  device.launch<Convolver>(
      {job.input, job.filter, job.output},
      [geometry = job.geometry, tiles = *tiling](Convolver& convolver, const Views& arrays) {
        transform_or_sum(convolver, {geometry, arrays[0], arrays[1], arrays[2]}, tiles);
      });
  return true;
}

}  // namespace

std::optional<Array> pending_convolution(const ConvolutionPlan& plan, const Array& input,
                                         const Array& filter) {
  // A longer filter is bound by its arithmetic, and its kernel is slow to compile for each program.
  constexpr int64 most_taps = 63;
  // The edges of each tile are computed again for its neighbours, and the whole for each page.
  constexpr int most_input_work = 40;
  const Shape shape = plan.shape();
  if (is_complex(plan.type) || filter.count() > most_taps || shape.count() == 0)
    return std::nullopt;
  const ConvolutionGeometry geometry = simplify(plan);
  const auto run = [geometry, result = View{plan.type, shape}](Device& device, const Hosted& call) {
    const Program& program = call.program;
    Convolution job{geometry, call.arrays[0], call.arrays[1], result};
    if (call.input) job.input_program = &*call.input;
    if (program.code.size() == 1 && program.stores.size() == 1) {
      job.output.storage = program.accesses[program.stores[0].target].storage;
    } else {
      job.output_program = &program;
    }
    device.service<Convolver>()->sum_directly(job, nullptr);
  };
  const auto work = static_cast<int>(most_input_work / geometry.tap_pages);
  return Array::hosted(plan.type, shape, {run, input.type() == plan.type ? work : 0},
                       {input, filter});
}

void run_convolution(Device& device, const ConvolutionPlan& plan, const View& input,
                     const View& filter, const View& output) {
  const Convolution job{simplify(plan), input, filter, output};
  try {
    if (convolve_by_fft(device, job)) return;
  } catch (const Error& error) {
    // Summing needs neither working memory nor an FFT library.
    if (error.id() != id::out_of_memory && error.id() != id::no_device) throw;
  }
  device.launch<Convolver>({input, filter, output}, [geometry = job.geometry](Convolver& convolver,
                                                                              const Views& arrays) {
    convolver.sum_directly({geometry, arrays[0], arrays[1], arrays[2]}, nullptr);
  });
}

}  // namespace ottava
