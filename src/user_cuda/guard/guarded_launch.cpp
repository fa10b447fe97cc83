#include "user_cuda/guard/guarded_launch.hpp"

#include <algorithm>

namespace ottava::cuda {
namespace {

double product(const Triple& extents) {
  return static_cast<double>(extents[0]) * static_cast<double>(extents[1] * extents[2]);
}

double warps_in(const KernelLaunch& launch) {
  return product(launch.grid) * std::ceil(product(launch.block) / 32);
}

}  // namespace

GuardedLaunch::GuardedLaunch(CudaKernels& device, const ptx::Module& module,
                             const std::vector<ptx::Region>& regions, const KernelLaunch& launch)
    : device_(device), module_(module), regions_(regions), launch_(launch) {
  for (const ptx::Region& region : regions) {
    const View* array = region.argument ? &*launch.arguments[*region.argument].array : nullptr;
    extents_.push_back(array != nullptr
                           ? GuardRegion{device_pointer(address_of(*array)), array->bytes()}
                           : GuardRegion{0, region.bytes.value_or(launch.shared_bytes)});
  }
}

bool GuardedLaunch::allows(const ptx::Guarded& quick) const {
  // The quick variant polls for Ctrl-C only in long loops. Without such a loop, this many warps
  // take a fraction of a second.
  constexpr double most_warps = 0x1p24;
  return warps_in(launch_) <= most_warps &&
         std::ranges::all_of(
             quick.least_bytes,
             [&](const auto& least) { return extents_[least.first].bytes >= least.second; }) &&
         std::ranges::all_of(quick.limits, [&](const ptx::Limit& limit) {
           return !limit.narrow || limit.in(extents_[limit.region].bytes) <= ptx::most_indices;
         });
}

std::vector<int64> GuardedLaunch::limits(const ptx::Guarded& code) const {
  std::vector<int64> values;
  values.reserve(code.limits.size());
  for (const ptx::Limit& limit : code.limits)
    values.push_back(limit.in(extents_[limit.region].bytes));
  return values;
}

void GuardedLaunch::watch(GuardState& state, bool all_seen) {
  const double warps = warps_in(launch_);
  if (warps > 1e12) fail(id::out_of_memory, "there is no room to watch {} warps", warps);
  state.barriers = zeros<uint32>(32 * static_cast<int64>(warps));
  state.warp_syncs = zeros<uint32>(static_cast<int64>(warps));
  state.fenced = fenced_ = zeros<Fenced>(1);
  state.findings = findings_ = zeros<GuardFindings>(1);
  // About this many blocks run at once. When two share a shadow, a race may go unseen in both.
  constexpr double most_shared_blocks = 1024;
  state.shared_blocks = static_cast<uint64>(std::min(product(launch_.grid), most_shared_blocks));
  const GuardRegion* dynamic = nullptr;
  for (std::size_t r = 0; r < regions_.size(); ++r) {
    const ptx::Region& region = regions_[r];
    GuardRegion& extent = extents_[r];
    if (!region.writable || region.space == "local" || region.symbol.starts_with("$str")) continue;
    const int64 granule =
        region.argument ? granule_of(launch_.arguments[*region.argument].array->type) : 4;
    const int64 cells = divide_up(extent.bytes, granule);
    if (region.space != "shared") {
      extent.shadow = {zeros<RaceCell>(cells), region.argument ? zeros<uint8>(cells) : nullptr,
                       granule};
      continue;
    }
    // Every array with no length is the same memory.
    if (!region.bytes && dynamic != nullptr) {
      extent = *dynamic;
      continue;
    }
    if (!region.bytes) dynamic = &extent;
    extent.block_cells = cells;
    extent.shadow = {zeros<RaceCell>(cells * static_cast<int64>(state.shared_blocks)), nullptr,
                     granule};
    // This much memory follows the writes of over 2,000 blocks, even with 227 KiB in each.
    constexpr double most_filled_bytes = 64 << 20;
    const int64 block_bytes = std::max<int64>(divide_up<int64>(extent.bytes, 8), 1);
    const auto blocks = static_cast<int64>(
        std::min(product(launch_.grid), most_filled_bytes / static_cast<double>(block_bytes)));
    extent.filled_blocks = all_seen ? blocks : 0;
    extent.filled = zeros<uint8>(blocks * block_bytes);
  }
}

std::string GuardedLaunch::state(const ptx::Guarded& code, const ptx::Analysis& analysis) {
  GuardState state{device_.stop.address(), &device_.record()};
  device_.record() = {};  // Only now is it certain that no earlier kernel will write to the record.
  if (launch_.guard == Guard::thorough) watch(state, !analysis.unseen_accesses);
  std::string bytes(reinterpret_cast<const char*>(&state), sizeof state);
  if (code.reads_regions)
    bytes.append(reinterpret_cast<const char*>(extents_.data()),
                 extents_.size() * sizeof(GuardRegion));
  return bytes;
}

KernelOutcome GuardedLaunch::outcome(const ptx::Guarded& code) {
  const GuardRecord record = device_.record();
  if (record.site != 0) {
    device_.stop.clear();
    return {.fault = fault(code.sites.at(record.site - 1), record)};
  }
  KernelOutcome outcome;
  if (fenced_ == nullptr) return outcome;
  GuardFindings findings{};
  device_.transfer.download(&findings, findings_, sizeof findings);
  if (const GuardRecord& read = findings.uninitialised; read.site != 0) {
    outcome.fault = fault(code.sites.at(read.site - 1), read);
    outcome.fault->cause = FaultKind::uninitialised;
    return outcome;
  }
  if (findings.nan.site != 0)
    outcome.nan = fault(code.sites.at(findings.nan.site - 1), findings.nan);
  Fenced fenced = 0;
  device_.transfer.download(&fenced, fenced_, sizeof fenced);
  outcome.fenced = fenced != 0;
  for (std::size_t r = 0; r < regions_.size(); ++r) {
    const Shadow& shadow = extents_[r].shadow;
    if (shadow.written == nullptr || extents_[r].bytes == 0) continue;
    std::vector<uint8>& written = outcome.written[*regions_[r].argument];
    written.resize(extents_[r].bytes / shadow.granule);
    device_.transfer.download(written.data(), shadow.written, std::ssize(written));
  }
  return outcome;
}

KernelFault GuardedLaunch::fault(const ptx::Site& site, const GuardRecord& record) const {
  KernelFault found{.cause = site.cause,
                    .thread = {record.thread[0], record.thread[1], record.thread[2]},
                    .block = {record.block[0], record.block[1], record.block[2]},
                    .place = module_.place_of(*site.statement),
                    .conflict = record.conflict,
                    .detail = site.detail};
  if (site.members.empty()) return found;
  const std::size_t number = record.region & ~read_only_region;
  const ptx::Region* region = number < regions_.size() ? &regions_[number] : nullptr;
  if (region != nullptr) {
    found.argument = region->argument;
    found.array = region->space == "local" ? std::string(local_memory) : region->symbol;
    found.array_bytes = extents_[number].bytes;
  }
  const auto number_of = [](const ptx::Site::Member& member) {
    return member.access.address.number;
  };
  const int64 low = number_of(*std::ranges::min_element(site.members, {}, number_of));
  for (const auto& [access, statement] : site.members) {
    found.place = module_.place_of(*statement);
    found.touch = access.touch;
    found.width = access.width;
    found.element_bytes = access.element_bytes;
    found.offset =
        static_cast<int64>(static_cast<uint64>(record.offset) + (access.address.number - low));
    if (site.cause != FaultKind::outside || found.offset < 0 ||
        found.offset > found.array_bytes - found.width)
      break;
    if (!changes(access.touch) || region == nullptr || region->writable) continue;
    found.cause = FaultKind::read_only;
    break;
  }
  return found;
}

}  // namespace ottava::cuda
