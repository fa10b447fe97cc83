// Other machines: toolkits are found in each layout and can assemble their own PTX, and launches
// are cut for a watchdog.
#include <gtest/gtest.h>

#include <fstream>

#include "core/error.hpp"
#include "core/system.hpp"
#include "device/cuda/assembler.hpp"
#include "device/cuda/compiler.hpp"
#include "device/cuda/cuda_device.hpp"
#include "device/cuda/program_source.hpp"
#include "device/cuda/toolkit.hpp"
#include "device/selection.hpp"
#include "temporary_folder.hpp"

namespace ottava::cuda {
namespace {

TEST(CudaToolkit, IsFoundInEachLayout) {
  struct Layout {
    const char* home;
    const char* libraries;
    const char* headers;
  };
  for (const auto& [home, libraries, headers] :
       {Layout{"cuda", "cuda/lib64", "cuda/include"},
        {"conda", "conda/targets/sbsa-linux/lib", "conda/targets/sbsa-linux/include"},
        {"nvidia/cu13", "nvidia/cu13/lib", "nvidia/cu13/include"},
        {"nvidia/", "nvidia/cuda_nvrtc/lib", "nvidia/cuda_runtime/include"}}) {
    const TemporaryFolder folder;
    const std::filesystem::path root = canonical(folder.path);
    const std::filesystem::path library = root / libraries / "libnvrtc.so.12";
    for (const auto& file : {library, root / headers / "cuda_fp16.h"}) {
      create_directories(file.parent_path());
      std::ofstream(file) << '\n';
    }
    const std::optional<std::string> usual = environment("CUDA_HOME");
    setenv("CUDA_HOME", (root / home).c_str(), 1);
    const auto searched = library_folders();
    setenv("CUDA_HOME", usual.value_or("").c_str(), 1);
    EXPECT_EQ(searched.at(0), root / libraries);
    EXPECT_EQ(header_folders(library).at(0), root / headers);
  }
}

TEST(CudaToolkit, AssemblesPtxForAnOlderDriver) {
  const TemporaryFolder cache;
  const std::string ptx =
      compile_to_ptx(R"(extern "C" __global__ void twice(float* x) { *x *= 2; })", {}, 75, false);
  for (const int registers : {0, 32}) {
    const std::string code = assemble(ptx, 86, registers);
    EXPECT_EQ(code.substr(1, 3), "ELF");
    EXPECT_NE(code.find("twice"), std::string::npos);
  }
  EXPECT_THROW(assemble(ptx + "nonsense", 86, 0), Error);
}

TEST(CudaToolkit, AssembledCodeRuns) {
  if (gpus().empty()) GTEST_SKIP();
  const TemporaryFolder cache;
  CudaDevice& device = CudaDevice::of(device_numbered(1));
  const std::string ptx =
      compile_to_ptx(R"(extern "C" __global__ void set(float* x) { *x = 7; })", {}, 75, false);
  device.context.bind();
  CUmodule handle = nullptr;
  driver().cuModuleLoadData(&handle, assemble(ptx, device.context.architecture(), 0).c_str());
  const auto module = std::make_shared<Module>(handle);
  const View x = device.allocate(Type::f32, {1, 1});
  device.context.launch(*module, "set", {1, 1}, x.data());
  float found = 0;
  device.download(x, &found);
  EXPECT_EQ(found, 7);
}

TEST(CudaToolkit, KernelsCompileForPieces) {
  const TemporaryFolder cache;
  Source source = transposition_source(Type::f32);
  source.text.insert(0, piece_prelude);
  EXPECT_NE(compile(source, 86).find(piece_symbol), std::string::npos);
}

TEST(Watchdog, PiecesStayFarWithinTheLimit) {
  // This is a GeForce RTX 4060.
  DeviceProperties card{.peak_flops = 15e12, .kernel_timeout = true, .single_double_ratio = 64};
  const Watchdog watchdog(card);
  constexpr int64 blocks = 1000000;
  EXPECT_EQ(watchdog.piece_length(blocks, 24, 1e9, false), blocks);
  const double minute = 60 * card.peak_flops / 64;
  const int64 length = watchdog.piece_length(blocks, 24, minute, false);
  EXPECT_LT(60.0 * static_cast<double>(length) / blocks, 0.1);
  EXPECT_GT(watchdog.piece_length(blocks, 24, minute, true), 60 * length);
  EXPECT_EQ(watchdog.piece_length(blocks, 24, 1e30, false), 24);
  EXPECT_LT(watchdog.length_after(1000, 24, 0.5), 100);
  EXPECT_GT(watchdog.length_after(1000, 24, 0), 1000);
  card.kernel_timeout = false;
  EXPECT_EQ(Watchdog(card).piece_length(blocks, 24, 1e30, false), blocks);
}

}  // namespace
}  // namespace ottava::cuda
