#include "device/cuda/stop_flag.hpp"

namespace ottava::cuda {

StopFlag::StopFlag(const Context& context) : context_(context) {
  context.bind();
  driver().cuStreamCreate(&side_stream_, CU_STREAM_NON_BLOCKING);
  driver().cuMemAlloc(reinterpret_cast<CUdeviceptr*>(&word_), sizeof *word_);
  clear();
}

uint32* StopFlag::address() const {
  if (abandoned_) {
    context_.wait();
    clear();
  }
  abandoned_ = false;
  return word_;
}

void StopFlag::wait() const {
  try {
    context_.wait();
  } catch (const Error&) {
    throw;
  } catch (...) {
    // The flag is set by a copy, since a memset would wait for a free multiprocessor. The copy is
    // repeated in case a queued clear() overtakes it.
    static constexpr uint32 set = 1;
    const auto set_flag = [&] {
      driver().cuMemcpyHtoDAsync(device_pointer(word_), &set, sizeof set, side_stream_);
      spin(driver().cuStreamQuery, side_stream_, [] { return false; });
    };
    if (context_.has_deferred()) {
      // The kernel is still waiting for the compiler, and will find the flag set when it starts.
      abandoned_ = true;
      set_flag();
      throw;
    }
    // Earlier work, or a grid of billions of blocks, may keep the stream busy for much longer.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
    abandoned_ = !spin(driver().cuStreamQuery, context_.stream(), [&] {
      set_flag();
      return std::chrono::steady_clock::now() > deadline;
    });
    clear();
    throw;
  }
}

void StopFlag::run(int64 count, int64 least,
                   const std::function<void(int64, int64)>& launch) const {
  const Watchdog& watchdog = context_.watchdog();
  int64 length = watchdog.runs() ? least : count;
  for (int64 first = 0; first < count;) {
    const auto start = std::chrono::steady_clock::now();
    length = smaller(length, count - first);
    launch(first, length);
    wait();
    first += length;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    length = watchdog.length_after(length, least, taken.count());
  }
}

void StopFlag::clear() const {
  driver().cuMemsetD8Async(device_pointer(word_), 0, sizeof *word_, context_.stream());
}

}  // namespace ottava::cuda
