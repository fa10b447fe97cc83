#include "device/cuda/context.hpp"

#include <limits>
#include <utility>

#include "core/host.hpp"

namespace ottava::cuda {

CUmodule Module::loaded() {
  if (!handle_) {
    CUmodule handle = nullptr;
    driver().cuModuleLoadData(&handle, compilation_->code().c_str());
    handle_.reset(handle);
    compilation_.reset();
  }
  return handle_.get();
}

CUfunction Module::function(const std::string& name) {
  CUfunction& function = functions_[name];
  if (function == nullptr) driver().cuModuleGetFunction(&function, loaded(), name.c_str());
  return function;
}

void* Module::variable(const std::string& name) {
  void* address = nullptr;
  const CUresult status = driver().cuModuleGetGlobal.unchecked(
      reinterpret_cast<CUdeviceptr*>(&address), nullptr, loaded(), name.c_str());
  if (status != CUDA_ERROR_NOT_FOUND) check(status, "cuModuleGetGlobal");
  return address;
}

Context::Context(const DeviceProperties& properties, Cache& cache)
    : index_(properties.index),
      multiprocessors_(properties.multiprocessors),
      watchdog_(properties),
      cache_(cache) {
  bound_gpu = index_;
  driver().cuDeviceGet(&device_, index_ - 1);
  driver().cuDevicePrimaryCtxRetain(&context_, device_);
  bind();
  driver().cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING);
  // Older drivers cannot put overlapping launches in a graph.
  int version = 0;
  driver().cuDriverGetVersion(&version);
  overlaps_ = architecture() >= 90 && version >= 12030 && !watchdog_.runs();
}

int Context::attribute(CUdevice_attribute which) const {
  int value = 0;
  driver().cuDeviceGetAttribute(&value, which, device_);
  return value;
}

int Context::architecture() const {
  return 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

std::shared_ptr<Module> Context::module(const std::string& key,
                                        const std::function<Source()>& write) {
  bind();
  return cache_.get<Module>(key, [&] {
    Source source = write();
    if (watchdog_.runs()) source.text.insert(0, piece_prelude);
    return std::make_shared<Module>(source, architecture());
  });
}

void Context::check_grid(const Grid& grid) {
  constexpr int64 max_blocks = std::numeric_limits<int32>::max();
  if (grid.blocks > max_blocks) {
    fail(id::launch, "this needs {} blocks, and the limit is {}", grid.blocks, max_blocks);
  }
}

bool Context::capturing() const {
  bind();
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  driver().cuStreamIsCapturing(stream_, &status);
  return status != CU_STREAM_CAPTURE_STATUS_NONE;
}

void Context::run_piece(Module& module, std::size_t axis, int64 first, int64 whole,
                        const std::function<void()>& launch) const {
  auto* place = static_cast<PiecePlace*>(module.variable(piece_symbol));
  if (place == nullptr) return launch();  // The kernel never asks which block it is in.
  const auto set = [&](int64 start, int64 count) {
    driver().cuMemsetD32Async(device_pointer(&place->first[axis]), start, 1, stream_);
    driver().cuMemsetD32Async(device_pointer(&place->whole[axis]), count, 1, stream_);
  };
  set(first, whole);
  try {
    launch();
  } catch (const Error&) {
    set(0, 0);
    throw;
  }
  set(0, 0);
}

void Context::start_in_pieces(Module& module, CUfunction function, const Grid& grid,
                              void** parameters) const {
  if (!watchdog_.runs()) return start(function, grid, parameters);
  const std::size_t axis = grid.blocks_y > grid.blocks ? 1 : 0;
  const auto side = axis == 0 ? &Grid::blocks : &Grid::blocks_y;
  const int64 whole = grid.*side;
  const int64 least = divide_up<int64>(multiprocessors_, smaller(grid.blocks, grid.blocks_y));
  const int64 length = watchdog_.piece_length(whole, least, grid.operations, grid.in_single);
  if (length >= whole) return start(function, grid, parameters);
  Grid piece = grid;
  for (int64 first = 0; first < whole; first += length) {
    piece.*side = smaller(length, whole - first);
    run_piece(module, axis, first, whole, [&] { start(function, piece, parameters); });
    end_batch();
    counters.launches += int64{first > 0};
  }
}

void Context::end_batch() const {
  if (watchdog_.runs() && !capturing()) driver().cuStreamQuery.unchecked(stream_);
}

void Context::start(CUfunction function, const Grid& grid, void** parameters) const {
  constexpr int64 shared_without_asking = 48 << 10;
  if (grid.shared_bytes > shared_without_asking) {
    driver().cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                static_cast<int>(grid.shared_bytes));
  }
  CUlaunchAttribute overlap{.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION};
  overlap.value.programmaticStreamSerializationAllowed = 1;
  const CUlaunchConfig configuration{.gridDimX = static_cast<unsigned>(grid.blocks),
                                     .gridDimY = static_cast<unsigned>(grid.blocks_y),
                                     .gridDimZ = 1,
                                     .blockDimX = static_cast<unsigned>(grid.threads),
                                     .blockDimY = 1,
                                     .blockDimZ = 1,
                                     .sharedMemBytes = static_cast<unsigned>(grid.shared_bytes),
                                     .hStream = stream_,
                                     .attrs = &overlap,
                                     .numAttrs = grid.awaits && overlaps_ ? 1U : 0U};
  driver().cuLaunchKernelEx(&configuration, function, parameters, nullptr);
}

void Context::defer_counted(std::function<void()> work, std::shared_ptr<Module> needs) const {
  auto charged = [work = std::move(work), site = profile::current_site] {
    const profile::Charge charge(site);
    work();
  };
  defer({std::move(charged), std::move(needs)});
  ++counters.launches;
}

bool Context::discard_deferred() {
  if (deferred_.empty()) return false;
  bind();
  deferred_.discard();
  return true;
}

StoragePtr Context::zeros(Pool& pool, int64 bytes) const {
  StoragePtr storage = pool.allocate(bytes);
  const auto clear = [this, block = device_pointer(storage->data()), bytes] {
    driver().cuMemsetD8Async(block, 0, bytes, stream_);
  };
  bind();
  must_defer() ? defer({clear}) : clear();
  return storage;
}

Owned<CUevent> Context::recorded_event() const {
  flush();
  return new_event();
}

Owned<CUevent> Context::new_event() const {
  CUevent event = nullptr;
  driver().cuEventCreate(&event, CU_EVENT_DEFAULT);
  Owned<CUevent> owned(event);
  driver().cuEventRecord(event, stream_);
  return owned;
}

void Context::profile_since(Owned<CUevent> start) const {
  using Shared = std::shared_ptr<CUevent_st>;
  profile::add_device_time([this, start = Shared(std::move(start)),
                            end = Shared(new_event())]() -> std::optional<double> {
    bind();
    if (driver().cuEventQuery.unchecked(end.get()) == CUDA_ERROR_NOT_READY) return std::nullopt;
    float milliseconds = 0;  // It stays 0 if the context is lost.
    driver().elapsed_time.unchecked(&milliseconds, start.get(), end.get());
    return milliseconds / 1e3;
  });
}

void Context::wait() const {
  flush();
  ++counters.waits;
  const Stopwatch stopwatch(counters.wait_seconds);
  spin(driver().cuStreamQuery, stream_, [] {
    host().poll();
    return false;
  });
  free_unused();
}

void Context::free(void* block) const {
  unused_.push_back(block);
  if (!deferred_.empty()) return;
  bind();
  spin(driver().cuStreamQuery, stream_, [] { return false; });
  free_unused();
}

void Context::free_unused() const {
  for (void* block : std::exchange(unused_, {})) driver().cuMemFree(device_pointer(block));
}

}  // namespace ottava::cuda
