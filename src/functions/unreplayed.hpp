// Some of Ottava's functions look at their data on the way, and the user can do nothing about that.
// A function that calls one is therefore run as it is, and not refused.
#pragma once

#include "device/recording.hpp"
#include "functions/table.hpp"

namespace ottava {

// This runs such a function, and puts down to it whatever ends a recording inside it.
template <class Action>
auto unreplayed_if_need_be(std::string_view name, const Action& action) {
  try {
    return action();
  } catch (Unrecorded& verdict) {
    constexpr std::string_view call_of = "a call of ";
    const bool is_step = verdict.reason.starts_with(call_of) &&
                         function_table().contains(verdict.reason.substr(call_of.size()));
    if (is_step || verdict.reason.starts_with("this use of ") || verdict.cure == download_cure) {
      if (!verdict.passing) verdict = {fmt::format("this use of {}", name), "", verdict.place};
      if (Recording* recording = Device::recording()) recording->verdict = verdict;
    }
    throw;
  }
}

}  // namespace ottava
