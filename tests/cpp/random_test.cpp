// The CPU's fast loops draw exactly the numbers that the definitions give one at a time.
#include "scalar/random.hpp"

#include <gtest/gtest.h>

#include "device/cpu/loops.hpp"

namespace ottava::cpu {
namespace {

template <class Definition>
void expect_defined_numbers(const char* name) {
  const Shortcut draw = random_shortcut(name);
  if (draw == nullptr) GTEST_SKIP();
  for (const int64 count : {1, 17, 256, 30001}) {
    const int64 seed = count * 0x1234567891;
    std::vector<int64> positions(count);
    for (int64 i = 0; i < count; ++i) positions[i] = i * 1000003;
    const std::vector<int64> seeds(count, seed);
    std::vector<decltype(Definition::of(seed, seed))> numbers(count);
    const std::array<const void*, 2> sources{positions.data(), seeds.data()};
    ASSERT_TRUE(draw(sources.data(), numbers.data(), count));
    for (int64 i = 0; i < count; ++i) ASSERT_EQ(numbers[i], Definition::of(positions[i], seed));
  }
}

TEST(Random, FastLoopsKeepEveryBit) {
  expect_defined_numbers<op::Uniform<float>>("Uniform<float>");
  expect_defined_numbers<op::Uniform<double>>("Uniform<double>");
  expect_defined_numbers<op::Normal<float>>("Normal<float>");
  expect_defined_numbers<op::Normal<double>>("Normal<double>");
}

}  // namespace
}  // namespace ottava::cpu
