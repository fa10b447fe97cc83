// A GPU's convolution in shared memory runs here pass by pass, against sums in double precision.
#include "features/convolution/kernels/shared_tile.hpp"

#include <gtest/gtest.h>

#include <random>

namespace ottava {
namespace {

template <class T>
std::vector<T> uniform_noise(int64 count) {
  std::mt19937 bits(count);
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<T> values(count);
  for (T& x : values) x = to_inexact<T>(Point{uniform(bits), uniform(bits)});
  return values;
}

template <class T>
std::vector<T> by_tiles(const ConvolutionGeometry& g, const FftTiling& t,
                        const std::vector<T>& input, const std::vector<T>& filter,
                        const std::vector<Verdict>& verdicts) {
  std::vector<Point> memory(SharedTile::shared_points);
  std::vector<Point> spectrum(volume(t.size));
  std::vector<T> output(g.output_index(0, 0, g.output_pages));
  TileTraffic::Points x;
  using Thread = const TileTraffic&;
  const auto pass = [&](const auto& work) {
    for (uint32 thread = 0; thread < SharedTile::threads; ++thread)
      work({g, t, Divider::by(t.tiles.at[0]), Divider::by(t.tiles.at[1]), {memory.data(), thread}});
  };
  const auto first_passes = [&](const auto& load) {
    pass([&](Thread own) {
      load(own);
      own.tile.enter(x);
    });
    pass([](Thread own) { own.tile.second_pass<-1>(); });
  };
  pass([](Thread own) { own.tile.prepare(); });
  first_passes([&](Thread own) { own.load_taps(filter.data(), x); });
  pass([&](Thread own) { own.tile.third_pass(spectrum.data(), true); });
  for (uint32 slot = 0; slot < t.slots(); ++slot) {
    first_passes([&](Thread own) { own.load<T>(slot, input.data(), x); });
    pass([&](Thread own) { own.tile.third_pass(spectrum.data(), false); });
    pass([](Thread own) { own.tile.second_pass<1>(); });
    pass([&](Thread own) {
      own.tile.leave(x);
      own.store(slot, x, verdicts.data(), output.data());
    });
  }
  return output;
}

template <class T>
void expect_convolution(ConvolutionAxis down, ConvolutionAxis across, int64 pages, Point3 cell) {
  const ConvolutionGeometry g{.axis = {down, across, {pages, 1, pages}}, .output_pages = pages};
  FftTiling t{.size = {{SharedTile::side, SharedTile::side, 1}},
              .cell = cell,
              .tiles_per_slot = Floating<T> ? 2 : 1,
              .roundoff = 0x1p-24};
  for (int d = 0; d < 3; ++d) {
    t.step.at[d] = (t.size.at[d] - g.axis[d].taps + 1) / cell.at[d] * cell.at[d];
    t.tiles.at[d] = divide_up(g.axis[d].output, t.step.at[d]);
    t.blocks.at[d] = divide_up(g.axis[d].output, cell.at[d]);
  }
  const auto input = uniform_noise<T>(g.input_index(0, 0, pages));
  const auto filter = uniform_noise<T>(down.taps * across.taps);
  std::vector<Verdict> verdicts(volume(t.blocks), Verdict::keep);
  for (std::size_t k = 0; k < verdicts.size(); k += 7) verdicts[k] = Verdict::zero;
  const std::vector<T> output = by_tiles(g, t, input, filter, verdicts);

  using Wide = Complex<double>;
  FilterSummary taps;
  for (const T tap : filter) taps.add(to_inexact<Wide>(tap));
  const auto widened = [](const std::vector<T>& values) {
    return [&values](int64 k) { return to_inexact<Wide>(values[k]); };
  };
  for (int64 k = 0; k < std::ssize(output); k += 23) {
    const auto place = unravel(k, {{down.output, across.output, pages}});
    const auto& [row, column, page] = place.at;
    const Wide want =
        apply_verdict(verdicts[ravel({{row / cell.at[0], column / cell.at[1], page}}, t.blocks)],
                      convolve_one<Wide>(g, row, column, page, widened(input), widened(filter)));
    ASSERT_LE(magnitude(to_inexact<Wide>(output[k]) - want), taps.model(t).error_per_peak / 2) << k;
  }
}

TEST(SharedTile, ConvolvesWithinTheModelOfItsError) {
  expect_convolution<float>({201, 31, 231, -30}, {250, 30, 279, -29}, 1, {{8, 8, 1}});
  expect_convolution<float>({130, 63, 130, -31}, {70, 5, 70, -2}, 3, {{16, 2, 1}});
  expect_convolution<Point>({140, 9, 132, 0}, {171, 40, 132, 0}, 1, {{4, 16, 1}});
}

}  // namespace
}  // namespace ottava
