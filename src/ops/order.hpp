// Sorting, finding and grouping.
#pragma once

#include "array/array.hpp"

namespace ottava {

// The sorted values, and with `positions` where each came from. Stable, with NaN as the greatest.
std::vector<Array> sort(const Array& a, int dimension, bool descending, bool positions);

// A column of the int64 positions, from 0, of the elements that are not zero. Waits for the count.
Array find(const Array& a);

// The values as a column; then, if `outputs` asks, a position of each in `a`, and the position in
// the values of each element of `a`.
std::vector<Array> unique(const Array& a, int outputs, bool first_occurrence);

// Combines each of the values, or the one, into the bin at its int64 position. Empty bins get
// `fill`.
Array accumulate(Combine combine, const Array& positions, const Array& values, const Shape& shape,
                 const Array& fill);

// The elements at linear int64 positions, which count from 0 and are within the array.
Array take(const Array& a, const Array& positions);

// From positions that count from 0 to a user's subscripts.
Array as_subscripts(const Array& positions);

}  // namespace ottava
