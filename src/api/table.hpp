// The one table of users' functions, which every host serves.
#pragma once

#include <functional>
#include <map>

#include "api/arguments.hpp"

namespace ottava {

struct Function {
  enum class Kind {
    plain,          // Ottava's own, with a file in m/
    method,         // Replaces a host function when an argument is a gpuArray
    device_method,  // The same, when the argument is a device
  };
  static constexpr int any = 1 << 30;

  std::string name;
  Kind kind;
  int least_inputs;
  int most_inputs;
  int most_outputs;
  std::function<Values(const Arguments&)> run;
};

using FunctionTable = std::map<std::string, Function, std::less<>>;
const FunctionTable& function_table();

// Checks the counts and runs it. Any Error that comes out names the function.
Values call(const Function& function, Values inputs, int outputs);

// The families that make up the table.
std::vector<Function> device_functions();
std::vector<Function> transfer_functions();
std::vector<Function> convolution_functions();

// What a device object shows, in MATLAB's names.
Record device_record(Backend& device);

}  // namespace ottava
