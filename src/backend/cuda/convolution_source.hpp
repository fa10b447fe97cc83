// Chooses the layout of the convolution kernels and writes their source. Needs no GPU.
#pragma once

#include "backend/convolution.hpp"
#include "backend/cuda/compiler.hpp"
#include "backend/cuda/kernels/direct_layout.hpp"

namespace ottava::cuda {

// `shared_limit` is the most shared memory that a block should use on this card.
DirectLayout choose_layout(const Convolution& job, int64 shared_limit);
int64 shared_bytes(const Convolution& job, const DirectLayout& layout);
Source direct_source(const Convolution& job, const DirectLayout& layout);

// Enough loads in flight to saturate the memory, and to repay the index arithmetic.
inline constexpr int samples_per_thread = 8;
Source tiling_source(const Convolution& job);

}  // namespace ottava::cuda
