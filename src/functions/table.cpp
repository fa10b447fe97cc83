#include "functions/table.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/profile.hpp"
#include "core/system.hpp"
#include "features/elementwise/elementwise.hpp"
#include "features/elementwise/narrowing.hpp"
#include "features/elementwise/undecided.hpp"
#include "functions/unreplayed.hpp"

namespace ottava {
namespace {

std::vector<std::pair<const char*, Rows (*)()>>& features() {
  static std::vector<std::pair<const char*, Rows (*)()>> all;
  return all;
}

// The message of such an error already begins with a function's name.
struct NamedError : Error {
  using Error::Error;
};

void check_counts(const Function& function, int inputs, int outputs) {
  if (inputs < function.inputs.least || inputs > function.inputs.most) {
    const std::string expected =
        function.inputs.most == Function::any ? fmt::format("at least {}", function.inputs.least)
        : function.inputs.most == function.inputs.least
            ? std::to_string(function.inputs.least)
            : fmt::format("{} to {}", function.inputs.least, function.inputs.most);
    fail(id::bad_argument, "the number of arguments must be {}, got {}", expected, inputs);
  }
  if (outputs > function.outputs) {
    fail(id::bad_argument, "the number of outputs must be at most {}, got {}", function.outputs,
         outputs);
  }
}

void naming_errors(std::string_view name, const std::function<void()>& action) {
  try {
    require_original_process();
    making_room(action);
  } catch (const NamedError&) {
    throw;
  } catch (const Error& error) {
    if (!error.id().starts_with("ottava:") || error.id() == id::declined) throw;
    throw NamedError(error.id(), fmt::format("{}: {}", name, error.what()));
  } catch (const std::logic_error& error) {
    fail(id::unsupported, "{}: internal error ({}); please report it", name, error.what());
  } catch (const std::bad_alloc&) {
    fail(id::out_of_memory, "{}: out of memory on the host, with {} bytes free", name,
         available_system_memory());
  }
}

// The result is empty if no argument narrows to real.
std::optional<Arguments> narrowed(const Arguments& in) {
  Values values;
  bool changed = false;
  for (int i = 0; i < in.size(); ++i) {
    const auto* array = in.get<Array>(i);
    values.push_back(array != nullptr ? narrowed(*array) : in[i]);
    changed = changed || (array != nullptr && std::get<Array>(values[i]).type() != array->type());
  }
  return changed ? std::optional(Arguments(std::move(values), in.outputs())) : std::nullopt;
}

const Function& version_for(const Function& function, const Values& inputs) {
  if (std::ranges::none_of(inputs, is_sparse)) return function;
  const auto found = function_table().find("sparse " + function.name);
  return found != function_table().end() ? found->second : function;
}

// A function that refuses complex arrays takes those that the host would hold as real.
Values run_narrowing(const Function& function, const Arguments& in) {
  try {
    return function.run(in);
  } catch (const Declined&) {
    if (const auto real = narrowed(in)) return function.run(*real);
    throw;
  } catch (const Error& error) {
    if (error.id() != id::bad_argument) throw;
    if (const auto real = narrowed(in)) return function.run(*real);
    throw;
  }
}

}  // namespace

Feature::Feature(const char* heading, Rows (*rows)()) { features().emplace_back(heading, rows); }

void add_rows(FunctionTable& table, const char* heading, Rows rows) {
  for (Function& row : rows) {
    if (row.heading == nullptr) row.heading = heading;
    if (!table.emplace(row.name, row).second)
      throw std::logic_error("the table has two rows named " + row.name);
  }
}

const FunctionTable& function_table() {
  static const FunctionTable table = [] {
    FunctionTable all;
    for (const auto& [heading, rows] : features()) add_rows(all, heading, rows());
    return all;
  }();
  return table;
}

void run_as(std::string_view name, const std::function<void()>& action) {
  const profile::Call counted(name);
  naming_errors(name, action);
}

void limit_pending(const Array& array) {
  naming_errors("gpuArray", [&] { array.limit_pending(); });
}

Values call(const Function& function, Values inputs, int outputs) {
  const bool from_host =
      function.traits.takes_host_arrays && std::ranges::none_of(inputs, [](const Value& input) {
        return device_part(input) != nullptr;
      });
  for (Value& input : inputs) {
    auto* array = std::get_if<Array>(&input);
    if (array != nullptr && !function.traits.takes_undecided && is_undecided(*array))
      run_as(function.name, [&] { *array = decided(*array); });
  }
  const Function& version = version_for(function, inputs);
  const Arguments arguments(std::move(inputs), outputs);
  Values results;
  run_as(function.name, [&] {
    if (function.kind == Function::Kind::overload) arguments.check_devices();
    bool counted = false;
    try {
      check_counts(function, arguments.size(), outputs);
      counted = true;
      const auto run = [&] { return run_narrowing(version, arguments); };
      results = function.traits.inspects_data ? unreplayed_if_need_be(function.name, run) : run();
      for (Value& result : results) {
        if (from_host) result = std::get<Array>(result).gather();
      }
    } catch (const Declined& declined) {
      if (function.traits.is_step) fail(id::declined, "{}", declined.reason);
      throw;
    } catch (const Error& error) {
      if (error.id() != id::bad_argument) throw;
      if (function.traits.is_step) fail(id::declined, "{}", error.what());
      if (function.kind != Function::Kind::overload) throw;
      throw Declined{error.what(), counted};
    }
  });
  // The host narrows every other result, even one that is its argument unchanged.
  if (function.kind == Function::Kind::overload && !function.traits.keeps_complex) {
    for (Value& result : results) {
      if (auto* array = std::get_if<Array>(&result)) *array = array->unmarked();
    }
  }
  return results;
}

Values in_host_order(const std::function<Values(const Arguments&)>& run, const Arguments& in) {
  const std::optional<Arguments> real = narrowed(in);
  if (!real) return run(in);
  Values results = run(*real);
  // The result keeps the complex type, so that a root or a logarithm may still be taken of it.
  auto& first = std::get<Array>(results[0]);
  if (is_inexact(first.type())) first = cast(first, inexact_type(is_single(first.type()), true));
  return results;
}

Values first_of(const std::vector<Array>& arrays, int wanted) {
  return {arrays.begin(), arrays.begin() + std::clamp<int64>(wanted, 1, std::ssize(arrays))};
}

}  // namespace ottava
