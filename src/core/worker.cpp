#include "core/worker.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "core/files.hpp"
#include "core/system.hpp"

namespace ottava {
namespace {

// The parallel package tells a worker nothing of its place in the pool. But its command names the
// pipe on which it answers, and the parent opens those in turn and keeps them all open.
std::string parcellfun_pipe() {
  const std::string command = read_file("/proc/self/cmdline");
  const std::size_t call = command.find("pkg load parallel; __rfeval_slave__(");
  return call == std::string::npos ? "" : command.substr(command.rfind(',') + 1);
}

}  // namespace

Ranks launched_ranks() {
  struct Names {
    const char *rank, *count, *on_node, *count_on_node;
  };
  for (const Names names :
       {Names{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK",
              "OMPI_COMM_WORLD_LOCAL_SIZE"},
        {"PMI_RANK", "PMI_SIZE",
         environment("MPI_LOCALRANKID") ? "MPI_LOCALRANKID" : "SLURM_LOCALID", "MPI_LOCALNRANKS"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"}}) {
    if (environment_number(names.count) > 1) {
      return {environment_number(names.rank), environment_number(names.count),
              std::max(environment_number(names.on_node), 0),
              std::max(environment_number(names.count_on_node), 1)};
    }
  }
  return {};
}

int64 worker_number() {
  const Ranks ranks = launched_ranks();
  const std::string place =
      fmt::format("{}/{}/{}", environment("SLURM_ARRAY_TASK_ID").value_or(""),
                  ranks.count > 1 ? std::to_string(ranks.own) : "", parcellfun_pipe());
  constexpr int spare_bits = 12;
  return place == "//" ? 0
                       : static_cast<int64>(XXH3_64bits(place.data(), place.size()) >> spare_bits);
}

}  // namespace ottava
