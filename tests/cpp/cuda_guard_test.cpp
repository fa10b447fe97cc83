// Without a GPU: the guard's PTX assembles, and its reader survives damaged input.
#include <gtest/gtest.h>

#include "architecture.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "mutations.hpp"
#include "temporary_folder.hpp"
#include "user_cuda/guard/kernel_code.hpp"
#include "user_cuda/guard/ptx/guard.hpp"
#include "user_cuda/source/structs.hpp"

namespace ottava::cuda {
namespace {

const std::filesystem::path folder = "tests/octave/kernels";

struct Rewritten {
  std::vector<std::string> texts;  // Plain, then each variant, and the last of those in pieces
  std::set<std::string> unchecked;
};

Rewritten rewrite(const ptx::Module& whole, const ptx::Function& entry) {
  const ptx::Module module = ptx::only(whole, entry.name);
  KernelSignature signature{entry.name};
  if (Demangled(entry.name).parameters)
    signature = read_signature(entry.name, entry.name, {.enumerations = {"Mode"}});
  for (std::size_t i = signature.parameters.size(); i < entry.parameters.size(); ++i)
    signature.parameters.push_back({i == 0 ? Parameter::Kind::output : Parameter::Kind::value});
  const ptx::Flows flows(module);
  const ptx::Origins origins(flows, signature);
  const ptx::Analysis analysis(flows, origins);
  Rewritten result{{module.declarations() + module.definitions()}, analysis.unchecked};
  using enum ptx::Variant;
  for (const ptx::Variant variant : {quick, general, thorough})
    result.texts.push_back(ptx::guard(flows, origins, analysis, variant,
                                      variant == thorough ? &race_check_module() : nullptr)
                               .text);
  result.texts.push_back(ptx::for_pieces(result.texts.back()).value());
  return result;
}

ptx::Module load(const std::string& name) {
  const std::string text = read_text(folder / name, max_source_bytes);
  ptx::Module module = name.ends_with(".ptx")
                           ? ptx::parse({name, text})
                           : compile_source(prepare_source({name, text}, folder), card(90));
  ptx::modernise(module);
  return module;
}

TEST(Guard, EveryVariantAssembles) {
  const TemporaryFolder scratch;
  const std::string ptxas = environment("CUDA_HOME").value_or(OTTAVA_TOOLKIT) + "/bin/ptxas";
  for (const char* name : {"faults.cu", "classics.cu", "project.cu", "old_card.ptx", "findings.cu",
                           "libraries.cu", "structs.cu"}) {
    const ptx::Module module = load(name);
    for (const ptx::Function& entry : module.functions) {
      if (!entry.entry || entry.name.find(variable_probe) != std::string::npos) continue;
      const Rewritten rewritten = rewrite(module, entry);
      const std::string kernel = Demangled(entry.name).name;
      EXPECT_EQ(rewritten.unchecked.empty(),
                kernel != "from_memory" && kernel != "wild" && kernel != "null")
          << kernel;
      for (const std::string& text : rewritten.texts) {
        write_file(scratch.path / "k.ptx", text);
        const Outcome outcome = run_program(
            {ptxas, fmt::format("-arch=sm_{}", card(90)), "-O0", "k.ptx"}, scratch.path);
        ASSERT_TRUE(outcome.succeeded) << entry.name << "\n" << outcome.output << text;
      }
    }
  }
}

TEST(Guard, DamagedPtxIsRewrittenOrRefused) {
  const TemporaryFolder scratch;
  const ptx::Module faults = load("faults.cu");
  std::vector<std::string> originals{read_file(folder / "old_card.ptx")};
  for (const char* name : {"_Z12called_localPiPKii", "_Z11from_memoryPiPKii",
                           "_Z13called_assertPiPKii", "_Z7genericPiPKii"}) {
    const ptx::Module module = ptx::only(faults, name);
    originals.push_back(module.declarations() + module.definitions());
  }
  const ptx::Module births = ptx::only(load("findings.cu"), "_Z7entropyPfPKf");
  originals.push_back(births.declarations() + births.definitions());
  Mutations damage;
  int rewritten = 0;
  for (int round = 0; round < 2 * Mutations::rounds(); ++round) {
    try {
      ptx::Module module =
          ptx::parse({"damaged.ptx", clean_text(damage(originals[round % originals.size()]))});
      ptx::modernise(module);
      for (const ptx::Function& entry : module.functions) {
        if (entry.entry && entry.defined) rewritten += rewrite(module, entry).texts.empty() ? 0 : 1;
      }
    } catch (const Error& error) {
      ASSERT_TRUE(error.id().starts_with("ottava:"));
    }
  }
  EXPECT_GT(rewritten, Mutations::rounds() / 2);
}

// The host's compiler is the reference, since CUDA lays structs out as the host does.
TEST(Guard, NvrtcDescribesAStruct) {
  struct Settings {
    char code;
    double gain;
    float weights[3];
    unsigned char edge;
    alignas(8) float phase[2];
    int ranges[2][2];
    bool flip;
  };
  const TemporaryFolder scratch;
  KernelSource source = prepare_source({"structs.cu", read_file(folder / "structs.cu")}, folder);
  source.instances += struct_probe(source, "Settings");
  std::vector<std::string> entries;
  for (const ptx::Function& function : compile_source(source, card(90)).functions)
    entries.push_back(function.name);
  const auto layout = read_layout(source, "Settings", entries);
  std::vector<std::size_t> offsets;
  for (const StructMember& member : layout->members) offsets.push_back(member.offset);
  EXPECT_EQ(layout->bytes, sizeof(Settings));
  EXPECT_EQ(offsets, (std::vector{offsetof(Settings, code), offsetof(Settings, gain),
                                  offsetof(Settings, weights), offsetof(Settings, edge),
                                  offsetof(Settings, phase), offsetof(Settings, ranges),
                                  offsetof(Settings, flip)}));
}

TEST(Guard, TheSamplingKernelCompiles) {
  const TemporaryFolder scratch;
  EXPECT_FALSE(
      compile({"#include \"user_cuda/textures/kernels/sample.cuh\"\n", false}, card(90)).empty());
}

}  // namespace
}  // namespace ottava::cuda
