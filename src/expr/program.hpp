// A typed scalar program, and the data over which it runs.
#pragma once

#include <cstring>
#include <string>

#include "core/view.hpp"
#include "expr/operation.hpp"

namespace ottava {

struct FaultRecord;

// One element of any type.
struct alignas(16) Scalar {
  std::array<int64, 2> words{};

  template <class T>
  static Scalar of(T value) {
    Scalar scalar;
    std::memcpy(scalar.words.data(), &value, sizeof value);
    return scalar;
  }

  template <class T>
  [[nodiscard]] T as() const {
    T value;
    std::memcpy(&value, words.data(), sizeof value);
    return value;
  }
};

enum class Step : uint8 {
  load,        // The element that an access points at
  coordinate,  // An access's own offset, as an int64
  constant,
  fetch,  // The element of an access at the position that operand 0 gives
  apply,
};

struct Instruction {
  Step step;
  Type type;
  int slot = 0;  // Among the accesses, or the constants
  const Signature* signature = nullptr;
  std::array<int, 3> operands{};  // Earlier instructions
};

struct Access {
  StoragePtr storage;  // Null for a coordinate
  int64 offset;        // In bytes, or a coordinate's first value
  Extents strides;     // In elements

  [[nodiscard]] char* address() const { return storage->data() + offset; }
};

// Computes one value for each point of `extents`, which are taken in column-major order.
struct Program {
  std::vector<Instruction> code;
  std::vector<Access> accesses;
  std::vector<Scalar> constants;
  Extents extents;
  int result = 0;
  int target = -1;    // For a map: the access that is written
  int position = -1;  // ...and the instruction, if any, that says where. A negative value skips.
  FaultRecord* fault = nullptr;

  [[nodiscard]] Type type() const { return code[result].type; }
  [[nodiscard]] int64 count() const;
  // Merges dimensions that every access walks as one.
  void collapse();
};

}  // namespace ottava
