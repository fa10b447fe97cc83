#include "core/team.hpp"

#include <omp.h>
#include <sched.h>

#include <atomic>
#include <chrono>
#include <system_error>
#include <thread>
#include <vector>

#include "scalar/types.hpp"

namespace ottava::team {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Helpers spin for longer than an interpreter takes between two operations, so that the next loop
// finds them awake.
constexpr auto stay_awake = 1ms;
// The caller spins this long before it yields. A task takes less, unless its thread has lost its
// core, perhaps to the caller.
constexpr auto keep_core = 100us;

// Nothing here has a destructor, since the helpers outlive static objects.
struct Board {
  alignas(64) std::atomic<uint32> round;  // It is odd while there is work to join.
  const std::function<void(int)>* work;
  int threads;
  std::atomic<bool> resting;
  alignas(64) std::atomic<int> inside;
} board;

thread_local int own_number = 0;

void await_change(uint32 seen) {
  for (const auto start = Clock::now(); board.round.load(std::memory_order_relaxed) == seen;) {
    const bool awake = !board.resting && Clock::now() - start < stay_awake;
    awake ? std::this_thread::yield() : board.round.wait(seen);
  }
}

// OMP_PROC_BIND ties the main thread to one core, which a new thread would inherit. OpenMP's places
// then hold the cores that the process was given.
void spread_over_places() {
  cpu_set_t cores{};
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const int core : members) CPU_SET(core, &cores);
  }
  if (CPU_COUNT(&cores) > 0) sched_setaffinity(0, sizeof cores, &cores);
}

[[noreturn]] void help(int number) {
  spread_over_places();
  own_number = number;
  for (uint32 seen = 0;;) {
    await_change(seen);
    seen = board.round;
    if (seen % 2 == 0) continue;
    // Either the caller sees that we are inside, or we see that the round has closed.
    ++board.inside;
    if (board.round == seen && number < board.threads) (*board.work)(number);
    --board.inside;
  }
}

void recruit(int threads) {
  static int members = 1;
  try {
    for (; members < threads; ++members) std::thread(help, members).detach();
  } catch (const std::system_error&) {
    return;  // The threads that exist do all the work.
  }
}

}  // namespace

void run(int threads, const std::function<void(int)>& work) {
  recruit(threads);
  board.resting = false;
  board.work = &work;
  board.threads = threads;
  ++board.round;
  board.round.notify_all();
  work(0);
  ++board.round;
  for (const auto start = Clock::now(); board.inside != 0;) {
    if (Clock::now() - start > keep_core) std::this_thread::yield();
  }
}

void rest() { board.resting = true; }

int member() { return own_number; }

}  // namespace ottava::team
