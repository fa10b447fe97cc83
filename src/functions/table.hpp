// One table holds all the functions that users call, and every host serves it.
#pragma once

#include <functional>
#include <map>

#include "functions/arguments.hpp"

namespace ottava {

struct Function {
  enum class Kind {
    overload,       // It replaces the host's when an argument is a gpuArray, and declines bad ones.
    method,         // It is an overload that raises its own errors and never falls back.
    plain,          // It is Ottava's own, with a file in m/.
    constructor,    // It is named gpuArray.NAME, and also serves NAME(..., 'gpuArray') and 'like'.
    device_method,  // It replaces the host's when the argument is a device.
  };
  struct Count {
    int least = 1;
    int most = least;
  };
  struct Traits {
    bool elementwise = false;      // It takes scalars to a scalar, so arrayfun can compile it.
    bool is_operator = false;      // It takes text as its codes.
    bool keeps_complex = false;    // The host does not narrow its result.
    bool takes_undecided = false;  // It does not need to know whether an inverse transform is real.
    // Octave lacks it without a package, so it also takes host arrays, and then gives host arrays.
    bool takes_host_arrays = false;
    // Users keep copies of the package's file, so a file of this name does not take the gpuArrays.
    bool copied_by_users = false;
    // It is a step of composed functions, which decline whatever it declines or rejects.
    bool is_step = false;
    // It chooses its method by looking at the data, so a replay cannot hold it.
    bool inspects_data = false;
  };
  static constexpr int any = 1 << 30;

  std::string name;
  Kind kind = Kind::overload;
  Count inputs;
  int outputs = 1;  // This is the most that it gives.
  Traits traits;
  const char* heading = nullptr;  // The manual lists it under this, or else under its feature's.
  const char* forms = "";         // The manual says that these run on the device.
  std::function<Values(const Arguments&)> run;

  // This is true of a constructor such as zeros, whose last argument may be 'gpuArray'.
  [[nodiscard]] bool takes_class() const { return kind == Kind::constructor && inputs.most == any; }
};

// This makes the row of a step, which only ottava_gateway calls.
inline Function step_row(const char* name, Function::Count inputs,
                         Values (*run)(const Arguments&)) {
  return {.name = name,
          .kind = Function::Kind::plain,
          .inputs = inputs,
          .traits = {.is_step = true},
          .run = run};
}

using Rows = std::vector<Function>;

inline Rows inspecting_data(Rows rows) {
  for (Function& row : rows) row.traits.inspects_data = true;
  return rows;
}

using FunctionTable = std::map<std::string, Function, std::less<>>;

// A constant of this type, at the top level of a feature's file, adds the feature's rows to the
// table.
struct Feature {
  Feature(const char* heading, Rows (*rows)());
};

const FunctionTable& function_table();
// A second row of one name is a std::logic_error.
void add_rows(FunctionTable& table, const char* heading, Rows rows);

// call() checks the numbers of inputs and outputs, and runs the function. An Error of Ottava's own
// names the function. It may throw Declined.
Values call(const Function& function, Values inputs, int outputs);

// These index with subscripts that are arrays, progressions or the text ":". They too may decline.
Array index(const Array& array, const Values& subscripts);
void assign(Array& array, const Values& subscripts, Value values);
Array erase(const Array& array, const Values& subscripts);

// This runs `action` as the function `name`. The innermost such name begins an error's message.
void run_as(std::string_view name, const std::function<void()>& action);

// A host calls this when a user stores the array. It is Array::limit_pending, with errors named as
// run_as names them.
void limit_pending(const Array& array);

// This runs a function that orders its data: by value if the host would hold them as real, and else
// by magnitude and angle.
Values in_host_order(const std::function<Values(const Arguments&)>& run, const Arguments& in);

// This returns the first `wanted` of the arrays, and at least one.
Values first_of(const std::vector<Array>& arrays, int wanted);

// These return the properties that each object shows, under MATLAB's names.
Record properties(const DeviceHandle& handle);
Record properties(const KernelHandle& kernel);
Record properties(const TextureHandle& texture);
void set_property(const DeviceHandle& handle, const std::string& name, const Value& value);
void set_property(const KernelHandle& kernel, const std::string& name, const Value& value);

}  // namespace ottava
