#include "user_cuda/guard/kernel_module.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/files.hpp"
#include "core/host.hpp"
#include "user_cuda/guard/guarded_launch.hpp"
#include "user_cuda/textures/cuda_texture.hpp"

namespace ottava::cuda {
namespace {

// The driver prints to the process's standard output, which need not be the host's window.
class Eavesdropper {
 public:
  Eavesdropper() {
    std::fflush(stdout);
    dup2(heard_.number(), STDOUT_FILENO);
  }
  Eavesdropper(const Eavesdropper&) = delete;
  Eavesdropper& operator=(const Eavesdropper&) = delete;
  ~Eavesdropper() { dup2(original_.number(), STDOUT_FILENO); }

  std::string heard() {
    std::fflush(stdout);
    return read_file(heard_.path());
  }

 private:
  MemoryFile heard_;
  Descriptor original_{dup(STDOUT_FILENO), "duplicate the standard output"};
};

class CudaModule final : public KernelModule {
 public:
  CudaModule(ptx::Module module, CudaKernels& device)
      : module_(std::move(module)), device_(device) {}
  CudaModule(const CudaModule&) = delete;
  CudaModule& operator=(const CudaModule&) = delete;

  ~CudaModule() override {
    if (plain_) device_.release_queue.defer(plain_->module);
    for (const auto& [variant, loaded] : variants_) device_.release_queue.defer(loaded.code.module);
  }

  [[nodiscard]] std::vector<std::string> entries() const override {
    std::vector<std::string> names;
    for (const ptx::Function& function : module_.functions) {
      if (function.entry && function.defined) names.push_back(function.name);
    }
    std::ranges::sort(names);
    return names;
  }

  [[nodiscard]] std::vector<Variable> variables() const override {
    std::vector<Variable> found;
    for (const ptx::Variable& variable : module_.variables) {
      const bool data = variable.space == "global" && !variable.name.starts_with("$str");
      if (data || variable.space == "const")
        found.push_back({variable.name, variable.bytes, !data, variable.texture});
    }
    return found;
  }

  KernelLimits select(const KernelSignature& signature) override {
    signature_ = signature;
    module_ = ptx::only(module_, signature.symbol);
    const std::vector<ptx::Variable>& formals =
        std::ranges::find(module_.functions, signature.symbol, &ptx::Function::name)->parameters;
    if (formals.size() != signature.parameters.size())
      fail(id::bad_argument, "the PTX has {} parameters, but the source or prototype has {}",
           formals.size(), signature.parameters.size());
    for (std::size_t i = 0; i < formals.size(); ++i) {
      const Parameter& parameter = signature.parameters[i];
      const bool floating = parameter.kind == Parameter::Kind::value &&
                            is_inexact(parameter.data.element.value_or(Type::u8));
      // A prototype may say int for a size_t. Such a value is widened at the launch.
      const bool widens = parameter.is_integer() && parameter.bytes() < formals[i].bytes &&
                          formals[i].text.find('[') == std::string::npos;
      if ((formals[i].bytes != parameter.bytes() && !widens) ||
          (!floating && formals[i].text.find(" .f") != std::string::npos))
        fail(id::bad_argument,
             "parameter {} is '{}' in the PTX, but {}{} in the source or prototype", i + 1,
             formals[i].text, parameter.data.spelling, parameter.is_pointer() ? "*" : "");
    }
    device_.release_queue.clear();
    current_ = &plain_.emplace(device_.context, module_.declarations() + module_.definitions(),
                               signature.symbol);
    origins_.emplace(flows_.emplace(module_), signature);
    analysis_.emplace(*flows_, *origins_);
    variant(ptx::Variant::quick);
    return {plain_->attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
            device_.context.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) -
                plain_->attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)};
  }

  [[nodiscard]] std::vector<std::string> unchecked() const override {
    return {analysis_->unchecked.begin(), analysis_->unchecked.end()};
  }

  void write(const std::string& symbol, std::string_view bytes) override {
    device_.context.bind();
    if (void* address = current_->module->variable(symbol))
      device_.transfer.upload(address, bytes.data(), std::ssize(bytes));
  }

  KernelOutcome run(const KernelLaunch& launch) override {
    if (std::optional<KernelFault> misfit = check_textures(launch)) return {.fault = misfit};
    for (const auto& [symbol, texture] : launch.bound) {
      const std::string handle = handle_of(*texture, std::nullopt, symbol);
      if (std::exchange(handles_[symbol], handle) != handle) write(symbol, handle);
    }
    if (launch.guard == Guard::off || !analysis_->unchecked.empty()) note_suspect(signature_.name);
    if (launch.guard == Guard::off) {
      switch_to(*plain_);
      return {.milliseconds = start(launch, {})};
    }
    using enum ptx::Variant;
    GuardedLaunch guarded(device_, module_, origins_->regions(), launch);
    Loaded& loaded = variant(launch.guard == Guard::thorough          ? thorough
                             : guarded.allows(variant(quick).guarded) ? quick
                                                                      : general);
    switch_to(loaded.code);
    const std::string state = guarded.state(loaded.guarded, *analysis_);
    if (state != loaded.state) write(ptx::state_symbol, state);
    loaded.state = state;
    const double milliseconds = start(launch, guarded.limits(loaded.guarded));
    KernelOutcome outcome = guarded.outcome(loaded.guarded);
    outcome.milliseconds = milliseconds;
    return outcome;
  }

 private:
  struct Loaded {
    ptx::Guarded guarded;
    KernelCode code;
    std::string state;  // This is the GuardState that was last written to the module.
  };

  Loaded& variant(ptx::Variant which) {
    if (const auto found = variants_.find(which); found != variants_.end()) return found->second;
    ptx::Guarded guarded =
        ptx::guard(*flows_, *origins_, *analysis_, which,
                   which == ptx::Variant::thorough ? &race_check_module() : nullptr);
    if (device_.context.watchdog().runs())
      guarded.text = ptx::for_pieces(guarded.text).value_or(guarded.text);
    const KernelCode code =
        load_beside(device_.context, std::exchange(guarded.text, {}), signature_.symbol, *plain_);
    return variants_.emplace(which, Loaded{std::move(guarded), code}).first->second;
  }

  // Each variant is a module with variables of its own, and these must seem to be one set.
  void switch_to(const KernelCode& code) {
    if (current_ == &code) return;
    device_.context.bind();
    for (const Variable& variable : variables()) {
      const void* from = current_->module->variable(variable.symbol);
      const void* to = code.module->variable(variable.symbol);
      if (from == nullptr || to == nullptr || holds_addresses(variable.symbol)) continue;
      driver().cuMemcpyDtoDAsync(device_pointer(to), device_pointer(from), variable.bytes,
                                 device_.context.stream());
    }
    current_ = &code;
  }

  [[nodiscard]] bool holds_addresses(const std::string& symbol) const {
    return !ptx::names_in(
                std::ranges::find(module_.variables, symbol, &ptx::Variable::name)->initialiser())
                .empty();
  }

  [[nodiscard]] std::optional<KernelFault> check_textures(const KernelLaunch& launch) const {
    for (const auto& [argument, symbol, fetch] : analysis_->textures) {
      const auto bound = launch.bound.find(symbol);
      const TexturePtr texture = argument                      ? launch.arguments[*argument].texture
                                 : bound != launch.bound.end() ? bound->second
                                                               : nullptr;
      if (!texture && argument)
        fail(id::bad_argument, "argument {} is fetched from, so it must come from ottava.texture",
             *argument + 1);
      if (!texture || !fetch.suits(texture->format))
        return KernelFault{.cause = texture ? FaultKind::wrong_texture : FaultKind::unbound_texture,
                           .argument = argument,
                           .array = symbol};
    }
    return std::nullopt;
  }

  std::string handle_of(DeviceTexture& texture, std::optional<int> argument,
                        const std::string& symbol) const {
    int coordinates = -1;
    for (const ptx::TextureUse& use : analysis_->textures) {
      if (use.argument != argument || use.symbol != symbol) continue;
      if (coordinates >= 0 && coordinates != use.fetch.coordinates)
        fail(id::bad_argument,
             "one parameter or reference is read with two of tex1Dfetch, tex1D, tex2D and tex3D; "
             "pass the texture twice");
      coordinates = use.fetch.coordinates;
    }
    if (coordinates < 0)
      coordinates = texture.format.dimensions() == 1 ? 0 : texture.format.dimensions();
    device_.require_fit(texture.format, coordinates);
    const CUtexObject handle = static_cast<CudaTexture&>(texture).object(coordinates);
    return {reinterpret_cast<const char*>(&handle), sizeof handle};
  }

  // A piece has all the blocks that can run at once, since some kernels count on that. The result
  // is a length along the grid's axis of `whole` blocks.
  [[nodiscard]] int64 resident_length(const KernelLaunch& launch, int64 whole) const {
    const auto count = [](const Triple& sides) { return sides[0] * sides[1] * sides[2]; };
    const int64 blocks = std::min<int64>(32, 2048 / count(launch.block)) *
                         device_.context.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    return divide_up(blocks, count(launch.grid) / whole);
  }

  // This launches the kernel, and returns its time if the launch asks for that.
  double start(const KernelLaunch& launch, std::vector<int64> limits) {
    std::vector<std::string> values;
    for (const KernelArgument& argument : launch.arguments) {
      const void* pointer = argument.array ? address_of(*argument.array) : nullptr;
      values.push_back(
          argument.array     ? std::string(reinterpret_cast<const char*>(&pointer), sizeof pointer)
          : argument.texture ? handle_of(*argument.texture, static_cast<int>(values.size()), "")
                             : argument.bytes);
      if (const Parameter& parameter = signature_.parameters[values.size() - 1];
          parameter.is_integer()) {
        const bool negative = parameter.data.element >= Type::i8 &&
                              parameter.data.element <= Type::i64 &&
                              (values.back().back() & 0x80) != 0;
        values.back().resize(sizeof(int64), negative ? '\xFF' : '\0');
      }
    }
    std::vector<void*> parameters;
    parameters.reserve(values.size() + limits.size());
    for (std::string& value : values) parameters.push_back(value.data());
    for (int64& limit : limits) parameters.push_back(&limit);

    const Context& context = device_.context;
    context.bind();
    if (launch.shared_bytes > 0)
      driver().cuFuncSetAttribute(current_->function,
                                  CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                  static_cast<int>(launch.shared_bytes));
    std::optional<Eavesdropper> output;
    if (analysis_->prints) output.emplace();
    const Owned<CUevent> before = launch.timed ? context.recorded_event() : nullptr;
    Owned<CUevent> after;
    const auto axis =
        static_cast<std::size_t>(std::ranges::max_element(launch.grid) - launch.grid.begin());
    const int64 whole = launch.grid[axis];
    const bool in_pieces =
        context.watchdog().runs() && current_->module->variable(piece_symbol) != nullptr;
    const auto run = [&](int64 first, int64 length) {
      Triple grid = launch.grid;
      grid[axis] = length;
      const auto enqueue = [&] {
        driver().cuLaunchKernel(current_->function, grid[0], grid[1], grid[2], launch.block[0],
                                launch.block[1], launch.block[2], launch.shared_bytes,
                                context.stream(), parameters.data(), nullptr);
      };
      context.queue([&] {
        length < whole ? context.run_piece(*current_->module, axis, first, whole, enqueue)
                       : enqueue();
      });
      if (launch.timed) after = context.recorded_event();
    };
    if (launch.guard == Guard::off) {
      run(0, whole);
    } else {
      device_.stop.run(whole, in_pieces ? resident_length(launch, whole) : whole, run);
    }
    if (output || launch.timed) context.wait();
    if (output) {
      driver().cuStreamSynchronize(context.stream());  // The driver prints during this call.
      const std::string text = output->heard();
      output.reset();
      host().print(text);
    }
    float milliseconds = 0;
    if (launch.timed) driver().elapsed_time(&milliseconds, before.get(), after.get());
    return milliseconds;
  }

  ptx::Module module_;
  CudaKernels& device_;
  KernelSignature signature_;
  std::optional<ptx::Flows> flows_;
  std::optional<ptx::Origins> origins_;
  std::optional<ptx::Analysis> analysis_;
  std::optional<KernelCode> plain_;
  std::map<ptx::Variant, Loaded> variants_;
  const KernelCode* current_ = nullptr;         // This variant's variables are up to date.
  std::map<std::string, std::string> handles_;  // This is the handle in each texture reference.
};

}  // namespace

std::unique_ptr<KernelModule> make_module(ptx::Module module, CudaKernels& device) {
  return std::make_unique<CudaModule>(std::move(module), device);
}

}  // namespace ottava::cuda
