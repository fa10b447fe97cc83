// The arguments of a back end's larger calls.
#pragma once

#include "expr/program.hpp"
#include "math/lines.hpp"

namespace ottava {

// The reducers of math/reducers.hpp. Sums and products are of floating point; the others take
// 64-bit integers too.
enum class Combine { sum, product, greatest, least };

// A reduction or a scan along the lines of a program's values.
struct Combination {
  Combine combine;
  Lines lines;
  bool running;  // A result for each element, not only for each line
  void* values;
  double* positions;  // Of an extremum, if wanted
};

struct Sorted {
  View keys;
  std::optional<View> payload;
};

// Unnormalised. From real to complex it writes the first rows / 2 + 1 rows; the other way it reads
// them, and may destroy them. Both views start at the start of their storage.
struct Transform {
  View input;
  View output;
  Extents sizes;  // One to three leading dimensions
  int64 batch;
  bool inverse;
};

// For each page, result = op(left) * op(right). Sizes are below 2^31.
struct MatrixProduct {
  struct Factor {
    const void* data;
    char form;  // As BLAS has it: 'N', 'T' or 'C'
    int pitch;
    int64 page_stride;
  };

  Type type;
  int rows;
  int columns;
  int depth;
  int pages;
  Factor left;
  Factor right;
  void* result;
};

}  // namespace ottava
