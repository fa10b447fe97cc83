// Some of Ottava's functions look at their data on the way, and the user can do nothing about that.
// A function that calls one is therefore run as it is, and not refused.
#pragma once

#include <fmt/format.h>

#include "device/recording.hpp"

namespace ottava {

// This runs such a function, and puts down to it any such look that ends a recording.
template <class Action>
auto unreplayed_if_need_be(std::string_view name, const Action& action) {
  try {
    return action();
  } catch (Unrecorded& verdict) {
    if (verdict.cause == Unrecorded::Cause::inspection) {
      verdict.reason = fmt::format("this use of {}", name);
      verdict.cure.clear();
      if (Recording* recording = Device::recording()) recording->verdict = verdict;
    }
    throw;
  }
}

}  // namespace ottava
