// A Device offers what every feature needs of a CPU or a GPU.
//
// A device has memory, which its pool hands out, and one queue of work. It knows three kinds of
// work itself: maps, reductions and transposes. Everything else belongs to a feature, which either
// writes one kernel for both back ends (array/kernel_launch.hpp) or has a service: an interface of
// its own, with one implementation for each back end. Argument rules, shapes and the choice of
// method are written once, above both.
//
// Work is queued in order, and may finish after the call returns. Views are dense and not empty.
#pragma once

#include <array>
#include <ctime>
#include <string>

#include "core/counters.hpp"
#include "core/host.hpp"
#include "device/cache.hpp"
#include "device/fault_log.hpp"
#include "device/graph.hpp"
#include "device/recording.hpp"

namespace ottava {

struct DeviceProperties {
  std::string name;
  std::string backend;  // It is "cuda" or "cpu".
  int index = 0;  // GPUs count from 1. The CPU is 0, and any further CPU devices are below that.
  int major = 0;
  int minor = 0;
  double driver_version = 0;
  double toolkit_version = 0;
  int64 total_memory = 0;
  int multiprocessors = 1;
  int clock_khz = 0;
  double peak_flops = 0;  // The figure is for single precision.
  bool kernel_timeout = false;
  std::string compute_mode = "Default";
  std::string uuid;
  int single_double_ratio = 2;
  bool overlaps_transfers = false;
  bool maps_host_memory = true;

  // The CPU keeps these, CUDA's usual limits, so that code which sizes its launches runs unchanged.
  int max_threads_per_block = 1024;
  int max_shared_per_block = 49152;
  int simd_width = 32;
  std::array<int, 3> max_block_size{1024, 1024, 64};
  std::array<int, 3> max_grid_size{2147483647, 65535, 65535};
};

class Device : public MemorySource {
 public:
  [[nodiscard]] const DeviceProperties& properties() const { return properties_; }
  [[nodiscard]] bool is_gpu() const { return properties_.index > 0; }
  Pool& pool() { return pool_; }
  Cache& cache() { return cache_; }
  FaultLog& fault_log() { return fault_log_; }
  View allocate(Type type, const Shape& shape) {
    return {type, shape, pool_.allocate(shape.bytes(type))};
  }

  // The generation counts resets, and what was made before the last one is invalid.
  [[nodiscard]] int generation() const { return generation_; }
  void reset();

  View upload(const HostArray& array);
  // overwrite() puts a few bytes at the start of `storage`, in order with the queued work.
  void overwrite(const StoragePtr& storage, const void* from, int64 bytes);
  // stage() gives a view in which to compute what download() will put into `array`. On the CPU that
  // is the array itself.
  virtual View stage(const HostArray& array) = 0;
  // download() waits for the data.
  void download(const View& view, void* to);
  virtual void wait() = 0;
  // finish() waits for the device, and then collects every fault.
  void finish();

  void launch(Launch work);
  // This launches run(service, arrays), where the service is this device's.
  template <class Service, class Run>
  void launch(Views arrays, const Run& run) {
    launch(Call{std::move(arrays), [run](Device& device, const Views& bound) {
                  run(*device.service<Service>(), bound);
                }});
  }
  // Only a Call may use this.
  virtual void run(const IndexedKernel& kernel) = 0;

  // At most one recording is being made, on any device. There is none inside a launch, since what a
  // launch does is done again by running it.
  static Recording* recording() {
    return being_recorded != nullptr && !being_recorded->in_launch_ ? being_recorded : nullptr;
  }
  // This is Recording::abandon, and does nothing if no recording is being made.
  static void abandon_recording(std::string_view reason, std::string_view cure = {},
                                Unrecorded::Cause cause = {});
  // replay() is launch() for work that has been recorded.
  void replay(const Launch& work);
  // capture() calls `work`, and returns its launches without running them. The result is null if
  // the device has no graphs, or if the work cannot be one.
  virtual std::shared_ptr<Graph> capture(const std::function<void()>& /*work*/) { return nullptr; }

  // A service derives from Cached, and has static functions for_cpu and for_cuda that make it. It
  // is made on first use, and may be dropped when memory is short and no caller holds it.
  template <class Service>
  std::shared_ptr<Service> service() {
    abandon_recording("a function that does not only queue work on the device");
    // A GPU counts each of the service's kernels itself.
    if (!is_gpu()) ++counters.launches;
    return consult<Service>();
  }
  // consult() gives the same service for a query that queues no work, so a recording goes on.
  template <class Service>
  std::shared_ptr<Service> consult() {
    return cache_.get<Service>("", [&]() -> std::shared_ptr<Service> {
      if constexpr (OTTAVA_HAS_CUDA) {
        if (is_gpu()) return Service::for_cuda(*this);
      }
      return Service::for_cpu(*this);
    });
  }

  std::time_t last_accessed = 0;

 protected:
  Device(DeviceProperties properties, Pool::Policy policy)
      : properties_(std::move(properties)), pool_(*this, properties_.name, policy) {}

  virtual void copy_in(const HostArray& from, const View& to) = 0;
  virtual void copy_out(const View& from, void* to) = 0;
  // This drops the work that has not been started, and returns whether there was any.
  virtual bool discard_deferred() { return false; }
  virtual void execute(const Map& map) = 0;
  virtual void execute(const Reduce& reduce) = 0;
  virtual void execute(const Transpose& transpose) = 0;

 private:
  friend class Recording;
  void execute(const Call& call) { call.run(*this, call.arrays); }
  void execute(const Hosted& call) { call.run(*this, call); }
  void release_memory() final;

  DeviceProperties properties_;
  Pool pool_;
  Cache cache_{[this] { wait(); }};
  FaultLog fault_log_;
  int generation_ = 0;
  static inline Recording* being_recorded = nullptr;
};

// Consumer cards compute in double at 1/32 or 1/64 of their speed in single.
inline bool has_slow_doubles(const Device& device) {
  return device.properties().single_double_ratio > 4;
}

}  // namespace ottava
