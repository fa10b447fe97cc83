// zeros(..., 'gpuArray') has no argument on which to dispatch, so these functions are wrapped.
#include <octave/ov-scalar.h>

#include "convert.hpp"
#include "fallback.hpp"
#include "gpu_array.hpp"
#include "hooks.hpp"
#include "method.hpp"

namespace ottava::binding {
namespace {

const std::string prefix = "gpuArray.";

class Constructors final : public NativeType<Constructors> {
 public:
  static constexpr const char* name = "gpuArray constructors";

  octave_value subsref(const std::string& kinds,
                       const std::list<octave_value_list>& indices) override {
    return guarded([&] {
      const std::string field = kinds[0] == '.' ? indices.front()(0).string_value() : "";
      const auto found = function_table().find(prefix + field);
      if (found == function_table().end())
        fail(id::bad_argument, "gpuArray has no constructor '{}'", field);
      const bool called = kinds.size() > 1 && kinds[1] == '(';
      return run(found->second, called ? *std::next(indices.begin()) : octave_value_list(), 1)(0)
          .next_subsref(kinds, indices, called ? 2 : 1);
    });
  }

  octave_value_list subsref(const std::string& kinds, const std::list<octave_value_list>& indices,
                            int /*outputs*/) override {
    return subsref(kinds, indices);
  }

  void print(std::ostream& out, bool /*as_read_syntax*/) override {
    out << "  gpuArray needs an argument, or a name as in gpuArray.zeros(3)\n";
  }
};

bool is_text(const octave_value& value, const char* text) {
  return value.is_string() && value.rows() == 1 && value.string_value() == text;
}

// A gpuArray that only gives a size is downloaded.
octave_value_list construct(const Function& function, const Body& original,
                            const octave_value_list& inputs, int outputs) {
  const auto count = inputs.length();
  bool has_array = false;
  for (int i = 0; i < count; ++i) {
    // This is the usual size.
    if (inputs(i).type_id() == octave_scalar::static_type_id()) continue;
    if (is_text(inputs(i), GpuArray::name)) return run(function, inputs, outputs);
    if (GpuArray::cast(inputs(i)) == nullptr) continue;
    if (i > 0 && is_text(inputs(i - 1), "like")) {
      return inputs(i).issparse() ? on_host(function.name.substr(prefix.size()), inputs, outputs,
                                            "the prototype is sparse")
                                  : run(function, inputs, outputs);
    }
    has_array = true;
  }
  return original(has_array ? gathered(inputs) : inputs, outputs);
}

}  // namespace

octave_value constructors() { return octave_value(new Constructors); }

void install_constructors(octave::interpreter& interpreter) {
  Constructors::install(interpreter.get_type_info());
  for (const auto& [name, function] : function_table()) {
    if (!function.takes_class()) continue;
    const std::string own = name.substr(prefix.size());
    const WrapperBody body = std::bind_front(construct, std::cref(function));
    if (interpreter.get_symbol_table().find_built_in_function(own).is_defined()) {
      install_wrapper(interpreter, own, body);
      continue;
    }
    intercept(interpreter, own, body);
    install_device_method(
        interpreter, own,
        std::bind_front(body, [own](const octave_value_list& inputs, int outputs) {
          return octave::feval(own, inputs, outputs);
        }));
  }
  intercept(interpreter, "cast",
            [](const Body& original, const octave_value_list& inputs, int outputs) {
              return inputs.length() == 2 && is_text(inputs(1), GpuArray::name)
                         ? run(function_table().at(GpuArray::name), ovl(inputs(0)), outputs)
                         : original(inputs, outputs);
            });
}

}  // namespace ottava::binding
