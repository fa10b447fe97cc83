// Every kernel includes this file first.
#pragma once

#include "scalar/packet.hpp"

// This lets a kernel take the address of a large parameter without copying it to local memory.
#if __CUDA_ARCH__ >= 700
#define OTTAVA_PARAMETER const __grid_constant__
#else
#define OTTAVA_PARAMETER const
#endif

namespace ottava {

// This marks the data as the first to leave the cache, so inputs stay there for their next reader.
template <class T, int N>
void store_streaming(T* address, const Packet<T, N>& packet) {
  if constexpr (sizeof packet % 16 == 0) {
    uint4 words[sizeof packet / 16];
    memcpy(words, &packet, sizeof packet);
#pragma unroll
    for (int k = 0; k < sizeof packet / 16; ++k)
      __stcs(reinterpret_cast<uint4*>(address) + k, words[k]);
  } else {
    packet_at<N>(address) = packet;
  }
}

// Every thread must call this before it touches memory or ends. The next kernel's launch then
// overlaps this kernel's work, which saves a small kernel a third of its time. No pointer may be
// `__restrict__`, since its loads could then be moved before the wait.
__forceinline__ void await_earlier_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// The compiler would move each load down to its use, past the branches that roots and quotients
// have, so that only one was in flight. This keeps them together, if they fit in a few registers.
template <class Loaded>
__forceinline__ void keep_loads_together(const Loaded& /*loaded*/) {
  if constexpr (sizeof(Loaded) <= 96) asm volatile("" ::: "memory");
}

inline int64 global_thread() { return static_cast<int64>(blockIdx.x) * blockDim.x + threadIdx.x; }

constexpr bool within(int64 index, int64 extent) {
  return static_cast<uint64>(index) < static_cast<uint64>(extent);
}

}  // namespace ottava
