// This file provides each element-wise operation as a loop over a block.
#pragma once

#include "expr/operation.hpp"

namespace ottava {
struct FaultRecord;
}

namespace ottava::cpu {

using Sources = const void* const*;
using Loop = void (*)(Sources sources, void* result, int64 count);
// A shortcut returns false if it met a case that it does not handle, such as a fault.
using Shortcut = bool (*)(Sources sources, void* result, int64 count);

struct Loops {
  Shortcut shortcut;  // If there is one, it is tried first.
  Loop compute;
  // This records the first fault. It is null if the operation cannot fail.
  void (*check)(Sources sources, int64 count, Operation operation, FaultRecord* fault);
};

const Loops& loops_for(const Signature& signature);

Shortcut shortcut_for(std::string_view name, std::initializer_list<Type> operands);
Shortcut random_shortcut(std::string_view name);
// This returns SLEEF's vector version of a library function, or null if there is none.
Loop vector_library_loop(std::string_view name, Type type);

}  // namespace ottava::cpu
