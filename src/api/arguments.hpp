// Reads a call's arguments. Whatever does not fit raises ottava:badArgument, naming it.
#pragma once

#include <initializer_list>

#include "api/value.hpp"

namespace ottava {

class Arguments {
 public:
  Arguments(Values values, int outputs) : values_(std::move(values)), outputs_(outputs) {}

  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }
  [[nodiscard]] int outputs() const { return outputs_; }
  const Value& operator[](int i) const { return values_[i]; }

  // Null if the argument is absent or something else.
  template <class T>
  [[nodiscard]] const T* get(int i) const {
    return i < size() ? std::get_if<T>(&values_[i]) : nullptr;
  }

  // That of the first gpuArray, or the current one.
  [[nodiscard]] Backend& device() const;
  // Of a numeric or logical array, on either side.
  [[nodiscard]] const Shape& shape(int i) const;
  [[nodiscard]] Type type(int i) const;
  // Uploads a host array.
  [[nodiscard]] Array array(int i) const;
  // Downloads a gpuArray.
  [[nodiscard]] HostArray host_array(int i) const;
  [[nodiscard]] double real(int i) const;
  [[nodiscard]] int64 integer(int i) const;
  [[nodiscard]] const std::string& text(int i) const;
  // The position of a text among `options`, ignoring case.
  [[nodiscard]] int choice(int i, std::initializer_list<std::string_view> options) const;
  void require(int i, std::initializer_list<std::string_view> options) const {
    static_cast<void>(choice(i, options));
  }

  [[noreturn]] void reject(int i, std::string_view expected) const;

 private:
  Values values_;
  int outputs_;
};

}  // namespace ottava
