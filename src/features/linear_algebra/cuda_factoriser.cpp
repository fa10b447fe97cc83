// This file factorises matrices with cuSOLVER.
#include <cusolverDn.h>

#include "device/components.hpp"
#include "device/cuda/cuda_device.hpp"
#include "device/cuda/data_type.hpp"
#include "features/linear_algebra/factoriser.hpp"

namespace ottava::cuda {

template <>
void check(cusolverStatus_t status, const char* call) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  raise_if_lost();
  fail(status == CUSOLVER_STATUS_ALLOC_FAILED ? id::out_of_memory : id::launch,
       "{} failed with status {}", call, static_cast<int>(status));
}

namespace {

struct Cusolver {
  Library library = Library::from_toolkit("cusolver", -1);
  OTTAVA_CALL(cusolverGetProperty);
  OTTAVA_CALL(cusolverDnCreate);
  OTTAVA_CALL(cusolverDnDestroy);
  OTTAVA_CALL(cusolverDnSetStream);
  OTTAVA_CALL(cusolverDnCreateParams);
  OTTAVA_CALL(cusolverDnDestroyParams);
  OTTAVA_CALL(cusolverDnXpotrf_bufferSize);
  OTTAVA_CALL(cusolverDnXpotrf);
  OTTAVA_CALL(cusolverDnXgetrf_bufferSize);
  OTTAVA_CALL(cusolverDnXgetrf);
  OTTAVA_CALL(cusolverDnXgeqrf_bufferSize);
  OTTAVA_CALL(cusolverDnXgeqrf);
  OTTAVA_CALL(cusolverDnSorgqr_bufferSize);
  OTTAVA_CALL(cusolverDnSorgqr);
  OTTAVA_CALL(cusolverDnDorgqr_bufferSize);
  OTTAVA_CALL(cusolverDnDorgqr);
  OTTAVA_CALL(cusolverDnCungqr_bufferSize);
  OTTAVA_CALL(cusolverDnCungqr);
  OTTAVA_CALL(cusolverDnZungqr_bufferSize);
  OTTAVA_CALL(cusolverDnZungqr);
  OTTAVA_CALL(cusolverDnXgesvd_bufferSize);
  OTTAVA_CALL(cusolverDnXgesvd);
  OTTAVA_CALL(cusolverDnXgesvdp_bufferSize);
  OTTAVA_CALL(cusolverDnXgesvdp);
  OTTAVA_CALL(cusolverDnXsyevd_bufferSize);
  OTTAVA_CALL(cusolverDnXsyevd);
};

const Cusolver& cusolver() {
  static const Cusolver loaded;
  return loaded;
}

cusolverEigMode_t mode_for(bool vectors) {
  return vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

class CudaFactoriser final : public Factoriser {
 public:
  explicit CudaFactoriser(CudaDevice& device) : device_(device) {
    constexpr int64 handle_bytes = int64{32} << 20;
    device.context.bind();
    // cuSOLVER reports some failed allocations as other faults.
    device.pool().claim(handle_bytes, [&] {
      return cusolver().cusolverDnCreate.unchecked(&handle_) == CUSOLVER_STATUS_SUCCESS;
    });
    cusolver().cusolverDnSetStream(handle_, device.context.stream());
    cusolver().cusolverDnCreateParams(&options_);
  }
  CudaFactoriser(const CudaFactoriser&) = delete;
  CudaFactoriser& operator=(const CudaFactoriser&) = delete;
  ~CudaFactoriser() override {
    api_.cusolverDnDestroyParams.unchecked(options_);
    api_.cusolverDnDestroy.unchecked(handle_);
  }

  int64 cholesky(const View& matrix, bool upper) override {
    const cudaDataType type = data_type(matrix.type);
    const int64 n = matrix.shape[0];
    return run(api_.cusolverDnXpotrf_bufferSize, api_.cusolverDnXpotrf,
               upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER, n, type, matrix.data(), n,
               type);
  }

  void lu(const View& matrix, const View& pivots) override {
    const cudaDataType type = data_type(matrix.type);
    const int64 m = matrix.shape[0];
    const int64 n = matrix.shape[1];
    with_work(
        [&](auto... sizes) {
          api_.cusolverDnXgetrf_bufferSize(handle_, options_, m, n, type, matrix.data(), m, type,
                                           sizes...);
        },
        [&](auto... work) {
          api_.cusolverDnXgetrf(handle_, options_, m, n, type, matrix.data(), m,
                                pivots.data<int64>(), type, work...);
        });
  }

  void qr(const View& matrix, const View& scales) override {
    const cudaDataType type = data_type(matrix.type);
    const int64 m = matrix.shape[0];
    run(api_.cusolverDnXgeqrf_bufferSize, api_.cusolverDnXgeqrf, m, matrix.shape[1], type,
        matrix.data(), m, type, scales.data(), type);
  }

  void form_q(const View& matrix, const View& scales) override {
    const auto m = static_cast<int>(matrix.shape[0]);
    const auto n = static_cast<int>(matrix.shape[1]);
    const auto k = static_cast<int>(scales.shape.count());
    const auto typed = [&]<class T>(T, const auto& size, const auto& routine) {
      int count = 0;
      with_work(
          [&](std::size_t* device_bytes, std::size_t* /*host_bytes*/) {
            size(handle_, m, n, k, matrix.data<T>(), m, scales.data<T>(), &count);
            *device_bytes = count * sizeof(T);
          },
          [&](void* work, std::size_t, void*, std::size_t, int* status) {
            routine(handle_, m, n, k, matrix.data<T>(), m, scales.data<T>(), static_cast<T*>(work),
                    count, status);
          });
    };
    switch (matrix.type) {
      case Type::f32:
        return typed(float{}, api_.cusolverDnSorgqr_bufferSize, api_.cusolverDnSorgqr);
      case Type::f64:
        return typed(double{}, api_.cusolverDnDorgqr_bufferSize, api_.cusolverDnDorgqr);
      case Type::c32:
        return typed(cuComplex{}, api_.cusolverDnCungqr_bufferSize, api_.cusolverDnCungqr);
      default:
        return typed(cuDoubleComplex{}, api_.cusolverDnZungqr_bufferSize, api_.cusolverDnZungqr);
    }
  }

  bool svd(const View& matrix, const View& values, SingularVectors* vectors) override {
    const cudaDataType type = data_type(matrix.type);
    const int64 m = matrix.shape[0];
    const int64 n = matrix.shape[1];
    const bool wanted = vectors != nullptr;
    // The polar method needs more launches than small matrices repay.
    constexpr int64 least_polar_order = 128;
    if (wanted && n >= least_polar_order && polar_svd(matrix, values, *vectors)) return true;
    const signed char job = wanted ? 'S' : 'N';
    return run(api_.cusolverDnXgesvd_bufferSize, api_.cusolverDnXgesvd, job, job, m, n, type,
               matrix.data(), m, data_type(values.type), values.data(), type,
               wanted ? vectors->left.data() : nullptr, m, type,
               wanted ? vectors->right.data() : nullptr, n, type) == 0;
  }

  bool hermitian_eigen(const View& matrix, const View& values, bool vectors) override {
    const cudaDataType type = data_type(matrix.type);
    const int64 n = matrix.shape[0];
    return run(api_.cusolverDnXsyevd_bufferSize, api_.cusolverDnXsyevd, mode_for(vectors),
               CUBLAS_FILL_MODE_LOWER, n, type, matrix.data(), n, data_type(values.type),
               values.data(), type) == 0;
  }

  bool eigen([[maybe_unused]] const View& matrix, [[maybe_unused]] const View& values,
             [[maybe_unused]] const View* vectors) override {
#if CUSOLVER_VERSION >= 11701
    if (const Library& library = api_.library;
        library.optional_symbol("cusolverDnXgeev") != nullptr) {
      const OTTAVA_CALL(cusolverDnXgeev_bufferSize);  // NOLINT(readability-identifier-naming)
      const OTTAVA_CALL(cusolverDnXgeev);             // NOLINT(readability-identifier-naming)
      const cudaDataType type = data_type(matrix.type);
      const int64 n = matrix.shape[0];
      return run(cusolverDnXgeev_bufferSize, cusolverDnXgeev, mode_for(false),
                 mode_for(vectors != nullptr), n, type, matrix.data(), n, type, values.data(), type,
                 nullptr, n, type, vectors != nullptr ? vectors->data() : nullptr, n, type) == 0;
    }
#endif
    throw Declined{"the matrix is not Hermitian, and CUDA is older than 12.6 update 2"};
  }

 private:
  // The polar method is far faster than QR iteration, but perturbs a matrix that is nearly
  // singular. This then returns false, and leaves the matrix as it was.
  bool polar_svd(const View& matrix, const View& values, SingularVectors& vectors) {
    const View copy = device_.allocate(matrix.type, matrix.shape);
    device_.context.queue([&] {
      driver().cuMemcpyDtoDAsync(device_pointer(copy.data()), device_pointer(matrix.data()),
                                 matrix.bytes(), device_.context.stream_handle());
    });
    const cudaDataType type = data_type(matrix.type);
    const int64 m = matrix.shape[0];
    const int64 n = matrix.shape[1];
    const int status = run(
        api_.cusolverDnXgesvdp_bufferSize,
        [&](auto... all) { api_.cusolverDnXgesvdp(all..., &perturbation_); }, mode_for(true), 1, m,
        n, type, copy.data(), m, data_type(values.type), values.data(), type, vectors.left.data(),
        m, type, vectors.right.data(), n, type);
    vectors.right_is_adjoint = status != 0 || perturbation_ != 0;
    return !vectors.right_is_adjoint;
  }

  // Most routines take the same arguments as the functions that size their work space.
  template <class Size, class Routine, class... Arguments>
  int run(const Size& size, const Routine& routine, Arguments... arguments) {
    return with_work([&](auto... sizes) { size(handle_, options_, arguments..., sizes...); },
                     [&](auto... work) { routine(handle_, options_, arguments..., work...); });
  }

  // This returns the routine's status.
  int with_work(const std::function<void(std::size_t*, std::size_t*)>& size,
                const std::function<void(void*, std::size_t, void*, std::size_t, int*)>& routine) {
    std::size_t device_bytes = 0;
    std::size_t host_bytes = 0;
    device_.context.bind();
    size(&device_bytes, &host_bytes);
    const StoragePtr work = device_.pool().allocate(static_cast<int64>(device_bytes));
    // Some routines leave the status as it is when all goes well.
    const View status{Type::i32, {1, 1}, device_.context.zeros(device_.pool(), sizeof(int))};
    if (host_bytes > host_work_.size()) {
      device_.wait();
      host_work_.resize(host_bytes);
    }
    device_.context.queue([&] {
      routine(work->data(), device_bytes, host_work_.data(), host_bytes, status.data<int>());
    });
    int result = 0;
    device_.download(status, &result);
    return result;
  }

  const Cusolver& api_ = cusolver();
  CudaDevice& device_;
  cusolverDnHandle_t handle_ = nullptr;
  cusolverDnParams_t options_ = nullptr;
  // Queued work may still use these after Ctrl-C.
  std::vector<char> host_work_;
  double perturbation_ = 0;
};

std::string solver_version() {
  int major = 0;
  int minor = 0;
  cusolver().cusolverGetProperty(MAJOR_VERSION, &major);
  cusolver().cusolverGetProperty(MINOR_VERSION, &minor);
  return fmt::format("{}.{}", major, minor);
}

const Component cusolver_component("cuSOLVER", solver_version);

}  // namespace
}  // namespace ottava::cuda

std::shared_ptr<ottava::Factoriser> ottava::Factoriser::for_cuda(Device& device) {
  return std::make_shared<cuda::CudaFactoriser>(cuda::CudaDevice::of(device));
}
