#include "replay/watch.hpp"
// These headers must come after Octave's configuration.
#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-all.h>

#include "core/files.hpp"
#include "core/text.hpp"
#include "gpu_array.hpp"
#include "library.hpp"
#include "replay/compiled.hpp"
#include "replay/replay.hpp"

namespace ottava::binding {
namespace {

Watch* watch = nullptr;

bool is_users_file(const std::string& file) {
  static const std::string ours = module_folder().string() + "/";
  return !is_in_library(file) && !file.starts_with(ours);
}

std::string place_text(const std::string& name, const std::string& file, int line) {
  if (name.empty() || name.find("<anonymous>") != std::string::npos)
    return " (in an anonymous function)";
  return fmt::format(" (in {} at {}{})", name, file.empty() ? "line " : file + ":", line);
}

// Values are read before the recording starts.
[[noreturn]] void give_up(const std::string& reason) {
  Device::abandon_recording(reason);
  throw Unrecorded{reason};
}

class Reader final : public octave::tree_walker {
 public:
  explicit Reader(octave_user_code& code) : code_(code), folder_(code.dir_name()) {
    if (folder_.ends_with("/private")) folder_.resize(folder_.rfind('/'));
  }

  void visit_identifier(octave::tree_identifier& name) override {
    watch->read_name(name.name(), folder_);
  }
  void visit_fcn_handle(octave::tree_fcn_handle& handle) override {
    watch->read_name(handle.name(), folder_);
  }
  void visit_anon_fcn_handle(octave::tree_anon_fcn_handle& handle) override {
    if (handle.expression() != nullptr) handle.expression()->accept(*this);
  }
  void visit_function_def(octave::tree_function_def& /*definition*/) override {
    give_up("the definition of a function");
  }
  void visit_decl_command(octave::tree_decl_command& declaration) override {
    throw Unrecorded{fmt::format("a {} variable", declaration.name()),
                     "pass it in as an argument, and return its new value",
                     Unrecorded::Cause::other,
                     place_text(code_.name(), code_.fcn_file_name(), declaration.line())};
  }

 private:
  octave_user_code& code_;
  std::string folder_;
};

}  // namespace

std::string users_place() {
  const octave_map stack = octave::interpreter::the_interpreter()->get_evaluator().backtrace();
  for (octave_idx_type k = 0; k < stack.numel(); ++k) {
    const std::string file = stack.contents("file")(k).string_value();
    if (is_users_file(file))
      return place_text(stack.contents("name")(k).string_value(), file,
                        stack.contents("line")(k).int_value());
  }
  return "";
}

// Octave looks for signals before each statement, and calls a hook if it believes that one has
// come.
Watch::Watch(Sources& sources)
    : sources_(sources), traps_([this](const std::string& name) { read_name(name, ""); }) {
  watch = this;
  octave_signal_hook = on_statement;
  octave_signal_caught = true;
}

Watch::~Watch() {
  octave_signal_hook = signal_hook_;
  watch = nullptr;
  errors_.set_last_error_message(error_);
  errors_.set_last_error_id(error_id_);
  if (!warned()) errors_.set_last_warning_message(warning_);
}

void Watch::on_statement() {
  // Compiled loops come here too, so Octave's own hook, which is slow, gets only some of the calls.
  // Ctrl-C does not depend on it.
  if (++watch->statements_ % 64 == 0 && watch->signal_hook_ != nullptr) watch->signal_hook_();
  octave_signal_caught = true;
  octave_function* function = watch->interpreter_.get_evaluator().current_function();
  if (function != nullptr && Device::recording() != nullptr) watch->read_code(*function);
}

void Watch::read_code(octave_function& function) {
  if (!seen_.try_emplace(&function, &function, true).second) return;
  if (function.is_mex_function()) give_up(fmt::format("the MEX file {}", function.name()));
  if (!function.is_user_code() || !is_users_file(function.fcn_file_name())) return;
  if (function.is_nested_function()) give_up("a nested function, which shares its variables,");
  if (function.is_class_method() || function.is_class_constructor()) give_up("a method of a class");
  octave_user_code& code = *function.user_code_value();
  sources_.add(code);
  Reader reader(code);
  if (code.body() != nullptr) code.body()->accept(reader);
}

// Nothing tells when a function of an .oct file runs, so it is enough that the code names one.
void Watch::read_name(const std::string& name, const std::string& folder) {
  if (!names_.emplace(name, folder).second || name == "ottava_gateway") return;
  octave::load_path& path = interpreter_.get_load_path();
  std::string file = path.find_private_fcn(folder, name);
  if (file.empty()) file = interpreter_.get_evaluator().lookup_autoload(name);
  if (file.empty()) file = path.find_fcn(name);
  if (file.ends_with(".oct")) give_up(fmt::format("the compiled function {}", name));
  if (!file.empty() || interpreter_.get_symbol_table().find_built_in_function(name).is_defined())
    sources_.add(name);
}

void Watch::read_value(const octave_value& value, replay::Arrays& arrays, int depth) {
  if (depth > max_nesting) give_up("data that is nested so deeply");
  if (const Array* array = GpuArray::unwrap(value)) {
    // A constant stays one, since the function may use it as a size or an exponent.
    if (!array->constant_value()) arrays.push_back(*array);
  } else if (value.iscell()) {
    const Cell cell = value.cell_value();
    for (octave_idx_type k = 0; k < cell.numel(); ++k) read_value(cell(k), arrays, depth + 1);
  } else if (value.isstruct()) {
    const octave_map map = value.map_value();
    for (octave_idx_type k = 0; k < map.nfields(); ++k)
      read_value(map.contents(k), arrays, depth + 1);
  } else if (const Compiled* compiled = Compiled::of(value)) {
    read_value(compiled->function(), arrays, depth + 1);
  } else if (value.is_function_handle()) {
    octave_fcn_handle& handle = *value.fcn_handle_value();
    if (handle.is_nested() || handle.is_internal() || handle.is_class_simple())
      give_up("a handle that has state of its own");
    if (!handle.is_anonymous()) {
      if (handle.fcn_val().is_dld_function())
        give_up(fmt::format("the compiled function {}", handle.fcn_name()));
      return read_name(handle.fcn_name(), "");
    }
    read_code(*handle.fcn_val().function_value());
    read_value(handle.workspace(), arrays, depth + 1);
  } else if (value.is_defined() && !value.is_string() && !value.is_magic_colon() &&
             !value.issparse() && value.builtin_type() > btyp_bool) {
    give_up(fmt::format("an object of class {}, which may change,", value.class_name()));
  }
}

void note_source(octave_function& code) {
  if (watch != nullptr) watch->read_code(code);
}

void refuse_fallback(const std::string& name) {
  if (watch == nullptr) return;
  Device::abandon_recording(fmt::format("a call that runs on the host ({})", name),
                            "call it outside, or use functions that run on the device",
                            Unrecorded::Cause::fallback);
}

void note_gateway_call(const std::string& name) {
  if (watch == nullptr || among(name, {"gpuArray", "gather", "classUnderlying", "existsOnGPU",
                                       "pagemtimes", "is element-wise", "remembered sparse",
                                       "cudaconv", "canUseGPU", "gpuDeviceCount"}))
    return;
  const auto row = function_table().find(name);
  const bool is_row = row != function_table().end();
  if (is_row && row->second.traits.is_step) return;
  Device::abandon_recording(fmt::format("a call of {}", name), {},
                            is_row ? Unrecorded::Cause::inspection : Unrecorded::Cause::other);
}

}  // namespace ottava::binding
