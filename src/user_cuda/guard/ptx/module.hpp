// This file parses PTX just far enough to rewrite it. The driver decides whether it is valid.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jit/embedded.hpp"
#include "scalar/types.hpp"

namespace ottava::cuda::ptx {

struct Variable {
  std::string space;  // This is a state space, such as "global" or "reg".
  std::string name;
  int64 bytes = 0;  // This is 0 for an array with no length.
  int64 alignment = 1;
  int64 count = 0;  // A family of registers (name0, name1 and so on) has this many members.
  bool texture = false;
  std::string text;   // This is the declaration, without the semicolon.
  std::string owner;  // This names the function that declared the variable, if one did.

  // This returns what follows the =, or "".
  [[nodiscard]] std::string_view initialiser() const;
};

// A Place is a line of source, with the call at which it was inlined.
struct Place {
  int file;
  int line;
  int caller;  // This is an index into Module::places, or -1.
};

struct Statement {
  enum class Kind { instruction, label, declaration, open, close, directive };

  Kind kind;
  std::string opcode;     // This is an opcode like "ld.global.f32", a label's name or a directive.
  std::string predicate;  // This reads like "!%p1".
  std::vector<std::string> operands;
  std::vector<Variable> declared;
  int line = 0;
  int place = -1;

  [[nodiscard]] std::string_view head() const {
    return std::string_view(opcode).substr(0, opcode.find('.'));
  }
  // This returns whether the opcode has that part after its head, with or without a ::qualifier.
  [[nodiscard]] bool has(std::string_view part) const;
  [[nodiscard]] std::string text() const;
};

struct Function {
  bool entry = false;
  std::string prefix;  // This is the header up to the function's name.
  std::string name;
  std::vector<Variable> parameters;
  std::string suffix;  // This follows the parameters, and reads like ".maxntid 256, 1, 1".
  bool defined = false;
  std::vector<Statement> body;

  [[nodiscard]] std::string header() const;
};

// This is the first PTX version that has .noreturn, and that forbids warp instructions without a
// mask from sm_70 on.
inline constexpr int noreturn_version = 64;

struct Module {
  std::string name;  // This is the name of the file.
  int version = 0;   // Version 8.4 is stored as 84.
  std::string target;
  // These include the shared, global and constant variables that functions declare.
  std::vector<Variable> variables;
  std::vector<Function> functions;  // Each appears once, however often it is declared.
  std::map<int, std::string> files;
  std::vector<Place> places;

  // This returns the innermost line of the user's source, such as "conj.cu:4", or else the line of
  // the PTX.
  [[nodiscard]] std::string place_of(const Statement& statement) const;
  // This returns the text of everything but the functions' definitions.
  [[nodiscard]] std::string declarations() const;
  // Each statement ends with a comment that gives its place.
  [[nodiscard]] std::string definitions() const;
};

// This raises ottava:compile, with the line number, for text that it cannot read.
Module parse(const SourceFile& file);
// This updates what older compilers wrote, and turns texture references into texture objects.
void modernise(Module& module);
// This keeps only one entry, and the functions and shared memory that it can reach.
Module only(const Module& module, const std::string& entry);
// This rewrites PTX to run in pieces, as device/cuda/watchdog.hpp explains, if it can.
std::optional<std::string> for_pieces(const std::string& text);

// This splits the text at the commas that no bracket encloses.
std::vector<std::string> split_list(std::string_view text);
// This returns the names in an operand or an initialiser.
std::vector<std::string_view> names_in(std::string_view text);
// This returns the size of a type such as "f32" or "f16x2", and 0 for any other word.
int type_bytes(std::string_view word);

}  // namespace ottava::cuda::ptx
