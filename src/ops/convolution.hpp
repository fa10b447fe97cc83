// Convolution: the sizes and classes of results.
#pragma once

#include "array/array.hpp"

namespace ottava {

// A causal crop keeps the start of the full result.
enum class Crop { full, same, valid, causal };

// What to compute, before any data is at hand.
struct ConvolutionPlan {
  ConvolutionPlan(const Shape& input, Type input_type, const Shape& filter, Type filter_type,
                  Crop crop);

  std::vector<ConvolutionAxis> axes;  // One for each dimension
  Type type;
  bool reversed = true;  // False for a correlation

  [[nodiscard]] Shape shape() const;
};

// Fills `output` by the fastest method that keeps the promised accuracy.
void run_convolution(Backend& device, const ConvolutionPlan& plan, const View& input,
                     const View& filter, const View& output);

// In any number of dimensions. Along those that the filter lacks, the input is a stack.
Array convolve(const Array& input, const Array& filter, Crop crop);
Array correlate(const Array& input, const Array& filter, Crop crop);
// With the filter down(:) * across(:).'
Array convolve_separable(const Array& input, const Array& down, const Array& across, Crop crop);
Array convolve_vectors(const Array& a, const Array& b, Crop crop);

// From host to host, in pieces if the whole does not fit on the device.
HostArray convolve_streamed(Backend& device, const HostArray& input, const HostArray& filter,
                            Crop crop);

}  // namespace ottava
