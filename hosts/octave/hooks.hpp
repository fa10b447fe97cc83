// These hooks make gpuArray a part of Octave's language.
#pragma once

#include <filesystem>
#include <set>

#include "functions/table.hpp"
#include "method.hpp"
#include "octave_api.hpp"

namespace ottava::binding {

// The next four functions are in dispatch.cpp. The method that this one installs gives way to a
// user's function of the same name.
void install_device_method(octave::interpreter& interpreter, const std::string& name,
                           const Body& body);
// This gives a method to each function of the table.
void install_dispatch(octave::interpreter& interpreter);
// On its first call, this gives a method to every other function of Octave's and of the packages.
void install_fallbacks();
// This lists the functions of Octave's own whose files are handed the gpuArrays.
std::vector<std::string> handed_functions();

// These four are in composed.cpp.
void install_composed(octave::interpreter& interpreter);
std::vector<std::string> composed_functions();
std::filesystem::path composed_file(const std::string& name);
// The result is empty if there is no such function, or if it declines and adds to `reason`.
std::optional<octave_value_list> try_composed(const std::string& name,
                                              const octave_value_list& inputs, int outputs,
                                              std::string& reason);

// These three are in catalogue.cpp. They give the functions that run on the device, the first as
// names or forms under each of the manual's headings.
octave_value function_list(bool forms);
std::set<std::string> device_methods();
// The result is empty for any other function.
std::string help_for(const std::string& name);

// This is in operators.cpp.
void install_operators(octave::interpreter& interpreter);

// This is in operands.cpp.
octave_value_list run_with_operands(const Function& function, const octave_value_list& inputs,
                                    int outputs);

// These two are in constructors.cpp.
void install_constructors(octave::interpreter& interpreter);
// `gpuArray` without arguments returns this, so that gpuArray.zeros(...) works.
octave_value constructors();

// This is in arrayfun/arrayfun.cpp.
void install_arrayfun(octave::interpreter& interpreter);

// This is in mexcuda.cpp. It finds a gateway function that only Octave has, and returns null for
// any other name.
const Function* mexcuda_function(std::string_view name);
// Many MEX files write into their inputs. This gives a gpuArray memory of its own first, if a slice
// or a host array shares it, so that no other variable changes.
void isolate_mex_input(const octave_value& input);

// This is in containers.cpp. It wraps cellfun and save, which meet gpuArrays that are not their
// arguments.
void install_containers(octave::interpreter& interpreter);

// This is in callbacks.cpp.
void install_callbacks(octave::interpreter& interpreter);
// This is in ranks.cpp.
void install_ranks(octave::interpreter& interpreter);

// This is in introspection.cpp.
void install_introspection(octave::interpreter& interpreter);

// This is in compat.cpp. It turns the layer on or off if there is an input, and returns whether it
// was on.
octave_value switch_compat(octave::interpreter& interpreter, const octave_value_list& inputs);
bool is_compat_on();

// This is in rivals.cpp.
void watch_for_rivals(octave::interpreter& interpreter);

}  // namespace ottava::binding
