#include "device/cuda/program_runner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "device/cuda/kernels/reduction_targets.hpp"
#include "device/cuda/program_source.hpp"
#include "scalar/divider.hpp"

namespace ottava::cuda {
namespace {

// This has the layout of Results<T> in scalar/reducers.hpp.
struct Results {
  void* values;
  double* positions;
};

std::string key_for(const Program& program, int kind) {
  return fmt::format("{} {}", kind, source_key(program));
}

// These are the three words of an axis in kernels/parameters.cuh.
void pack_axis(int64* words, int64 extent) {
  const Scalar divider = Scalar::of(Divider::by(std::min(extent, int64{1} << 31)));
  std::ranges::copy(std::array{extent, divider.words[0], divider.words[1]}, words);
}

// This is an upper estimate, since a special function may take hundreds of operations.
double operations_of(const Program& program) {
  double each = 0;
  for (const Instruction& instruction : program.code) {
    const bool calls = instruction.step == Step::apply &&
                       operations()[instruction.signature->operation].cost == Cost::library;
    each += calls ? 500 : 2;
  }
  return each * static_cast<double>(program.count());
}

int log_up(int64 x) { return static_cast<int>(std::bit_width<uint64>(std::max<int64>(x, 1) - 1)); }

// This returns log2 of the threads that share a line, if each should get at least `share` elements.
int lane_bits(const Lines& lines, int64 share) {
  const int block_bits = log_up(block_threads);
  // Interleaved lines keep a warp's worth of them side by side.
  const int most = lines.inner == 1 ? block_bits : block_bits - std::min(5, log_up(lines.inner));
  return std::min(most, log_up(divide_up(lines.length, share)));
}

int64 blocks_for(const Lines& lines, int lane_bits) {
  return divide_up<int64>(lines.count(), block_threads >> lane_bits);
}

}  // namespace

Words pack(const Program& program) {
  if (program.parameter_words() > max_parameter_words) {
    fail(id::launch,
         "an expression over {} arrays that differ in {} dimensions is too large for one kernel",
         program.accesses.size(), program.extents.size());
  }
  Words words(program.parameter_words());
  words[0] = program.count();
  words[1] = reinterpret_cast<int64>(program.fault);
  int64* next = words.data() + 2;
  for (const int64 extent : program.extents) pack_axis(std::exchange(next, next + 3), extent);
  for (const Access& access : program.accesses) {
    *next++ = access.storage ? reinterpret_cast<int64>(access.address()) : access.offset;
    next = std::ranges::copy(access.strides, next).out;
  }
  if (program.accesses.empty()) next += 1 + program.extents.size();
  for (const Scalar& constant : program.constants)
    next = std::ranges::copy(constant.words, next).out;
  if (program.constants.empty()) next += 2;
  for (const Bend& bend : program.bends) {
    for (const AxisMap::Piece& piece : bend.map.pieces())
      next = std::ranges::copy(std::array{piece.start, piece.origin, piece.step}, next).out;
  }
  return words;
}

ProgramRunner::ProgramRunner(Context& context, Pool& pool)
    : context_(context),
      pool_(pool),
      multiprocessors_(context.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)) {}

void ProgramRunner::map(const Program& program) {
  Words words = pack(program);
  const bool across = goes_across(program);
  const int items = items_per_thread(program);
  const auto module = context_.module(key_for(program, -2 * items - int{across}),
                                      [&] { return map_source(program); });
  const int64 columns = across ? program.extents[1] : 0;
  if (across) {
    words[0] = words[0] / columns * divide_up<int64>(columns, items);
    pack_axis(&words[5], divide_up<int64>(columns, items));
  }
  const int64 blocks = divide_up<int64>(words[0], int64{block_threads} * (across ? 1 : items));
  context_.launch(*module, "map",
                  {.blocks = blocks,
                   .threads = block_threads,
                   .awaits = true,
                   .operations = operations_of(program)},
                  Packed(words), columns);
}

void ProgramRunner::reduce(const Program& program, const ReductionJob& job) {
  Words words = pack(program);
  const int batch = job.scan ? 0 : reduction_batch(program.type(), job.lines);
  const auto module =
      context_.module(key_for(program, 16 * static_cast<int>(job.reduction) + batch),
                      [&] { return reduction_source(program, job); });
  job.scan ? scan(*module, words, program.type(), job) : reduce_lines(*module, words, program, job);
}

void ProgramRunner::reduce_lines(Module& module, Words& parameters, const Program& program,
                                 const ReductionJob& job) {
  const Lines& lines = job.lines;
  const int64 batch = reduction_batch(program.type(), lines);
  // A thread does several batches, to repay merging its state with the others', unless a small
  // array would then leave the device idle.
  const bool spread = lines.count() * lines.length <= (1 << 20) && lines.length > 32;
  const int64 share = spread ? batch : 4 * batch;
  const int bits = lane_bits(lines, share);
  const int64 blocks = blocks_for(lines, bits);
  // Lines are cut until there are a few waves of blocks, or a thread has little left to do.
  const int64 wanted = blocks > max_segmented_blocks
                           ? 1
                           : std::clamp<int64>(32 * multiprocessors_ / blocks, 1,
                                               divide_up(lines.length, share << bits));
  const int64 segment = round_up(divide_up(lines.length, wanted), batch << bits);
  const int64 segments = divide_up(lines.length, segment);
  constexpr int64 largest_state = 32;
  const StoragePtr states = pool_.allocate(
      segments > 1 ? segments * lines.count() * largest_state * std::ssize(program.results) : 0);
  ReductionTargets targets{.positions = job.positions()};
  static_assert(std::size(targets.values) == max_reduced_values);
  for (std::size_t k = 0; k < program.results.size(); ++k)
    targets.values[k] = job.results[k].data();
  context_.launch(module, "reduce",
                  {.blocks = blocks,
                   .threads = block_threads,
                   .blocks_y = segments,
                   .awaits = true,
                   .operations = operations_of(program)},
                  Packed(parameters), lines, segment, bits, targets, states->data());
}

// The sizes are those of kernels/scan_tiles.cuh.
ProgramRunner::Tiles ProgramRunner::scan_tiles(const Lines& lines, int64 element_bytes) {
  const int64 tiles =
      lines.count() * divide_up(lines.length, int64{block_threads} * (128 / element_bytes));
  return {{tiles, block_threads}, context_.zeros(pool_, 128 * (tiles + 1))};
}

void ProgramRunner::scan(Module& module, Words& parameters, Type type, const ReductionJob& job) {
  const Lines& lines = job.lines;
  const Results results{job.results[0].data(), job.positions()};
  constexpr int warp = 32;
  constexpr int64 longest_warp_line = 2048;
  if (lines.inner == 1 && lines.length > warp && lines.length <= longest_warp_line &&
      lines.count() >= 8 * multiprocessors_) {
    context_.launch(module, "scan_by_warps",
                    {divide_up<int64>(lines.count() * warp, block_threads), block_threads},
                    Packed(parameters), lines, results);
    return;
  }
  if (lines.length <= block_threads ||
      (lines.inner >= 8 && lines.count() >= 8 * multiprocessors_)) {
    context_.launch(module, "scan_many_lines", {divide_up<int64>(lines.count(), warp), warp},
                    Packed(parameters), lines, results);
    return;
  }
  const Tiles tiles = scan_tiles(lines, size_of(type));
  context_.launch(module, "scan_long_lines", tiles.grid, Packed(parameters), lines, results,
                  tiles.scratch->data());
}

}  // namespace ottava::cuda
