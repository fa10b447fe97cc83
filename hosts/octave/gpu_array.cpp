#include "gpu_array.hpp"

#include "api/table.hpp"
#include "convert.hpp"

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

void GpuArray::print(std::ostream& out, bool as_read_syntax) {
  if (array().valid()) return gathered().print(out, as_read_syntax);
  out << lost_array << '\n';
}

void GpuArray::print_raw(std::ostream& out, bool as_read_syntax) const {
  if (array().valid()) return gathered().print_raw(out, as_read_syntax);
  out << lost_array;
}

}  // namespace ottava::binding
