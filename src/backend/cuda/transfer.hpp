// Copies between ordinary host memory and the GPU.
#pragma once

#include <vector>

#include "backend/cuda/context.hpp"

namespace ottava::cuda {

// The bus is several times faster than one core's memcpy, so each thread copies through a pinned
// buffer of its own while the others use the bus.
class Transfer {
 public:
  explicit Transfer(Context& context) : context_(context) {}

  // Returns once `from` may be changed.
  void upload(void* to, const void* from, int64 bytes);
  void download(void* to, const void* from, int64 bytes);

 private:
  struct Lane {
    Owned<void*> buffer;
    Owned<CUevent> idle;
  };

  template <class Copy>
  void for_each_piece(int64 bytes, Copy copy);

  Context& context_;
  std::vector<Lane> lanes_;
};

}  // namespace ottava::cuda
