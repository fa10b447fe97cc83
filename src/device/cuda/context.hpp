// A Context holds one GPU's CUDA context, its one stream, and the kernels loaded into it.
//
// While a kernel is being compiled, its launch and all later work wait in a WorkQueue, with copies
// of their arguments. The pool's blocks are safe to reuse there just as on the stream, since the
// order is kept.
#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <thread>
#include <unordered_map>

#include "core/counters.hpp"
#include "core/pool.hpp"
#include "core/profile.hpp"
#include "device/cache.hpp"
#include "device/cuda/compilation.hpp"
#include "device/cuda/driver.hpp"
#include "device/cuda/watchdog.hpp"
#include "device/cuda/work_queue.hpp"

namespace ottava::cuda {

// A block has this many threads, unless its kernel has a reason for another number.
inline constexpr int block_threads = 256;

struct Grid {
  int64 blocks;
  int threads;
  int64 blocks_y = 1;
  int64 shared_bytes = 0;
  // If the kernel begins with await_earlier_kernel(), it may be started before that one ends.
  bool awaits = false;
  // A kernel that is bound by arithmetic says roughly how much it does, for a watchdog's sake.
  double operations = 0;
  bool in_single = false;
};

// This points to a kernel argument whose size is only known at run time.
struct Packed {
  Packed(void* first, std::size_t count) : bytes(first), size(count) {}
  explicit Packed(std::span<int64> words) : Packed(words.data(), words.size_bytes()) {}

  void* bytes;
  std::size_t size;
};

// This argument stands for the address of a module's variable, which is known only once it loads.
struct Variable {
  const char* name;
  void* address = nullptr;
};

class Module final : public Cached, public Awaited, public std::enable_shared_from_this<Module> {
 public:
  // This is far more than a program uses, and the disk cache brings back those still needed.
  static constexpr std::size_t most_cached = 2048;

  explicit Module(CUmodule handle) : handle_(handle) {}
  Module(const Source& source, int architecture)
      : compilation_(std::in_place, source, architecture) {}

  bool ready() override { return handle_ || compilation_->finished(); }
  // The next two functions wait for the compiler. If they fail, a later call tries again.
  CUfunction function(const std::string& name);
  // The result is null if the compiler has removed the variable.
  [[nodiscard]] void* variable(const std::string& name);
  // A module is kept, since loading it again would need the very memory that is short.
  bool release_memory() override { return false; }

 private:
  CUmodule loaded();

  std::optional<Compilation> compilation_;  // It is dropped once the code is loaded.
  Owned<CUmodule> handle_;
  std::unordered_map<std::string, CUfunction> functions_;
};

class Context {
 public:
  Context(const DeviceProperties& properties, Cache& cache);

  // bind() makes the context current on this thread, since other code may have changed it.
  void bind() const {
    bound_gpu = index_;
    driver().cuCtxSetCurrent(context_);
  }
  // stream() first starts all deferred work, so it may wait for the compiler, and may throw.
  [[nodiscard]] CUstream stream() const {
    flush();
    return stream_;
  }
  // This is for deferred work itself, and for telling a library which stream it will use.
  [[nodiscard]] CUstream stream_handle() const { return stream_; }
  [[nodiscard]] int attribute(CUdevice_attribute which) const;

  // This returns 90 for sm_90.
  [[nodiscard]] int architecture() const;

  [[nodiscard]] const Watchdog& watchdog() const { return watchdog_; }
  // What `launch` starts from the module is the piece of `whole` blocks along an axis that begins
  // at `first`.
  void run_piece(Module& module, std::size_t axis, int64 first, int64 whole,
                 const std::function<void()>& launch) const;
  // Windows gathers launches into batches, and its watchdog times each batch as a whole.
  void end_batch() const;

  // `key` stands for the source, which is only written when the module is not known yet. This does
  // not wait for the compiler.
  std::shared_ptr<Module> module(const std::string& key, const std::function<Source()>& write);
  std::shared_ptr<Module> module(const Source& source) {
    return module(source.text, [&] { return source; });
  }

  // queue() runs `enqueue`, which puts work on the stream, and counts and profiles that work.
  template <class Enqueue>
  void queue(const Enqueue& enqueue) const {
    flush();
    run_profiled(enqueue);
    ++counters.launches;
  }
  // This is queue() without a wait for the compiler. `enqueue` may run later, and again if it
  // throws. It must own what it uses on the host, and must not call stream().
  template <class Enqueue>
  void submit(const Enqueue& enqueue) const {
    if (!must_defer()) return queue(enqueue);
    defer_counted([this, enqueue] { run_profiled(enqueue); }, nullptr);
  }

  // This starts the deferred work that is ready, and says whether new work must still be deferred.
  [[nodiscard]] bool must_defer() const {
    if (deferred_.empty()) return false;
    bind();
    deferred_.advance();
    return !deferred_.empty();
  }
  void defer(WorkQueue::Work work) const {
    bind();
    deferred_.push(std::move(work));
  }
  [[nodiscard]] bool has_deferred() const { return !deferred_.empty(); }
  // This returns whether there was any work to discard. If so, no array may be used again.
  bool discard_deferred();

  // Each argument must have the size of its parameter.
  template <class... Arguments>
  void launch(Module& module, const char* name, const Grid& grid, Arguments... arguments) const {
    check_grid(grid);
    if (must_defer() || !(module.ready() || capturing())) {
      defer_counted(
          [this, &module, name = std::string(name), grid, ... copies = kept(arguments)]() mutable {
            launch_now(module, name, grid, copies...);
          },
          module.shared_from_this());
    } else {
      launch_now(module, name, grid, arguments...);
      ++counters.launches;
    }
  }

  StoragePtr zeros(Pool& pool, int64 bytes) const;
  [[nodiscard]] Owned<CUevent> recorded_event() const;
  // This waits until the stream is idle, or until Ctrl-C.
  void wait() const;
  // This frees a block once no work can use it. Ctrl-C does not interrupt it.
  void free(void* block) const;

 private:
  void flush() const {
    bind();
    if (!deferred_.empty()) deferred_.flush();
  }
  template <class Enqueue>
  void run_profiled(const Enqueue& enqueue) const {
    Owned<CUevent> start = profile::current_site != profile::nowhere ? new_event() : nullptr;
    enqueue();
    if (start) profile_since(std::move(start));
  }
  template <class... Arguments>
  void launch_now(Module& module, const std::string& name, const Grid& grid,
                  Arguments&... arguments) const {
    bind();
    std::array<void*, sizeof...(Arguments)> parameters{address_of(module, arguments)...};
    CUfunction function = module.function(name);
    run_profiled([&] { start_in_pieces(module, function, grid, parameters.data()); });
  }
  static void check_grid(const Grid& grid);
  // A launch that was deferred during the capture of a graph would be missing from that graph.
  [[nodiscard]] bool capturing() const;
  void defer_counted(std::function<void()> work, std::shared_ptr<Module> needs) const;
  void start_in_pieces(Module& module, CUfunction function, const Grid& grid,
                       void** parameters) const;
  void start(CUfunction function, const Grid& grid, void** parameters) const;
  void free_unused() const;
  [[nodiscard]] Owned<CUevent> new_event() const;
  void profile_since(Owned<CUevent> start) const;
  static std::string kept(Packed block) { return {static_cast<char*>(block.bytes), block.size}; }
  static auto kept(const auto& argument) { return argument; }
  static void* address_of(Module& /*module*/, Packed& block) { return block.bytes; }
  static void* address_of(Module& /*module*/, std::string& block) { return block.data(); }
  static void* address_of(Module& module, Variable& variable) {
    return &(variable.address = module.variable(variable.name));
  }
  static void* address_of(Module& /*module*/, auto& argument) { return &argument; }

  int index_;
  int multiprocessors_;
  Watchdog watchdog_;
  CUdevice device_ = 0;
  // This is the primary context, which other CUDA code shares. It is never released.
  CUcontext context_ = nullptr;
  CUstream stream_ = nullptr;
  bool overlaps_ = false;
  Cache& cache_;
  mutable WorkQueue deferred_;
  mutable std::vector<void*> unused_;  // Only queued or deferred work may still use these blocks.
};

// spin() repeats a query until it stops answering "not ready" or `give_up` returns true, which a
// blocking call would not allow. It returns whether the work finished.
template <class Query, class Handle, class GiveUp>
bool spin(const Query& query, Handle handle, GiveUp give_up) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  CUresult status = CUDA_SUCCESS;
  while ((status = query.unchecked(handle)) == CUDA_ERROR_NOT_READY) {
    if (give_up()) return false;
    // A short sleep adds at most 1% to a wait this long, and frees the core.
    if (std::chrono::steady_clock::now() - start > 20ms) std::this_thread::sleep_for(100us);
  }
  check(status, query.name);
  return true;
}

}  // namespace ottava::cuda
