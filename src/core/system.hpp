// What Ottava asks of the operating system.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "math/types.hpp"

namespace ottava {

// Nothing when the variable is unset or empty.
std::optional<std::string> environment(const char* name);

// The rest of the first line of a /proc file that reads "key: ...", or "".
std::string system_fact(const char* file, std::string_view key);

int64 total_system_memory();
int64 available_system_memory();

// Linux grants more than it has and kills the process later, so large requests are checked first.
bool fits_in_system_memory(int64 bytes);

// Makes the first touch of a large block several times faster.
void prefer_huge_pages(void* data, int64 bytes);

// Raises an error in a forked child, where CUDA and OpenMP would hang.
void require_original_process();

}  // namespace ottava
