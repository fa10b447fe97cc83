// This file lists the functions that run on the device, for the manual, `methods` and `help`.
#include <fmt/format.h>

#include <fstream>

#include "core/system.hpp"
#include "hooks.hpp"

namespace ottava::binding {
namespace {

// Each heading has its functions' names, and each name its forms.
std::map<std::string, std::map<std::string, std::string>> catalogue() {
  std::map<std::string, std::map<std::string, std::string>> all;
  for (const auto& [name, function] : function_table()) {
    if (function.kind != Function::Kind::plain && function.kind != Function::Kind::device_method)
      all[function.heading][name] = function.forms;
  }
  all[function_table().at("sin").heading]["arrayfun"] =
      "Your own scalar function, with uniform outputs";
  for (const std::string& name : composed_functions()) {
    const std::string file = composed_file(name);
    std::string& forms = all[system_fact(file.c_str(), "%   Heading")][name];
    forms += (forms.empty() ? "" : ". ") + system_fact(file.c_str(), "%   Forms");
  }
  for (const std::string& name : handed_functions())
    all["Composed of these"][name] = "Octave's own code runs on the gpuArrays";
  return all;
}

}  // namespace

octave_value function_list(bool forms) {
  octave_scalar_map list;
  for (const auto& [heading, functions] : catalogue()) {
    std::list<std::string> texts;
    for (const auto& function : functions)
      texts.push_back(forms ? function.second : function.first);
    list.assign(heading, Cell(string_vector(texts)));
  }
  return list;
}

std::string help_for(const std::string& name) {
  std::string forms;
  for (const auto& [heading, functions] : catalogue()) {
    if (const auto found = functions.find(name); found != functions.end()) forms += found->second;
  }
  if (forms.empty()) return "";
  std::string summary;
  std::ifstream file(composed_file(name));
  while (std::getline(file, summary) && !summary.starts_with('%')) continue;
  return fmt::format(
      "{}\n   Ottava supplies this function, with MATLAB's arguments.\n   Forms: {}\n",
      summary.starts_with('%') ? summary.substr(1) : " " + name, forms);
}

std::set<std::string> device_methods() {
  std::set<std::string> names{"classUnderlying", "existsOnGPU", "gather",     "isUnderlyingType",
                              "isaUnderlying",   "pagefun",     "pagemtimes", "underlyingType"};
  for (const auto& [heading, functions] : catalogue()) {
    for (const auto& [name, forms] : functions) names.insert(name.substr(name.find('.') + 1));
  }
  return names;
}

}  // namespace ottava::binding
