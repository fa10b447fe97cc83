#include "features/linear_algebra/multiplier.hpp"

namespace ottava {

void in_parts(const MatrixProduct& job, int result_pitch, double most_operations,
              const std::function<void(const MatrixProduct&, int)>& multiply) {
  constexpr int narrowest = 128;
  const double operations =
      (is_complex(job.type) ? 8.0 : 2.0) * job.rows * job.columns * job.depth * job.pages;
  if (operations <= most_operations ||
      (job.pages == 1 && larger(job.rows, job.columns) < 2 * narrowest))
    return multiply(job, result_pitch);
  MatrixProduct first = job;
  MatrixProduct second = job;
  const auto skip = [&](int64 in_left, int64 in_right, int64 in_result) {
    const int64 size = size_of(job.type);
    second.left.data = static_cast<const char*>(job.left.data) + in_left * size;
    second.right.data = static_cast<const char*>(job.right.data) + in_right * size;
    second.result = static_cast<char*>(job.result) + in_result * size;
  };
  const auto halve = [&](int MatrixProduct::*side, int multiple) -> int64 {
    first.*side = round_up(job.*side / 2, multiple);
    second.*side -= first.*side;
    return first.*side;
  };
  if (job.pages > 1) {
    const int64 n = halve(&MatrixProduct::pages, 1);
    skip(n * job.left.page_stride, n * job.right.page_stride, n * job.rows * job.columns);
  } else if (job.rows > job.columns) {
    const int64 n = halve(&MatrixProduct::rows, narrowest);
    skip(job.left.form == 'N' ? n : n * job.left.pitch, 0, n);
  } else {
    const int64 n = halve(&MatrixProduct::columns, narrowest);
    skip(0, job.right.form == 'N' ? n * job.right.pitch : n, n * result_pitch);
  }
  in_parts(first, result_pitch, most_operations, multiply);
  in_parts(second, result_pitch, most_operations, multiply);
}

}  // namespace ottava
