// The rest of Ottava sees only this much of the CPU back end.
#pragma once

#include "device/device.hpp"

namespace ottava::cpu {

std::unique_ptr<Device> open(int index);

// This names the instruction set that was chosen for this processor, such as "AVX2".
std::string vector_instructions();

}  // namespace ottava::cpu
