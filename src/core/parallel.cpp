#include "core/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <cstring>
#include <exception>
#include <utility>

#include "core/host.hpp"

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

}  // namespace

int thread_count() { return omp_get_max_threads(); }

bool stop_requested() {
  if (omp_get_thread_num() == 0) stop_on_failure([] { host().poll(); });
  return stopping.load(std::memory_order_relaxed);
}

void parallel_for(int64 count, double work, const std::function<void(int64, int)>& body,
                  int max_threads) {
  const auto run = [&](int64 index, int thread) {
    if (!stop_requested()) stop_on_failure([&] { body(index, thread); });
  };
  if (count > 1 && work > work_worth_threads) {
    const int threads = smaller(max_threads, thread_count());
    // Neighbours mostly share a thread, yet all threads finish together and the first keeps
    // polling.
    const int64 grain = divide_up(count, int64{32} * threads);
#pragma omp parallel for schedule(dynamic, grain) num_threads(threads)
    for (int64 index = 0; index < count; ++index) run(index, omp_get_thread_num());
  } else {
    for (int64 index = 0; index < count; ++index) run(index, 0);
  }
  if (stopping.exchange(false)) std::rethrow_exception(std::exchange(first_failure, nullptr));
}

void parallel_copy(void* to, const void* from, int64 bytes) {
  constexpr int64 piece = int64{2} << 20;  // A huge page
  parallel_for(divide_up(bytes, piece), static_cast<double>(bytes), [&](int64 index, int) {
    const int64 start = index * piece;
    std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                smaller(piece, bytes - start));
  });
}

}  // namespace ottava
