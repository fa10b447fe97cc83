// This file launches the Lambert solver, with a thread for each problem.
#include "device/cuda/cuda_device.hpp"
#include "features/lambert/cuda_source.hpp"
#include "features/lambert/solver.hpp"

namespace ottava::cuda {
namespace {

class CudaLambertSolver final : public LambertSolver {
 public:
  explicit CudaLambertSolver(CudaDevice& device) : device_(device) {}

  LambertFailures solve(const LambertJob& job, bool count_failures) override {
    const StoragePtr summary =
        count_failures ? context_.zeros(device_.pool(), sizeof(LambertFailures)) : nullptr;
    context_.launch(*context_.module(lambert_source()), "lambert",
                    {.blocks = divide_up<int64>(job.count, lambert_threads),
                     .threads = lambert_threads,
                     .operations = 5e3 * static_cast<double>(job.count)},
                    job, summary ? summary->data() : nullptr);
    LambertFailures failures{};
    if (summary) device_.download({Type::u64, {2, 1}, summary}, &failures);
    return failures;
  }

 private:
  CudaDevice& device_;
  Context& context_ = device_.context;
};

}  // namespace
}  // namespace ottava::cuda

std::shared_ptr<ottava::LambertSolver> ottava::LambertSolver::for_cuda(Device& device) {
  return std::make_shared<cuda::CudaLambertSolver>(cuda::CudaDevice::of(device));
}
