#include "backend/cuda/sorter.hpp"

#include <dlfcn.h>

#include <filesystem>

#include "backend/cuda/sort_module.hpp"
#include "core/counters.hpp"

namespace ottava::cuda {
namespace {

// Found when Ottava is loaded, since a relative path would not survive a change of folder.
const std::filesystem::path own_folder = [] {
  Dl_info info{};
  dladdr(&own_folder, &info);
  std::error_code ignored;
  return std::filesystem::absolute(info.dli_fname, ignored).parent_path();
}();

void run(OttavaSort& job) {
  static const auto entry = reinterpret_cast<decltype(&ottava_sort)>(
      Library(own_folder / "libottava_sort.so", "it belongs beside Ottava's module")
          .symbol("ottava_sort"));
  // The runtime's statuses have the driver's numbers.
  check(static_cast<CUresult>(entry(&job)), "CUB's radix sort");
}

}  // namespace

Sorted sort(Backend& device, Context& context, const View& keys, const std::optional<View>& payload,
            int bits) {
  Sorted sorted{device.allocate(keys.type, keys.shape), std::nullopt};
  OttavaSort job{.keys = keys.data(),
                 .sorted_keys = sorted.keys.data(),
                 .count = keys.shape.count(),
                 .key_bytes = static_cast<int>(size_of(keys.type)),
                 .bits = bits,
                 .stream = context.stream()};
  if (payload) {
    sorted.payload = device.allocate(payload->type, payload->shape);
    job.payload = payload->data<int64>();
    job.sorted_payload = sorted.payload->data<int64>();
  }
  run(job);
  const StoragePtr work = device.pool().allocate(static_cast<int64>(job.work_bytes));
  job.work = work->data();
  run(job);
  ++counters.launches;
  return sorted;
}

}  // namespace ottava::cuda
