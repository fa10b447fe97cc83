// A stop flag lets Ctrl-C end a kernel whose loops may never end.
#pragma once

#include "device/cuda/context.hpp"

namespace ottava::cuda {

// The flag is a word of device memory, normally 0. A kernel reads it (as volatile) every thousand
// or so iterations of a loop, and returns if it is set.
class StopFlag {
 public:
  explicit StopFlag(const Context& context);
  // This gives the address for the next launch, after waiting for any kernel that wait() abandoned.
  [[nodiscard]] uint32* address() const;

  // This waits for the stream. On Ctrl-C it sets the flag, gives the kernel a moment to end, queues
  // clear() and rethrows.
  void wait() const;
  // This calls launch(first, length) for all of `count` units, and waits as above. Where a
  // watchdog runs they go in short pieces, of at least `least` units.
  void run(int64 count, int64 least, const std::function<void(int64, int64)>& launch) const;
  // This queues a reset of the flag to 0, as is also needed after a kernel has set the flag itself.
  void clear() const;

 private:
  const Context& context_;
  CUstream side_stream_ = nullptr;
  uint32* word_ = nullptr;  // The word and the side stream live as long as the context.
  mutable bool abandoned_ = false;
};

}  // namespace ottava::cuda
