// This file makes a user's kernel see its whole grid, though only a piece of that is launched.
#include <fmt/format.h>

#include "device/cuda/watchdog.hpp"
#include "user_cuda/guard/ptx/module.hpp"

namespace ottava::cuda::ptx {

std::optional<std::string> for_pieces(const std::string& text) {
  using enum Statement::Kind;
  Module module = parse({"guarded", text});
  const Variable registers{.space = "reg", .text = ".reg .b32 %ottava_own, %ottava_piece"};
  for (Function& function : module.functions) {
    std::vector<Statement> body{{.kind = declaration, .declared = {registers}}};
    for (Statement& statement : function.body) {
      for (std::string& operand : statement.operands) {
        // The blocks of a cluster must start together.
        if (operand.starts_with("%cluster") || operand.starts_with("%ncluster") ||
            operand == "%ctaid" || operand == "%nctaid")
          return std::nullopt;
        const bool is_count = operand.starts_with("%nctaid.");
        if (!is_count && !operand.starts_with("%ctaid.")) continue;
        const std::size_t offset =
            (is_count ? offsetof(PiecePlace, whole) : 0) + sizeof(uint32) * (operand.back() - 'x');
        body.push_back({instruction, "mov.u32", "", {"%ottava_own", operand}});
        body.push_back({instruction,
                        "ld.global.u32",
                        "",
                        {"%ottava_piece", fmt::format("[{}+{}]", piece_symbol, offset)}});
        body.push_back({instruction,
                        is_count ? "max.u32" : "add.u32",
                        "",
                        {"%ottava_own", "%ottava_own", "%ottava_piece"}});
        operand = "%ottava_own";
        if (statement.opcode == "mov.u16") statement.opcode = "cvt.u16.u32";
      }
      body.push_back(std::move(statement));
    }
    if (function.suffix.find("cluster") != std::string::npos) return std::nullopt;
    function.body = std::move(body);
  }
  return module.declarations() +
         fmt::format(".visible .global .align 4 .b8 {}[{}];\n", piece_symbol, sizeof(PiecePlace)) +
         module.definitions();
}

}  // namespace ottava::cuda::ptx
