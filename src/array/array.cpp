#include "array/array.hpp"

#include "core/counters.hpp"
#include "core/error.hpp"

namespace ottava {

Array::Array(Backend& device, View view)
    : device_(&device), generation_(device.generation()), view_(std::move(view)) {}

Array Array::upload(Backend& device, const HostArray& array) {
  ++counters.uploads;
  return {device,
          array.bytes() == 0 ? device.allocate(array.type, array.shape) : device.upload(array)};
}

Backend& Array::device() const {
  if (!valid()) fail(id::invalid_array, "this gpuArray was lost when its device was reset");
  return *device_;
}

View Array::evaluate() const {
  static_cast<void>(device());
  return view_;
}

HostArray Array::gather() const {
  const View view = evaluate();
  ++counters.downloads;
  HostArray array = allocate_on_host(view.type, view.shape);
  if (view.bytes() > 0) device_->download(view, array.data);
  return array;
}

Array Array::reshaped(const Shape& shape) const {
  return {device(), {type(), shape, view_.storage}};
}

Backend& common_device(const Array& a, const Array& b) {
  if (&a.device() != &b.device()) {
    fail(id::bad_argument, "the arrays are on different devices, {} and {}; gather one first",
         a.device().properties().name, b.device().properties().name);
  }
  return a.device();
}

}  // namespace ottava
