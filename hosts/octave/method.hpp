// Functions that Octave calls in place of its own when an argument has one of our classes.
#pragma once

#include <functional>

#include "octave_api.hpp"

namespace ottava::binding {

using Body = std::function<octave_value_list(const octave_value_list&, int)>;

// It stays through `clear all` and changes of path.
void install_method(octave::interpreter& interpreter, const std::string& name,
                    const std::string& class_name, Body body);

// Takes the place of a function of Octave's for every call. `body` gets the original first.
using WrapperBody = std::function<octave_value_list(const Body&, const octave_value_list&, int)>;
void install_wrapper(octave::interpreter& interpreter, const std::string& name, WrapperBody body);

}  // namespace ottava::binding
