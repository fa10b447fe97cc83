#include "api/table.hpp"

#include "core/error.hpp"
#include "core/system.hpp"

namespace ottava {
namespace {

void check_counts(const Function& function, int inputs, int outputs) {
  if (inputs < function.least_inputs || inputs > function.most_inputs) {
    const std::string expected =
        function.most_inputs == Function::any ? fmt::format("at least {}", function.least_inputs)
        : function.most_inputs == function.least_inputs
            ? std::to_string(function.least_inputs)
            : fmt::format("{} to {}", function.least_inputs, function.most_inputs);
    fail(id::bad_argument, "the number of arguments must be {}, got {}", expected, inputs);
  }
  if (outputs > function.most_outputs) {
    fail(id::bad_argument, "the number of outputs must be at most {}, got {}",
         function.most_outputs, outputs);
  }
}

}  // namespace

const FunctionTable& function_table() {
  static const FunctionTable table = [] {
    FunctionTable all;
    for (const auto family : {device_functions, transfer_functions, convolution_functions}) {
      for (const Function& function : family()) all.emplace(function.name, function);
    }
    return all;
  }();
  return table;
}

Values call(const Function& function, Values inputs, int outputs) {
  try {
    require_original_process();
    check_counts(function, static_cast<int>(inputs.size()), outputs);
    return function.run(Arguments(std::move(inputs), outputs));
  } catch (const Error& error) {
    fail(error.id(), "{}: {}", function.name, error.what());
  } catch (const std::bad_alloc&) {
    fail(id::out_of_memory, "{}: out of memory on the host, with {} bytes free", function.name,
         available_system_memory());
  }
}

}  // namespace ottava
