#include "device/device.hpp"

#include <cstring>
#include <utility>

#include "core/counters.hpp"

namespace ottava {

void Device::reset() {
  // The arrays are lost with that work, even if the rest is interrupted.
  if (discard_deferred()) ++generation_;
  pool_.reset();
  ++generation_;
}

void Device::release_memory() {
  // Arrays that have nothing to do with the recording may now be evaluated to make room.
  if (being_recorded != nullptr) being_recorded->typical = false;
  cache_.release_memory();
}

View Device::upload(const HostArray& array) {
  View view = stage(array);
  counters.bytes_moved += array.bytes();
  copy_in(array, view);
  if (recording() != nullptr) {
    being_recorded->require(*this);
    being_recorded->add_constant(view.storage);
  }
  return view;
}

void Device::overwrite(const StoragePtr& storage, const void* from, int64 bytes) {
  if (is_gpu()) {
    copy_in({Type::u8, {bytes, 1}, const_cast<void*>(from)}, {Type::u8, {bytes, 1}, storage});
  } else {
    std::memcpy(storage->data(), from, bytes);
  }
}

void Device::download(const View& view, void* to) {
  if (recording() != nullptr &&
      (&being_recorded->device != this || !being_recorded->is_constant(view.storage))) {
    being_recorded->abandon(
        "bringing a gpuArray's data to the host, as a branch or a size that depends on it does,",
        "use masks and arithmetic, or return the value and test it outside",
        Unrecorded::Cause::inspection);
  }
  counters.bytes_moved += view.bytes();
  copy_out(view, to);
}

void Device::finish() {
  if (being_recorded != nullptr) being_recorded->checks = being_recorded->just_checked_ = true;
  wait();
  fault_log_.collect();
}

void Device::abandon_recording(std::string_view reason, std::string_view cure,
                               Unrecorded::Cause cause) {
  if (recording() != nullptr) being_recorded->abandon(reason, cure, cause);
}

void Device::replay(const Launch& work) {
  std::visit([this](const auto& each) { execute(each); }, work);
}

void Device::launch(Launch work) {
  if (recording() == nullptr) return replay(work);
  being_recorded->require(*this);
  const auto traffic = [] { return counters.waits + counters.bytes_moved; };
  const int64 before = traffic();
  being_recorded->in_launch_ = true;
  try {
    replay(work);
  } catch (...) {
    being_recorded->in_launch_ = being_recorded->typical = false;
    throw;
  }
  being_recorded->in_launch_ = false;
  being_recorded->waits = being_recorded->waits || traffic() != before;
  being_recorded->add(std::move(work));
}

}  // namespace ottava
