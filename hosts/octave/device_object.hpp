// What gpuDevice returns: a handle whose properties are read when asked for.
#pragma once

#include "backend/backend.hpp"
#include "native_type.hpp"

namespace ottava::binding {

class DeviceObject final : public NativeType<DeviceObject> {
 public:
  static constexpr const char* name = "parallel.gpu.CUDADevice";

  explicit DeviceObject(Backend* device = nullptr) : device_(device) {}

  static Backend* unwrap(const octave_value& value) {
    const DeviceObject* object = cast(value);
    return object == nullptr ? nullptr : object->device_;
  }

  [[nodiscard]] dim_vector dims() const override { return {1, 1}; }
  [[nodiscard]] bool is_instance_of(const std::string& base) const override {
    return base == "handle" || base == "parallel.gpu.GPUDevice";
  }
  [[nodiscard]] string_vector map_keys() const override { return properties().fieldnames(); }
  [[nodiscard]] octave_map map_value() const override { return properties(); }
  [[nodiscard]] octave_scalar_map scalar_map_value() const override { return properties(); }

  octave_value subsref(const std::string& kinds,
                       const std::list<octave_value_list>& indices) override;
  octave_value_list subsref(const std::string& kinds, const std::list<octave_value_list>& indices,
                            int outputs) override;
  octave_value subsasgn(const std::string& kinds, const std::list<octave_value_list>& indices,
                        const octave_value& value) override;
  void print(std::ostream& out, bool as_read_syntax) override { print_raw(out, as_read_syntax); }
  void print_raw(std::ostream& out, bool as_read_syntax) const override;

  [[nodiscard]] octave_scalar_map properties() const;

 private:
  Backend* device_;
};

}  // namespace ottava::binding
