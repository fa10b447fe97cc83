// This file runs reductions and scans on the CPU. Tasks are cut by size alone, so the order of the
// additions does not depend on the number of threads.
#include <algorithm>

#include "device/cpu/interpreter.hpp"
#include "device/cpu/routines.hpp"
#include "device/cpu/vectorised.hpp"
#include "device/cpu/visit_reducer.hpp"

namespace ottava::cpu {
namespace {

constexpr int64 task_length = 64 * block_length;
// With fewer interleaved lines than this, a block holds several elements of each.
constexpr int64 wide_inner = 64;

// A product is taken in the host's order, so that it overflows and underflows where the host's
// does.
template <class R>
constexpr bool in_order = requires(typename R::State state) {
  state.product;
};

// fold_along() reduces a part of one line. Independent lanes let a long sum or extremum be
// vectorised.
template <class R>
void fold_along(typename R::State* state, const typename R::Element* x, int64 count,
                int64 position) {
  using T = typename R::Element;
  constexpr int64 lanes = 16;
  constexpr bool sum = requires { state->lost; };
  if constexpr (in_order<R>) {
    typename R::State product = *state;
    for (int64 i = 0; i < count; ++i) product = R::extend(product, x[i], position + i);
    *state = product;
    return;
  }
  typename R::State folded = R::start(x[0], position);
  int64 i = 1;
  if constexpr (sum || (Floating<T> && requires { R::beats(T{}, T{}); })) {
    if (count >= 2 * lanes) {
      const auto pick = [](T a, T b) {
        if constexpr (requires(typename R::State s) { s.lost; }) {
          return a + b;
        } else {
          return R::beats(b, a) ? b : a;
        }
      };
      T best[lanes];
      std::copy_n(x, lanes, best);
      for (i = lanes; i + lanes <= count; i += lanes) {
#pragma omp simd
        for (int64 k = 0; k < lanes; ++k) best[k] = pick(best[k], x[i + k]);
      }
      for (int64 half = lanes / 2; half > 0; half /= 2) {
        for (int64 k = 0; k < half; ++k) best[k] = pick(best[k], best[k + half]);
      }
      if constexpr (sum) {
        folded = R::start(best[0], 0);
      } else if (state->position == 0 || R::beats(best[0], state->value)) {
        // If all are NaN, this picks the first.
        const int64 at = (std::find(x, x + i, best[0]) - x) % i;
        folded = R::start(x[at], position + at);
      }
    }
  }
  for (; i < count; ++i) folded = R::extend(folded, x[i], position + i);
  *state = R::merge(*state, folded);
}

// fold_across() adds one element to each of `count` lines.
template <class R>
void fold_across(typename R::State* __restrict states, const typename R::Element* __restrict x,
                 int64 count, int64 position) {
  if constexpr (requires { R::beats(*x, *x); }) {
    if (states[0].position != 0) {
      for (int64 i = 0; i < count; ++i) states[i] = R::extend(states[i], x[i], position);
      return;
    }
  }
  for (int64 i = 0; i < count; ++i) states[i] = R::merge(states[i], R::start(x[i], position));
}

// A few elements of each line are added plainly, and only their sum with compensation.
constexpr int64 plain_terms = 8;

template <class T>
void add_across(T* __restrict sums, const T* __restrict x, int64 count, bool first) {
  if (first) return static_cast<void>(std::copy_n(x, count, sums));
  for (int64 i = 0; i < count; ++i) sums[i] = sums[i] + x[i];
}

// The best values and their places lie apart here, unlike in a State, so that this vectorises.
template <class R, class T>
void pick_across(T* __restrict best, int32* __restrict places, const T* __restrict x, int64 count,
                 int32 place) {
  if (place == 0) {
    std::copy_n(x, count, best);
    return static_cast<void>(std::fill_n(places, count, 0));
  }
  for (int64 i = 0; i < count; ++i) {
    const bool wins = R::beats(x[i], best[i]);
    places[i] = wins ? place : places[i];
    best[i] = wins ? x[i] : best[i];
  }
}

// A Reader hands out a program's results in pieces, whose lengths do not depend on the program.
template <class T>
class Reader {
 public:
  Reader(Interpreter& interpreter, int results) : interpreter_(interpreter), results_(results) {}

  void seek(int64 first, int64 end) {
    next_ = first;
    end_ = end;
  }

  // take() calls action(result, values, count, done) until `total` values of each are taken.
  template <class Action>
  void take(int64 total, Action action) {
    for (int64 done = 0; done < total;) {
      if (taken_ == length_) {
        if (stop_requested()) return;
        length_ = std::min(block_length, end_ - next_);
        values_ = interpreter_.run(next_, length_);
        next_ += length_;
        taken_ = 0;
      }
      const int64 count = std::min(length_ - taken_, total - done);
      for (int r = 0; r < results_; ++r)
        action(r, static_cast<const T*>(values_[r]) + taken_, count, done);
      taken_ += count;
      done += count;
    }
  }

 private:
  Interpreter& interpreter_;
  int results_;
  const void* const* values_ = nullptr;
  int64 length_ = 0;
  int64 taken_ = 0;
  int64 next_ = 0;
  int64 end_ = 0;
};

template <class R>
class LineReducer {
 public:
  using T = typename R::Element;
  using State = typename R::State;

  explicit LineReducer(const ReductionJob& job)
      : lines_(job.lines),
        running_(job.scan),
        result_count_(static_cast<int>(job.results.size()) - int{job.with_positions}),
        width_(std::min(lines_.inner, block_length)),
        segment_(running_ || in_order<R> ? lines_.length
                                         : std::min(lines_.length, task_length / width_)),
        segments_(divide_up(lines_.length, segment_)),
        groups_(std::max<int64>(1, task_length / (width_ * lines_.length))),
        partial_(segments_ > 1 ? segments_ * lines_.count() * result_count_ : 0) {
    for (int r = 0; r < result_count_; ++r)
      results_[r] = {job.results[r].data<T>(), job.positions()};
  }

  void run(const Program& program) {
    const int64 strips = divide_up(lines_.inner, width_);
    const int64 tasks = strips * segments_ * divide_up(lines_.outer, groups_);
    interpret_tasks(program, tasks, [&](int64 task, Interpreter& interpreter) {
      run_task(interpreter, task % strips * width_, task / strips % segments_,
               task / strips / segments_ * groups_);
    });
    for (int64 k = 0; k < std::ssize(partial_) / segments_; ++k) {
      State state = R::identity();
      for (int64 s = 0; s < segments_; ++s) state = R::merge(state, partial_[k * segments_ + s]);
      R::finish(state, results_[k / lines_.count()], k % lines_.count());
    }
  }

 private:
  void run_task(Interpreter& interpreter, int64 first_line, int64 segment, int64 first_group) {
    const int64 width = std::min(width_, lines_.inner - first_line);
    const int64 first = segment * segment_;
    const int64 end = std::min(first + segment_, lines_.length);
    const int64 end_group = std::min(first_group + groups_, lines_.outer);
    const auto index = [&](int64 k, int64 group) {
      return first_line + lines_.inner * (k + lines_.length * group);
    };
    Reader<T> reader(interpreter, result_count_);
    reader.seek(index(first, first_group), index(end, end_group - 1));
    State states[max_reduced_values][block_length];
    T plain[max_reduced_values][block_length];
    int32 places[max_reduced_values][block_length];
    for (int64 group = first_group; group < end_group; ++group) {
      for (int r = 0; r < result_count_; ++r) std::fill_n(states[r], width, R::identity());
      if (lines_.inner == 1) {
        reader.take(end - first, [&](int r, const T* x, int64 count, int64 done) {
          along(states[r][0], x, count, first + done, index(first + done, group));
        });
      }
      for (int64 k = first; lines_.inner > 1 && k < end; ++k) {
        if (lines_.inner >= wide_inner) reader.seek(index(k, group), index(k, group) + width);
        reader.take(width, [&](int r, const T* x, int64 count, int64 done) {
          if constexpr (requires { State{}.lost; }) {
            if (!running_) {
              run_vectorised<add_across<T>>(plain[r] + done, x, count,
                                            (k - first) % plain_terms == 0);
              if ((k - first + 1) % plain_terms != 0 && k + 1 < end) return;
              x = plain[r] + done;
            }
          } else if constexpr (!ComplexFloating<T> && requires { R::beats(*x, *x); }) {
            if (!running_) {
              run_vectorised<pick_across<R, T>>(plain[r] + done, places[r] + done, x, count,
                                                static_cast<int32>(k - first));
              for (int64 i = done; k + 1 == end && i < done + count; ++i)
                states[r][i] = R::start(plain[r][i], first + places[r][i]);
              return;
            }
          }
          fold_across_(states[r] + done, x, count, k);
          for (int64 i = done; running_ && i < done + count; ++i)
            R::finish(states[0][i], results_[0], index(k, group) + i);
        });
      }
      for (int r = 0; !running_ && r < result_count_; ++r) {
        for (int64 i = 0; i < width; ++i) {
          const int64 line = first_line + i + lines_.inner * group;
          if (segments_ > 1) {
            partial_[(r * lines_.count() + line) * segments_ + segment] = states[r][i];
          } else {
            R::finish(states[r][i], results_[r], line);
          }
        }
      }
    }
  }

  void along(State& state, const T* x, int64 count, int64 position, int64 index) const {
    if (!running_) return fold_along_(&state, x, count, position);
    State running = state;
    for (int64 i = 0; i < count; ++i) {
      running = R::merge(running, R::start(x[i], position + i));
      R::finish(running, results_[0], index + i);
    }
    state = running;
  }

  using Fold = void (*)(State*, const T*, int64, int64);
  const Fold fold_along_ = vectorised<fold_along<R>, State*, const T*, int64, int64>();
  const Fold fold_across_ = vectorised<fold_across<R>, State*, const T*, int64, int64>();
  const Lines lines_;
  const bool running_;
  const int result_count_;
  std::array<Results<T>, max_reduced_values> results_{};
  const int64 width_;    // A task works on this many lines at once.
  const int64 segment_;  // It takes this many elements of each line.
  const int64 segments_;
  const int64 groups_;  // It takes this many outer groups, when lines are short.
  std::vector<State> partial_;
};

}  // namespace

void reduce(const Program& program, const ReductionJob& job) {
  visit_type(program.type(), [&]<class T>(T) {
    visit_reducer<T>(job.reduction, [&]<class R>(R) { LineReducer<R>(job).run(program); });
  });
}

}  // namespace ottava::cpu
