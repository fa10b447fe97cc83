// gpuArray as a native Octave type.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "native_type.hpp"

namespace ottava::binding {

// builtin_type() stays unknown and there is no numeric conversion: with either, Octave would run
// its own functions on the data and skip our methods.
class GpuArray final : public NativeType<GpuArray> {
 public:
  static constexpr const char* name = "gpuArray";

  GpuArray() = default;  // Only Octave's prototype of the type has no array
  explicit GpuArray(Array array) : array_(std::move(array)) {}

  static const Array* unwrap(const octave_value& value) {
    const GpuArray* object = cast(value);
    return object == nullptr ? nullptr : &object->array();
  }

  [[nodiscard]] const Array& array() const;
  [[nodiscard]] octave_value gathered() const;

  dim_vector dims() const override;
  std::size_t byte_size() const override { return array().shape().bytes(type()); }
  bool is_matrix_type() const override { return true; }
  bool isnumeric() const override { return type() != Type::logical; }
  bool islogical() const override { return type() == Type::logical; }
  bool isinteger() const override { return is_integer(type()); }
  bool isfloat() const override { return is_inexact(type()); }
  bool isreal() const override { return !is_complex(type()); }
  bool iscomplex() const override { return is_complex(type()); }
  bool is_double_type() const override { return real_type(type()) == Type::f64; }
  bool is_single_type() const override { return is_single(type()); }
  bool is_int8_type() const override { return type() == Type::i8; }
  bool is_int16_type() const override { return type() == Type::i16; }
  bool is_int32_type() const override { return type() == Type::i32; }
  bool is_int64_type() const override { return type() == Type::i64; }
  bool is_uint8_type() const override { return type() == Type::u8; }
  bool is_uint16_type() const override { return type() == Type::u16; }
  bool is_uint32_type() const override { return type() == Type::u32; }
  bool is_uint64_type() const override { return type() == Type::u64; }

  bool print_as_scalar() const override { return numel() <= 1 || !array().valid(); }
  void print(std::ostream& out, bool as_read_syntax) override;
  void print_raw(std::ostream& out, bool as_read_syntax) const override;

 private:
  [[nodiscard]] Type type() const { return array().type(); }

  std::optional<Array> array_;
};

}  // namespace ottava::binding
