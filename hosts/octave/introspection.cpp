// This file decides what class, isa, exist, methods and help say of Ottava's classes and functions.
#include "convert.hpp"
#include "core/text.hpp"
#include "device_object.hpp"
#include "gpu_array.hpp"
#include "hooks.hpp"
#include "library.hpp"
#include "method.hpp"
// This must come after Octave's configuration.
#include <octave/ov-usr-fcn.h>

namespace ottava::binding {
namespace {

// Octave's library and the packages choose scales and precisions by class(x), and know nothing of
// gpuArrays. So they alone are told the class of the elements.
bool asked_by_library(octave::interpreter& interpreter) {
  const octave_user_code* code = interpreter.get_evaluator().current_user_code();
  return code != nullptr && is_in_library(code->dir_name());
}

octave_value_list ask_class(octave::interpreter& interpreter, const octave_value& original,
                            octave_value_list inputs, int outputs) {
  const GpuArray* array = GpuArray::cast(inputs(0));
  if (array == nullptr || !asked_by_library(interpreter))
    return interpreter.feval(original, inputs, outputs);
  const octave_value own = interpreter.feval(original, inputs, 1)(0);
  inputs(0) = to_octave(allocate_on_host(array->type(), {0, 0}));
  const octave_value of_elements = interpreter.feval(original, inputs, 1)(0);
  return own.islogical() ? octave::binary_op(octave_value::op_el_or, own, of_elements)
                         : of_elements;
}

std::string text_or_class(const octave_value& value) {
  return value.is_string() && value.rows() == 1 ? value.string_value() : value.class_name();
}

octave_value_list exist(const Body& original, const octave_value_list& inputs, int outputs) {
  constexpr int is_class = 8;
  if (inputs.length() == 2 && text_or_class(inputs(1)) == "class" && inputs(0).is_string() &&
      among(text_or_class(inputs(0)),
            {GpuArray::name, DeviceObject::name, KernelObject::name, "parallel.gpu.GPUDevice"}))
    return ovl(is_class);
  return original(inputs, outputs);
}

// Both methods and ismethod rest on this. From Octave 8 it also says whether it found the class.
octave_value_list list_methods(const Body& original, const octave_value_list& inputs, int outputs) {
  const std::string name = inputs.length() == 1 ? text_or_class(inputs(0)) : "";
  std::set<std::string> names;
  if (name == GpuArray::name) names = device_methods();
  if (name == DeviceObject::name || name == "parallel.gpu.GPUDevice") names = {"reset", "wait"};
  if (name == KernelObject::name) names = {"existsOnGPU", "feval", "setConstantMemory"};
  return names.empty() ? original(inputs, outputs) : ovl(Cell(string_vector(names)), true);
}

// A function that Octave lacks exists only as a method, where help would not look.
octave_value_list help_text(const Body& original, const octave_value_list& inputs, int outputs) {
  octave_value_list found = original(inputs, outputs);
  if (found.length() < 2 || found(1).string_value() != "Not found") return found;
  const std::string text = help_for(inputs(0).string_value());
  return text.empty() ? found : ovl(text, "plain text");
}

}  // namespace

void install_introspection(octave::interpreter& interpreter) {
  for (const char* name : {"class", "isa"}) {
    install_method(interpreter, name, GpuArray::name,
                   std::bind_front(ask_class, std::ref(interpreter),
                                   interpreter.get_symbol_table().find_built_in_function(name)));
  }
  install_wrapper(interpreter, "exist", exist);
  install_wrapper(interpreter, "get_help_text", help_text);
  install_wrapper(interpreter, "__methods__", list_methods);
}

}  // namespace ottava::binding
