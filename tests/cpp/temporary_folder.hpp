#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

// Also serves as the kernel cache while it lives.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "ottava tést XXXXXX";
    path = mkdtemp(name.data());
    setenv("OTTAVA_CACHE_DIR", path.c_str(), 1);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path path;
};
