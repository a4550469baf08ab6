// The CUDA driver, loaded at run time, so that nothing here links to it.

#ifndef TEX2OBJ_VERIFY_COMMON_DRIVER_H
#define TEX2OBJ_VERIFY_COMMON_DRIVER_H

#include "llvm/Support/Error.h"

// References are deprecated in cuda.h, and reading their state is the point.
#define CUDA_ENABLE_DEPRECATED
#include <cuda.h>

// As CUDA 12.4 declares them, for building with an older toolkit.
// NOLINTBEGIN(readability-identifier-naming)
#if CUDA_VERSION < 12040
extern "C" {
using CUkernel = struct CUkern_st *;
CUresult cuKernelGetFunction(CUfunction *, CUkernel);
CUresult cuFuncGetName(const char **, CUfunction);
CUresult cuFuncGetParamInfo(CUfunction, size_t, size_t *, size_t *);
}
#endif
// NOLINTEND(readability-identifier-naming)

#define TEX2OBJ_DRIVER_FUNCTIONS(X)                                            \
  X(cuCtxPopCurrent)                                                           \
  X(cuCtxPushCurrent)                                                          \
  X(cuCtxSynchronize)                                                          \
  X(cuDeviceGet)                                                               \
  X(cuDeviceGetName)                                                           \
  X(cuFuncGetModule)                                                           \
  X(cuGetErrorName)                                                            \
  X(cuInit)                                                                    \
  X(cuLaunchKernel)                                                            \
  X(cuMemAlloc)                                                                \
  X(cuMemFree)                                                                 \
  X(cuMemHostGetDevicePointer)                                                 \
  X(cuMemcpy3DAsync)                                                           \
  X(cuMemcpyAsync)                                                             \
  X(cuMemsetD8Async)                                                           \
  X(cuMipmappedArrayGetLevel)                                                  \
  X(cuArray3DGetDescriptor)                                                    \
  X(cuModuleGetFunction)                                                       \
  X(cuModuleGetGlobal)                                                         \
  X(cuModuleGetSurfRef)                                                        \
  X(cuModuleGetTexRef)                                                         \
  X(cuModuleLoadData)                                                          \
  X(cuPointerGetAttribute)                                                     \
  X(cuDeviceGetAttribute)                                                      \
  X(cuCtxGetDevice)                                                            \
  X(cuStreamIsCapturing)                                                       \
  X(cuStreamCreate)                                                            \
  X(cuStreamSynchronize)                                                       \
  X(cuSurfRefGetArray)                                                         \
  X(cuTexRefGetAddress)                                                        \
  X(cuTexRefGetAddressMode)                                                    \
  X(cuTexRefGetArray)                                                          \
  X(cuTexRefGetFilterMode)                                                     \
  X(cuTexRefGetFlags)                                                          \
  X(cuTexRefGetMipmappedArray)

/// Null on drivers older than CUDA 12.4's.
#define TEX2OBJ_NEWER_DRIVER_FUNCTIONS(X)                                      \
  X(cuFuncGetName)                                                             \
  X(cuFuncGetParamInfo)                                                        \
  X(cuKernelGetFunction)

namespace tex2obj::verifier {

/// The CUDA driver, loaded at run time so that building needs only its header.
struct Driver {
  // NOLINTBEGIN(readability-identifier-naming)
#define TEX2OBJ_DECLARE(Name) decltype(&::Name) Name = nullptr;
  TEX2OBJ_DRIVER_FUNCTIONS(TEX2OBJ_DECLARE)
  TEX2OBJ_NEWER_DRIVER_FUNCTIONS(TEX2OBJ_DECLARE)
#undef TEX2OBJ_DECLARE
  // NOLINTEND(readability-identifier-naming)

  static llvm::Expected<Driver> load();

  std::string errorName(CUresult Result) const;
  /// \p Doing completes "cannot ...".
  llvm::Error check(CUresult Result, llvm::StringRef Doing) const;
};

} // namespace tex2obj::verifier

#endif
