// These functions wrap what Ottava asks of the operating system.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scalar/types.hpp"

namespace ottava {

// The result is empty when the variable is unset or empty.
std::optional<std::string> environment(const char* name);
// This returns the whole number that the variable starts with, or else 0.
int environment_number(const char* name);

// This returns the rest of the first line of a /proc file that reads "key: ...", or else "".
std::string system_fact(const char* file, std::string_view key);

// Both keep within the limit of the process's control group.
int64 total_system_memory();
int64 available_system_memory();

// Linux grants more than it has and kills the process later, so large requests are checked first.
bool fits_in_system_memory(int64 bytes);

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
// Huge pages make the first touch of a large block several times faster.
void prefer_huge_pages(void* data, int64 bytes);
// This is for a block that has been touched already. Linux copies it, and keeps its address.
void move_to_huge_pages(void* data, int64 bytes);

// This raises an error in a forked child, where CUDA and OpenMP would hang.
void require_original_process();

}  // namespace ottava
