// This file factorises matrices with the host's LAPACK.
#include <algorithm>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "core/team.hpp"
#include "features/linear_algebra/cpu_routines.hpp"
#include "features/linear_algebra/factoriser.hpp"

// Fortran takes every argument by its address, so one type serves for all the routines.
using Routine = void();
// NOLINTBEGIN(readability-identifier-naming)
extern "C" Routine spotrf_, dpotrf_, cpotrf_, zpotrf_, sgetrf_, dgetrf_, cgetrf_, zgetrf_, sgeqrf_,
    dgeqrf_, cgeqrf_, zgeqrf_, sorgqr_, dorgqr_, cungqr_, zungqr_, sgesdd_, dgesdd_, cgesdd_,
    zgesdd_, ssyevd_, dsyevd_, cheevd_, zheevd_, sgeev_, dgeev_, cgeev_, zgeev_;
// NOLINTEND(readability-identifier-naming)

namespace ottava::cpu {
namespace {

// Integers have 64 bits here, for the reason that cpu_product.cpp gives.
const void* by_address(const int64& number) { return &number; }
const void* by_address(const void* data) { return data; }
const void* by_address(const View& view) { return view.data(); }

// This adds the status, which it returns, and the lengths of up to two letters.
template <class... Arguments>
int64 lapack(Routine* const (&routines)[4], Type type, const Arguments&... arguments) {
  using Typed = void(decltype(by_address(arguments))..., int64*, std::size_t, std::size_t);
  int64 status = 0;
  team::rest();
  reinterpret_cast<Typed*>(for_type(type, routines))(by_address(arguments)..., &status, 1, 1);
  return status;
}

class CpuFactoriser final : public Factoriser {
 public:
  explicit CpuFactoriser(Device& device) : device_(device) {}

  int64 cholesky(const View& matrix, bool upper) override {
    const int64 n = matrix.shape[0];
    return lapack({spotrf_, dpotrf_, cpotrf_, zpotrf_}, matrix.type, upper ? "U" : "L", n, matrix,
                  n);
  }

  void lu(const View& matrix, const View& pivots) override {
    const int64 m = matrix.shape[0];
    std::vector<int32> halves(2 * pivots.shape.count(), -1);
    lapack({sgetrf_, dgetrf_, cgetrf_, zgetrf_}, matrix.type, m, matrix.shape[1], matrix, m,
           halves.data());
    // No pivot is zero, so this half is zero only if the host's integers have 64 bits.
    const int64 step = halves[1] == 0 ? 2 : 1;
    for (int64 k = 0; k < pivots.shape.count(); ++k) pivots.data<int64>()[k] = halves[k * step];
  }

  void qr(const View& matrix, const View& scales) override {
    const int64 m = matrix.shape[0];
    with_work(matrix.type, [&](const void* work, int64 size) {
      return lapack({sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_}, matrix.type, m, matrix.shape[1], matrix,
                    m, scales, work, size);
    });
  }

  void form_q(const View& matrix, const View& scales) override {
    const int64 m = matrix.shape[0];
    with_work(matrix.type, [&](const void* work, int64 size) {
      return lapack({sorgqr_, dorgqr_, cungqr_, zungqr_}, matrix.type, m, matrix.shape[1],
                    scales.shape.count(), matrix, m, scales, work, size);
    });
  }

  bool svd(const View& matrix, const View& values, SingularVectors* vectors) override {
    const int64 m = matrix.shape[0];
    const int64 n = matrix.shape[1];
    const bool wanted = vectors != nullptr;
    const View integers = space(Type::i64, 8 * n);
    const auto run = [&](const auto&... reals) {
      return with_work(matrix.type, [&](const void* work, int64 size) {
        return lapack({sgesdd_, dgesdd_, cgesdd_, zgesdd_}, matrix.type, wanted ? "S" : "N", m, n,
                      matrix, m, values, wanted ? vectors->left : matrix, m,
                      wanted ? vectors->right : matrix, n, work, size, reals..., integers);
      });
    };
    if (!is_complex(matrix.type)) return run();
    return run(space(values.type, wanted ? n * std::max(5 * n + 7, 2 * (m + n) + 1) : 7 * n));
  }

  bool hermitian_eigen(const View& matrix, const View& values, bool vectors) override {
    const int64 n = matrix.shape[0];
    const View integers = space(Type::i64, 3 + 5 * n);
    const auto run = [&](const auto&... reals) {
      return with_work(matrix.type, [&](const void* work, int64 size) {
        return lapack({ssyevd_, dsyevd_, cheevd_, zheevd_}, matrix.type, vectors ? "V" : "N", "U",
                      n, matrix, n, values, work, size, reals..., integers, 3 + 5 * n);
      });
    };
    if (!is_complex(matrix.type)) return run();
    const int64 count = vectors ? 1 + 5 * n + 2 * n * n : n;
    return run(space(values.type, count), count);
  }

  bool eigen(const View& matrix, const View& values, const View* vectors) override {
    const int64 n = matrix.shape[0];
    const View& right = vectors != nullptr ? *vectors : matrix;
    const View reals = space(real_type(matrix.type), 2 * n);
    const auto run = [&](const auto&... rest) {
      return lapack({sgeev_, dgeev_, cgeev_, zgeev_}, matrix.type, "N",
                    vectors != nullptr ? "V" : "N", n, matrix, n, values, rest...);
    };
    return with_work(matrix.type, [&](const void* work, int64 size) {
      return is_complex(matrix.type)
                 ? run(right, n, right, n, work, size, reals)
                 : run(values.sliced(1, 1, 1, 1), right, n, right, n, work, size);
    });
  }

 private:
  View space(Type type, int64 count) { return device_.allocate(type, {count, 1}); }

  // A routine that is given the size -1 says how much work space it wants, as a float.
  bool with_work(Type type, const std::function<int64(const void*, int64)>& run) {
    Complex<double> answer{};
    run(&answer, -1);
    float in_single = 0;
    std::memcpy(&in_single, &answer, sizeof in_single);
    const auto size = static_cast<int64>(is_single(type) ? in_single * (1 + 0x1p-22) : answer.re);
    decline_unless(size <= std::numeric_limits<int32>::max(), "LAPACK's work space passes 2^31");
    return run(space(type, size).data(), size) == 0;
  }

  Device& device_;
};

}  // namespace
}  // namespace ottava::cpu

std::shared_ptr<ottava::Factoriser> ottava::Factoriser::for_cpu(Device& device) {
  return std::make_shared<cpu::CpuFactoriser>(device);
}
