// A Recording collects the launches of a stretch of work, from which src/replay/ makes a plan.
//
// Memory from before the recording, and uploads, are constants, which the launches go on holding.
// All other memory belongs to a slot, and the launches hold the slot's stand-in instead. So a
// recording keeps no temporary alive, and a replay binds a slot by pointing its stand-in at a
// block.
#pragma once

#include <optional>
#include <unordered_map>

#include "device/fault_log.hpp"
#include "device/launch.hpp"

namespace ottava {

// This is thrown to end a recording that a replay could not repeat. It is not an error, so that no
// handler in the user's code catches it.
struct Unrecorded {
  enum class Cause {
    other,
    inspection,  // The host has looked at data, or at what depends on it.
    fallback,    // A call has gone to the host.
  };

  std::string reason;
  // With a cure the function is refused, and without one it runs plainly.
  std::string cure;
  Cause cause = Cause::other;
  std::string place;     // This says where the user's code was, if that is known.
  bool passing = false;  // A plain call may remove the reason.
};

// This returns the place where a launch names its fault record, or null if it cannot fail.
FaultRecord** fault_pointer(Launch& launch);

class Recording {
 public:
  using Locate = std::function<std::string()>;
  struct Slot {
    StoragePtr stand_in;
    std::weak_ptr<Storage> original;  // This also keeps the address from being used again.
    int first = -1;                   // These are the first and last steps that use the slot.
    int last = -1;
  };
  struct Step {
    Launch work;
    std::shared_ptr<Fault> fault;
    bool after_check;  // Faults were collected just before it, and may have been raised.
  };
  // A parameter is a scalar that each replay writes anew. A draw is a parameter that holds the
  // position and the seed of random numbers.
  struct Parameter {
    Scalar value;
    bool is_draw;
  };
  static constexpr std::size_t most_parameters = 256;

  // The recording is made while this object lives.
  Recording(Device& device, Locate locate);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { stop(); }
  void stop();

  // This ends the recording. If the exception is lost, the first verdict still stands.
  [[noreturn]] void abandon(std::string_view reason, std::string_view cure = {},
                            Unrecorded::Cause cause = {});
  // If the storage is a constant, this ends the recording until a plain call has looked at its
  // data.
  void postpone_for(const StoragePtr& storage);
  // `action` may download what a launch has computed. The caller must then launch a check that
  // fails if a replay computes anything else.
  void peek(const std::function<void()>& action);

  // The host has filled this storage, and nothing will write over it while the recording holds it.
  void add_constant(const StoragePtr& storage) { constants_.push_back(storage); }
  [[nodiscard]] bool is_constant(const StoragePtr& storage) const;
  int add_slot(const StoragePtr& storage);
  // The result is -1 for a constant.
  int slot_of(const StoragePtr& storage);
  // Both return scalar views of the parameters' memory. A draw's are its position and its seed.
  View add_parameter(Device& on, Type type, Scalar value);
  std::pair<View, View> add_draw(Device& on, int64 position, int64 seed);

  Device& device;
  std::vector<Slot> slots;
  std::vector<Step> steps;
  std::vector<Parameter> parameters;
  StoragePtr parameter_memory;
  int64 bytes_touched = 0;
  std::optional<Unrecorded> verdict;
  bool checks = false;  // Faults were collected along the way.
  bool waits = false;   // A launch waited for the device, or moved data.
  bool typical = true;  // It is false if a launch failed or memory was short.

 private:
  friend class Device;
  void require(const Device& used);
  void add(Launch work);

  Locate locate_;
  int64 first_serial_;
  std::unordered_map<const Storage*, int> numbers_;
  std::vector<StoragePtr> constants_;
  bool just_checked_ = false;
  bool in_launch_ = false;
};

}  // namespace ottava
