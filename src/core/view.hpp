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
};

}  // namespace ottava
