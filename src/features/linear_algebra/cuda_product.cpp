// This file multiplies matrices with cuBLAS.
#include <cublas_v2.h>

#include "device/components.hpp"
#include "device/cuda/cuda_device.hpp"
#include "features/linear_algebra/multiplier.hpp"

namespace ottava::cuda {

template <>
void check(cublasStatus_t status, const char* call);

namespace {

struct Cublas {
  Library library = Library::from_toolkit("cublas");
  OTTAVA_CALL(cublasGetProperty);
  OTTAVA_CALL(cublasGetStatusString);
  OTTAVA_CALL(cublasCreate);
  OTTAVA_CALL(cublasDestroy);
  OTTAVA_CALL(cublasSetStream);
  OTTAVA_CALL(cublasSgemmStridedBatched);
  OTTAVA_CALL(cublasDgemmStridedBatched);
  OTTAVA_CALL(cublasCgemmStridedBatched);
  OTTAVA_CALL(cublasZgemmStridedBatched);
  OTTAVA_CALL(cublasStrsm);
  OTTAVA_CALL(cublasDtrsm);
  OTTAVA_CALL(cublasCtrsm);
  OTTAVA_CALL(cublasZtrsm);
};

const Cublas& cublas() {
  static const Cublas loaded;
  return loaded;
}

template <class T, class Gemm>
void run(const Gemm& gemm, cublasHandle_t handle, const MatrixProduct& job, int pitch) {
  const auto form = [](const MatrixProduct::Factor& factor) {
    return factor.form == 'N' ? CUBLAS_OP_N : factor.form == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
  };
  const T one{1};
  const T zero{};
  gemm(handle, form(job.left), form(job.right), job.rows, job.columns, job.depth, &one,
       static_cast<const T*>(job.left.data), job.left.pitch, job.left.page_stride,
       static_cast<const T*>(job.right.data), job.right.pitch, job.right.page_stride, &zero,
       static_cast<T*>(job.result), pitch, int64{job.rows} * job.columns, job.pages);
}

class CudaMultiplier final : public Multiplier {
 public:
  explicit CudaMultiplier(CudaDevice& device) : context_(device.context) {
    constexpr int64 workspace_bytes = int64{32} << 20;
    context_.bind();
    device.pool().claim(workspace_bytes, [&] {
      const cublasStatus_t status = cublas().cublasCreate.unchecked(&handle_);
      if (status == CUBLAS_STATUS_ALLOC_FAILED || status == CUBLAS_STATUS_NOT_INITIALIZED)
        return false;
      check(status, "cublasCreate");
      return true;
    });
    cublas().cublasSetStream(handle_, context_.stream_handle());
  }
  CudaMultiplier(const CudaMultiplier&) = delete;
  CudaMultiplier& operator=(const CudaMultiplier&) = delete;
  ~CudaMultiplier() override { cublas().cublasDestroy.unchecked(handle_); }

  void multiply(const MatrixProduct& job) override {
    in_parts(job, job.rows, context_.watchdog().most_operations(is_single(job.type)),
             std::bind_front(&CudaMultiplier::multiply_part, this));
  }
  void solve(const View& matrix, Triangle triangle, const View& sides) override;

 private:
  void multiply_part(const MatrixProduct& job, int pitch);

  Context& context_;
  cublasHandle_t handle_ = nullptr;
};

std::string blas_version() {
  int major = 0;
  int minor = 0;
  cublas().cublasGetProperty(MAJOR_VERSION, &major);
  cublas().cublasGetProperty(MINOR_VERSION, &minor);
  return fmt::format("{}.{}", major, minor);
}

const Component cublas_component("cuBLAS", blas_version);

}  // namespace

template <>
void check(cublasStatus_t status, const char* call) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  raise_if_lost();
  fail(status == CUBLAS_STATUS_ALLOC_FAILED ? id::out_of_memory : id::launch, "{} failed: {}", call,
       cublas().cublasGetStatusString.unchecked(status));
}

void CudaMultiplier::multiply_part(const MatrixProduct& job, int pitch) {
  // The cache waits for all work before it drops this service.
  context_.submit([this, job, pitch] {
    const Cublas& api = cublas();
    switch (job.type) {
      case Type::f32:
        run<float>(api.cublasSgemmStridedBatched, handle_, job, pitch);
        break;
      case Type::f64:
        run<double>(api.cublasDgemmStridedBatched, handle_, job, pitch);
        break;
      case Type::c32:
        run<cuComplex>(api.cublasCgemmStridedBatched, handle_, job, pitch);
        break;
      default:
        run<cuDoubleComplex>(api.cublasZgemmStridedBatched, handle_, job, pitch);
    }
    context_.end_batch();
  });
}

void CudaMultiplier::solve(const View& matrix, Triangle triangle, const View& sides) {
  const auto n = static_cast<int>(sides.shape[0]);
  const int64 columns = sides.shape[1];
  const double operations =
      (is_complex(sides.type) ? 4.0 : 1.0) * n * n * static_cast<double>(columns);
  const int64 length =
      context_.watchdog().piece_length(columns, 128, operations, is_single(sides.type));
  const auto typed = [&]<class T>(T one, const auto& trsm) {
    for (int64 first = 0; first < columns; first += length) {
      context_.submit([this, one, &trsm, triangle, factor = matrix.data<T>(),
                       x = sides.data<T>() + first * n, n,
                       k = static_cast<int>(smaller(length, columns - first))] {
        trsm(handle_, CUBLAS_SIDE_LEFT,
             triangle.upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER,
             triangle.adjoint ? CUBLAS_OP_C : CUBLAS_OP_N,
             triangle.unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, n, k, &one, factor, n, x, n);
        context_.end_batch();
      });
    }
  };
  switch (sides.type) {
    case Type::f32:
      return typed(1.0F, cublas().cublasStrsm);
    case Type::f64:
      return typed(1.0, cublas().cublasDtrsm);
    case Type::c32:
      return typed(cuComplex{1, 0}, cublas().cublasCtrsm);
    default:
      return typed(cuDoubleComplex{1, 0}, cublas().cublasZtrsm);
  }
}

}  // namespace ottava::cuda

std::shared_ptr<ottava::Multiplier> ottava::Multiplier::for_cuda(Device& device) {
  return std::make_shared<cuda::CudaMultiplier>(cuda::CudaDevice::of(device));
}
