// Working memory of a fixed, small size that each thread keeps between calls.
#pragma once

#include <memory>

namespace ottava::cpu {

// Zero at first, and afterwards as the last call on this thread left it.
template <class T>
T& thread_scratch() {
  thread_local const std::unique_ptr<T> scratch = std::make_unique<T>();
  return *scratch;
}

}  // namespace ottava::cpu
