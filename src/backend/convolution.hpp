// A back end's part in a convolution.
#pragma once

#include "core/view.hpp"
#include "math/fft_tiling.hpp"

namespace ottava {

// The input and the filter may have any class, and are converted as they are read.
struct Convolution {
  ConvolutionGeometry geometry;
  View input;
  View filter;
  View output;

  // The type in which an operand is multiplied.
  [[nodiscard]] Type working_type(const View& operand) const {
    return inexact_type(is_single(output.type), is_complex(operand.type));
  }
};

struct ConvolutionTuning {
  Patch patch;
  double fft_cost;        // Multiply-adds done in the time one real sample of a tile takes
  double fft_setup_cost;  // The same, for a whole call
  int64 tile_samples;     // Larger transforms are slower for each sample
};

// What a survey of the input found.
struct Survey {
  StoragePtr verdicts;        // A Verdict for each block
  StoragePtr direct_patches;  // A uint32 for each patch: nonzero if a block in it needs summing
  int64 direct_count = 0;
};

class Convolver {
 public:
  virtual ~Convolver() = default;
  virtual ConvolutionTuning tuning(const Convolution& job) = 0;
  // Sums every patch, or only those flagged. Allocates nothing on the device.
  virtual void sum_directly(const Convolution& job, const uint32* only_patches) = 0;
  virtual Survey survey(const Convolution& job, const FftTiling& tiling) = 0;
  virtual void transform_tiles(const Convolution& job, const FftTiling& tiling,
                               const Verdict* verdicts) = 0;
};

}  // namespace ottava
