// Matrix products by the host's BLAS, which has its own threads.
#include "backend/cpu/routines.hpp"

// The Fortran interface is the one that every BLAS has. Its last arguments are the text's lengths.
using Gemm = void(const char*, const char*, const int*, const int*, const int*, const void*,
                  const void*, const int*, const void*, const int*, const void*, void*, const int*,
                  std::size_t, std::size_t);
extern "C" Gemm sgemm_, dgemm_, cgemm_, zgemm_;  // NOLINT(readability-identifier-naming)

namespace ottava::cpu {

void multiply(const MatrixProduct& job) {
  const bool single = is_single(job.type);
  Gemm* gemm = is_complex(job.type) ? (single ? cgemm_ : zgemm_) : (single ? sgemm_ : dgemm_);
  const Scalar one = single ? Scalar::of(1.0F) : Scalar::of(1.0);
  const Scalar zero;
  const int64 size = size_of(job.type);
  for (int64 page = 0; page < job.pages; ++page) {
    const auto data = [&](const MatrixProduct::Factor& factor) {
      return static_cast<const char*>(factor.data) + page * factor.page_stride * size;
    };
    gemm(&job.left.form, &job.right.form, &job.rows, &job.columns, &job.depth, &one, data(job.left),
         &job.left.pitch, data(job.right), &job.right.pitch, &zero,
         static_cast<char*>(job.result) + page * job.rows * job.columns * size, &job.rows, 1, 1);
    host().poll();
  }
}

}  // namespace ottava::cpu
