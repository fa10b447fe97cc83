#include "user_cuda/guard/ptx/writer.hpp"

#include <fmt/ranges.h>

#include "user_cuda/guard/kernels/guard_state.hpp"

namespace ottava::cuda::ptx {
namespace {

// In PTX proper a ~ could only be in a constant expression, before a digit or a bracket.
std::string expanded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool ours =
        text[i] == '~' && i + 1 < text.size() && text[i + 1] >= 'a' && text[i + 1] <= 'z';
    ours ? result += "%ottava_" : result += text[i];
  }
  return result;
}

}  // namespace

void Writer::call(std::string_view function,
                  const std::vector<std::pair<std::string_view, std::string>>& arguments,
                  std::string_view result, std::string_view read) {
  verbatim("{\n");
  std::vector<std::string> names;
  for (const auto& [type, value] : arguments) {
    names.push_back(fmt::format("~argument{}", names.size()));
    line(".param .{0} {1}; st.param.{0} [{1}], {2}", type, names.back(), value);
  }
  if (!result.empty()) line(".param {}", result);
  line("call {}{}, ({})", result.empty() ? "" : "(~result), ", function, fmt::join(names, ", "));
  verbatim(fmt::format("{}\n}}\n", read));
}

std::string Writer::finish(std::string_view end) {
  line("{}", end);
  verbatim(exits_);
  std::string text =
      "{\n.reg .pred ~p, ~q;\n.reg .b32 ~t, ~u, ~region, ~iterations;\n.reg .b64 ~a, ~b, ~base, "
      "~bytes, "
      "~offset;\n";
  for (const auto& [name, type] : registers_) text += fmt::format(".reg .{} {};\n", type, name);
  return expanded(text + body_ + "}\n");
}

void write_region(Writer& out, const std::string& suffix, int number, const Region& region,
                  const std::string& bytes) {
  out.line("mov.u32 ~region{}, {}", suffix, number | (region.writable ? 0 : read_only_region));
  out.line("mov.u64 ~bytes{}, {}", suffix, bytes);
  if (region.argument) return out.line("ld.param.u64 ~base{}, [{}]", suffix, region.symbol);
  out.line("mov.u64 ~base{0}, {1}; cvta.{2}.u64 ~base{0}, ~base{0}", suffix, region.symbol,
           region.space);
}

std::string report_function(int version) {
  Guarded unused;
  Writer out(unused);
  out.line("ld.global.u64 ~a, [{}+{}]", state_symbol, offsetof(GuardState, stop));
  out.line("atom.global.exch.b32 ~t, [~a], 1; setp.ne.u32 ~p, ~t, 0; @~p exit");
  out.line("ld.global.u64 ~a, [{}+{}]", state_symbol, offsetof(GuardState, record));
  out.line("ld.param.u32 ~t, [site]; st.global.u32 [~a+{}], ~t", offsetof(GuardRecord, site));
  out.line("ld.param.u32 ~t, [region]; st.global.u32 [~a+{}], ~t", offsetof(GuardRecord, region));
  out.line("ld.param.u64 ~b, [offset]; st.global.u64 [~a+{}], ~b", offsetof(GuardRecord, offset));
  out.line("ld.param.u64 ~b, [conflict]; st.global.u64 [~a+{}], ~b",
           offsetof(GuardRecord, conflict));
  for (int d = 0; d < 3; ++d) {
    for (const auto& [special, start] :
         {std::pair{"tid", offsetof(GuardRecord, thread)}, {"ctaid", offsetof(GuardRecord, block)}})
      out.line("mov.u32 ~t, %{}.{}; st.global.u32 [~a+{}], ~t", special, "xyz"[d],
               start + d * sizeof(uint32));
  }
  // Unless it knows that the call is the end, the assembler saves state for it in the common path.
  return fmt::format(
      ".func ottava_report(.param .b32 site, .param .b32 region, .param .b64 offset, .param .b64 "
      "conflict) {}\n{}",
      version >= noreturn_version ? ".noreturn" : "", out.finish("exit"));
}

std::string search_function(const std::vector<Region>& regions, bool allocates) {
  Guarded unused;
  Writer out(unused);
  out.line("ld.param.u64 ~a, [ottava_address]");
  for (int r = 0; r < std::ssize(regions); ++r) {
    const Region& region = regions[r];
    if (region.space == "local") continue;
    const std::size_t entry = sizeof(GuardState) + r * sizeof(GuardRegion);
    out.line("ld.global.u64 ~b, [{}+{}]", state_symbol, entry + offsetof(GuardRegion, bytes));
    if (region.argument) {
      out.line("mov.u32 ~region, {}; mov.u64 ~bytes, ~b",
               r | (region.writable ? 0 : read_only_region));
      out.line("ld.global.u64 ~base, [{}+{}]", state_symbol, entry + offsetof(GuardRegion, base));
    } else {
      write_region(out, "", r, region, "~b");
    }
    out.line("sub.u64 ~b, ~a, ~base; setp.lt.u64 ~p, ~b, ~bytes; @~p bra $ottava_found");
  }
  // A caller's local arrays, and the heap, have no bounds that are known here.
  out.line("isspacep.local ~p, ~a");
  if (allocates)
    out.line("isspacep.global ~q, ~a; setp.gt.and.u64 ~q, ~a, 0xFFFFFFFF, ~q; or.pred ~p, ~p, ~q");
  out.line("mov.u32 ~region, {}; mov.u64 ~base, 0; selp.u64 ~bytes, 0x7FFFFFFFFFFFFFFF, 0, ~p",
           unknown_region);
  out.verbatim("$ottava_found:\n");
  out.line(
      "st.param.u64 [ottava_found], ~base; st.param.u64 [ottava_found+8], ~bytes; st.param.u32 "
      "[ottava_found+16], "
      "~region");
  return ".func (.param .align 8 .b8 ottava_found[24]) ottava_search(.param .b64 "
         "ottava_address)\n" +
         out.finish();
}

}  // namespace ottava::cuda::ptx
