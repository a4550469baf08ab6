#include "tool/verify/tracer/DriverCalls.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

#define CALL(Name) CUPTI_DRIVER_TRACE_CBID_##Name
#define ARGUMENTS(Name)                                                        \
  (*static_cast<const Name##_params *>(Call.functionParams))

namespace tex2obj::verifier {

// By number, since the toolkit that builds this may be older than these calls.
constexpr CUpti_CallbackId LibraryUnload = 680;
constexpr CUpti_CallbackId BeginCaptureToGraph = 720;
constexpr CUpti_CallbackId BeginCaptureToGraphPerThread = 721;
constexpr CUpti_CallbackId AddKernelNode2 = 689, SetKernelNode2 = 691,
                           SetExecKernelNode2 = 692;
#if CUDA_VERSION >= 12040
static_assert(AddKernelNode2 == CALL(cuGraphAddKernelNode_v2));
static_assert(SetKernelNode2 == CALL(cuGraphKernelNodeSetParams_v2));
static_assert(SetExecKernelNode2 == CALL(cuGraphExecKernelNodeSetParams_v2));
static_assert(LibraryUnload == CALL(cuLibraryUnload));
static_assert(BeginCaptureToGraph == CALL(cuStreamBeginCaptureToGraph));
static_assert(BeginCaptureToGraphPerThread ==
              CALL(cuStreamBeginCaptureToGraph_ptsz));
#endif

/// The `_ptsz` variants take the same arguments, and mean the thread's own
/// stream by the null one.
static CUstream streamOf(CUstream Given, bool PerThread) {
  return PerThread && !Given ? CU_STREAM_PER_THREAD : Given;
}

std::optional<LaunchCall> launchOf(CUpti_CallbackId Id,
                                   const CUpti_CallbackData &Call) {
  auto From = [&](const auto &Given, const auto &Shape, bool PerThread) {
    const unsigned Sizes[] = {Shape.gridDimX,  Shape.gridDimY,
                              Shape.gridDimZ,  Shape.blockDimX,
                              Shape.blockDimY, Shape.blockDimZ};
    return LaunchCall{
        Given.f, Call.symbolName, streamOf(Shape.hStream, PerThread),
        Given.kernelParams,
        xxh3_64bits(
            StringRef(reinterpret_cast<const char *>(Sizes), sizeof Sizes))};
  };
  switch (Id) {
  case CALL(cuLaunchKernel):
  case CALL(cuLaunchKernel_ptsz):
    return From(ARGUMENTS(cuLaunchKernel), ARGUMENTS(cuLaunchKernel),
                Id != CALL(cuLaunchKernel));
  case CALL(cuLaunchCooperativeKernel):
  case CALL(cuLaunchCooperativeKernel_ptsz):
    return From(ARGUMENTS(cuLaunchCooperativeKernel),
                ARGUMENTS(cuLaunchCooperativeKernel),
                Id != CALL(cuLaunchCooperativeKernel));
  case CALL(cuLaunchKernelEx):
  case CALL(cuLaunchKernelEx_ptsz):
    return From(ARGUMENTS(cuLaunchKernelEx),
                *ARGUMENTS(cuLaunchKernelEx).config,
                Id != CALL(cuLaunchKernelEx));
  default:
    return std::nullopt;
  }
}

static bool beginsCapture(CUpti_CallbackId Id) {
  return is_contained<CUpti_CallbackId>(
      {CALL(cuStreamBeginCapture), CALL(cuStreamBeginCapture_ptsz),
       CALL(cuStreamBeginCapture_v2), CALL(cuStreamBeginCapture_v2_ptsz),
       BeginCaptureToGraph, BeginCaptureToGraphPerThread},
      Id);
}

void beforeCall(Tracer &Trace, CUpti_CallbackId Id,
                const CUpti_CallbackData &Call) {
  if (beginsCapture(Id))
    return Trace.captureBeginning();
  switch (Id) {
  // Each of these takes an address or a handle first.
  case CALL(cuMemFree_v2):
  case CALL(cuMemFreeAsync):
  case CALL(cuMemFreeAsync_ptsz):
  case CALL(cuMemFreeHost):
  case CALL(cuMemHostUnregister):
  case CALL(cuArrayDestroy):
  case CALL(cuMipmappedArrayDestroy):
    return Trace.freeing(
        bitsAt({static_cast<const char *>(Call.functionParams), 8}, 0, 8));
  case CALL(cuModuleUnload):
  case LibraryUnload:
  case CALL(cuCtxDestroy):
  case CALL(cuCtxDestroy_v2):
  case CALL(cuDevicePrimaryCtxRelease):
  case CALL(cuDevicePrimaryCtxRelease_v2):
  case CALL(cuDevicePrimaryCtxReset):
  case CALL(cuDevicePrimaryCtxReset_v2):
    return Trace.unloading();
  default:
    return;
  }
}

static void afterSuccess(Tracer &Trace, CUpti_CallbackId Id,
                         const CUpti_CallbackData &Call) {
  using enum Tracer::Contents;
  CUcontext Context = Call.context;
  auto Linear = [&](const auto &Given, StringRef Kind) {
    Trace.allocated(Context, *Given.dptr, Given.bytesize, Kind);
  };
  auto OnStream = [&](const auto &Given, bool PerThread) {
    Trace.allocatedOnStream(Context, *Given.dptr, Given.bytesize,
                            streamOf(Given.hStream, PerThread));
  };
  // Each version of CUDA_KERNEL_NODE_PARAMS starts with the function.
  auto Node = [&](const auto &Given) {
    Trace.addedToGraph(Given.nodeParams->func);
  };
  auto Pinned = [&](const auto &Given) {
    Trace.hostAllocated(Context, *Given.pp, Given.bytesize, Undefined);
  };
  switch (Id) {
  case CALL(cuMemAlloc_v2):
    return Linear(ARGUMENTS(cuMemAlloc_v2), "linear");
  case CALL(cuMemAllocManaged):
    return Linear(ARGUMENTS(cuMemAllocManaged), "managed");
  case CALL(cuMemAllocAsync):
  case CALL(cuMemAllocAsync_ptsz):
    return OnStream(ARGUMENTS(cuMemAllocAsync), Id != CALL(cuMemAllocAsync));
  case CALL(cuMemAllocFromPoolAsync):
  case CALL(cuMemAllocFromPoolAsync_ptsz):
    return OnStream(ARGUMENTS(cuMemAllocFromPoolAsync),
                    Id != CALL(cuMemAllocFromPoolAsync));
  case CALL(cuMemAllocPitch_v2): {
    const auto &Given = ARGUMENTS(cuMemAllocPitch_v2);
    return Trace.allocated(Context, *Given.dptr, *Given.pPitch * Given.Height,
                           "pitched", *Given.pPitch);
  }
  case CALL(cuMemAllocHost_v2):
    return Pinned(ARGUMENTS(cuMemAllocHost_v2));
  case CALL(cuMemHostAlloc):
  case CALL(cuMemHostAlloc_v2):
    return Pinned(ARGUMENTS(cuMemHostAlloc));
  case CALL(cuMemHostRegister):
  case CALL(cuMemHostRegister_v2):
    return Trace.hostAllocated(Context, ARGUMENTS(cuMemHostRegister_v2).p,
                               ARGUMENTS(cuMemHostRegister_v2).bytesize, Given);
  case CALL(cuArrayCreate_v2):
    return Trace.arrayCreated(Context, *ARGUMENTS(cuArrayCreate_v2).pHandle);
  case CALL(cuArray3DCreate_v2):
    return Trace.arrayCreated(Context, *ARGUMENTS(cuArray3DCreate_v2).pHandle);
  case CALL(cuMipmappedArrayCreate): {
    const auto &Given = ARGUMENTS(cuMipmappedArrayCreate);
    return Trace.mipmapCreated(Context, *Given.pHandle,
                               std::max(Given.numMipmapLevels, 1U));
  }
  case CALL(cuGraphAddKernelNode):
  case AddKernelNode2:
    return Node(ARGUMENTS(cuGraphAddKernelNode));
  case CALL(cuGraphKernelNodeSetParams):
  case SetKernelNode2:
    return Node(ARGUMENTS(cuGraphKernelNodeSetParams));
  case CALL(cuGraphExecKernelNodeSetParams):
  case SetExecKernelNode2:
    return Node(ARGUMENTS(cuGraphExecKernelNodeSetParams));
  case CALL(cuTexObjectCreate): {
    const auto &Given = ARGUMENTS(cuTexObjectCreate);
    return Trace.objectCreated(Context, *Given.pTexObject, *Given.pResDesc,
                               Given.pTexDesc);
  }
  case CALL(cuSurfObjectCreate): {
    const auto &Given = ARGUMENTS(cuSurfObjectCreate);
    return Trace.objectCreated(Context, *Given.pSurfObject, *Given.pResDesc,
                               nullptr);
  }
  case CALL(cuTexObjectDestroy):
    return Trace.objectDestroyed(
        Context, ARGUMENTS(cuTexObjectDestroy).texObject, /*IsTexture=*/true);
  case CALL(cuSurfObjectDestroy):
    return Trace.objectDestroyed(Context,
                                 ARGUMENTS(cuSurfObjectDestroy).surfObject,
                                 /*IsTexture=*/false);
  default:
    return;
  }
}

bool succeeded(const CUpti_CallbackData &Call) {
  return *static_cast<CUresult *>(Call.functionReturnValue) == CUDA_SUCCESS;
}

void afterCall(Tracer &Trace, CUpti_CallbackId Id,
               const CUpti_CallbackData &Call) {
  if (Id == CALL(cuStreamEndCapture) || Id == CALL(cuStreamEndCapture_ptsz) ||
      (beginsCapture(Id) && !succeeded(Call)))
    Trace.captureEnded();
  else if (succeeded(Call))
    afterSuccess(Trace, Id, Call);
}

bool keepsDeviceMemory(StringRef Name) {
  return any_of(std::array{"Get", "Query", "Synchronize", "IsCapturing",
                           "Event", "TexRef", "TexObject", "SurfRef",
                           "SurfObject", "MemcpyDtoH"},
                [&](StringRef Part) { return Name.contains(Part); });
}

} // namespace tex2obj::verifier
