// This file says how overlap-save convolution cuts the input into tiles, and which outputs can be
// trusted.
//
// A transform spreads the rounding error of a tile's largest value over the whole tile, while an
// output may only err in proportion to its own window. So the input is first summarised in small
// cells, and each cell-sized block of outputs gets a verdict from the cells around it. Coordinates
// here are those of the padded input: output o reads [o, o + taps).
#pragma once

#include "features/convolution/kernels/geometry.hpp"
#include "scalar/divider.hpp"

namespace ottava {

struct Point3 {
  int64 at[3];
};

inline int log_of(int64 power_of_two) {
#ifdef __CUDA_ARCH__
  return 63 - __clzll(power_of_two);
#else
  return 63 - __builtin_clzll(power_of_two);
#endif
}

constexpr int64 volume(Point3 size) { return size.at[0] * size.at[1] * size.at[2]; }

constexpr Point3 unravel(int64 index, Point3 size) {
  const int64 rest = index / size.at[0];
  return {{index % size.at[0], rest % size.at[1], rest / size.at[1]}};
}

constexpr int64 ravel(Point3 point, Point3 size) {
  return point.at[0] + size.at[0] * (point.at[1] + size.at[1] * point.at[2]);
}

struct CellSummary {
  double peak = 0;  // This is the largest finite magnitude of a real or imaginary part.
  uint32 fractional = 0;
  uint32 nonfinite = 0;

  template <Inexact T>
  void add(T x) {
    if constexpr (ComplexFloating<T>) {
      add(x.re);
      add(x.im);
    } else {
      const bool finite = is_finite(x);
      peak = finite && fabs(x) > peak ? fabs(x) : peak;
      fractional |= static_cast<uint32>(x != rint(x));
      nonfinite |= static_cast<uint32>(!finite);
    }
  }

  constexpr void merge(const CellSummary& other) {
    peak = larger(peak, other.peak);
    fractional |= other.fractional;
    nonfinite |= other.nonfinite;
  }
};

enum class Verdict : uint8 { keep, round, zero, direct };

template <Inexact T>
T apply_verdict(Verdict verdict, T x) {
  if constexpr (ComplexFloating<T>) {
    return {apply_verdict(verdict, x.re), apply_verdict(verdict, x.im)};
  } else {
    // Adding zero turns a rounded -0 into the +0 that a sum would give.
    return verdict == Verdict::keep ? x : verdict == Verdict::round ? rint(x) + T{0} : T{0};
  }
}

struct FftTiling {
  Point3 size;  // This is the size of a transform. On the CPU it is in powers of 2.
  Divider by_rows;
  Divider by_columns;
  Point3 step;   // A tile yields this many outputs, which is a multiple of `cell`.
  Point3 tiles;  // This many tiles cover the output.
  // A cell's sides are powers of 2 and at most half the filter's, and 1 along pages.
  Point3 cell;
  Point3 cells;   // This many cells cover the padded input.
  Point3 blocks;  // This many cell-sized blocks cover the output.
  Patch patch;
  int tiles_per_slot;  // It is 2 when real tiles share a complex transform as its two parts.

  int64 most_direct;  // With more uncertified patches than this, summing them all is faster.
  double roundoff;
  double tolerance;   // An output may err by this share of the largest value that it could have.
  double least_peak;  // Outside these two peaks a transform could underflow or overflow.
  double greatest_peak;

  [[nodiscard]] constexpr int64 slots() const {
    return divide_up<int64>(volume(tiles), tiles_per_slot);
  }

  // A tile's corner is its first output, which is also its first input.
  [[nodiscard]] constexpr Point3 corner(int64 tile) const {
    Point3 point = unravel(tile, tiles);
    for (int d = 0; d < 3; ++d) point.at[d] *= step.at[d];
    return point;
  }
};

// A GPU has an extra last verdict, on the transform as a whole. Only cuFFT's own kernels must still
// run when their results will not be used.
inline bool is_abandoned(const FftTiling& t, const Verdict* verdicts) {
  return verdicts[volume(t.blocks)] == Verdict::direct;
}

struct ErrorModel {
  double error_per_peak;    // Times the peak of a slot, this bounds an output's error.
  double allowed_per_peak;  // Times the peak of an output's window, this is the promised error.
  bool integer_taps;
  bool suitable;  // If this is not set, no output of a transform can be trusted.
};

struct FilterSummary {
  double sum = 0;
  double squares = 0;
  CellSummary taps;

  void add(Complex<double> tap) {
    const double square = tap.re * tap.re + tap.im * tap.im;
    sum += sqrt(square);
    squares += square;
    taps.add(tap);
  }

  // The error's first term is for outputs as large as they can be, the second for noise spread over
  // the spectrum. This is a model, 1.7 times the worst error seen, and not a proof.
  [[nodiscard]] ErrorModel model(const FftTiling& t) const {
    return {t.roundoff * (24 * sum + 48 * sqrt(squares)), t.tolerance * sum, taps.fractional == 0,
            taps.nonfinite == 0 && sum >= t.least_peak && sum <= t.greatest_peak};
  }
};

struct CellRange {
  Point3 first;
  Point3 count;
};

// This returns the cells that any of `outputs` outputs from `corner` reads.
constexpr CellRange cells_touched(const ConvolutionGeometry& g, const FftTiling& t, Point3 corner,
                                  Point3 outputs) {
  CellRange range{};
  for (int d = 0; d < 3; ++d) {
    const int64 end = divide_up(corner.at[d] + outputs.at[d] + g.axis[d].taps - 1, t.cell.at[d]);
    range.first.at[d] = corner.at[d] / t.cell.at[d];
    range.count.at[d] = smaller(end, t.cells.at[d]) - range.first.at[d];
  }
  return range;
}

constexpr CellSummary summarize(const FftTiling& t, const CellSummary* cells, CellRange range) {
  CellSummary all;
  for (int64 k = 0; k < range.count.at[2]; ++k) {
    for (int64 j = 0; j < range.count.at[1]; ++j) {
      const CellSummary* line =
          cells +
          ravel({{range.first.at[0], range.first.at[1] + j, range.first.at[2] + k}}, t.cells);
      for (int64 i = 0; i < range.count.at[0]; ++i) all.merge(line[i]);
    }
  }
  return all;
}

struct Judgement {
  Verdict verdict;
  int64 patch;
};

constexpr Judgement judge_block(const ConvolutionGeometry& g, const FftTiling& t,
                                const ErrorModel& model, const CellSummary* cells,
                                const double* slot_peaks, int64 block) {
  Point3 corner = unravel(block, t.blocks);
  Point3 tile{};
  CellRange shared{};  // These cells lie inside every window of the block.
  for (int d = 0; d < 3; ++d) {
    const int64 straddled = t.cell.at[d] > 1 ? 1 : 0;
    shared.first.at[d] = corner.at[d] + straddled;
    shared.count.at[d] = g.axis[d].taps / t.cell.at[d] - straddled;
    corner.at[d] *= t.cell.at[d];
    tile.at[d] = corner.at[d] / t.step.at[d];
  }
  const int64 patch =
      ravel({{corner.at[0] / t.patch.rows, corner.at[1] / t.patch.columns, corner.at[2]}},
            {{t.patch.down(g), t.patch.across(g), g.output_pages}});
  if (!model.suitable) return {Verdict::direct, patch};
  const CellSummary near = summarize(t, cells, cells_touched(g, t, corner, t.cell));
  if (near.nonfinite != 0) return {Verdict::direct, patch};
  if (near.peak == 0) return {Verdict::zero, patch};

  const CellSummary inside = summarize(t, cells, shared);
  const double peak = slot_peaks[ravel(tile, t.tiles) / t.tiles_per_slot];
  const double error = model.error_per_peak * peak;
  if (peak < t.least_peak || peak > t.greatest_peak ||
      error > model.allowed_per_peak * inside.peak) {
    return {Verdict::direct, patch};
  }
  if (!model.integer_taps || inside.fractional != 0) return {Verdict::keep, patch};
  return {near.fractional == 0 && error < 0.5 ? Verdict::round : Verdict::direct, patch};
}

}  // namespace ottava
