// Overlap-save convolution, a slot to a thread; see math/fft_tiling.hpp.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>

#include "backend/cpu/convolver.hpp"
#include "backend/cpu/read_as.hpp"
#include "backend/cpu/tile_loops.hpp"
#include "core/parallel.hpp"

namespace ottava::cpu {
namespace {

// Surveys a run of cells down a column of them. Each row is summarised first, which vectorises.
template <class T>
void survey_cells(const Convolution& job, const FftTiling& t, Point3 first_cell,
                  CellSummary* cells) {
  const ConvolutionGeometry& g = job.geometry;
  const int64 count = smaller(survey_rows / t.cell.at[0], t.cells.at[0] - first_cell.at[0]);
  cells += ravel(first_cell, t.cells);
  std::fill_n(cells, count, CellSummary{});
  const int64 top = g.axis[0].origin + first_cell.at[0] * t.cell.at[0];
  const int64 left = g.axis[1].origin + first_cell.at[1] * t.cell.at[1];
  const int64 page = g.axis[2].origin + first_cell.at[2];
  const int64 first = larger<int64>(0, -top);
  const int64 end = smaller(count * t.cell.at[0], g.axis[0].input - top);
  if (first >= end || page < 0 || page >= g.axis[2].input) return;

  const bool complex = is_complex(job.input.type);
  RowSummaries<T> rows{};
  for (int64 j = larger<int64>(left, 0); j < smaller(left + t.cell.at[1], g.axis[1].input); ++j) {
    for (int part = 0; part <= int{complex}; ++part) {
      read_parts(job.input, g.input_index(top + first, j, page), end - first, part == 1,
                 rows.next + first);
      add_column(rows, end);
    }
  }
  for (int64 i = first; i < end; ++i) {
    cells[i >> std::countr_zero<uint64>(t.cell.at[0])].merge(
        {rows.peak[i], static_cast<uint32>(rows.fraction[i] != 0),
         static_cast<uint32>(rows.poison[i] != 0)});
  }
}

// A tile's columns are too short for the processor to see the next one coming.
void prefetch_ahead(const View& view, int64 index, int64 rows, int64 pitch) {
  constexpr int64 columns_ahead = 3;
  const int64 ahead = index + columns_ahead * pitch;
  if (ahead + rows > view.shape.count()) return;
  const int64 size = size_of(view.type);
  const char* first = view.data() + ahead * size;
  for (int64 at = 0; at < rows * size; at += 64) __builtin_prefetch(first + at, 0, 2);
}

// Runs `action` on each index, a run of them to a task.
template <class Action>
void for_each_index(int64 count, double work, Action action) {
  constexpr int64 run = 64;
  parallel_for(divide_up(count, run), work, [&](int64 task, int) {
    for (int64 i = task * run; i < smaller(count, (task + 1) * run); ++i) action(i);
  });
}

template <class Result>
class TileTransform {
 public:
  using T = RealOf<Result>;
  using Sample = Complex<T>;

  TileTransform(const Convolution& job, const FftTiling& tiling, const Verdict* verdicts)
      : job_(job), g_(job.geometry), t_(tiling), verdicts_(verdicts), padded_(tiling.size) {
    // One more cache line in each column keeps a row from falling into one set of the cache.
    if (volume(t_.size) > t_.size.at[0]) padded_.at[0] += 64 / sizeof(Sample);
  }

  void run(Pool& pool, FftPlans& plans) const {
    const int64 samples = round_up<int64>(volume(padded_), 64 / sizeof(Sample));
    const auto threads = static_cast<int>(smaller<int64>(thread_count(), t_.slots()));
    const StoragePtr memory = pool.allocate((threads + 1) * samples * int64{sizeof(Sample)});
    auto* spectrum = memory->data<Sample>();
    FftShape shape{{std::begin(t_.size.at), std::end(t_.size.at)},
                   {1, padded_.at[0], padded_.at[0] * padded_.at[1]},
                   FftKind::forward,
                   same<T, float>};
    const FftPlan forward = plans.plan(shape, spectrum, spectrum);
    shape.kind = FftKind::inverse;
    const FftPlan inverse = plans.plan(shape, spectrum, spectrum);

    std::fill_n(spectrum, samples, Sample{});
    pack_filter(spectrum);
    forward(spectrum, spectrum);
    const T scale = 1 / static_cast<T>(volume(t_.size));
    for (int64 i = 0; i < samples; ++i)
      spectrum[i] = {spectrum[i].re * scale, spectrum[i].im * scale};
    const auto convolve_slot = [&](int64 slot, int thread) {
      Sample* data = spectrum + (thread + 1) * samples;
      const int64 first = slot * t_.tiles_per_slot;
      const auto tiles =
          static_cast<int>(smaller<int64>(t_.tiles_per_slot, volume(t_.tiles) - first));
      std::memset(data, 0, samples * sizeof(Sample));
      for (int part = 0; part < tiles; ++part) pack(data, first + part, part);
      zero_nonfinite(&data->re, 2 * samples);
      forward(data, data);
      multiply(data, spectrum, samples);
      inverse(data, data);
      for (int part = 0; part < tiles; ++part) unpack(data, first + part, part);
    };
    parallel_for(t_.slots(), 100.0 * t_.slots() * samples, convolve_slot, threads);
  }

 private:
  void pack_filter(Sample* spectrum) const {
    const Point3 taps{{g_.axis[0].taps, g_.axis[1].taps, g_.axis[2].taps}};
    for (int64 k = 0; k < volume(taps); ++k) {
      Point3 at = unravel(k, taps);
      const int64 index = g_.tap_index(at.at[0], at.at[1], at.at[2]);
      for (int d = 0; d < 3; ++d) at.at[d] = -at.at[d] & (t_.size.at[d] - 1);
      spectrum[ravel(at, padded_)] = read_as<Sample>(job_.filter, index);
    }
  }

  void pack(Sample* data, int64 tile, int part) const {
    Point3 corner = t_.corner(tile);
    Point3 first{};
    Point3 end{};
    for (int d = 0; d < 3; ++d) {
      corner.at[d] += g_.axis[d].origin;
      first.at[d] = larger<int64>(0, -corner.at[d]);
      end.at[d] = smaller(t_.step.at[d] + g_.axis[d].taps - 1, g_.axis[d].input - corner.at[d]);
    }
    const int64 rows = end.at[0] - first.at[0];
    for (int64 k = first.at[2]; k < end.at[2] && rows > 0; ++k) {
      for (int64 j = first.at[1]; j < end.at[1]; ++j) {
        const int64 from =
            g_.input_index(corner.at[0] + first.at[0], corner.at[1] + j, corner.at[2] + k);
        prefetch_ahead(job_.input, from, rows, g_.axis[0].input);
        T* to = &data[ravel({{first.at[0], j, k}}, padded_)].re;
        read_parts<2>(job_.input, from, rows, false, to + part);
        if (is_complex(job_.input.type)) read_parts<2>(job_.input, from, rows, true, to + 1);
      }
    }
  }

  void unpack(const Sample* data, int64 tile, int part) const {
    const Point3 corner = t_.corner(tile);
    Point3 count{};
    for (int d = 0; d < 3; ++d)
      count.at[d] = smaller(t_.step.at[d], g_.axis[d].output - corner.at[d]);
    const int64 cell = t_.cell.at[0];
    for (int64 k = 0; k < count.at[2]; ++k) {
      for (int64 j = 0; j < count.at[1]; ++j) {
        const Point3 at{{corner.at[0], corner.at[1] + j, corner.at[2] + k}};
        const auto* from =
            reinterpret_cast<const Result*>(data + ravel({{0, j, k}}, padded_)) + part;
        const int64 index = g_.output_index(at.at[0], at.at[1], at.at[2]);
        prefetch_ahead(job_.output, index, count.at[0], g_.axis[0].output);
        Result* to = job_.output.data<Result>() + index;
        const Verdict* verdict =
            verdicts_ + ravel({{at.at[0] / cell, at.at[1] / t_.cell.at[1], at.at[2]}}, t_.blocks);
        for (int64 i = 0; i < count.at[0]; ++i) to[i] = from[i * (Floating<Result> ? 2 : 1)];
        for (int64 first = 0; first < count.at[0]; first += cell, ++verdict) {
          if (*verdict == Verdict::keep) continue;
          for (int64 i = first; i < smaller(first + cell, count.at[0]); ++i) {
            to[i] = apply_verdict(*verdict, to[i]);
          }
        }
      }
    }
  }

  const Convolution& job_;
  const ConvolutionGeometry& g_;
  const FftTiling& t_;
  const Verdict* verdicts_;
  Point3 padded_;
};

}  // namespace

Survey CpuConvolver::survey(const Convolution& job, const FftTiling& tiling) {
  const ConvolutionGeometry& g = job.geometry;
  const int64 patches = tiling.patch.count(g);
  const StoragePtr cell_memory = pool_.allocate(volume(tiling.cells) * int64{sizeof(CellSummary)});
  Survey survey{pool_.allocate(volume(tiling.blocks)),
                pool_.allocate(patches * int64{sizeof(uint32)})};
  auto* cells = cell_memory->data<CellSummary>();
  auto* direct = survey.direct_patches->data<uint32>();
  const auto work = static_cast<double>(job.input.shape.count());

  const int64 run = survey_rows / tiling.cell.at[0];
  const Point3 runs{{divide_up(tiling.cells.at[0], run), tiling.cells.at[1], tiling.cells.at[2]}};
  const auto survey_run = is_single(job.output.type) ? survey_cells<float> : survey_cells<double>;
  parallel_for(volume(runs), work, [&](int64 index, int) {
    Point3 first = unravel(index, runs);
    first.at[0] *= run;
    survey_run(job, tiling, first, cells);
  });

  std::vector<double> peaks(tiling.slots());
  for (int64 tile = 0; tile < volume(tiling.tiles); ++tile) {
    double& peak = peaks[tile / tiling.tiles_per_slot];
    const CellRange range = cells_touched(g, tiling, tiling.corner(tile), tiling.step);
    peak = larger(peak, summarize(tiling, cells, range).peak);
  }

  std::fill_n(direct, patches, 0);
  for_each_index(volume(tiling.blocks), work, [&](int64 block) {
    const Judgement judgement = judge_block(g, tiling, cells, peaks.data(), block);
    survey.verdicts->data<Verdict>()[block] = judgement.verdict;
    if (judgement.verdict == Verdict::direct)
      std::atomic_ref<uint32>{direct[judgement.patch]}.store(1);
  });
  survey.direct_count = std::count(direct, direct + patches, 1);
  return survey;
}

void CpuConvolver::transform_tiles(const Convolution& job, const FftTiling& tiling,
                                   const Verdict* verdicts) {
  visit_inexact(job.output.type, [&]<class Result>(Result) {
    TileTransform<Result>(job, tiling, verdicts).run(pool_, plans_);
  });
}

}  // namespace ottava::cpu
