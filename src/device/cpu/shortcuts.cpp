// These loops skip the rare cases that would keep an operation from being vectorised.
#include <bit>
#include <cmath>

#include "device/cpu/loops.hpp"
#include "device/cpu/vectorised.hpp"

namespace ottava::cpu {
namespace {

// This flips the sign bit, because GCC 12 fuses any complex product that it recognises, whatever
// -ffp-contract says.
template <class T>
T negated(T x) {
  using Bits = std::conditional_t<same<T, float>, uint32, uint64>;
  return std::bit_cast<T>(std::bit_cast<Bits>(x) ^ std::bit_cast<Bits>(T{-0.0}));
}

// This does not recover an infinite product from NaN, and leaves that to the general loop.
template <class T>
void multiply_complex(Sources sources, void* result, int64 count, bool* done) {
  const T* a = static_cast<const T*>(sources[0]);
  const T* b = static_cast<const T*>(sources[1]);
  T* product = static_cast<T*>(result);
#pragma GCC ivdep
  for (int64 i = 0; i < 2 * count; i += 2) {
    const T re = a[i] * b[i] + negated(a[i + 1] * b[i + 1]);
    product[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
    product[i] = re;
  }
  int doubtful = 0;
  for (int64 i = 0; i < 2 * count; ++i) doubtful |= static_cast<int>(std::isnan(product[i]));
  *done = doubtful == 0;
}

// This is the shortcut for CheckIndex. AVX2 cannot convert doubles to 64-bit integers, but the low
// bits of 2^52 + x hold x.
void find_positions(Sources sources, void* result, int64 count, bool* done) {
  constexpr double lift = 0x1p52;
  const auto* subscripts = static_cast<const double*>(sources[0]);
  const auto* extents = static_cast<const int64*>(sources[1]);
  int64 doubtful = 0;
#pragma GCC ivdep
  for (int64 i = 0; i < count; ++i) {
    const double x = subscripts[i];
    const auto position =
        static_cast<int64>(std::bit_cast<uint64>(x + lift) - std::bit_cast<uint64>(lift + 1));
    static_cast<int64*>(result)[i] = position;
    doubtful |=
        (x >= 1 && x < lift && x + lift - lift == x ? 0 : 1) | (extents[i] - 1 - position) >> 63;
  }
  *done = doubtful == 0;
}

template <auto loop>
bool attempt(Sources sources, void* result, int64 count) {
  bool done = false;
  run_vectorised<loop>(sources, result, count, &done);
  return done;
}

}  // namespace

Shortcut shortcut_for(std::string_view name, std::initializer_list<Type> operands) {
  if (name == "CheckIndex" && *operands.begin() == Type::f64) return attempt<find_positions>;
  if (name != "Times") return random_shortcut(name);
  if (!is_complex(operands.begin()[0]) || !is_complex(operands.begin()[1])) return nullptr;
  return is_single(*operands.begin()) ? attempt<multiply_complex<float>>
                                      : attempt<multiply_complex<double>>;
}

}  // namespace ottava::cpu
