// The CPU back end as the rest of Ottava sees it.
#pragma once

#include "backend/backend.hpp"

namespace ottava::cpu {

std::unique_ptr<Backend> open();

// The instruction set that was chosen for this processor, as "AVX2".
std::string vector_instructions();

}  // namespace ottava::cpu
