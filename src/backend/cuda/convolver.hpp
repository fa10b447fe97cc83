// Launches the convolution kernels.
#pragma once

#include "backend/convolution.hpp"
#include "backend/cuda/fft_plans.hpp"
#include "backend/cuda/kernels/direct_layout.hpp"
#include "backend/cuda/transfer.hpp"

namespace ottava::cuda {

class CudaConvolver final : public Convolver {
 public:
  CudaConvolver(Context& context, Pool& pool, Transfer& transfer, FftPlans& plans);

  ConvolutionTuning tuning(const Convolution& job) override;
  void sum_directly(const Convolution& job, const uint32* only_patches) override;
  Survey survey(const Convolution& job, const FftTiling& tiling) override;
  void transform_tiles(const Convolution& job, const FftTiling& tiling,
                       const Verdict* verdicts) override;

 private:
  Context& context_;
  Pool& pool_;
  Transfer& transfer_;
  FftPlans& plans_;
  int64 shared_limit_;
};

}  // namespace ottava::cuda
