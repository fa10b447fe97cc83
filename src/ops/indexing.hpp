// Indexing, assignment and deletion. An error leaves the array as it was.
#pragma once

#include "ops/subscript.hpp"

namespace ottava {

using Subscripts = std::vector<Subscript>;

Array index(const Array& a, Subscripts subscripts);
// In place, unless the array is shared, changes class or outgrows its storage.
void assign(Array& a, Subscripts subscripts, const Array& values);
Array erase(const Array& a, Subscripts subscripts);

// `shape` with its last dimensions folded into one, or padded with ones.
Extents folded(const Shape& shape, int rank);
// int64 positions from 0, from a user's numeric subscripts. A bad one spoils the result.
Array linear_positions(const Shape& shape, const std::vector<Array>& subscripts);

// The reverse: a user's subscripts, one for each extent.
std::vector<Array> subscripts_of(const Array& positions, const Extents& extents);

}  // namespace ottava
