#include "device_object.hpp"

#include "api/table.hpp"
#include "convert.hpp"
#include "core/system.hpp"

namespace ottava::binding {

octave_scalar_map DeviceObject::properties() const {
  return guarded([&] {
    require_original_process();
    return to_octave(device_record(*device_)).scalar_map_value();
  });
}

octave_value DeviceObject::subsref(const std::string& kinds,
                                   const std::list<octave_value_list>& indices) {
  return subsref(kinds, indices, 1)(0);
}

octave_value_list DeviceObject::subsref(const std::string& kinds,
                                        const std::list<octave_value_list>& indices, int outputs) {
  return guarded([&]() -> octave_value_list {
    if (kinds[0] != '.') fail(id::bad_argument, "a device is indexed by a name, as in d.Name");
    const std::string field = indices.front()(0).string_value();
    if (const auto found = function_table().find(field);
        found != function_table().end() && found->second.kind == Function::Kind::device_method) {
      return to_octave(call(found->second, {DeviceHandle{device_}}, outputs));
    }
    octave_value value = properties().getfield(field);
    if (value.is_undefined()) {
      fail(id::bad_argument, "a device has no property '{}'; fieldnames lists them", field);
    }
    return value.next_subsref(outputs, kinds, indices);
  });
}

octave_value DeviceObject::subsasgn(const std::string& /*kinds*/,
                                    const std::list<octave_value_list>& /*indices*/,
                                    const octave_value& /*value*/) {
  error_with_id("ottava:badArgument", "a device's properties are read-only");
}

void DeviceObject::print_raw(std::ostream& out, bool /*as_read_syntax*/) const {
  const octave_scalar_map fields = properties();
  const string_vector names = fields.fieldnames();
  out << "  CUDADevice with properties:\n\n";
  for (int i = 0; i < names.numel(); ++i) {
    const octave_value value = fields.getfield(names(i));
    const octave_value text =
        value.is_string() ? value : octave::feval("mat2str", ovl(value), 1)(0);
    out << fmt::format("{:>26}: {}\n", names(i), text.string_value());
  }
}

}  // namespace ottava::binding
