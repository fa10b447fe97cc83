#include "core/system.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <memory>

#include "core/control_group.hpp"
#include "core/error.hpp"

namespace ottava {
namespace {

int64 installed_memory() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

int environment_number(const char* name) {
  return static_cast<int>(std::strtol(environment(name).value_or("").c_str(), nullptr, 10));
}

std::string system_fact(const char* file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t value = line.find_first_not_of(" \t:", key.size());
    if (line.starts_with(key) && value != std::string::npos) return line.substr(value);
  }
  return "";
}

int64 total_system_memory() {
  static const int64 total = smaller(installed_memory(), ControlGroup().memory_limit());
  return total;
}

int64 available_system_memory() {
  const std::string kibibytes = system_fact("/proc/meminfo", "MemAvailable");
  const int64 free = kibibytes.empty() ? total_system_memory() : std::stol(kibibytes) * 1024;
  // The group's files take a while to read, so they are skipped if it has no limit.
  const bool limited = total_system_memory() < installed_memory();
  return limited ? smaller(free, ControlGroup().available_memory()) : free;
}

bool fits_in_system_memory(int64 bytes) {
  // Below this, asking costs more than a percent of touching the memory.
  constexpr int64 worth_asking = int64{32} << 20;
  return bytes < worth_asking || bytes <= available_system_memory();
}

void prefer_huge_pages(void* data, int64 bytes) {
  auto space = static_cast<std::size_t>(bytes);
  if (std::align(huge_page_bytes, huge_page_bytes, data, space) != nullptr) {
    // This is only advice, so a failure is harmless.
    madvise(data, space - space % huge_page_bytes, MADV_HUGEPAGE);
  }
}

void move_to_huge_pages(void* data, int64 bytes) {
  constexpr int collapse = 25;  // Older headers lack MADV_COLLAPSE, and older kernels refuse it.
  const uint64 before = reinterpret_cast<uint64>(data) % huge_page_bytes;
  for (uint64 at = 0; at < before + bytes; at += huge_page_bytes)
    madvise(static_cast<char*>(data) - before + at, huge_page_bytes, collapse);
}

void require_original_process() {
  static bool forked = false;
  [[maybe_unused]] static const int watching =
      pthread_atfork(nullptr, nullptr, [] { forked = true; });
  if (forked) {
    fail(id::no_device, "a device cannot be used after fork; start a new process instead");
  }
}

}  // namespace ottava
