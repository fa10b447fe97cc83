// A team is a set of threads that help the caller when they can. Unlike an OpenMP region, work
// never waits for a thread that has not begun it: on a busy machine, or beside BLAS's spinning
// threads, that wait is milliseconds for each loop.
#pragma once

#include <functional>

namespace ottava::team {

// run() calls work(0), and work(k) on whichever threads k < `threads` arrive before that returns.
// So each call must take its tasks from what is left, until none is. `work` must not throw.
void run(int threads, const std::function<void(int)>& work);

// member() returns the calling thread's number, which is 0 unless it is one of the helpers.
int member();

// The helpers sleep until the next run, and leave their cores to a library's own threads.
void rest();

}  // namespace ottava::team
