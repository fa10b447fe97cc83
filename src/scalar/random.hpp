// Random numbers are pure functions of a position and a seed, so that every device gives the same.
#pragma once

#include "scalar/complex.hpp"

namespace ottava {

struct RandomBits {
  uint64 low;
  uint64 high;
};

// This is Philox4x32-10, from Salmon, Moraes, Dror and Shaw (2011).
inline constexpr uint32 philox_rounds = 10;
constexpr uint32 philox_factor(int half) { return half == 0 ? 0xD2511F53 : 0xCD9E8D57; }
constexpr uint32 philox_key(uint64 key, uint32 round, int half) {
  return static_cast<uint32>(key >> 32 * half) + round * (half == 0 ? 0x9E3779B9 : 0xBB67AE85);
}

// CUDA's compiler would follow each product with a needless addition.
inline uint64 whole_product(uint32 a, uint32 b) {
#ifdef __CUDA_ARCH__
  uint64 product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
#else
  return uint64{a} * b;
#endif
}

inline RandomBits philox(uint64 counter, uint64 key) {
  uint32 x[4] = {static_cast<uint32>(counter), static_cast<uint32>(counter >> 32), 0, 0};
  for (uint32 round = 0; round < philox_rounds; ++round) {
    const uint64 first = whole_product(x[0], philox_factor(0));
    const uint64 second = whole_product(x[2], philox_factor(1));
    x[0] = static_cast<uint32>(second >> 32) ^ x[1] ^ philox_key(key, round, 0);
    x[2] = static_cast<uint32>(first >> 32) ^ x[3] ^ philox_key(key, round, 1);
    x[1] = static_cast<uint32>(second);
    x[3] = static_cast<uint32>(first);
  }
  return {x[0] | uint64{x[1]} << 32, x[2] | uint64{x[3]} << 32};
}

// The result is above 0, and below 1 if T holds this many digits. A GPU converts 64-bit numbers
// slowly, so there is one conversion, from the narrowest type that serves.
template <Floating T, int digits = same<T, float> ? 24 : 53>
constexpr T unit_fraction(uint64 bits) {
  constexpr T unit = 1 / static_cast<T>(int64{1} << digits);
  if constexpr (digits < 32) {
    return static_cast<T>(larger(static_cast<int32>(bits >> (64 - digits)), 1)) * unit;
  } else {
    return static_cast<T>(larger<int64>(static_cast<int64>(bits >> (64 - digits)), 1)) * unit;
  }
}

namespace op {

template <Floating T>
struct Uniform {
  template <class Index>
  requires same<Index, int64>
  static T of(Index position, Index seed) { return unit_fraction<T>(philox(position, seed).low); }
};

// This uses the Box-Muller method.
template <Floating T>
struct Normal {
  static T depth(uint64 bits) { return unit_fraction<T, 53>(bits); }
  static T angle(uint64 bits) { return static_cast<T>(2 * pi) * unit_fraction<T>(bits); }

  template <class Index>
  requires same<Index, int64>
  static T of(Index position, Index seed) {
    const RandomBits bits = philox(position, seed);
    const T turned = angle(bits.high);
#ifdef __CUDA_ARCH__
    __builtin_assume(!(fabs(turned) >= 105615));  // Beyond this, CUDA's cosine uses doubles.
#endif
    return sqrt(-2 * log(depth(bits.low))) * cos(turned);
  }
};

}  // namespace op
}  // namespace ottava
