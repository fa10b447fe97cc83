// Each back end implements its part of matrix products and triangular solves as a Multiplier.
#pragma once

#include "device/device.hpp"

namespace ottava {

// For each page, result = op(left) * op(right). Sizes are below 2^31.
struct MatrixProduct {
  struct Factor {
    const void* data;
    char form;  // It is 'N', 'T' or 'C', as in BLAS.
    int pitch;
    int64 page_stride;
  };

  Type type;
  int rows;
  int columns;
  int depth;
  int pages;
  Factor left;
  Factor right;
  void* result;
};

// This calls multiply(part, pitch of the result) for parts of the job that each take at most that
// many operations, if it can. Sums are never cut, and no part is so narrow that it waits on memory.
void in_parts(const MatrixProduct& job, int result_pitch, double most_operations,
              const std::function<void(const MatrixProduct&, int)>& multiply);

// This says which part of a square matrix a triangular solve reads.
struct Triangle {
  bool upper;
  bool adjoint = false;  // The system is that of the triangle's conjugate transpose.
  bool unit = false;     // The diagonal is taken to be ones.
};

class Multiplier : public Cached {
 public:
  static std::shared_ptr<Multiplier> for_cpu(Device& device);
  static std::shared_ptr<Multiplier> for_cuda(Device& device);

  virtual void multiply(const MatrixProduct& job) = 0;
  // The solution replaces `sides`.
  virtual void solve(const View& matrix, Triangle triangle, const View& sides) = 0;
};

}  // namespace ottava
