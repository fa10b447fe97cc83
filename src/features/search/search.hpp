// These search a sorted table.
#pragma once

#include "array/array.hpp"

namespace ottava {

// As in Octave's lookup, arrays of different classes are compared as floats.
Type compared_type(Type a, Type b);

// For each value, this counts the elements of the table that come before it. Of complex arrays, the
// real parts are compared. Count is double or uint16, and BinarySearch explains the two flags.
template <class Count>
Array count_before(const Array& table, const Array& values, bool counts_equal, bool closed);

}  // namespace ottava
