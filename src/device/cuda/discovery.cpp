// This file finds the GPUs.
#include "core/system.hpp"
#include "device/cuda/cuda.hpp"
#include "device/cuda/driver.hpp"

namespace ottava::cuda {
namespace {

constexpr int oldest_driver = 12000;

double release_number(int version) {
  const int major = version / 1000;
  return major + version % 1000 / 100.0;
}

// A multiprocessor has this many single-precision lanes, which the driver does not report.
int lanes(int major, int minor) {
  return major == 7 || (minor == 0 && (major == 6 || major == 8)) ? 64 : 128;
}

// This is the form that nvidia-smi prints.
std::string uuid_of(CUdevice device) {
  CUuuid uuid{};
  driver().device_uuid(&uuid, device);
  std::string text = "GPU";
  for (int k = 0; k < 16; ++k) {
    const bool starts_group = k == 0 || (k >= 4 && k <= 10 && k % 2 == 0);
    text += fmt::format("{}{:02x}", starts_group ? "-" : "", static_cast<uint8>(uuid.bytes[k]));
  }
  return text;
}

DeviceProperties describe(int ordinal) {
  const Driver& api = driver();
  CUdevice device = 0;
  api.cuDeviceGet(&device, ordinal);
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    api.cuDeviceGetAttribute(&value, which, device);
    return value;
  };
  std::array<char, 256> name{};
  api.cuDeviceGetName(name.data(), name.size() - 1, device);
  std::size_t memory = 0;
  api.cuDeviceTotalMem(&memory, device);
  const int mode = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE);

  DeviceProperties properties{
      .name = name.data(),
      .backend = "cuda",
      .index = ordinal + 1,
      .major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
      .minor = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
      .driver_version = release_number(driver_version()),
      .toolkit_version = release_number(CUDA_VERSION),
      .total_memory = static_cast<int64>(memory),
      .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
      .clock_khz = attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE),
      .kernel_timeout = attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0,
      .compute_mode = mode == CU_COMPUTEMODE_DEFAULT      ? "Default"
                      : mode == CU_COMPUTEMODE_PROHIBITED ? "Prohibited"
                                                          : "Exclusive process",
      .uuid = uuid_of(device),
      .single_double_ratio = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO),
      .overlaps_transfers = attribute(CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT) > 0,
      .maps_host_memory = attribute(CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY) != 0,
      .max_threads_per_block = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      .max_shared_per_block = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
      .simd_width = attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
      .max_block_size = {attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                         attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                         attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)},
      .max_grid_size = {attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                        attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                        attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)}};
  if (environment("OTTAVA_TEST_SLOW_DOUBLES")) properties.single_double_ratio = 64;
  properties.peak_flops = 2e3 * properties.clock_khz * properties.multiprocessors *
                          lanes(properties.major, properties.minor);
  return properties;
}

}  // namespace

std::string driver_release() {
  int version = 0;
  driver().cuDriverGetVersion(&version);
  std::string release = fmt::format("CUDA {:.1f}", release_number(version));
  if (version < oldest_driver) {
    fail(id::no_device, "NVIDIA's driver supports {}; update it to one for CUDA 12", release);
  }
  return release;
}

std::vector<DeviceProperties> discover() {
  driver_release();
  driver().cuInit(0);
  int count = 0;
  driver().cuDeviceGetCount(&count);
  if (count == 0) fail(id::no_device, "NVIDIA's driver sees no GPU");
  std::vector<DeviceProperties> found(count);
  for (int ordinal = 0; ordinal < count; ++ordinal) found[ordinal] = describe(ordinal);
  return found;
}

}  // namespace ottava::cuda
