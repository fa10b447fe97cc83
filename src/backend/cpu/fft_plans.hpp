// FFTW, with cached plans.
#pragma once

#include <functional>
#include <map>

#include "core/shape.hpp"

namespace ottava::cpu {

// Transforms the data in place, unnormalised. Any thread may call it.
using FftPlan = std::function<void(void*)>;

// One complex transform.
struct FftShape {
  Extents sizes;    // The fastest-varying first
  Extents strides;  // In samples
  bool single;
  bool inverse;

  auto operator<=>(const FftShape&) const = default;
};

class FftPlans {
 public:
  // `example` is not touched. The plan serves any data that is aligned as it is.
  FftPlan plan(const FftShape& shape, void* example);
  void clear() { plans_.clear(); }

 private:
  std::map<FftShape, FftPlan> plans_;
};

std::string fft_version();

}  // namespace ottava::cpu
