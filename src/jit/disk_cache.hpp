// Compiled code, kept between runs and shared between processes.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "math/types.hpp"

namespace ottava {

// The cache only saves time: a bad entry is a miss, and a folder that cannot be used is ignored.
class DiskCache {
 public:
  // Some thousands of kernels.
  static constexpr int64 default_capacity = int64{256} << 20;

  // OTTAVA_CACHE_DIR, or ottava in the user's cache folder.
  static std::filesystem::path default_folder();

  explicit DiskCache(std::filesystem::path folder = default_folder(),
                     int64 capacity = default_capacity);

  // `key` must hold all that the result of `build` depends on.
  std::string fetch(std::string_view key, const std::function<std::string()>& build) const;

  // Creates the folder. False if it is not the user's own, or others could plant code in it.
  [[nodiscard]] bool usable() const;

 private:
  void store(const std::filesystem::path& file, std::string_view contents) const;
  void evict() const;

  std::filesystem::path folder_;
  int64 capacity_;
};

// 32 hexadecimal digits.
std::string digest(std::string_view bytes);

}  // namespace ottava
