// Each back end implements its part of a convolution as a Convolver.
#pragma once

#include <algorithm>

#include "device/device.hpp"
#include "features/convolution/kernels/fft_tiling.hpp"

namespace ottava {

// The input and the filter may have any class, and are converted as they are read.
struct Convolution {
  ConvolutionGeometry geometry;
  View input;
  View filter;
  View output;
  // Only a direct sum with a real result takes these. Each stands in for its view's storage.
  const Program* input_program = nullptr;
  const Program* output_program = nullptr;

  // An operand is multiplied in this type.
  [[nodiscard]] Type working_type(const View& operand) const {
    return inexact_type(is_single(output.type), is_complex(operand.type));
  }
};

struct ConvolutionTuning {
  Patch patch;
  double fft_cost;        // One real sample of a tile takes as long as this many multiply-adds.
  double fft_setup_cost;  // The setup of a whole call takes as long as this many.
  int64 tile_samples;     // Transforms larger than this are slower for each sample.
  // If this is set, a side need not be a power of 2, and each such side makes a sample dearer by
  // this share.
  std::optional<double> mixed_radix_cost;
  // A tile of this size stays in a GPU's shared memory, and its samples then have this cost.
  Point3 shared_tile{};
  double shared_fft_cost = 0;
  double check_cost = 0;  // With such tiles, each output adds this much for the look at the input.

  [[nodiscard]] bool is_shared(const FftTiling& tiling) const {
    return std::ranges::equal(tiling.size.at, shared_tile.at);
  }
};

// A pass over the filter and the input finds where the FFT would be accurate enough.
struct ErrorBounds {
  StoragePtr verdicts;  // It holds a Verdict for each block.
  // It holds a uint32 for each patch, which is nonzero if a block in it must be summed directly.
  StoragePtr direct_patches;
  // A GPU usually keeps this count to itself, to spare the host a wait. If it is above the tiling's
  // `most_direct`, the GPU flags every patch, and its transform_tiles() writes nothing.
  std::optional<int64> direct_count;
};

class Convolver : public Cached {
 public:
  static std::shared_ptr<Convolver> for_cpu(Device& device);
  static std::shared_ptr<Convolver> for_cuda(Device& device);

  virtual ConvolutionTuning tuning(const Convolution& job) = 0;
  // This sums every patch, or only those flagged. It allocates nothing on the device.
  virtual void sum_directly(const Convolution& job, const uint32* only_patches) = 0;
  virtual ErrorBounds bound_errors(const Convolution& job, const FftTiling& tiling) = 0;
  virtual void transform_tiles(const Convolution& job, const FftTiling& tiling,
                               const Verdict* verdicts) = 0;
};

}  // namespace ottava
