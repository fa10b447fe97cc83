// This kernel draws Julia and Mandelbrot sets, with one warp in each block. `Real`, `tile_columns`,
// `mandelbrot` and `no_return` must be defined before this file.
#include "device/cuda/kernels/lanes.cuh"
#include "device/cuda/kernels/warp.cuh"
#include "features/fractals/kernels/job.hpp"

namespace ottava {

// The lanes stay together, which is cheaper than diverging for a few steps.
inline bool any(Mask mask) { return __any_sync(~0U, mask); }

#include "features/fractals/kernels/iteration.hpp"

struct Pixel {
  Orbit orbit;
  Real* target;  // It is null for a lane that has no pixel.
};

// A Stack holds pixels that wait for their next stage. It is emptied before it has two for each
// lane.
struct Stack {
  Packet<Real, 2> z[64];
  Packet<Real, 2> c[mandelbrot ? 64 : 1];
  Real count[64];
  Real* target[64];

  void put(int at, const Pixel& pixel) {
    z[at] = {pixel.orbit.x, pixel.orbit.y};
    if (mandelbrot) c[at] = {pixel.orbit.c_x, pixel.orbit.c_y};
    count[at] = pixel.orbit.count;
    target[at] = pixel.target;
  }

  void get(int at, Pixel& pixel) const {
    const Packet<Real, 2> own_z = z[at];
    Packet<Real, 2> own_c{pixel.orbit.c_x, pixel.orbit.c_y};
    if (mandelbrot) own_c = c[at];
    pixel = {{own_z.at[0], own_z.at[1], own_c.at[0], own_c.at[1], count[at]}, target[at]};
  }
};

__shared__ Stack started;
__shared__ Stack failed;

// The pipeline refills each lane whose orbit fails, so that every lane keeps leaping.
struct Pipeline {
  EscapeRule rule;
  const volatile uint32* stop;
  Pixel own;
  int started_count = 0;
  int failed_count = 0;
  uint32 leaps = 0;

  // This returns false if it was stopped.
  bool add(bool has_one, const Pixel& pixel) {
    const Vote vote(has_one);
    if (has_one) started.put(started_count + vote.before, pixel);
    started_count += vote.count;
    __syncwarp();
    while (started_count >= 32) {
      replace(!own.orbit.leap(rule));
      if (stopped()) return false;
    }
    return true;
  }

  void drain() {
    while (started_count > 0 || any(own.target != nullptr)) {
      const bool fails = !own.orbit.leap(rule);
      const Vote wanting(fails || own.target == nullptr);
      retire(fails && own.target != nullptr);
      if (fails) own.target = nullptr;
      if (own.target == nullptr && wanting.before < started_count)
        started.get(started_count - 1 - wanting.before, own);
      started_count = larger(started_count - wanting.count, 0);
      if (stopped()) return;
    }
    finish(failed_count);
  }

  void replace(bool fails) {
    const Vote vote(fails);
    if (fails) {
      failed.put(failed_count + vote.before, own);
      started.get(started_count - 1 - vote.before, own);
    }
    started_count -= vote.count;
    note_failures(vote.count);
  }

  void retire(bool fails) {
    const Vote vote(fails);
    if (fails) failed.put(failed_count + vote.before, own);
    note_failures(vote.count);
  }

  void note_failures(int count) {
    failed_count += count;
    __syncwarp();
    if (failed_count >= 32) finish(32);
  }

  void finish(int count) {
    failed_count -= count;
    Pixel pixel{own.orbit, nullptr};
    if (lane() < count) failed.get(failed_count + lane(), pixel);
    __syncwarp();
    pixel.orbit.finish(rule);
    if (pixel.target != nullptr) __stwb(pixel.target, pixel.orbit.result(rule));
  }

  bool stopped() { return ++leaps % 1024 == 0 && any(*stop != 0); }
};

// This stops the compiler from computing a value again at each use.
inline Real kept(Real value) { return __shfl_sync(~0U, value, lane()); }

// A warp takes tiles of 32 rows until none is left. `taken` counts those after each warp's first.
// The job's numbers come again as Real, or the compiler would convert them inside the loops.
extern "C" __global__ __launch_bounds__(32) void escape(OTTAVA_PARAMETER EscapeJob job, Real c_x,
                                                        Real c_y, Real bound, Real limit,
                                                        uint32 first_tile, uint32 end_tile,
                                                        uint32* taken,
                                                        const volatile uint32* stop) {
  if (any(*stop != 0)) return;
  const EscapeRule rule{bound, limit, no_return};
  // Each lane begins with an orbit that fails at once.
  Pipeline pipeline{rule, stop, {{0, 0, c_x, c_y, rule.limit}, nullptr}};

  const int64 rows = job.down.pixels;
  const auto tiles_down = static_cast<uint32>(divide_up<int64>(rows, 32));
  for (uint32 tile = first_tile + blockIdx.x; tile < end_tile;) {
    const int64 first = int64{tile / tiles_down} * tile_columns;
    const uint32 next = lane() == 0 ? atomicAdd(taken, 1) : 0;
    // Lanes past the end repeat the last row.
    const int64 row = smaller(int64{tile % tiles_down} * 32 + lane(), rows - 1);
    const Real y = kept(job.down.coordinate(row));
    const Real lanes_x = kept(job.across.coordinate(first + lane()));
    Real* target = static_cast<Real*>(job.counts) + row + first * rows;
    const int columns = smaller<int64>(job.across.pixels - first, tile_columns);
#pragma unroll 1
    for (int column = 0; column < columns; ++column, target += rows) {
      const Real x = __shfl_sync(~0U, lanes_x, column);
      Orbit orbit = mandelbrot ? Orbit{0, 0, x, y, 0} : Orbit{x, y, c_x, c_y, 0};
      Mask inside;
      const bool goes_on = orbit.start(rule, inside);
      // Whole sectors are written, even where a count is not yet final.
      __stwb(target, orbit.result(rule));
      if (goes_on && !pipeline.add(inside, {orbit, target})) return;
    }
    tile = first_tile + gridDim.x + __shfl_sync(~0U, next, 0);
  }
  pipeline.drain();
}

}  // namespace ottava
