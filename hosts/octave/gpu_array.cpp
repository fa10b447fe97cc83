#include "gpu_array.hpp"

#include "api/table.hpp"
#include "convert.hpp"
#include "fallback.hpp"

namespace ottava::binding {

constexpr const char* lost_array = "<gpuArray lost when its device was reset>";

const Array& GpuArray::array() const {
  if (!array_) error_with_id("ottava:invalidArray", "this gpuArray holds no data");
  return *array_;
}

octave_value GpuArray::gathered() const {
  static const Function& gather = function_table().at("gather");
  return guarded([&] { return to_octave(call(gather, {array()}, 1).front()); });
}

dim_vector GpuArray::dims() const { return array_ ? to_dimensions(array_->shape()) : dim_vector(); }

void GpuArray::maybe_economize() {
  if (array_) guarded([&] { run_as(name, [&] { array_->settle(); }); });
}

void GpuArray::replace(Array array) {
  array_ = std::move(array);
  maybe_economize();
}

octave_base_value* GpuArray::empty_clone() const {
  return guarded([&] {
    return new GpuArray(Array::constant(array().device(), type(), {0, 0}, {}));
  });
}

octave_value GpuArray::reshape(const dim_vector& dimensions) const {
  octave_value_list inputs = ovl(octave_value(new GpuArray(*this)));
  for (int d = 0; d < dimensions.ndims(); ++d) inputs.append(dimensions(d));
  return octave::feval("reshape", inputs, 1)(0);
}

octave_value GpuArray::resize(const dim_vector& dimensions, bool fill) const {
  return guarded([&] { return uploaded(array().device(), gathered().resize(dimensions, fill)); });
}

void GpuArray::print(std::ostream& out, bool as_read_syntax) {
  if (array().valid()) return gathered().print(out, as_read_syntax);
  out << lost_array << '\n';
}

void GpuArray::print_raw(std::ostream& out, bool as_read_syntax) const {
  if (array().valid()) return gathered().print_raw(out, as_read_syntax);
  out << lost_array;
}

}  // namespace ottava::binding
