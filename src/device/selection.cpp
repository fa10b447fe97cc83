#include "device/selection.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "core/worker.hpp"
#include "device/components.hpp"
#include "device/cpu/cpu.hpp"
#include "device/cuda/cuda.hpp"
#include "device/loss.hpp"
#include "jit/disk_cache.hpp"
#include "jit/host_compiler.hpp"

namespace ottava {
namespace {

struct Discovery {
  std::vector<DeviceProperties> gpus;
  std::string why_none;
};

const Discovery& discovery() {
  static const Discovery found = []() -> Discovery {
    try {
      return {cuda::discover(), ""};
    } catch (const Error& error) {
      return {{}, error.what()};
    }
  }();
  return found;
}

Device* selected = nullptr;

// Index 0 is the CPU. A device is never destroyed: arrays may outlive any static object, and CUDA
// must not be called while the process is ending.
Device& open(int index) {
  static auto& opened = *new std::map<int, std::unique_ptr<Device>>;
  require_not_lost(index);
  std::unique_ptr<Device>& device = opened[index];
  if (!device) device = index <= 0 ? cpu::open(index) : cuda::open(gpus()[index - 1]);
  return *device;
}

Device& select(Device& device) {
  selected = &device;
  device.last_accessed = std::time(nullptr);
  return device;
}

// Where there is no GPU, a program for several can be tried on as many CPU devices.
int cpu_count() {
  constexpr int most = 64;
  return gpus().empty() ? std::clamp(environment_number("OTTAVA_CPU_DEVICES"), 1, most) : 1;
}

// This is the fastest GPU that can be opened, since another process may hold one exclusively. The
// ranks on a node take its GPUs in turn.
Device& best_gpu() {
  std::vector<DeviceProperties> ranked = gpus();
  std::ranges::stable_sort(ranked, std::greater(), &DeviceProperties::peak_flops);
  if (!ranked.empty())
    std::rotate(ranked.begin(), ranked.begin() + launched_ranks().own_on_node % std::ssize(ranked),
                ranked.end());
  std::string reason = discovery().why_none;
  for (const DeviceProperties& gpu : ranked) {
    try {
      return open(gpu.index);
    } catch (const Error& error) {
      if (error.id() == id::bad_argument) throw;
      reason = fmt::format("{}: {}", gpu.name, error.what());
    }
  }
  fail(id::no_device, "no GPU can be used ({})", reason);
}

Device& survivor() {
  if (has_working_gpu()) return best_gpu();
  int index = 0;
  while (lost_devices.contains(index) && 1 - index < cpu_count()) --index;
  return open(index);
}

Device& select_requested(const std::string& request) {
  if (lower_case(request) == "cpu") return select_cpu();
  if (lower_case(request) == "cuda") return select(best_gpu());
  int64 index = 0;
  const char* end = request.data() + request.size();
  if (std::from_chars(request.data(), end, index).ptr != end) {
    fail(id::bad_argument, "OTTAVA_DEVICE must be cpu, cuda or an index, got '{}'", request);
  }
  return select_device(index);
}

}  // namespace

const std::vector<DeviceProperties>& gpus() { return discovery().gpus; }

bool has_working_gpu() {
  try {
    best_gpu();
    return true;
  } catch (const Error& error) {
    if (error.id() != id::no_device) throw;
    return false;
  }
}

Device* selected_device() { return selected; }

Device& current_device() {
  if (selected != nullptr && !lost_devices.contains(selected->properties().index))
    return select(*selected);
  if (!lost_devices.empty()) return select(survivor());
  if (const auto request = environment("OTTAVA_DEVICE")) return select_requested(*request);
  try {
    return select(best_gpu());
  } catch (const Error& error) {
    if (error.id() != id::no_device) throw;
    static bool warned = false;
    if (!warned) host().warn(id::cpu_device, fmt::format("using the CPU: {}", error.what()));
    warned = true;
    return select_cpu();
  }
}

Device& device_numbered(int64 index) {
  const int64 count = std::ssize(gpus());
  if (count == 0 && (index < 1 || index > cpu_count() ||
                     lower_case(environment("OTTAVA_DEVICE").value_or("")) == "cuda")) {
    fail(id::no_device, "there is no device {}: {}", index, discovery().why_none);
  }
  if (count == 0) return open(static_cast<int>(1 - index));
  if (index < 1 || index > count) {
    fail(id::no_device, "there is no device {}; the GPUs are numbered 1 to {}", index, count);
  }
  return open(static_cast<int>(index));
}

Device& select_device(int64 index) { return select(device_numbered(index)); }

Device& unselected_cpu() { return open(0); }
Device& select_cpu() { return select(unselected_cpu()); }

void deselect_device() {
  if (selected != nullptr) selected->reset();
  selected = nullptr;
}

std::string installation_report() {
  std::string report;
  const auto add = [&](std::string_view name, bool found, const std::string& detail) {
    report += fmt::format("{:<8} {:<8} {}\n", name, found ? "ok" : "missing", detail);
  };
  const auto probe = [&](std::string_view name, const std::function<std::string()>& version) {
    try {
      add(name, true, version());
    } catch (const Error& error) {
      add(name, false, error.what());
    }
  };
  probe("Driver", cuda::driver_release);
  probe("NVRTC", cuda::compiler_version);
  for (const auto& [name, version] : components()) probe(name, version);
  if (gpus().empty()) add("GPU", false, discovery().why_none);
  for (const DeviceProperties& gpu : gpus()) {
    probe(fmt::format("GPU {}", gpu.index), [&] {
      open(gpu.index);
      return fmt::format("{}, compute capability {}.{}, {} MiB", gpu.name, gpu.major, gpu.minor,
                         gpu.total_memory >> 20);
    });
  }
  add("CPU", true, fmt::format("{} threads, {}", thread_count(), cpu::vector_instructions()));
  probe("Compiler", host_compiler_version);
  const bool cached = DiskCache().usable();
  add("Cache", cached,
      DiskCache::default_folder().string() +
          (cached ? "" : " cannot be used; set OTTAVA_CACHE_DIR to a private folder of your own"));
  return report;
}

}  // namespace ottava
