// These loops give the very numbers of scalar/random.hpp, several times as fast as one at a time.
#include "scalar/random.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cstring>

#include "device/cpu/loops.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ottava::cpu {

#ifdef __x86_64__
namespace {

constexpr int batch = 256;

// This is philox() on 16 counters, which it replaces by the low bits. Each word of 32 bits lies in
// a lane of 64, whose upper half is ignored. The compiler's own vectors take three times as long.
[[gnu::target("avx2")]] void philox_16(uint64* low, uint64* high, uint64 key) {
  __m256i x[4][4] = {};
  for (int64 v = 0; v < 4; ++v) {
    std::memcpy(&x[v][0], low + 4 * v, sizeof(__m256i));
    x[v][1] = _mm256_srli_epi64(x[v][0], 32);
  }
  for (uint32 round = 0; round < philox_rounds; ++round) {
    const __m256i first_key = _mm256_set1_epi64x(philox_key(key, round, 0));
    const __m256i second_key = _mm256_set1_epi64x(philox_key(key, round, 1));
    for (auto& words : x) {
      const __m256i first = _mm256_mul_epu32(words[0], _mm256_set1_epi64x(philox_factor(0)));
      const __m256i second = _mm256_mul_epu32(words[2], _mm256_set1_epi64x(philox_factor(1)));
      words[0] = _mm256_srli_epi64(second, 32) ^ words[1] ^ first_key;
      words[2] = _mm256_srli_epi64(first, 32) ^ words[3] ^ second_key;
      words[1] = second;
      words[3] = first;
    }
  }
  constexpr int upper_halves = 0xAA;
  for (int64 v = 0; v < 4; ++v) {
    const __m256i lows = _mm256_blend_epi32(x[v][0], _mm256_slli_epi64(x[v][1], 32), upper_halves);
    const __m256i highs = _mm256_blend_epi32(x[v][2], _mm256_slli_epi64(x[v][3], 32), upper_halves);
    std::memcpy(low + 4 * v, &lows, sizeof lows);
    std::memcpy(high + 4 * v, &highs, sizeof highs);
  }
}

// The C library's functions are kept, since others would change the last bits of what a seed gives.
// Its cosine branches on the octant, so the angles of each are taken together.
template <class T>
void make_normal(const uint64* low, const uint64* high, int count, T* __restrict numbers) {
  using Normal = op::Normal<T>;
  T angles[batch];
  uint8 members[8][batch];
  int sizes[8] = {};
  for (int i = 0; i < count; ++i) {
    numbers[i] = Normal::depth(low[i]);
    angles[i] = Normal::angle(high[i]);
    const uint64 octant = high[i] >> 61;
    members[octant][sizes[octant]++] = static_cast<uint8>(i);
  }
  for (int i = 0; i < count; ++i) numbers[i] = log(numbers[i]);
  for (int octant = 0; octant < 8; ++octant) {
    for (const uint8 i : std::span(members[octant], sizes[octant])) angles[i] = cos(angles[i]);
  }
  for (int i = 0; i < count; ++i) numbers[i] = sqrt(-2 * numbers[i]) * angles[i];
}

template <class T, bool normal>
bool draw(Sources sources, void* result, int64 count) {
  const auto* seeds = static_cast<const int64*>(sources[1]);
  if (!std::equal(seeds + 1, seeds + count, seeds)) return false;
  alignas(32) uint64 low[batch] = {};
  alignas(32) uint64 high[batch] = {};
  for (int64 first = 0; first < count; first += batch) {
    const auto some = static_cast<int>(smaller<int64>(batch, count - first));
    T* numbers = static_cast<T*>(result) + first;
    std::copy_n(static_cast<const uint64*>(sources[0]) + first, some, low);
    for (int i = 0; i < some; i += 16) philox_16(low + i, high + i, seeds[0]);
    if constexpr (normal) {
      make_normal(low, high, some, numbers);
    } else {
      for (int i = 0; i < some; ++i) numbers[i] = unit_fraction<T>(low[i]);
    }
  }
  return true;
}

}  // namespace
#endif

Shortcut random_shortcut([[maybe_unused]] std::string_view name) {
#ifdef __x86_64__
  if ((hwy::SupportedTargets() & HWY_AVX2) == 0) return nullptr;
  if (name == "Uniform<float>") return draw<float, false>;
  if (name == "Uniform<double>") return draw<double, false>;
  if (name == "Normal<float>") return draw<float, true>;
  if (name == "Normal<double>") return draw<double, true>;
#endif
  return nullptr;
}

}  // namespace ottava::cpu
