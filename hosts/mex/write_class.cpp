// This program gives the gpuArray class a method for each function of the table, and for each
// composed one.
#include <fmt/format.h>

#include <set>

#include "core/files.hpp"
#include "core/text.hpp"
#include "functions/table.hpp"
#include "host_functions.hpp"

namespace ottava::mex {
namespace {

// A call goes to the class of its first object, unless that class is among these. So plot(ax, G)
// and set(line, 'YData', G) come to ours.
constexpr const char* inferior_classes =
    "classdef (InferiorClasses = {?matlab.graphics.axis.Axes, ?matlab.graphics.axis.PolarAxes, "
    "...\n"
    "                             ?matlab.ui.control.UIAxes, ?matlab.graphics.primitive.Image, "
    "...\n"
    "                             ?matlab.graphics.primitive.Line, "
    "?matlab.graphics.primitive.Patch, ...\n"
    "                             ?matlab.graphics.chart.primitive.Line, ...\n"
    "                             ?matlab.graphics.chart.primitive.Scatter, ...\n"
    "                             ?matlab.graphics.chart.primitive.Surface, ...\n"
    "                             ?matlab.graphics.animation.AnimatedLine}) ...\n"
    "   ";

// Only a [] that is written deletes, and no documented function tells that from an empty variable.
// So this asks as MathWorks' own classes do. Octave keeps the difference only within varargin.
std::string assignment_method(bool for_matlab) {
  return fmt::format(
      "        function G = subsasgn(G, indices, {})\n"
      "            deletes = {};\n"
      "            G = ottava_assign(G, indices, {}, deletes);\n"
      "        end\n",
      for_matlab ? "values" : "varargin",
      for_matlab ? "isa(values, 'double') && builtin('_isEmptySqrBrktLiteral', values)"
                 : "isnull(varargin{1})",
      for_matlab ? "values" : "varargin{1}");
}

std::string method_text(std::string_view name, std::string_view callee, std::string_view as,
                        std::string_view parameters = "varargin",
                        std::string_view arguments = "varargin{:}") {
  return fmt::format(
      "        function varargout = {}({})\n"
      "            [varargout{{1:nargout}}] = {}('{}', {});\n"
      "        end\n",
      name, parameters, callee, as, arguments);
}

std::string generated_methods(bool for_matlab, const std::set<std::string>& composed) {
  using enum Function::Kind;
  std::string ordinary;
  std::string constructors;
  std::string hidden = assignment_method(for_matlab);
  for (const auto& [name, function] : function_table()) {
    if (function.kind == constructor) {
      const std::string own = name.substr(name.find('.') + 1);
      constructors += method_text(own, "ottava_gateway", name);
      // MATLAB turns zeros(..., 'like', G) into zerosLike(G, ...).
      if (function.takes_class()) {
        hidden +=
            method_text(own + "Like", "ottava.internal.like", own, "G, varargin", "G, varargin{:}");
      }
      continue;
    }
    // MATLAB has a pagemtimes of its own, for host arrays.
    const bool is_method = function.kind == method || function.kind == overload ||
                           among(name, {"classUnderlying", "existsOnGPU", "pagemtimes"});
    if (is_method && name != "logical" && !function_table().contains("gpuArray." + name))
      ordinary += method_text(name, "ottava_gateway", name);
  }
  for (const std::string& name : composed) {
    // A row of the same name has the method, and the gateway passes on what it declines.
    if (!function_table().contains(name) && !function_table().contains("gpuArray." + name))
      ordinary +=
          method_text(name, "ottava.internal.composed", name, "varargin", "'', varargin{:}");
  }
  for (const std::string& name : words(numeric_functions)) {
    if (!function_table().contains(name) && !composed.contains(name))
      ordinary += method_text(name, "ottava.internal.on_host", name, "varargin", "'', varargin{:}");
  }
  for (const std::string& name : words(showing_functions))
    ordinary += method_text(name, "ottava.internal.gathered", name);
  return fmt::format(
      "    methods\n{}    end\n    methods (Static)\n{}    end\n    methods (Hidden)\n{}    end\n",
      ordinary, constructors, hidden);
}

}  // namespace
}  // namespace ottava::mex

int main(int count, char** words) try {
  if (count < 4)
    throw std::invalid_argument("usage: write_class matlab|octave TEMPLATE OUTPUT [COMPOSED...]");
  constexpr std::string_view marker = "    % The build adds the table's methods here.";
  const bool for_matlab = std::string_view(words[1]) == "matlab";
  std::string text = ottava::read_file(words[2]);
  text.replace(text.find(marker), marker.size(),
               ottava::mex::generated_methods(for_matlab, {words + 4, words + count}));
  // Octave has none of those classes.
  if (for_matlab) text.replace(0, text.find(' '), ottava::mex::inferior_classes);
  ottava::write_file(words[3], text);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
