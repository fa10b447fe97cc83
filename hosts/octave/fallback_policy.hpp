// What to do with each of Octave's functions that is not in Ottava's table.
#pragma once

#include <string>
#include <string_view>

namespace ottava::binding {

enum class Policy {
  leave,     // It does not look at the data, or passes it on
  compose,   // Its .m file is made of operations that run on the device
  download,  // It shows or writes data, or takes a size: results stay on the host
  fall_back,
};

// `folder` is the one under Octave's library that holds its file, or empty for a built-in.
Policy policy_for(const std::string& name, std::string_view folder);

}  // namespace ottava::binding
