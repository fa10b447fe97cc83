#pragma once

#include "math/types.hpp"

namespace ottava {

// What a kernel leaves when an operation fails. One store writes it whole.
struct alignas(16) FaultRecord {
  double value;  // The first operand
  uint64 code;   // Zero for none; else the operation in 8 bits, and above them the second operand

  template <class A, class B = int64>
  void note(uint64 operation, A first, B second = 0) {
    value = static_cast<double>(first);
    code = operation;
    if constexpr (Integer<B>) code |= static_cast<uint64>(second) << 8;
  }
};

}  // namespace ottava
