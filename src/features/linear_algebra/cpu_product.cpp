// This file multiplies matrices with the host's BLAS, which has its own threads.
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/parallel.hpp"
#include "device/cpu/vectorised.hpp"
#include "features/linear_algebra/cpu_routines.hpp"
#include "features/linear_algebra/multiplier.hpp"

// The Fortran interface is the one that every BLAS has. Its last arguments are the text's lengths.
// Sizes have 64 bits, as MATLAB's BLAS expects; a 32-bit one reads their low, first half.
static_assert(std::endian::native == std::endian::little);
using Size = const std::int64_t&;
using Gemm = void(const char*, const char*, Size, Size, Size, const void*, const void*, Size,
                  const void*, Size, const void*, void*, Size, std::size_t, std::size_t);
extern "C" Gemm sgemm_, dgemm_, cgemm_, zgemm_;  // NOLINT(readability-identifier-naming)
using Gemv = void(const char*, Size, Size, const void*, const void*, Size, const void*, Size,
                  const void*, void*, Size, std::size_t);
extern "C" Gemv sgemv_, dgemv_, cgemv_, zgemv_;  // NOLINT(readability-identifier-naming)
using Syrk = void(const char*, const char*, Size, Size, const void*, const void*, Size, const void*,
                  void*, Size, std::size_t, std::size_t);
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" Syrk ssyrk_, dsyrk_, csyrk_, zsyrk_, cherk_, zherk_;
using Trsm = void(const char*, const char*, const char*, const char*, Size, Size, const void*,
                  const void*, Size, void*, Size, std::size_t, std::size_t, std::size_t,
                  std::size_t);
extern "C" Trsm strsm_, dtrsm_, ctrsm_, ztrsm_;  // NOLINT(readability-identifier-naming)

namespace ottava::cpu {
namespace {

using Sample = Complex<float>;

// A column of this many complex singles stays in registers.
constexpr int thin_rows = 16;

void thin_column(const float* __restrict left, int64 pitch, const Sample* right, int64 step,
                 int depth, Sample* result) {
  float by_real[2 * thin_rows] = {};
  float by_imaginary[2 * thin_rows] = {};
  for (int k = 0; k < depth; ++k, left += 2 * pitch, right += step) {
#pragma omp simd
    for (int i = 0; i < 2 * thin_rows; ++i) {
      by_real[i] += left[i] * right->re;
      by_imaginary[i] += left[i] * right->im;
    }
  }
  for (int64 i = 0; i < thin_rows; ++i)
    result[i] = {by_real[2 * i] - by_imaginary[2 * i + 1],
                 by_real[2 * i + 1] + by_imaginary[2 * i]};
}

// Registration makes many such products between its own parallel loops. BLAS's threads would spin
// after each, on the cores that ours need.
void multiply_thin(const MatrixProduct& job) {
  constexpr int64 task_columns = 64;
  const int64 tasks = divide_up<int64>(job.columns, task_columns);
  const int64 step = job.right.form == 'N' ? 1 : job.right.pitch;
  const int64 column_step = job.right.form == 'N' ? job.right.pitch : 1;
  parallel_for(tasks * job.pages, 8.0 * job.pages * job.columns * job.depth, [&](int64 task, int) {
    const int64 page = task / tasks;
    const Sample* left = static_cast<const Sample*>(job.left.data) + page * job.left.page_stride;
    const Sample* right = static_cast<const Sample*>(job.right.data) + page * job.right.page_stride;
    const int64 first = task % tasks * task_columns;
    for (int64 j = first; j < smaller<int64>(first + task_columns, job.columns); ++j) {
      run_vectorised<thin_column>(
          &left->re, int64{job.left.pitch}, right + j * column_step, step, job.depth,
          static_cast<Sample*>(job.result) + (page * job.columns + j) * thin_rows);
    }
  });
}

Scalar one_of(Type type) { return is_single(type) ? Scalar::of(1.0F) : Scalar::of(1.0); }

// BLAS cannot be stopped, so one call should take well under a second.
double most_operations() { return 0x1p33 * thread_count(); }

// gemm would copy the matrix before it multiplied that by a single vector.
void multiply_general(const MatrixProduct& job, int pitch) {
  const Scalar one = one_of(job.type);
  const Scalar zero;
  const auto by_vector = [&](const MatrixProduct::Factor& matrix, char form, int length,
                             const void* vector, int step, int result_step) {
    for_type(job.type, {sgemv_, dgemv_, cgemv_, zgemv_})(
        &form, form == 'N' ? length : job.depth, form == 'N' ? job.depth : length, &one,
        matrix.data, matrix.pitch, vector, step, &zero, job.result, result_step, 1);
  };
  const auto& [left, right] = std::tie(job.left, job.right);
  if (job.columns == 1 && right.form != 'C') {
    by_vector(left, left.form, job.rows, right.data, right.form == 'N' ? 1 : right.pitch, 1);
  } else if (job.rows == 1 && left.form != 'C' && right.form != 'C') {
    by_vector(right, right.form == 'N' ? 'T' : 'N', job.columns, left.data,
              left.form == 'N' ? left.pitch : 1, pitch);
  } else {
    for_type(job.type, {sgemm_, dgemm_, cgemm_, zgemm_})(
        &left.form, &right.form, job.rows, job.columns, job.depth, &one, left.data, left.pitch,
        right.data, right.pitch, &zero, job.result, pitch, 1, 1);
  }
  host().poll();
}

bool is_gram_matrix(const MatrixProduct& job) {
  return job.left.data == job.right.data && job.left.pitch == job.right.pitch &&
         job.rows == job.columns && (job.left.form == 'N') != (job.right.form == 'N');
}

// A matrix times its own transpose needs half of the arithmetic, and comes out exactly symmetric.
// The upper triangle is made in panels of columns, and then mirrored.
void multiply_gram(const MatrixProduct& job) {
  const bool hermitian = job.left.form == 'C' || job.right.form == 'C';
  Syrk* syrk = hermitian ? for_type(job.type, {ssyrk_, dsyrk_, cherk_, zherk_})
                         : for_type(job.type, {ssyrk_, dsyrk_, csyrk_, zsyrk_});
  const Scalar one = one_of(job.type);
  const Scalar zero;
  const int64 n = job.rows;
  const int64 size = size_of(job.type);
  const int64 width = larger<int64>(
      static_cast<int64>(std::sqrt(most_operations() / (is_complex(job.type) ? 4 : 1) / job.depth)),
      128);
  for (int64 first = 0; first < n; first += width) {
    MatrixProduct above = job;
    above.rows = static_cast<int>(first);
    above.columns = static_cast<int>(smaller(width, n - first));
    above.right.data = static_cast<const char*>(job.right.data) +
                       first * size * (job.right.form == 'N' ? job.right.pitch : 1);
    above.result = static_cast<char*>(job.result) + first * n * size;
    if (first > 0) in_parts(above, job.rows, most_operations(), multiply_general);
    syrk("U", &job.left.form, above.columns, job.depth, &one, above.right.data, job.right.pitch,
         &zero, static_cast<char*>(above.result) + first * size, n, 1, 1);
    host().poll();
  }
  visit_inexact(job.type, [&]<class T>(T) {
    constexpr int64 tile = 32;
    T* const c = static_cast<T*>(job.result);
    for (int64 first = 0; first < n; first += tile) {
      for (int64 i = first + 1; i < n; ++i) {
        for (int64 j = first; j < smaller(first + tile, i); ++j) {
          T value = c[j + i * n];
          if constexpr (!Floating<T>) value.im = hermitian ? -value.im : value.im;
          c[i + j * n] = value;
        }
      }
    }
  });
}

class CpuMultiplier final : public Multiplier {
 public:
  void multiply(const MatrixProduct& job) override;

  void solve(const View& matrix, Triangle triangle, const View& sides) override {
    Trsm* trsm = for_type(sides.type, {strsm_, dtrsm_, ctrsm_, ztrsm_});
    const Scalar one = one_of(sides.type);
    const int64 n = sides.shape[0];
    trsm("L", triangle.upper ? "U" : "L", triangle.adjoint ? "C" : "N", triangle.unit ? "U" : "N",
         n, sides.shape[1], &one, matrix.data(), n, sides.data(), n, 1, 1, 1, 1);
  }
};

void CpuMultiplier::multiply(const MatrixProduct& job) {
  // Past this, one running sum is less accurate than BLAS's blocked ones.
  constexpr int deepest_thin = 4096;
  if (job.type == Type::c32 && job.rows == thin_rows && job.depth <= deepest_thin &&
      job.left.form == 'N' && job.right.form != 'C')
    return multiply_thin(job);
  const int64 size = size_of(job.type);
  for (int64 page = 0; page < job.pages; ++page) {
    MatrixProduct part = job;
    for (MatrixProduct::Factor* factor : {&part.left, &part.right})
      factor->data = static_cast<const char*>(factor->data) + page * factor->page_stride * size;
    part.result = static_cast<char*>(job.result) + page * job.rows * job.columns * size;
    part.pages = 1;
    is_gram_matrix(part) ? multiply_gram(part)
                         : in_parts(part, job.rows, most_operations(), multiply_general);
  }
}

}  // namespace
}  // namespace ottava::cpu

std::shared_ptr<ottava::Multiplier> ottava::Multiplier::for_cpu(Device& /*device*/) {
  return std::make_shared<cpu::CpuMultiplier>();
}
