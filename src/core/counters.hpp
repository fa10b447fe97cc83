// What ottava.stats reports, over all devices.
#pragma once

#include "math/types.hpp"

namespace ottava {

struct Counters {
  int64 bytes_in_use = 0;
  int64 peak_bytes = 0;
  int64 bytes_cached = 0;
  int64 launches = 0;
  int64 compilations = 0;
  int64 uploads = 0;
  int64 downloads = 0;
  int64 host_fallbacks = 0;

  void reset() {
    *this = {
        .bytes_in_use = bytes_in_use, .peak_bytes = bytes_in_use, .bytes_cached = bytes_cached};
  }
};

inline Counters counters;

}  // namespace ottava
