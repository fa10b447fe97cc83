#include "features/registration/cpu/page_loops.hpp"

#include <algorithm>
#include <utility>

#include "device/cpu/vectorised.hpp"

namespace ottava::cpu {
namespace {

using namespace imaging;  // NOLINT(google-build-using-namespace)

// The buffer has a row to spare at each end.
using Samples = std::array<float, segment_rows + 2>;

template <class Action>
void with_pixels(const RegistrationJob& job, Side side, int64 first, Action action) {
  visit_type(job.types[side], [&]<class T>(T) {
    if constexpr (!ComplexFloating<T>) action(static_cast<const T*>(job.stack[side].data) + first);
  });
}

template <class T>
void level_loop(const T* __restrict pixels, int32 count, Leveller<T> level, float* __restrict to) {
  for (int32 i = 0; i < count; ++i) to[i] = level(pixels[i]);
}

// This reads levelled pixels, from a segment that may start outside the page and wraps around its
// edges.
void read(const RegistrationJob& job, Side side, const Framing& from, Segment segment, float* to) {
  const int64 column = wrapped(segment.column, job.size[1]);
  const int32 row = wrapped(segment.first, job.size[0]);
  const int32 head = smaller(segment.count, job.size[0] - row);
  with_pixels(job, side, from.first + column * job.size[0], [&]<class T>(const T* pixels) {
    const Leveller<T> level(from.mean, from.scale);
    const auto loop = vectorised<level_loop<T>, const T*, int32, Leveller<T>, float*>();
    loop(pixels + row, head, level, to);
    if (head < segment.count) loop(pixels, segment.count - head, level, to + head);
  });
}

void read(const RegistrationJob& job, Side side, int32 page, Segment segment, float* to) {
  const PageFacts& facts = job.facts(side, page);
  read(job, side, {job.first(side, page), facts.mean, facts.scale}, segment, to);
}

template <class T>
void subtract_loop(const T* __restrict pixels, int32 count, T first, Pixel<T>* __restrict to) {
  for (int32 i = 0; i < count; ++i) to[i] = as_pixel(pixels[i]) - as_pixel(first);
}

template <class T>
void measure_loop(const T* __restrict x, int32 count, StatisticSums* sums) {
  double sum = 0;
  double squares = 0;
  T low = 0;
  T high = 0;
  T roughness = 0;
#pragma omp simd reduction(+ : sum, squares) reduction(min : low) reduction(max : high) simdlen(8)
  for (int32 i = 0; i < count; ++i) {
    const double wide = x[i];
    sum += wide;
    squares += wide * wide;
    low = smaller(low, x[i]);
    high = larger(high, x[i]);
  }
#pragma omp simd reduction(+ : roughness)
  for (int64 i = 0; i < count / 4; ++i) {
    roughness += fabs(third_difference(x[4 * i], x[4 * i + 1], x[4 * i + 2], x[4 * i + 3]));
  }
  sums->merge({sum, squares, low, high, roughness});
}

struct Products {
  float a = 0;
  float b = 0;
  float aa = 0;
  float bb = 0;
  float ab = 0;
};

void products_loop(const float* x, const float* y, int32 count, Products* result) {
  float a = 0;
  float b = 0;
  float aa = 0;
  float bb = 0;
  float ab = 0;
#pragma omp simd reduction(+ : a, b, aa, bb, ab)
  for (int32 i = 0; i < count; ++i) {
    a += x[i];
    b += y[i];
    aa += x[i] * x[i];
    bb += y[i] * y[i];
    ab += x[i] * y[i];
  }
  *result = {a, b, aa, bb, ab};
}

Products products(const float* a, const float* b, int32 count) {
  Products result;
  run_vectorised<products_loop>(a, b, count, &result);
  return result;
}

void detail_loop(const float* __restrict own, const float* __restrict beside,
                 float* __restrict below, int32 count) {
  for (int32 i = 0; i < count; ++i) below[i] = 2 * own[i] - below[i] - beside[i];
}

void window_loop(float* samples, Segment segment, Window down, float across) {
  for (int32 i = 0; i < segment.count; ++i) samples[i] *= down.at(segment.first + i) * across;
}

void weigh_sample(const Weights& weights, float along, float across, float* frame,
                  const float* reference) {
  const Complex<float> product = weights.apply({frame[0], frame[1]}, {reference[0], reference[1]},
                                               along * along + across * across);
  frame[0] = product.re;
  frame[1] = product.im;
}

// The flags must be constants for the loop to be vectorised.
template <bool suppresses, bool whitens>
void weigh_loop(Weights given, int32 count, int32 length, float across, float* __restrict frame,
                const float* __restrict reference) {
  const Weights weights{suppresses, whitens, given.gain, given.noise, given.leakage};
#pragma omp simd
  for (int32 i = 0; i < count; ++i)
    weigh_sample(weights, static_cast<float>(centred(i, length)), across, frame + int64{2} * i,
                 reference + int64{2} * i);
}

void fade_loop(Fade fade, int32 count, float down, const float* __restrict from,
               float* __restrict to) {
  for (int32 i = 0; i < count; ++i, from += 2, to += 2) {
    const float factor = fade.at(down, static_cast<float>(centred(i, count)));
    to[0] = from[0] * factor;
    to[1] = from[1] * factor;
  }
}

void count_above_loop(const float* values, int32 count, float level, int32* result) {
  int32 above = 0;
  for (int32 i = 0; i < count; ++i) above += values[i] > level ? 1 : 0;
  *result = above;
}

// This returns the rows of a segment that lie within a stretch, counted from the segment's first.
Stretch part_of(Segment segment, Stretch rows) {
  return {std::clamp(rows.first - segment.first, 0, segment.count),
          std::clamp(larger(rows.first, rows.end) - segment.first, 0, segment.count)};
}

}  // namespace

double first_pixel(const RegistrationJob& job, Side side, int32 page) {
  double value = 0;
  with_pixels(job, side, job.first(side, page),
              [&](const auto* pixels) { value = as_pixel(*pixels); });
  return value;
}

void measure_segment(const RegistrationJob& job, Side side, int32 page, Segment segment,
                     StatisticSums& sums) {
  with_pixels(job, side, job.first(side, page), [&]<class T>(const T* pixels) {
    std::array<Pixel<T>, segment_rows> x;
    run_vectorised<subtract_loop<T>>(pixels + int64{segment.column} * job.size[0] + segment.first,
                                     segment.count, pixels[0], x.data());
    run_vectorised<measure_loop<Pixel<T>>>(x.data(), segment.count, &sums);
    if (segment.first == 0) sums.add_seam(job, pixels, segment.column);
    for (int32 i = 0; segment.column == 0 && i < segment.count; ++i) {
      sums.add_seam(job, pixels, job.size[1] + segment.first + i);
    }
  });
}

void climb_segment(const RegistrationJob& job, int32 page, Segment segment, ClimbSums& sums) {
  const Match& match = job.matches[page];
  const Stretch rows = part_of(segment, ClimbSums::region(job, match, 0));
  if (match.converged || rows.count() == 0 ||
      !ClimbSums::region(job, match, 1).holds(segment.column))
    return;
  const int32 first = segment.first + rows.first;
  const int32 down = ClimbSums::step(job, 0);
  Samples frame;
  Samples reference;
  read(job, frame_side, page, {segment.column, first, rows.count()}, frame.data());
  Products p;
  for (int j = 0; j < 3; ++j) {
    const int32 column = segment.column - match.shift[1] - (j - 1) * ClimbSums::step(job, 1);
    read(job, reference_side, page,
         {column, first - match.shift[0] - down, rows.count() + 2 * down}, reference.data());
    for (int i = 0; i < 3; ++i) {
      p = products(frame.data(), reference.data() + int64{2 - i} * down, rows.count());
      sums.reference[i + 3 * j] += p.b;
      sums.reference_squares[i + 3 * j] += p.bb;
      sums.products[i + 3 * j] += p.ab;
    }
  }
  sums.frame += p.a;
  sums.frame_squares += p.aa;
}

void assess_segment(const RegistrationJob& job, int32 page, Segment segment, AgreementSums& sums) {
  const Match& match = job.matches[page];
  segment.count = part_of(segment, {0, AgreementSums::extent(job, page, 0)}).end;
  if (!job.usable(page) || !job.needs_score(page) || segment.count == 0 ||
      segment.column >= AgreementSums::extent(job, page, 1))
    return;
  std::array<Samples, 2> own;
  std::array<Samples, 2> detail;
  for (const Side side : {reference_side, frame_side}) {
    const int32 row = segment.first - (side == reference_side ? match.shift[0] : 0);
    const int32 column = segment.column - (side == reference_side ? match.shift[1] : 0);
    const int32 count = segment.count;
    Samples beside;
    read(job, side, page, {column, row, count}, own[side].data());
    read(job, side, page, {column + AgreementSums::lag(job, 1), row, count}, beside.data());
    read(job, side, page, {column, row + AgreementSums::lag(job, 0), count}, detail[side].data());
    run_vectorised<detail_loop>(own[side].data(), beside.data(), detail[side].data(), count);
  }
  const auto compare = [](const std::array<Samples, 2>& sides, Stretch rows) {
    return products(sides[frame_side].data() + rows.first,
                    sides[reference_side].data() + rows.first, rows.count());
  };
  const auto add = [&](AgreementSums::Detail& total, Stretch rows) {
    const Products p = compare(detail, rows);
    total = total.plus({p.aa, p.bb, p.ab});
  };
  const bool overlaps = AgreementSums::inside(job, match, 1).holds(segment.column);
  const Stretch inside =
      part_of(segment, overlaps ? AgreementSums::inside(job, match, 0) : Stretch{});
  add(sums.wrap, {0, inside.first});
  add(sums.overlap, inside);
  add(sums.wrap, {inside.end, segment.count});
  const Products levels = compare(own, inside);
  sums.level[frame_side] += levels.a;
  sums.level[reference_side] += levels.b;
}

void find_peak(const RegistrationJob& job, const float* values, Segment segment, Peak& peak) {
  const float across = Peak::handicap(segment.column, job.size[1], job.reach(1));
  // A sample of the values tells their energy well enough. It moves on from column to column.
  constexpr int32 step = 16;
  for (int32 i = 5 * segment.column % step; i < segment.count; i += step)
    peak.energy += step * values[i] * values[i];
  int32 candidates = 0;
  if (across < 1) run_vectorised<count_above_loop>(values, segment.count, peak.height, &candidates);
  for (int32 i = 0; candidates > 0; ++i) {
    if (i == segment.count) return;
    if (!(values[i] > peak.height)) continue;
    const int32 row = segment.first + i;
    peak.offer(values[i], across + Peak::handicap(row, job.size[0], job.reach(0)),
               row + segment.column * job.size[0]);
  }
}

void frame_segment(const RegistrationJob& job, Side side, const Framing& framing, Segment segment,
                   float* samples) {
  if (framing.scale == 0) {
    std::fill_n(samples, segment.count, 0.0F);
    return;
  }
  read(job, side, framing,
       {segment.column + framing.roll[1], segment.first + framing.roll[0], segment.count}, samples);
  const Window& down = framing.window[0];
  const float across = framing.window[1].at(segment.column);
  if (across < 1 || down.at(segment.first) < 1 || down.at(segment.first + segment.count - 1) < 1) {
    run_vectorised<window_loop>(samples, segment, down, across);
  }
}

void weigh_line(const Weights& weights, int32 count, int32 length, int32 frequency,
                Complex<float>* frame, const Complex<float>* reference) {
  const auto run = [&]<bool suppresses, bool whitens>() {
    run_vectorised<weigh_loop<suppresses, whitens>>(
        weights, count, length, static_cast<float>(frequency), &frame->re, &reference->re);
  };
  if (weights.suppresses)
    return weights.whitens ? run.operator()<true, true>() : run.operator()<true, false>();
  weights.whitens ? run.operator()<false, true>() : run.operator()<false, false>();
}

void fade_row(const Fade& fade, int32 count, int32 frequency, const Complex<float>* from,
              Complex<float>* to) {
  run_vectorised<fade_loop>(fade, count, static_cast<float>(frequency), &from->re, &to->re);
}

}  // namespace ottava::cpu
