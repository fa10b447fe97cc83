// Matrix products by cuBLAS.
#pragma once

#include "backend/cuda/context.hpp"
#include "backend/jobs.hpp"

struct cublasContext;  // NOLINT(readability-identifier-naming)

namespace ottava::cuda {

class Multiplier {
 public:
  Multiplier(Context& context, Pool& pool) : context_(context), pool_(pool) {}
  void multiply(const MatrixProduct& job);

 private:
  Context& context_;
  Pool& pool_;
  cublasContext* handle_ = nullptr;  // Made on first use, and kept as long as the device
};

// Raises ottava:noDevice if cuBLAS is missing.
std::string blas_version();

}  // namespace ottava::cuda
