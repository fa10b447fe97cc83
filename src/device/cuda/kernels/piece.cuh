// The kernels that follow this file see their whole grid, though only a piece of it is launched.
// The variable has the layout of PiecePlace in watchdog.hpp.
#pragma once

extern "C" {
__constant__ uint3 ottava_piece[2];
}

__device__ inline uint3 whole_block_index() {
  const uint3 first = ottava_piece[0];
  return {blockIdx.x + first.x, blockIdx.y + first.y, blockIdx.z + first.z};
}

__device__ inline uint3 whole_grid() {
  const uint3 whole = ottava_piece[1];
  return {max(gridDim.x, whole.x), max(gridDim.y, whole.y), max(gridDim.z, whole.z)};
}

#define blockIdx whole_block_index()
#define gridDim whole_grid()
