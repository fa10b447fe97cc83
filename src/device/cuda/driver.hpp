// This file binds the CUDA driver API.
#pragma once

#include <cuda.h>

#include <memory>

#include "core/error.hpp"
#include "device/cuda/library.hpp"

namespace ottava::cuda {

template <>
void check(CUresult status, const char* call);

// Only functions that a CUDA 12.0 driver has under the same symbol may be listed here.
struct Driver {
  Library library{"libcuda.so.1", "install NVIDIA's driver to use a GPU"};
  OTTAVA_CALL(cuInit);
  OTTAVA_CALL(cuDriverGetVersion);
  OTTAVA_CALL(cuGetErrorString);
  OTTAVA_CALL(cuDeviceGetCount);
  OTTAVA_CALL(cuDeviceGet);
  OTTAVA_CALL(cuDeviceGetName);
  Call<decltype(&::cuDeviceGetUuid)> device_uuid{library, "cuDeviceGetUuid_v2"};
  OTTAVA_CALL(cuDeviceGetAttribute);
  OTTAVA_CALL(cuDeviceTotalMem);
  OTTAVA_CALL(cuDevicePrimaryCtxRetain);
  OTTAVA_CALL(cuCtxSetCurrent);
  OTTAVA_CALL(cuStreamCreate);
  OTTAVA_CALL(cuStreamQuery);
  OTTAVA_CALL(cuEventCreate);
  OTTAVA_CALL(cuEventDestroy);
  OTTAVA_CALL(cuEventRecord);
  OTTAVA_CALL(cuEventQuery);
  Call<decltype(&::cuEventElapsedTime)> elapsed_time{library, "cuEventElapsedTime"};
  OTTAVA_CALL(cuMemGetInfo);
  OTTAVA_CALL(cuMemAlloc);
  OTTAVA_CALL(cuMemFree);
  OTTAVA_CALL(cuMemHostAlloc);
  OTTAVA_CALL(cuMemFreeHost);
  OTTAVA_CALL(cuMemcpyHtoDAsync);
  OTTAVA_CALL(cuMemcpyDtoHAsync);
  OTTAVA_CALL(cuMemsetD8Async);
  OTTAVA_CALL(cuMemsetD32Async);
  OTTAVA_CALL(cuModuleLoadData);
  OTTAVA_CALL(cuModuleUnload);
  OTTAVA_CALL(cuModuleGetFunction);
  OTTAVA_CALL(cuFuncSetAttribute);
  OTTAVA_CALL(cuFuncGetAttribute);
  OTTAVA_CALL(cuLaunchKernel);
  OTTAVA_CALL(cuLaunchKernelEx);
  OTTAVA_CALL(cuStreamSynchronize);
  OTTAVA_CALL(cuStreamIsCapturing);
  OTTAVA_CALL(cuModuleLoadDataEx);
  OTTAVA_CALL(cuModuleGetGlobal);
  OTTAVA_CALL(cuMemcpyDtoDAsync);
  OTTAVA_CALL(cuMemcpy3DAsync);
  OTTAVA_CALL(cuArray3DCreate);
  OTTAVA_CALL(cuArrayDestroy);
  OTTAVA_CALL(cuTexObjectCreate);
  OTTAVA_CALL(cuTexObjectDestroy);
  OTTAVA_CALL(cuStreamBeginCapture);
  OTTAVA_CALL(cuStreamEndCapture);
  OTTAVA_CALL(cuGraphGetNodes);
  OTTAVA_CALL(cuGraphNodeGetType);
  OTTAVA_CALL(cuGraphInstantiateWithFlags);
  OTTAVA_CALL(cuGraphLaunch);
  OTTAVA_CALL(cuGraphDestroy);
  OTTAVA_CALL(cuGraphExecDestroy);
};

// This raises ottava:noDevice if there is no driver.
const Driver& driver();

// This is the index of the GPU whose context is current, to which a fatal error is put down.
inline int bound_gpu = 1;

// This returns 13000 for CUDA 13.0, and 0 if there is no driver.
int driver_version();

// Call this when a library fails, since its statuses do not tell a lost context from other faults.
void raise_if_lost();

// This remembers a kernel that could have killed the context, to name it if that happens.
void note_suspect(const std::string& kernel);

inline CUdeviceptr device_pointer(const void* address) {
  return reinterpret_cast<CUdeviceptr>(address);
}

// A release fails only when the context is lost, which the next call reports.
struct Release {
  void operator()(CUevent event) const { driver().cuEventDestroy.unchecked(event); }
  void operator()(CUmodule module) const { driver().cuModuleUnload.unchecked(module); }
  void operator()(CUgraph graph) const { driver().cuGraphDestroy.unchecked(graph); }
  void operator()(CUgraphExec graph) const { driver().cuGraphExecDestroy.unchecked(graph); }
  void operator()(void* pinned) const { driver().cuMemFreeHost.unchecked(pinned); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

}  // namespace ottava::cuda
