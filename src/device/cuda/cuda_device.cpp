#include "device/cuda/cuda_device.hpp"

#include "device/cuda/cuda.hpp"
#include "device/cuda/program_source.hpp"

namespace ottava::cuda {

// The pool is never eager: an array may die at exit or in a forked child, where CUDA must not be
// called.
CudaDevice::CudaDevice(const DeviceProperties& properties)
    : Device(properties, {.cache_bytes = properties.total_memory / 4, .eager = false}),
      context(properties, cache()) {
  void* records = nullptr;
  driver().cuMemHostAlloc(&records, FaultLog::capacity * sizeof(FaultRecord),
                          CU_MEMHOSTALLOC_DEVICEMAP);
  fault_records_.reset(records);
  fault_log().attach(static_cast<FaultRecord*>(records));
}

void* CudaDevice::obtain(int64 bytes) {
  if (bytes > unclaimed_bytes()) return nullptr;
  CUdeviceptr block = 0;
  const CUresult status = driver().cuMemAlloc.unchecked(&block, bytes);
  if (status == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
  check(status, "cuMemAlloc");
  return reinterpret_cast<void*>(block);  // NOLINT(performance-no-int-to-ptr)
}

void CudaDevice::give_back(void* block) { context.free(block); }

int64 CudaDevice::unclaimed_bytes() {
  context.bind();
  std::size_t free = 0;
  std::size_t total = 0;
  driver().cuMemGetInfo(&free, &total);
  // Loading and launching kernels takes memory too, and cannot ask the pool to give some back.
  constexpr int64 left_to_cuda = int64{256} << 20;
  return larger<int64>(static_cast<int64>(free) - left_to_cuda, 0);
}

void CudaDevice::run(const IndexedKernel& kernel) {
  const auto module =
      context.module(kernel.type, [&] { return indexed_source(kernel.header, kernel.type); });
  context.launch(*module, "run_indexed",
                 {.blocks = divide_up<int64>(kernel.count, block_threads),
                  .threads = block_threads,
                  .operations = static_cast<double>(kernel.count) * kernel.work},
                 Packed(kernel.object, kernel.object_bytes), kernel.count);
}

void CudaDevice::execute(const Transpose& copy) {
  const Type type = copy.from.type;
  context.launch(*context.module(transposition_source(type)), "transpose",
                 {copy.job.tiles(transposition_side(type)), block_threads}, copy.job,
                 copy.from.data(), copy.to.data());
}

// A card is accepted only when a kernel has compiled and run on it.
std::unique_ptr<Device> open(const DeviceProperties& properties) {
  const Source trial{R"(extern "C" __global__ void trial(int* done) { *done = 1; })", false};
  const std::string code = compiler_job(trial, 10 * properties.major + properties.minor).run();
  auto device = std::make_unique<CudaDevice>(properties);
  CUmodule handle = nullptr;
  driver().cuModuleLoadData(&handle, code.c_str());
  Module module(handle);
  void* done = nullptr;
  driver().cuMemHostAlloc(&done, sizeof(int), CU_MEMHOSTALLOC_DEVICEMAP);
  const Owned<void*> owner(done);
  *static_cast<int*>(done) = 0;
  void* parameter = &done;
  CUstream stream = device->context.stream();
  driver().cuLaunchKernel(module.function("trial"), 1, 1, 1, 1, 1, 1, 0, stream, &parameter,
                          nullptr);
  driver().cuStreamSynchronize(stream);
  if (*static_cast<int*>(done) != 1) fail(id::no_device, "a trial kernel did not run");
  return device;
}

}  // namespace ottava::cuda
