// A Watch follows the interpreter while a function is recorded. It reads each of the user's
// functions as that starts to run, and ends the recording if one has state of its own.
#pragma once

#include <set>

#include "replay/plan.hpp"
#include "replay/sources.hpp"
#include "replay/traps.hpp"

namespace ottava::binding {

// This says where the user's code is, as in " (in step at step.m:12)". It may be empty.
std::string users_place();

// At most one Watch exists at a time. Its members may throw Unrecorded.
class Watch {
 public:
  explicit Watch(Sources& sources);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  // This looks through a value that the function can reach, and adds its gpuArrays to `arrays`.
  void read_value(const octave_value& value, replay::Arrays& arrays, int depth = 0);
  void read_code(octave_function& function);
  void read_name(const std::string& name, const std::string& folder);

  [[nodiscard]] bool caught_error() const { return !errors_.last_error_message().empty(); }
  [[nodiscard]] bool warned() const { return !errors_.last_warning_message().empty(); }

 private:
  static void on_statement();

  octave::interpreter& interpreter_ = *octave::interpreter::the_interpreter();
  octave::error_system& errors_ = interpreter_.get_error_system();
  Sources& sources_;
  Traps traps_;
  std::map<const octave_function*, octave_value> seen_;
  std::set<std::pair<std::string, std::string>> names_;
  std::string error_id_ = errors_.last_error_id();
  std::string error_ = errors_.last_error_message("");
  std::string warning_ = errors_.last_warning_message("");
  void (*signal_hook_)() = octave_signal_hook;
  unsigned statements_ = 0;
};

}  // namespace ottava::binding
