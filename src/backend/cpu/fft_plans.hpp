// FFTW, with cached plans.
#pragma once

#include <functional>
#include <map>

#include "core/shape.hpp"

namespace ottava::cpu {

// From its first argument to its second, unnormalised. Any thread may call it.
using FftPlan = std::function<void(void*, void*)>;

enum class FftKind { forward, inverse, from_real, to_real };

struct FftShape {
  Extents sizes;    // The fastest-varying first
  Extents strides;  // In samples
  FftKind kind;
  bool single;
  bool in_place = true;
  int64 batch = 1;
  int64 input_distance = 0;
  int64 output_distance = 0;

  auto operator<=>(const FftShape&) const = default;
};

class FftPlans {
 public:
  // The arrays are not touched. The plan serves any that are aligned to 16 bytes, as they must be.
  FftPlan plan(const FftShape& shape, void* input, void* output);
  void clear() { plans_.clear(); }

 private:
  std::map<FftShape, FftPlan> plans_;
};

std::string fft_version();

}  // namespace ottava::cpu
