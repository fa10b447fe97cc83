// This file launches a user's function on a GPU.
#include <algorithm>

#include "arrayfun/cuda_source.hpp"
#include "device/cuda/cuda_device.hpp"

namespace ottava::cuda {
namespace {

class CudaThreadRunner final : public ThreadRunner {
 public:
  explicit CudaThreadRunner(CudaDevice& device)
      : device_(device), context_(device.context), stop_(device.stop) {}

  void run(const ThreadJob& job) override {
    Words words = pack(job.data);
    const int64 count = job.data.count();
    const auto module = context_.module(thread_source(job));
    const int64 multiprocessors = device_.properties().multiprocessors;
    const auto launch = [&](int64 first, int64 length) {
      // Several points for each thread spread its set-up, and let a paused loop balance its lanes.
      const int64 items =
          std::clamp<int64>(length / (2048 * multiprocessors), 1, job.pause_after > 0 ? 64 : 8);
      // Without loops, few functions take more operations than this for a point.
      constexpr double operations = 5000;
      context_.launch(*module, "run_points",
                      {.blocks = divide_up(length, function_threads * items),
                       .threads = function_threads,
                       .operations = job.loops ? 0 : operations * static_cast<double>(length)},
                      Packed(words), static_cast<int>(items), stop_.address(), first,
                      first + length);
    };
    job.loops ? stop_.run(count, function_threads * multiprocessors, launch) : launch(0, count);
  }

 private:
  Device& device_;
  Context& context_;
  const StopFlag& stop_;
};

}  // namespace

}  // namespace ottava::cuda

std::shared_ptr<ottava::ThreadRunner> ottava::ThreadRunner::for_cuda(Device& device) {
  return std::make_shared<cuda::CudaThreadRunner>(cuda::CudaDevice::of(device));
}
