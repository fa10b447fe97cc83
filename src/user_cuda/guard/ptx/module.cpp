#include "user_cuda/guard/ptx/module.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>
#include <unordered_set>

#include "core/text.hpp"

namespace ottava::cuda::ptx {

std::string_view Variable::initialiser() const {
  const std::size_t equals = text.find('=');
  return equals == std::string::npos ? "" : std::string_view(text).substr(equals + 1);
}

bool Statement::has(std::string_view part) const {
  for (std::size_t dot = 0; (dot = opcode.find('.', dot)) != std::string::npos;) {
    const std::string_view rest = std::string_view(opcode).substr(++dot);
    if (rest.substr(0, rest.find_first_of(".:")) == part) return true;
  }
  return false;
}

std::string Statement::text() const {
  switch (kind) {
    case Kind::open:
      return "{\n";
    case Kind::close:
      return "}\n";
    case Kind::label:
      return opcode + ":\n";
    case Kind::declaration: {
      std::string all;
      for (const Variable& variable : declared) all += variable.text + ";\n";
      return all;
    }
    default:
      return fmt::format("{}{} {} {};\n", predicate.empty() ? "" : "@", predicate, opcode,
                         fmt::join(operands, ", "));
  }
}

std::string Function::header() const {
  std::vector<std::string_view> list;
  list.reserve(parameters.size());
  for (const Variable& parameter : parameters) list.emplace_back(parameter.text);
  return fmt::format("{} {}({}) {}", prefix, name, fmt::join(list, ",\n  "), suffix);
}

std::string Module::place_of(const Statement& statement) const {
  for (int at = statement.place; at >= 0; at = places[at].caller) {
    const auto file = files.find(places[at].file);
    if (file == files.end()) continue;
    const std::string& path = file->second;
    const std::string leaf = path.substr(path.find_last_of("/\\") + 1);
    const auto in = [&](std::string_view part) { return path.find(part) != std::string::npos; };
    const bool library = leaf.starts_with("__nv_") || in("user_cuda/source/prelude/") ||
                         (lower_case(path).find("cuda") != std::string::npos && in("include"));
    if (!library) return fmt::format("{}:{}", leaf, places[at].line);
  }
  return fmt::format("{}:{}", name, statement.line);
}

std::string Module::declarations() const {
  std::string all = fmt::format(".version {}.{}\n.target {}\n.address_size 64\n", version / 10,
                                version % 10, target);
  for (const Function& function : functions) {
    if (!function.entry) all += function.header() + ";\n";
  }
  for (const Variable& variable : variables) all += variable.text + ";\n";
  return all;
}

std::string Module::definitions() const {
  std::string all;
  for (const Function& function : functions) {
    if (!function.defined) continue;
    all += function.header() + "\n{\n";
    for (const Statement& statement : function.body) {
      std::string text = statement.text();
      std::string place = place_of(statement);
      // The assembler refuses anything but ASCII, even in a comment.
      std::ranges::replace_if(
          place, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
      all += text.insert(text.size() - 1, " // " + place);
    }
    all += "}\n";
  }
  return all;
}

Module only(const Module& module, const std::string& entry) {
  std::unordered_map<std::string_view, const Function*> functions;
  for (const Function& function : module.functions) {
    if (!function.entry || function.name == entry) functions[function.name] = &function;
  }
  std::unordered_set<std::string_view> used{entry};
  std::vector<const Function*> unread{functions.at(entry)};
  const auto use = [&](std::string_view text) {
    for (const std::string_view name : names_in(text)) {
      if (used.insert(name).second && functions.contains(name)) unread.push_back(functions[name]);
    }
  };
  for (const Variable& variable : module.variables) use(variable.initialiser());
  while (!unread.empty()) {
    const Function& function = *unread.back();
    unread.pop_back();
    for (const Statement& statement : function.body) std::ranges::for_each(statement.operands, use);
  }

  Module kept{module.name, module.version, module.target, {}, {}, module.files, module.places};
  std::unordered_set<std::string_view> entries;
  for (const Function& function : module.functions) {
    if (function.entry) entries.insert(function.name);
    if (used.contains(function.name) && functions.contains(function.name))
      kept.functions.push_back(function);
  }
  for (const Variable& variable : module.variables) {
    const bool names_entry = std::ranges::any_of(names_in(variable.initialiser()),
                                                 [&](auto name) { return entries.contains(name); });
    const bool idle = variable.space == "shared" && !used.contains(variable.name);
    if (!names_entry && !idle && (variable.owner.empty() || used.contains(variable.owner)))
      kept.variables.push_back(variable);
  }
  return kept;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char letter = i < text.size() ? text[i] : ',';
    if (letter == '(' || letter == '[' || letter == '{') ++depth;
    if (letter == ')' || letter == ']' || letter == '}') --depth;
    if (letter != ',' || (depth > 0 && i < text.size())) continue;
    if (const std::string_view item = trimmed(text.substr(start, i - start)); !item.empty())
      items.emplace_back(item);
    start = i + 1;
  }
  return items;
}

std::vector<std::string_view> names_in(std::string_view text) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t start = i++;
    if (!is_word_character(text[start]) && text[start] != '%') continue;
    while (i < text.size() && is_word_character(text[i])) ++i;
    if (!is_digit(text[start]) && (start == 0 || text[start - 1] != '.'))
      names.push_back(text.substr(start, i - start));
  }
  return names;
}

int type_bytes(std::string_view word) {
  static const std::unordered_map<std::string_view, int> sizes{
      {"b8", 1},   {"u8", 1},  {"s8", 1},  {"b16", 2}, {"u16", 2},  {"s16", 2},   {"f16", 2},
      {"bf16", 2}, {"b32", 4}, {"u32", 4}, {"s32", 4}, {"f32", 4},  {"f16x2", 4}, {"bf16x2", 4},
      {"b64", 8},  {"u64", 8}, {"s64", 8}, {"f64", 8}, {"b128", 16}};
  const auto found = sizes.find(word);
  return found == sizes.end() ? 0 : found->second;
}

}  // namespace ottava::cuda::ptx
