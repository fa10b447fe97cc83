// Joins the parts of the CUDA back end.
#include "backend/cuda/convolver.hpp"
#include "backend/cuda/cuda.hpp"

namespace ottava::cuda {
namespace {

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const DeviceProperties& properties)
      // Never eager: an array may die at exit or in a forked child, where CUDA must not be called.
      : Backend(properties, {.cache_bytes = properties.total_memory / 4, .eager = false}),
        context_(properties.index - 1) {}

  void* obtain(int64 bytes) override {
    if (bytes > properties().total_memory) return nullptr;
    context_.bind();
    CUdeviceptr block = 0;
    const CUresult status = driver().cuMemAlloc.unchecked(&block, bytes);
    if (status == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
    check(status, "cuMemAlloc");
    return reinterpret_cast<void*>(block);  // NOLINT(performance-no-int-to-ptr)
  }

  void give_back(void* block) override {
    // Queued work may still use the block. Not context_.wait(): Ctrl-C would leak it.
    spin(driver().cuStreamQuery, context_.stream(), [] { return false; });
    driver().cuMemFree(device_pointer(block));
  }

  int64 unclaimed_bytes() override {
    context_.bind();
    std::size_t free = 0;
    std::size_t total = 0;
    driver().cuMemGetInfo(&free, &total);
    return static_cast<int64>(free);
  }

  void shed() override {
    wait();
    plans_.clear();
  }

  View upload(const HostArray& array) override {
    View view = stage(array);
    transfer_.upload(view.data(), array.data, array.bytes());
    return view;
  }

  View stage(const HostArray& array) override { return allocate(array.type, array.shape); }

  void download(const View& view, void* to) override {
    transfer_.download(to, view.data(), view.bytes());
  }

  void wait() override { context_.wait(); }
  Convolver& convolver() override { return convolver_; }

 private:
  Context context_;
  Transfer transfer_{context_};
  FftPlans plans_{context_, pool()};
  CudaConvolver convolver_{context_, pool(), transfer_, plans_};
};

}  // namespace

std::unique_ptr<Backend> open(const DeviceProperties& properties) {
  compiler_version();  // Without NVRTC the card could hold arrays and do nothing with them
  return std::make_unique<CudaBackend>(properties);
}

}  // namespace ottava::cuda
