// The value behind a gpuArray.
#pragma once

#include "backend/backend.hpp"

namespace ottava {

class Array {
 public:
  Array(Backend& device, View view);
  static Array upload(Backend& device, const HostArray& array);

  [[nodiscard]] Type type() const { return view_.type; }
  [[nodiscard]] const Shape& shape() const { return view_.shape; }
  // False once its device has been reset.
  [[nodiscard]] bool valid() const { return generation_ == device_->generation(); }
  // Raises ottava:invalidArray if it is not valid.
  [[nodiscard]] Backend& device() const;

  // The only way to the data.
  [[nodiscard]] View evaluate() const;
  [[nodiscard]] HostArray gather() const;
  [[nodiscard]] Array reshaped(const Shape& shape) const;

 private:
  Backend* device_;
  int generation_;
  View view_;
};

// The device of both, which must be the same.
Backend& common_device(const Array& a, const Array& b);

}  // namespace ottava
