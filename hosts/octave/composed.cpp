// The functions in m/methods are composed of others. Their folder is not on the path, where it
// would hide Octave's own. One declines a form by raising ottava:declined, with the reason. If the
// table has a row of the same name, the file gets only the forms that the row declines. A call with
// a sparse argument goes to ottava.internal.on_sparse instead.
#include <algorithm>

#include "convert.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/system.hpp"
#include "fallback.hpp"
#include "functions/unreplayed.hpp"
#include "hooks.hpp"
#include "library.hpp"

namespace ottava::binding {
namespace {

// Each function is loaded on first use. This is never destroyed, since Octave may be gone by then.
auto& composed = *new std::map<std::string, octave_value>;

std::filesystem::path composed_folder() { return module_folder() / "private" / "methods"; }

octave_value_list on_device_or_host(const std::string& name, const octave_value_list& inputs,
                                    int outputs) {
  std::string reason;
  if (const auto results = try_composed(name, inputs, outputs, reason)) return *results;
  if (!host_defines(name) &&
      octave::interpreter::the_interpreter()->get_symbol_table().builtin_find(name).is_undefined())
    fail(id::bad_argument, "{}: {}", name, reason);
  return on_host(name, inputs, outputs, reason);
}

// Where Octave lacks the function, host arrays go to the device, and the results come back.
octave_value_list for_host_arrays(const std::string& name, const Body& original,
                                  const octave_value_list& inputs, int outputs) {
  return host_defines(name) ? original(inputs, outputs)
                            : gathered(on_device_or_host(name, inputs, outputs));
}

}  // namespace

std::filesystem::path composed_file(const std::string& name) {
  return composed_folder() / (name + ".m");
}

std::vector<std::string> composed_functions() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(composed_folder())) {
    names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::optional<octave_value_list> try_composed(const std::string& name,
                                              const octave_value_list& inputs, int outputs,
                                              std::string& reason) {
  const auto found = composed.find(name);
  const bool exists = found != composed.end();
  const bool sparse = has_sparse(inputs, false);
  if (!exists && !sparse) return std::nullopt;
  if (exists && found->second.is_undefined()) {
    const std::filesystem::path file = composed_file(name);
    found->second = octave::load_fcn_from_file(file, file.parent_path());
  }
  octave::interpreter& interpreter = *octave::interpreter::the_interpreter();
  try {
    const auto call = [&](const auto& function, const octave_value_list& given) {
      return unreplayed_if_need_be(name,
                                   [&] { return interpreter.feval(function, given, outputs); });
    };
    if (!sparse) return call(found->second, inputs);
    reason.clear();
    const octave_value own = handle_to([&](const octave_value_list& given, int wanted) {
      return interpreter.feval(composed.at(name), given, wanted);
    });
    octave_value_list all = ovl(name, own);
    return call("ottava.internal.on_sparse", all.append(inputs));
  } catch (const octave::execution_exception& failure) {
    // A call with more inputs or outputs than the file has may still suit the host.
    if (failure.identifier() != id::declined &&
        !failure.message().starts_with(name + ": function called with too many"))
      throw;
    reason += (reason.empty() ? "" : "; ") + failure.message();
    interpreter.recover_from_exception();
  }
  return std::nullopt;
}

void install_composed(octave::interpreter& interpreter) {
  for (const std::string& name : composed_functions()) {
    composed[name] = {};
    if (function_table().contains(name)) continue;
    install_device_method(interpreter, name, std::bind_front(on_device_or_host, name));
    if (!system_fact(composed_file(name).c_str(), "%   Takes").empty())
      intercept(interpreter, name, std::bind_front(for_host_arrays, name));
  }
}

}  // namespace ottava::binding
