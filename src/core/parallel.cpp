#include "core/parallel.hpp"

#include <omp.h>
#include <sys/sysinfo.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <cstring>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

#include "core/control_group.hpp"
#include "core/host.hpp"
#include "core/system.hpp"
#include "core/team.hpp"
#include "core/worker.hpp"

namespace ottava {
namespace {

// Waking the other threads takes about as long as this many operations.
constexpr double work_worth_threads = 3e4;

// There is one loop at a time, since Ottava is called from one thread.
std::atomic<bool> stopping = false;
std::exception_ptr first_failure;

template <class Action>
void stop_on_failure(Action action) {
  try {
    action();
  } catch (...) {
    if (!stopping.exchange(true)) first_failure = std::current_exception();
  }
}

// Each thread has a range of indices of its own, so that successive loops over the same data find
// it in the same core's cache. It then helps the others, so all finish together and the first keeps
// polling.
template <class Run>
void share_out(int64 count, int threads, const Run& run) {
  struct alignas(64) Stretch {
    std::atomic<int64> taken;
  };
  std::vector<Stretch> stretches(threads);
  const int64 length = divide_up<int64>(count, threads);
  const int64 grain = divide_up<int64>(length, 32);
  team::run(threads, [&](int thread) {
    for (int k = 0; k < threads; ++k) {
      const int owner = (thread + k) % threads;
      for (int64 first = 0; (first = stretches[owner].taken.fetch_add(grain)) < length;) {
        const int64 end = smaller(owner * length + smaller(first + grain, length), count);
        for (int64 index = owner * length + first; index < end; ++index) run(index, thread);
      }
    }
  });
}

}  // namespace

// OpenMP knows of OMP_NUM_THREADS, and of the cores that the process may use. A container's quota,
// or a Slurm that does not bind its jobs, may allow fewer.
int thread_count() {
  static const int count = [] {
    const int offered = omp_get_max_threads();
    if (environment("OMP_NUM_THREADS")) return offered;
    const int64 booked = environment_number("SLURM_CPUS_PER_TASK");
    // The ranks on a node share its cores, though a launcher may leave each of them free to use
    // all.
    const int64 share =
        smaller<int64>(get_nprocs_conf(), ControlGroup().cores()) / launched_ranks().count_on_node;
    const int64 allowed = std::clamp<int64>(share, 1, offered);
    return static_cast<int>(booked > 0 ? smaller(booked, allowed) : allowed);
  }();
  return count;
}

bool stop_requested() {
  if (team::member() == 0 && Uninterrupted::depth == 0) stop_on_failure([] { host().poll(); });
  return stopping.load(std::memory_order_relaxed);
}

void parallel_for(int64 count, double work, const std::function<void(int64, int)>& body,
                  int max_threads) {
  const auto run = [&](int64 index, int thread) {
    if (!stop_requested()) stop_on_failure([&] { body(index, thread); });
  };
  if (count > 1 && max_threads > 1 && work > work_worth_threads) {
    share_out(count, smaller(max_threads, thread_count()), run);
  } else {
    for (int64 index = 0; index < count; ++index) run(index, 0);
  }
  if (stopping.exchange(false)) std::rethrow_exception(std::exchange(first_failure, nullptr));
}

// Only the host's thread can see Ctrl-C, so no thread leaves until all the work is done.
void share_long_work(int64 count, const std::function<void(int64, int)>& body) {
  using namespace std::chrono_literals;
  std::atomic<int64> next = 0;
  std::atomic<int64> finished = 0;
  parallel_for(count > 1 ? thread_count() : 1, INFINITY, [&](int64, int thread) {
    int64 mine = 0;
    for (int64 index = next++; index < count && !stop_requested(); index = next++, ++mine)
      body(index, thread);
    finished += mine;
    const auto start = std::chrono::steady_clock::now();
    while (finished < count && !stop_requested()) {
      std::chrono::steady_clock::now() - start < 10ms ? std::this_thread::yield()
                                                      : std::this_thread::sleep_for(100us);
    }
  });
}

void parallel_copy(void* to, const void* from, int64 bytes) {
  constexpr int64 piece = int64{2} << 20;  // A piece is one huge page.
  parallel_for(divide_up(bytes, piece), static_cast<double>(bytes), [&](int64 index, int) {
    const int64 start = index * piece;
    std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                smaller(piece, bytes - start));
  });
}

}  // namespace ottava
