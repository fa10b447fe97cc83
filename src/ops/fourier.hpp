// Fourier transforms.
#pragma once

#include "ops/reduction.hpp"

namespace ottava {

// Of an array that is not empty. The transform of real data is exactly conjugate-symmetric.
Array fourier(const Array& a, const Dimensions& dimensions);
// Real if the data is conjugate-symmetric, or `symmetric` says to treat it so.
Array inverse_fourier(const Array& a, const Dimensions& dimensions, bool symmetric);

}  // namespace ottava
