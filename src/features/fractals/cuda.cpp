// This file launches the fractals' kernel, whose warps take tiles until none is left.
#include "device/cuda/cuda_device.hpp"
#include "features/fractals/cuda_source.hpp"
#include "features/fractals/iterator.hpp"

namespace ottava::cuda {
namespace {

class CudaEscapeIterator final : public EscapeIterator {
 public:
  explicit CudaEscapeIterator(CudaDevice& device) : device_(device) {}

  void escape(Type type, const EscapeJob& job) override {
    const int64 tiles = divide_up<int64>(job.down.pixels, 32) *
                        divide_up<int64>(job.across.pixels, escape_tile_columns);
    if (tiles >= int64{1} << 31)
      fail(id::launch, "this needs {} tiles, and the limit is 2^31", tiles);
    const int64 multiprocessors = device_.properties().multiprocessors;
    // At worst, every orbit takes all its steps, of about ten operations each.
    const double operations =
        10 * job.limit * 32 * escape_tile_columns * static_cast<double>(tiles);
    const int64 length =
        context_.watchdog().piece_length(tiles, 4 * multiprocessors, operations, is_single(type));
    const auto module = context_.module(escape_source(type, job));
    for (int64 first = 0; first < tiles; first += length) {
      const int64 end = std::min(first + length, tiles);
      // A warp ends with few lanes at work, so there are no more warps than keep the card busy.
      const int64 blocks = std::min(end - first, 24 * multiprocessors);
      const StoragePtr taken = context_.zeros(device_.pool(), sizeof(uint32));
      const auto launch = [&]<class T>(T) {
        context_.launch(*module, "escape", {blocks, 32}, job, T(job.c_real), T(job.c_imaginary),
                        T(job.squared_radius), T(job.limit), static_cast<uint32>(first),
                        static_cast<uint32>(end), taken->data(), device_.stop.address());
      };
      is_single(type) ? launch(float{}) : launch(double{});
      device_.stop.wait();
    }
  }

 private:
  CudaDevice& device_;
  Context& context_ = device_.context;
};

}  // namespace
}  // namespace ottava::cuda

std::shared_ptr<ottava::EscapeIterator> ottava::EscapeIterator::for_cuda(Device& device) {
  return std::make_shared<cuda::CudaEscapeIterator>(cuda::CudaDevice::of(device));
}
