#include "FakeDriver.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <string>

struct CUfunc_st {
  CUmodule Module;
  CUtexObject Value;
};
struct CUmod_st {
  unsigned long long Id; // 0 while it is not loaded.
  std::map<std::string, CUfunc_st> Variables;
};
struct CUarray_st {
  int Content; // 0 while it is destroyed.
  unsigned Flags;
};

namespace {
using Lock = std::lock_guard<std::mutex>;
std::mutex Mutex;
CUmod_st Modules[4];
CUarray_st Arrays[4];
std::map<CUtexObject, std::string> Objects;
std::set<CUfunction> Queued, Copying;
unsigned long long LastId, ContextId = 1;
int Waits, Creations;
bool IsCapturing, FailsNext;
thread_local std::string Fetched;
thread_local int Pushes;
thread_local CUstreamCaptureMode CaptureMode;

void require(bool Holds, const char *Otherwise) {
  if (!Holds)
    fprintf(stderr, "fake driver: %s\n", Otherwise), abort();
}

CUresult create(CUtexObject *Object, const CUDA_RESOURCE_DESC &Memory,
                const std::string &Sampler) {
  using std::to_string;
  const Lock Held(Mutex);
  require(Pushes == 1, "an object was made outside its module's context");
  require(!IsCapturing || CaptureMode, "a new object broke a capture");
  if (FailsNext)
    return FailsNext = false, CUDA_ERROR_OUT_OF_MEMORY;
  std::string Text;
  if (Memory.resType == CU_RESOURCE_TYPE_ARRAY) {
    require(Memory.res.array.hArray->Content, "the array was destroyed");
    Text = "array " + to_string(Memory.res.array.hArray->Content);
  } else {
    const auto &Rows = Memory.res.pitch2D;
    if (Rows.devPtr % 512)
      return CUDA_ERROR_INVALID_VALUE;
    Text = "address " + to_string(Rows.devPtr) + ", format " +
           to_string(Rows.format) + "x" + to_string(Rows.numChannels) +
           ", size " + to_string(Rows.width);
    if (Memory.resType == CU_RESOURCE_TYPE_PITCH2D)
      Text += "x" + to_string(Rows.height) + "/" + to_string(Rows.pitchInBytes);
  }
  for (*Object = 1; Objects.count(*Object);)
    ++*Object;
  Objects[*Object] = Text + Sampler;
  ++Creations;
  return CUDA_SUCCESS;
}

CUresult destroy(CUtexObject Object, bool IsSurface) {
  const Lock Held(Mutex);
  require(Objects.count(Object), "no such object");
  require((Objects[Object].find("surface") != std::string::npos) == IsSurface,
          "an object of the other kind");
  for (CUfunction Kernel : Queued)
    require(Kernel->Value != Object, "a queued launch lost its object");
  Objects.erase(Object);
  return CUDA_SUCCESS;
}

CUresult launch(CUfunction Kernel) {
  const Lock Held(Mutex);
  require(!Pushes && !CaptureMode, "the thread's state was not restored");
  require(!Copying.count(Kernel), "a launch may overtake a copy");
  require(!Kernel->Value || Objects.count(Kernel->Value), "a stale object");
  Fetched = Kernel->Value ? Objects[Kernel->Value] : "nothing";
  Queued.insert(Kernel);
  return CUDA_SUCCESS;
}
} // namespace

CUmodule fakeLoad() {
  CUmodule Module = Modules;
  while (Module->Id)
    ++Module;
  Module->Id = ++LastId;
  for (const char *Name :
       {"image", "image_is_texture", "table", "table_is_texture", "canvas",
        "canvas_is_surface", "pointer"})
    Module->Variables[Name] = {Module, 0};
  return Module;
}
CUfunction fakeKernel(CUmodule Module, const char *Variable) {
  return &Module->Variables.at(Variable);
}
CUarray fakeArray(int Content, unsigned Flags) {
  CUarray Array = Arrays;
  while (Array->Content)
    ++Array;
  *Array = {Content, Flags};
  return Array;
}
void fakeReset() {
  for (CUmod_st &Module : Modules)
    Module.Id = 0;
  Objects.clear(), Queued.clear(), ++ContextId;
}
void fakeCapture(int IsOn) { IsCapturing = IsOn; }
void fakeFailNextCreation() { FailsNext = true; }
const char *fakeFetched() { return Fetched.c_str(); }
int fakeWaits() { return Waits; }
int fakeCreations() { return Creations; }
int fakeLiveObjects() { return Objects.size(); }

CUresult cuGetErrorString(CUresult, const char **Text) {
  return *Text = "a fake error", CUDA_SUCCESS;
}
CUresult cuDeviceGetAttribute(int *Value, CUdevice_attribute Which, CUdevice) {
  require(Which == CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, "another attribute");
  return *Value = 512, CUDA_SUCCESS;
}
CUresult cuCtxPushCurrent(CUcontext Context) {
  require(Context == CUcontext(&ContextId), "no such context");
  return ++Pushes, CUDA_SUCCESS;
}
CUresult cuCtxPopCurrent(CUcontext *) { return --Pushes, CUDA_SUCCESS; }
#if CUDA_VERSION >= 12000
CUresult cuCtxGetId(CUcontext, unsigned long long *Id) {
  return *Id = ContextId, CUDA_SUCCESS;
}
#endif
CUresult cuCtxSynchronize() {
  const Lock Held(Mutex);
  require(!IsCapturing, "a wait broke a capture");
  return Queued.clear(), ++Waits, CUDA_SUCCESS;
}
CUresult cuStreamSynchronize(CUstream) {
  const Lock Held(Mutex);
  return Copying.clear(), CUDA_SUCCESS;
}
CUresult cuStreamIsCapturing(CUstream, CUstreamCaptureStatus *Status) {
  return *Status = CUstreamCaptureStatus(IsCapturing), CUDA_SUCCESS;
}
CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *Mode) {
  return std::swap(*Mode, CaptureMode), CUDA_SUCCESS;
}
CUresult cuModuleUnload(CUmodule Module) {
  return Module->Id = 0, Queued.clear(), CUDA_SUCCESS;
}
CUresult cuModuleGetGlobal(CUdeviceptr *Address, size_t *, CUmodule Module,
                           const char *Name) {
  if (!Module->Variables.count(Name))
    return CUDA_ERROR_NOT_FOUND;
  return *Address = CUdeviceptr(fakeKernel(Module, Name)), CUDA_SUCCESS;
}
CUresult cuFuncGetModule(CUmodule *Module, CUfunction Kernel) {
  return *Module = Kernel->Module, CUDA_SUCCESS;
}
CUresult cuPointerGetAttribute(void *Value, CUpointer_attribute Which,
                               CUdeviceptr Address) {
  const unsigned long long Id = CUfunction(Address)->Module->Id;
  if (!Id)
    return CUDA_ERROR_INVALID_VALUE;
  const void *Context = &ContextId;
  if (Which == CU_POINTER_ATTRIBUTE_CONTEXT)
    return memcpy(Value, &Context, sizeof Context), CUDA_SUCCESS;
  require(Which == CU_POINTER_ATTRIBUTE_BUFFER_ID, "another attribute");
  return memcpy(Value, &Id, sizeof Id), CUDA_SUCCESS;
}
CUresult cuMemcpyHtoD(CUdeviceptr Address, const void *From, size_t Bytes) {
  const Lock Held(Mutex);
  const auto Variable = CUfunction(Address);
  require(Bytes == sizeof Variable->Value, "a copy of another size");
  require(!Queued.count(Variable), "a queued launch lost its binding");
  memcpy(&Variable->Value, From, Bytes);
  return Copying.insert(Variable), CUDA_SUCCESS;
}
CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *Shape, CUarray Array) {
  require(Array->Content, "the array was destroyed");
  return *Shape = {4, 4, 0, CU_AD_FORMAT_HALF, 2, Array->Flags}, CUDA_SUCCESS;
}
CUresult cuArrayDestroy(CUarray Array) {
  return Array->Content = 0, Queued.clear(), CUDA_SUCCESS;
}
CUresult cuMipmappedArrayGetLevel(CUarray *, CUmipmappedArray, unsigned) {
  return CUDA_ERROR_NOT_SUPPORTED;
}
CUresult cuTexObjectCreate(CUtexObject *Object,
                           const CUDA_RESOURCE_DESC *Memory,
                           const CUDA_TEXTURE_DESC *Sampler,
                           const CUDA_RESOURCE_VIEW_DESC *) {
  std::string Text = ", modes ";
  for (CUaddress_mode Mode : Sampler->addressMode)
    Text += std::to_string(Mode);
  return create(Object, *Memory,
                Text + ", filter " + std::to_string(Sampler->filterMode) +
                    ", flags " + std::to_string(Sampler->flags));
}
CUresult cuSurfObjectCreate(CUsurfObject *Object,
                            const CUDA_RESOURCE_DESC *Memory) {
  return create(Object, *Memory, ", surface");
}
CUresult cuTexObjectDestroy(CUtexObject Object) {
  return destroy(Object, false);
}
CUresult cuSurfObjectDestroy(CUsurfObject Object) {
  return destroy(Object, true);
}
CUresult cuLaunchKernel(CUfunction Kernel, unsigned, unsigned, unsigned,
                        unsigned, unsigned, unsigned, unsigned, CUstream,
                        void **, void **) {
  return launch(Kernel);
}
CUresult cuLaunchGrid(CUfunction Kernel, int, int) { return launch(Kernel); }
