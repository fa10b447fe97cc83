#include "device/recording.hpp"

#include <algorithm>
#include <utility>

#include "device/device.hpp"

namespace ottava {
namespace {

// Only this function knows where a launch holds its storages and its fault record.
template <class OnStorage, class OnFault>
void visit_parts(Launch& launch, OnStorage on_storage, OnFault on_fault) {
  std::visit(
      [&]<class Work>(Work& work) {
        const auto each = [&](auto& holders) {
          for (auto& holder : holders) on_storage(holder.storage);
        };
        if constexpr (requires { work.program; }) {
          each(work.program.accesses);
          on_fault(work.program.fault);
        }
        if constexpr (same<Work, Reduce>) each(work.job.results);
        if constexpr (requires { work.arrays; }) each(work.arrays);
        if constexpr (same<Work, Hosted>) {
          if (work.input) each(work.input->accesses);
        }
        if constexpr (same<Work, Transpose>) {
          on_storage(work.from.storage);
          on_storage(work.to.storage);
        }
      },
      launch);
}

}  // namespace

FaultRecord** fault_pointer(Launch& launch) {
  FaultRecord** found = nullptr;
  visit_parts(
      launch, [](const StoragePtr&) {},
      [&](FaultRecord*& record) {
        if (record != nullptr) found = &record;
      });
  return found;
}

Recording::Recording(Device& device, Locate locate)
    : device(device), locate_(std::move(locate)), first_serial_(device.pool().next_serial()) {
  Device::being_recorded = this;
}

void Recording::stop() {
  if (Device::being_recorded == this) Device::being_recorded = nullptr;
}

void Recording::abandon(std::string_view reason, std::string_view cure, Unrecorded::Cause cause) {
  if (!verdict) verdict = {std::string(reason), std::string(cure), cause, locate_()};
  throw Unrecorded(*verdict);
}

void Recording::postpone_for(const StoragePtr& storage) {
  if (!is_constant(storage)) return;
  if (!verdict) verdict = {"this use of an array as a subscript", {}, {}, locate_(), true};
  throw Unrecorded(*verdict);
}

void Recording::peek(const std::function<void()>& action) {
  const auto resume = [checked = just_checked_](Recording* self) {
    self->in_launch_ = false;
    self->just_checked_ = checked;
  };
  const std::unique_ptr<Recording, decltype(resume)> paused(this, resume);
  in_launch_ = checks = true;
  action();
}

void Recording::require(const Device& used) {
  if (&used != &device) abandon("work on a second device");
}

bool Recording::is_constant(const StoragePtr& storage) const {
  return !numbers_.contains(storage.get()) &&
         (storage->serial() < first_serial_ || std::ranges::count(constants_, storage) > 0);
}

int Recording::add_slot(const StoragePtr& storage) {
  slots.push_back({std::make_shared<Storage>(storage->bytes()), storage});
  return numbers_[storage.get()] = static_cast<int>(slots.size()) - 1;
}

int Recording::slot_of(const StoragePtr& storage) {
  if (is_constant(storage)) return -1;
  if (const auto found = numbers_.find(storage.get()); found != numbers_.end())
    return found->second;
  if (storage->owner()) abandon("work in the host's memory");
  return add_slot(storage);
}

View Recording::add_parameter(Device& on, Type type, Scalar value) {
  require(on);
  if (parameters.size() == most_parameters)
    abandon("so many changing scalars or draws of random numbers");
  if (!parameter_memory) {
    parameter_memory = device.pool().allocate(most_parameters * sizeof value);
    add_slot(parameter_memory);
  }
  const auto place = static_cast<int64>(parameters.size() * sizeof value);
  const auto entry = std::make_shared<Storage>(int64{sizeof value});
  entry->point_at(parameter_memory->data() + place);
  device.overwrite(entry, &value, sizeof value);
  parameters.push_back({value, false});
  return {
      .type = type, .shape = {1, 1}, .storage = parameter_memory, .offset = place / size_of(type)};
}

std::pair<View, View> Recording::add_draw(Device& on, int64 position, int64 seed) {
  const View first = add_parameter(on, Type::i64, {{position, seed}});
  parameters.back().is_draw = true;
  View second = first;
  ++second.offset;
  return {first, second};
}

void Recording::add(Launch work) {
  // This bounds the memory of a plan, which is about a kilobyte for each launch.
  constexpr int most_steps = 100000;
  const auto number = static_cast<int>(steps.size());
  if (number == most_steps) abandon("a function with so many launches");
  std::shared_ptr<Fault> fault;
  std::vector<const Storage*> counted;
  const auto on_storage = [&](StoragePtr& storage) {
    if (!storage) return;
    if (std::ranges::count(counted, storage.get()) == 0) bytes_touched += storage->bytes();
    counted.push_back(storage.get());
    const int found = slot_of(storage);
    if (found < 0) return;
    Slot& slot = slots[found];
    if (slot.first < 0) slot.first = number;
    slot.last = number;
    storage = slot.stand_in;
  };
  visit_parts(work, on_storage, [&](const FaultRecord* record) {
    if (record != nullptr) fault = device.fault_log().fault_of(record);
  });
  steps.push_back({std::move(work), std::move(fault), std::exchange(just_checked_, false)});
}

}  // namespace ottava
