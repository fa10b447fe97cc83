// One subscript of an indexing expression.
#pragma once

#include "array/array.hpp"

namespace ottava {

struct Subscript {
  static Subscript all() { return {.colon = true}; }
  // From the user's numbers, which count from 1.
  static Subscript progression(double first, double step, const Shape& shape);
  static Subscript from_host(Backend& device, const HostArray& array);
  static Subscript from_device(const Array& array);

  // Gives a colon its extent, and turns `unchecked` into `list`. Without `may_grow`, a subscript
  // past the extent is an error; `place` and `count` say which of how many subscripts this is.
  void resolve(int64 extent, bool may_grow, int place, int count);

  [[nodiscard]] int64 count() const { return shape.count(); }
  // Of a resolved subscript: its int64 positions, which count from 0.
  [[nodiscard]] Array positions(Backend& device) const;

  bool colon = false;
  bool is_range = false;  // Or one number, which decides the shape left by a deletion
  Shape shape{0, 0};
  // Either first + k * step, or a list.
  int64 first = 0;
  int64 step = 1;
  std::optional<Array> list;
  std::optional<Array> unchecked;  // The user's numbers or mask, on the device
  int64 reach = 0;                 // One more than the greatest position, where that is known
  bool distinct = true;            // Known to hold no position twice
};

// Whether exactly one extent is not 1.
bool is_line(const Shape& shape);
// `length` elements along the line that `like` is, or else a column.
Shape line_like(const Shape& like, int64 length);
// The shape of `count` positions found in a mask.
Shape shape_of_found(const Shape& mask, int64 count);

}  // namespace ottava
