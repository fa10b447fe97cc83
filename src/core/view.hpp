// A column-major window on a device's storage.
#pragma once

#include "core/pool.hpp"
#include "core/shape.hpp"

namespace ottava {

struct View {
  Type type;
  Shape shape;
  StoragePtr storage;
  Extents strides = dense_strides(shape);  // In elements; zero repeats, negative reverses
  int64 offset = 0;

  template <class T = char>
  [[nodiscard]] T* data() const {
    return reinterpret_cast<T*>(storage->data() + offset * size_of(type));
  }
  [[nodiscard]] int64 bytes() const { return shape.bytes(type); }
  [[nodiscard]] int64 stride(int dimension) const {
    return shape[dimension] == 1 ? 0 : strides[dimension];
  }

  // Whether the elements lie in order, with no gaps.
  [[nodiscard]] bool dense() const;
  // Whether some element stands for several.
  [[nodiscard]] bool repeats() const;
  // The dimension that is consecutive in memory, if it is not the first and a copy in tiles pays.
  [[nodiscard]] std::optional<int> crosswise() const;

  // Nothing if that takes a copy.
  [[nodiscard]] std::optional<View> reshaped(const Shape& to) const;
  [[nodiscard]] View broadcast(const Shape& to) const;
  // `order` holds each dimension once.
  [[nodiscard]] View permuted(const std::vector<int>& order) const;
  [[nodiscard]] View sliced(int dimension, int64 first, int64 step, int64 count) const;
};

}  // namespace ottava
