// This file launches the convolution kernels.
#include "features/convolution/cuda_source.hpp"
#include "features/convolution/kernels/shared_tile.hpp"
#include "features/fourier/cuda_plans.hpp"

namespace ottava::cuda {
namespace {

// Tiles are transformed in batches of at most this size, which bounds the working memory.
constexpr int64 batch_bytes = int64{128} << 20;
constexpr int64 shared_tile_bytes = SharedTile::shared_points * sizeof(Point);

Patch patch_of(const DirectLayout& layout) { return {layout.patch_rows(), layout.patch_columns()}; }

class CudaConvolver final : public Convolver {
 public:
  explicit CudaConvolver(CudaDevice& device) : device_(device) {
    void* word = nullptr;
    context_.bind();
    driver().cuMemHostAlloc(&word, sizeof(uint32), CU_MEMHOSTALLOC_DEVICEMAP);
    last_gave_up_.reset(word);
    *static_cast<uint32*>(word) = 0;
  }

  ConvolutionTuning tuning(const Convolution& job) override;
  void sum_directly(const Convolution& job, const uint32* only_patches) override;
  ErrorBounds bound_errors(const Convolution& job, const FftTiling& tiling) override;
  void transform_tiles(const Convolution& job, const FftTiling& tiling,
                       const Verdict* verdicts) override;

 private:
  void transform_shared_tiles(const Convolution& job, const FftTiling& tiling,
                              const Verdict* verdicts);

  CudaDevice& device_;
  Context& context_ = device_.context;
  Pool& pool_ = device_.pool();
  // The device sets this word in the host's memory when it gives up a transform.
  Owned<void*> last_gave_up_;
  int most_shared_ = context_.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  // Two blocks share a multiprocessor, so that one computes while the other loads.
  int64 shared_limit_ =
      larger(context_.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK), most_shared_ / 2);
};

ConvolutionTuning CudaConvolver::tuning(const Convolution& job) {
  // These costs were measured on an H100. Where double precision is slow, both methods are bound by
  // arithmetic.
  const bool slow_arithmetic = !is_single(job.output.type) && has_slow_doubles(device_);
  ConvolutionTuning tuning{.patch = patch_of(choose_layout(job, shared_limit_)),
                           .fft_cost = slow_arithmetic ? 120.0 : 570.0,
                           .fft_setup_cost = slow_arithmetic ? 1e8 : 3e9,
                           .tile_samples = int64{1024} * 1024,
                           .mixed_radix_cost = 0.1};
  if (is_single(job.output.type) && most_shared_ >= shared_tile_bytes) {
    tuning.shared_tile = {{SharedTile::side, SharedTile::side, 1}};
    tuning.shared_fft_cost = 100;
    tuning.check_cost = 130;
  }
  return tuning;
}

void CudaConvolver::sum_directly(const Convolution& job, const uint32* only_patches) {
  const DirectLayout layout = choose_layout(job, shared_limit_);
  const Patch patch = patch_of(layout);
  const auto module =
      context_.module(direct_key(job, layout), [&] { return direct_source(job, layout); });
  const auto words_of = [](const Program* program) {
    return program != nullptr ? pack(*program) : Words(1);
  };
  Words before = words_of(job.input_program);
  Words after = words_of(job.output_program);
  const auto address_of = [](const View& view) { return view.storage ? view.data() : nullptr; };
  if (layout.constant_taps) {
    context_.launch(*module, "place_taps", {layout.panel_columns, layout.panel_rows}, job.geometry,
                    Variable{"constant_taps"}, job.filter.data());
  }
  context_.launch(*module, "convolve_direct",
                  {.blocks = patch.count(job.geometry),
                   .threads = layout.threads(),
                   .shared_bytes = shared_bytes(job, layout),
                   .operations = (is_complex(job.output.type) ? 8.0 : 2.0) *
                                 static_cast<double>(job.output.shape.count()) *
                                 static_cast<double>(job.filter.shape.count()),
                   .in_single = is_single(job.output.type)},
                  job.geometry, Divider::by(patch.down(job.geometry)),
                  Divider::by(patch.across(job.geometry)), address_of(job.output),
                  address_of(job.input), job.filter.data(), only_patches, Packed(before),
                  Packed(after));
}

ErrorBounds CudaConvolver::bound_errors(const Convolution& job, const FftTiling& tiling) {
  const ConvolutionGeometry& g = job.geometry;
  const int64 patches = tiling.patch.count(g);
  const StoragePtr cells = context_.zeros(pool_, volume(tiling.cells) * int64{sizeof(CellSummary)});
  const StoragePtr peaks = context_.zeros(pool_, tiling.slots() * int64{sizeof(double)});
  const StoragePtr model = pool_.allocate(sizeof(ErrorModel));
  ErrorBounds bounds{pool_.allocate(volume(tiling.blocks) + 1),
                     context_.zeros(pool_, (patches + 1) * int64{sizeof(uint32)})};

  const auto module = context_.module(tiling_source(job));
  const auto over = [](int64 count) {
    return Grid{divide_up<int64>(count, block_threads), block_threads};
  };
  constexpr int largest_block = 1024;
  context_.launch(*module, "weigh_filter", {1, largest_block}, tiling, model->data(),
                  job.filter.data(), job.filter.shape.count());
  context_.launch(*module, "summarise_cells", over(volume(tiling.cells) * tiling.cell.at[0]), g,
                  tiling, cells->data(), job.input.data(), model->data());
  context_.launch(*module, "summarise_slots", {volume(tiling.tiles), block_threads}, g, tiling,
                  peaks->data(), cells->data());
  context_.launch(*module, "judge_blocks", over(volume(tiling.blocks)), g, tiling,
                  bounds.verdicts->data(), bounds.direct_patches->data(), cells->data(),
                  peaks->data(), model->data());
  context_.launch(*module, "choose_method", over(patches), tiling, bounds.verdicts->data(),
                  bounds.direct_patches->data(), patches, last_gave_up_.get());
  // Either way the result is the same, but a wait is shorter than a transform that is thrown away.
  if (*static_cast<volatile uint32*>(last_gave_up_.get()) != 0) {
    uint32 count = 0;
    device_.transfer.download(&count, bounds.direct_patches->data<uint32>() + patches,
                              sizeof count);
    if (count > tiling.most_direct) bounds.direct_count = count;
  }
  return bounds;
}

void CudaConvolver::transform_shared_tiles(const Convolution& job, const FftTiling& tiling,
                                           const Verdict* verdicts) {
  const StoragePtr spectrum = pool_.allocate(volume(tiling.size) * int64{sizeof(Point)});
  const auto module = context_.module(shared_tile_source(job));
  const auto run = [&](int64 slots, const char* filter) {
    context_.launch(*module, "convolve_tiles",
                    {.blocks = smaller<int64>(slots, device_.properties().multiprocessors),
                     .threads = SharedTile::threads,
                     .shared_bytes = shared_tile_bytes},
                    job.geometry, tiling, Divider::by(tiling.tiles.at[0]),
                    Divider::by(tiling.tiles.at[1]), static_cast<uint32>(slots), job.output.data(),
                    job.input.data(), filter, spectrum->data(), verdicts);
  };
  run(1, job.filter.data());
  run(tiling.slots(), nullptr);
}

void CudaConvolver::transform_tiles(const Convolution& job, const FftTiling& tiling,
                                    const Verdict* verdicts) {
  if (tuning(job).is_shared(tiling)) return transform_shared_tiles(job, tiling, verdicts);
  const ConvolutionGeometry& g = job.geometry;
  const Type sample = inexact_type(is_single(job.output.type), true);
  const int64 slot_bytes = volume(tiling.size) * size_of(sample);
  constexpr int64 max_blocks_y = 65535;
  const int64 most = smaller(batch_bytes, pool_.limit() / 8) / slot_bytes;
  // Equal batches, the last padded with empty slots, need only one plan.
  const int64 batch = divide_up(
      tiling.slots(), divide_up(tiling.slots(), std::clamp<int64>(most, 1, max_blocks_y)));
  const StoragePtr spectrum = pool_.allocate(slot_bytes);
  const StoragePtr slots = pool_.allocate(batch * slot_bytes);

  const Extents sizes =
      Shape{tiling.size.at[0], tiling.size.at[1], tiling.size.at[2]}.without_ones();
  const auto module = context_.module(tiling_source(job));
  const int64 blocks = divide_up(volume(tiling.size), int64{block_threads} * samples_per_thread);
  context_.launch(*module, "pack_filter", {blocks, block_threads}, g, tiling, spectrum->data(),
                  job.filter.data());
  run_fft(device_, {sizes, 1, sample, sample}, spectrum->data(), spectrum->data(), false);

  const Grid grid{blocks, block_threads, batch};
  for (int64 first = 0; first < tiling.slots(); first += batch) {
    context_.launch(*module, "pack_tiles", grid, g, tiling, slots->data(), job.input.data(),
                    verdicts, first);
    run_fft(device_, {sizes, batch, sample, sample}, slots->data(), slots->data(), false);
    context_.launch(*module, "multiply_spectra", grid, tiling, slots->data(), spectrum->data(),
                    verdicts);
    run_fft(device_, {sizes, batch, sample, sample}, slots->data(), slots->data(), true);
    context_.launch(*module, "unpack_tiles", grid, g, tiling, job.output.data(), slots->data(),
                    verdicts, first);
  }
}

}  // namespace
}  // namespace ottava::cuda

std::shared_ptr<ottava::Convolver> ottava::Convolver::for_cuda(Device& device) {
  return std::make_shared<cuda::CudaConvolver>(cuda::CudaDevice::of(device));
}
