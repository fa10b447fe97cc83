#include "device/cuda/watchdog.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/system.hpp"

namespace ottava::cuda {
namespace {

double allowed_seconds(const DeviceProperties& properties) {
  // This is the limit under Windows. That of an X server is longer.
  constexpr double usual = 2;
  const auto text = environment("OTTAVA_WATCHDOG");
  if (!text) return properties.kernel_timeout ? usual : 0;
  double seconds = -1;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, seconds).ptr != end || !(seconds >= 0))
    fail(id::bad_argument, "OTTAVA_WATCHDOG must be a number of seconds, got '{:.80}'", *text);
  return seconds;
}

}  // namespace

Watchdog::Watchdog(const DeviceProperties& properties)
    : seconds_(allowed_seconds(properties)),
      single_rate_(properties.peak_flops),
      double_rate_(properties.peak_flops / properties.single_double_ratio) {}

double Watchdog::most_operations(bool in_single) const {
  // The counts of operations are rough, and few kernels come near the peak rate.
  constexpr double margin = 40;
  return runs() ? (in_single ? single_rate_ : double_rate_) * seconds_ / margin : INFINITY;
}

int64 Watchdog::piece_length(int64 count, int64 least, double operations, bool in_single) const {
  const double most = most_operations(in_single);
  if (operations <= most) return count;
  return std::max(static_cast<int64>(static_cast<double>(count) * (most / operations)), least);
}

int64 Watchdog::length_after(int64 length, int64 least, double seconds_taken) const {
  // The next piece's elements may cost far more than those of the last.
  constexpr double margin = 100;
  constexpr double fastest_growth = 4;
  const double growth = std::min(seconds_ / margin / seconds_taken, fastest_growth);
  return std::max(static_cast<int64>(static_cast<double>(length) * growth), least);
}

}  // namespace ottava::cuda
