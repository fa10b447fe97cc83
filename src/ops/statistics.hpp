// What is built from reductions and sorting.
#pragma once

#include "ops/reduction.hpp"

namespace ottava {

// Puts `value` wherever there is a NaN.
Array replace_nan(const Array& a, double value);
// Puts NaN in `result` wherever its line of `a` has one.
Array spread_nan(const Array& result, const Array& a, const Dimensions& dimensions);

Array mean(const Array& a, const Dimensions& dimensions, bool omit_nan);
// `unbiased` divides by one less than the count.
Array variance(const Array& a, const Dimensions& dimensions, bool unbiased, bool omit_nan);
Array median(const Array& a, const Dimensions& dimensions, bool omit_nan);
// For any p but 0, including Inf and -Inf.
Array vector_norm(const Array& a, const Dimensions& dimensions, double p);
Array difference(const Array& a, int dimension, int64 order);

}  // namespace ottava
