// A GPU that drives a display has a watchdog, which kills any launch that lasts a few seconds, and
// with it every array. Long launches are therefore cut into pieces of consecutive blocks.
//
// Work with a known bound is cut by Watchdog::piece_length(), without waiting for the device. A
// user's loops have no bound, so StopFlag::run() times each piece to choose the next one's length.
#pragma once

#include "device/device.hpp"

namespace ottava::cuda {

// A module that runs in pieces has a variable with this name and layout. Its code adds `first` to
// blockIdx, and takes the greater of `whole` and gridDim, so all zeros stand for an uncut launch.
inline constexpr const char* piece_symbol = "ottava_piece";
struct PiecePlace {
  uint32 first[3];
  uint32 whole[3];
};

// This text gives that variable to the CUDA source that follows it.
inline constexpr const char* piece_prelude = "#include \"device/cuda/kernels/piece.cuh\"\n";

class Watchdog {
 public:
  explicit Watchdog(const DeviceProperties& properties);

  [[nodiscard]] bool runs() const { return seconds_ > 0; }
  // This is the most arithmetic that one launch should do. It is infinite if no watchdog runs.
  [[nodiscard]] double most_operations(bool in_single) const;
  // These two say how many units the next piece should have. `least` units keep the card busy.
  [[nodiscard]] int64 piece_length(int64 count, int64 least, double operations,
                                   bool in_single) const;
  [[nodiscard]] int64 length_after(int64 length, int64 least, double seconds_taken) const;

 private:
  double seconds_;
  double single_rate_;
  double double_rate_;
};

}  // namespace ottava::cuda
