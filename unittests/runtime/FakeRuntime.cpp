// The CUDA functions that the header and its tests call.
#include "unittests/runtime/Machine.h"
#include <cstring>
#include <utility>

using namespace fake;

namespace {

template <class Body> cudaError_t driverCall(const char *Function, Body Run) {
  const auto Held = lock();
  ++machine().Calls[Function];
  const auto Failure = machine().Failures.find(Function);
  if (Failure == machine().Failures.end() || Failure->second.second-- != 0)
    return Run();
  return Failure->second.first;
}

template <class Body> cudaError_t runtimeCall(const char *Function, Body Run) {
  const cudaError_t Status = driverCall(Function, Run);
  if (Status != cudaSuccess)
    thread().LastError = Status;
  return Status;
}

/// A call that starts the context, and that a capture allows only if relaxed.
template <class Body> cudaError_t deviceCall(const char *Function, Body Run) {
  return runtimeCall(Function, [&] {
    if (device().ContextId == 0)
      device().ContextId = ++machine().Serial;
    if (device().Capturing && thread().Mode != cudaStreamCaptureModeRelaxed)
      return fault(std::string(Function) + " broke a capture");
    return Run();
  });
}

cudaError_t wait(Device &D) {
  ++machine().Waits;
  D.InFlight.clear();
  D.Busy = false;
  return cudaSuccess;
}

bool isWellFormed(const cudaChannelFormatDesc &F) {
  return F.f != cudaChannelFormatKindNone && (F.z == 0) == (F.w == 0);
}

cudaError_t create(unsigned long long *Handle, const cudaResourceDesc &R,
                   const cudaTextureDesc *Sampler) {
  Object Made = {R, Sampler ? *Sampler : cudaTextureDesc(), !Sampler, 0};
  cudaChannelFormatDesc Format = R.res.linear.desc;
  if (R.resType == cudaResourceTypeLinear ||
      R.resType == cudaResourceTypePitch2D) {
    if (!isWellFormed(Format))
      return cudaErrorInvalidChannelDescriptor;
    const bool TooLong = R.resType == cudaResourceTypeLinear &&
                         R.res.linear.sizeInBytes > size_t(Format.x) << 27;
    const bool BadPitch =
        R.resType == cudaResourceTypePitch2D && R.res.pitch2D.pitchInBytes % 32;
    if (reinterpret_cast<size_t>(R.res.linear.devPtr) % 512 || TooLong ||
        BadPitch)
      return cudaErrorInvalidValue;
  } else {
    const auto Source = machine().Arrays.find(R.res.array.array);
    if (Source == machine().Arrays.end())
      return fault("an object was made from a freed array");
    Format = Source->second.Format;
    Made.ArraySerial = Source->second.Serial;
  }
  const bool IsFloat = Format.f == cudaChannelFormatKindFloat;
  if (Made.Sampler.readMode == cudaReadModeNormalizedFloat) {
    if (IsFloat || Format.x == 32)
      return cudaErrorInvalidNormSetting;
  } else if (!IsFloat && Made.Sampler.filterMode == cudaFilterModeLinear) {
    return cudaErrorInvalidFilterSetting;
  }
  Device &D = device();
  *Handle = D.FreeHandles.empty()
                ? D.Objects.size() + 1
                : D.FreeHandles.extract(D.FreeHandles.begin()).value();
  D.Objects[*Handle] = Made;
  return cudaSuccess;
}

cudaError_t destroy(unsigned long long Handle, bool IsSurface) {
  Device &D = device();
  if (!D.Objects.contains(Handle) || D.Objects[Handle].IsSurface != IsSurface)
    return fault("an unknown object was destroyed");
  if (D.InFlight.contains(Handle))
    return fault("an object was destroyed under a kernel");
  D.Objects.erase(Handle);
  D.FreeHandles.insert(Handle);
  return cudaSuccess;
}

template <class Handle>
Handle addArray(const cudaChannelFormatDesc &Format, unsigned Flags) {
  size_t Address = 64;
  while (machine().Arrays.contains(reinterpret_cast<void *>(Address)))
    Address += 64;
  const auto Made = reinterpret_cast<Handle>(Address);
  machine().Arrays[Made] = {Format, Flags, ++machine().Serial, thread().Device};
  return Made;
}

template <class Body> cudaError_t withArray(const void *Handle, Body Run) {
  const auto Found = machine().Arrays.find(Handle);
  return Found == machine().Arrays.end() ? cudaErrorInvalidResourceHandle
                                         : Run(Found->second);
}

cudaError_t freeArray(const void *Handle) {
  if (!Handle)
    return cudaSuccess;
  return withArray(Handle, [&](const Array &A) {
    wait(machine().Devices[A.Device]);
    for (cudaArray_t Level : A.Levels)
      machine().Arrays.erase(Level);
    machine().Arrays.erase(Handle);
    return cudaSuccess;
  });
}

cudaError_t levelOf(cudaArray_t *Level, const void *Handle, unsigned Index) {
  return withArray(Handle, [&](const Array &A) {
    if (Index >= A.Levels.size())
      return cudaErrorInvalidValue;
    *Level = A.Levels[Index];
    return cudaSuccess;
  });
}

// These take no lock, which would hide the header's races from ThreadSanitizer.
int getContextId(void *, unsigned long long *Id) {
  *Id = device().ContextId.load(std::memory_order_relaxed);
  return *Id == 0;
}

int getContext(void **Handle) {
  const bool IsStarted = device().ContextId.load(std::memory_order_relaxed);
  *Handle = IsStarted ? &device() : nullptr;
  return 0;
}

int getRange(size_t *Base, size_t *Size, size_t Address) {
  return driverCall("cuMemGetAddressRange", [&] {
    auto Next = machine().Buffers.upper_bound(Address);
    if (Next == machine().Buffers.begin())
      return cudaErrorSymbolNotFound;
    std::tie(*Base, *Size) = *--Next;
    return Address < *Base + *Size ? cudaSuccess : cudaErrorSymbolNotFound;
  });
}

int lookUp(const char *Symbol, void *Found, int, unsigned long long, void *) {
  const std::map<std::string, void *> Functions = {
      {"cuGetProcAddress", reinterpret_cast<void *>(lookUp)},
      {"cuCtxGetId", reinterpret_cast<void *>(getContextId)},
      {"cuCtxGetCurrent", reinterpret_cast<void *>(getContext)},
      {"cuMemGetAddressRange", reinterpret_cast<void *>(getRange)}};
  *static_cast<void **>(Found) = Functions.at(Symbol);
  return 0;
}

} // namespace

#if CUDART_VERSION >= 12050
cudaError_t
cudaGetDriverEntryPointByVersion(const char *Symbol, void **Found, unsigned,
                                 unsigned long long,
                                 cudaDriverEntryPointQueryResult *) {
#elif CUDART_VERSION >= 12000
cudaError_t cudaGetDriverEntryPoint(const char *Symbol, void **Found,
                                    unsigned long long,
                                    cudaDriverEntryPointQueryResult *) {
#else
cudaError_t cudaGetDriverEntryPoint(const char *Symbol, void **Found,
                                    unsigned long long) {
#endif
  return cudaError_t(lookUp(Symbol, static_cast<void *>(Found), 0, 0, nullptr));
}

cudaError_t cudaPeekAtLastError() { return thread().LastError; }
cudaError_t cudaGetLastError() {
  return std::exchange(thread().LastError, cudaSuccess);
}

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *Mode) {
  std::swap(*Mode, thread().Mode);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *Count) {
  return runtimeCall(__func__, [&] {
    *Count = DeviceCount;
    return cudaSuccess;
  });
}

cudaError_t cudaGetDevice(int *Ordinal) {
  return runtimeCall(__func__, [&] {
    if (!Ordinal)
      return cudaErrorInvalidValue;
    *Ordinal = thread().Device;
    return cudaSuccess;
  });
}

cudaError_t cudaSetDevice(int Ordinal) {
  return runtimeCall(__func__, [&] {
    thread().Device = Ordinal;
    return cudaSuccess;
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Properties, int Ordinal) {
  return runtimeCall(__func__, [&] {
    *Properties = {};
    Properties->uuid.bytes[15] = char(Ordinal + 1);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Attribute,
                                   int Ordinal) {
  return runtimeCall(__func__, [&] {
    *Value = Attribute == cudaDevAttrTextureAlignment ? 512
             : Attribute == cudaDevAttrTexturePitchAlignment
                 ? 32
                 : 1000 * Attribute + Ordinal;
    return cudaSuccess;
  });
}

cudaError_t
cudaDeviceGetTexture1DLinearMaxWidth(size_t *,
                                     const cudaChannelFormatDesc *Format, int) {
  return runtimeCall(__func__, [&] {
    return isWellFormed(*Format) ? cudaSuccess
                                 : cudaErrorInvalidChannelDescriptor;
  });
}

cudaError_t cudaDeviceReset() {
  return runtimeCall(__func__, [&] {
    reset(device());
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return deviceCall(__func__, [&] {
    return device().Capturing ? fault("a wait broke a capture")
                              : wait(device());
  });
}

cudaError_t cudaMalloc(void **Pointer, size_t Size) {
  return deviceCall(__func__, [&] {
    size_t Address = size_t(1) << 40;
    while (machine().Buffers.contains(Address))
      Address += size_t(1) << 40;
    machine().Buffers[Address] = Size;
    *Pointer = reinterpret_cast<void *>(Address);
    return cudaSuccess;
  });
}

cudaError_t cudaFree(void *Pointer) {
  return deviceCall(__func__, [&] {
    machine().Buffers.erase(reinterpret_cast<size_t>(Pointer));
    return Pointer ? wait(device()) : cudaSuccess;
  });
}

cudaError_t cudaMemcpyToSymbol(const void *Symbol, const void *Source,
                               size_t Size, size_t, cudaMemcpyKind) {
  return deviceCall(__func__, [&] {
    if (device().Busy)
      return fault("a variable changed under a kernel");
    std::memcpy(&device().Symbols[Symbol], Source, Size);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocArray(cudaArray_t *Made,
                            const cudaChannelFormatDesc *Format, size_t, size_t,
                            unsigned Flags) {
  return deviceCall(__func__, [&] {
    *Made = addArray<cudaArray_t>(*Format, Flags);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *Made,
                                     const cudaChannelFormatDesc *Format,
                                     cudaExtent, unsigned Levels,
                                     unsigned Flags) {
  return deviceCall(__func__, [&] {
    *Made = addArray<cudaMipmappedArray_t>(*Format, Flags);
    while (Levels--)
      machine().Arrays[*Made].Levels.push_back(
          addArray<cudaArray_t>(*Format, Flags));
    return cudaSuccess;
  });
}

cudaError_t cudaFreeArray(cudaArray_t Handle) {
  return deviceCall(__func__, [&] { return freeArray(Handle); });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t Handle) {
  return deviceCall(__func__, [&] { return freeArray(Handle); });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *Level,
                                       cudaMipmappedArray_const_t Handle,
                                       unsigned Index) {
  return runtimeCall(__func__, [&] { return levelOf(Level, Handle, Index); });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *Format,
                               cudaArray_const_t Handle) {
  return runtimeCall(__func__, [&] {
    return withArray(Handle, [&](const Array &A) {
      *Format = A.Format;
      return cudaSuccess;
    });
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *, cudaExtent *,
                             unsigned *Flags, cudaArray_t Handle) {
  return runtimeCall(__func__, [&] {
    return withArray(Handle, [&](const Array &A) {
      *Flags = A.Flags;
      return cudaSuccess;
    });
  });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Made,
                                    const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampler,
                                    const cudaResourceViewDesc *) {
  return deviceCall(__func__, [&] { return create(Made, *Resource, Sampler); });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Made,
                                    const cudaResourceDesc *Resource) {
  return deviceCall(__func__, [&] { return create(Made, *Resource, nullptr); });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Handle) {
  return deviceCall(__func__, [&] { return destroy(Handle, false); });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Handle) {
  return deviceCall(__func__, [&] { return destroy(Handle, true); });
}
