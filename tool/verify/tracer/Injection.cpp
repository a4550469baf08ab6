// The library's entry point: the driver loads it into any program that has it
// in CUDA_INJECTION64_PATH, and CUPTI then reports that program's driver calls.
#include "tool/verify/common/Records.h"
#include "tool/verify/tracer/Tracer.h"
#include "llvm/Support/FileSystem.h"
#include <atomic>
#include <cupti.h>
#include <dlfcn.h>
#include <unistd.h>

using namespace llvm;

#define CALL(Name) CUPTI_DRIVER_TRACE_CBID_##Name
#define ARGUMENTS(Name)                                                        \
  (*static_cast<const Name##_params *>(Call.functionParams))

namespace tex2obj::verifier {
namespace {

// By number, since the toolkit that builds this may be older than these calls.
constexpr CUpti_CallbackId LibraryUnload = 680;
constexpr CUpti_CallbackId BeginCaptureToGraph = 720;
constexpr CUpti_CallbackId BeginCaptureToGraphPerThread = 721;
#if CUDA_VERSION >= 12040
static_assert(LibraryUnload == CALL(cuLibraryUnload));
static_assert(BeginCaptureToGraph == CALL(cuStreamBeginCaptureToGraph));
static_assert(BeginCaptureToGraphPerThread ==
              CALL(cuStreamBeginCaptureToGraph_ptsz));
#endif

/// The `_ptsz` variants take the same arguments, and mean the thread's own
/// stream by the null one.
std::optional<LaunchCall> launchOf(CUpti_CallbackId Id,
                                   const CUpti_CallbackData &Call) {
  auto From = [&](const auto &Given, CUstream Stream, bool PerThread) {
    return LaunchCall{Given.f, Call.symbolName,
                      PerThread && !Stream ? CU_STREAM_PER_THREAD : Stream,
                      Given.kernelParams};
  };
  switch (Id) {
  case CALL(cuLaunchKernel):
  case CALL(cuLaunchKernel_ptsz):
    return From(ARGUMENTS(cuLaunchKernel), ARGUMENTS(cuLaunchKernel).hStream,
                Id != CALL(cuLaunchKernel));
  case CALL(cuLaunchCooperativeKernel):
  case CALL(cuLaunchCooperativeKernel_ptsz):
    return From(ARGUMENTS(cuLaunchCooperativeKernel),
                ARGUMENTS(cuLaunchCooperativeKernel).hStream,
                Id != CALL(cuLaunchCooperativeKernel));
  case CALL(cuLaunchKernelEx):
  case CALL(cuLaunchKernelEx_ptsz):
    return From(ARGUMENTS(cuLaunchKernelEx),
                ARGUMENTS(cuLaunchKernelEx).config->hStream,
                Id != CALL(cuLaunchKernelEx));
  default:
    return std::nullopt;
  }
}

void beforeCall(Tracer &Trace, CUpti_CallbackId Id,
                const CUpti_CallbackData &Call) {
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

void afterSuccess(Tracer &Trace, CUpti_CallbackId Id,
                  const CUpti_CallbackData &Call) {
  using enum Tracer::Contents;
  CUcontext Context = Call.context;
  auto Linear = [&](const auto &Given, StringRef Kind,
                    Tracer::Contents Initial) {
    Trace.allocated(Context, *Given.dptr, Given.bytesize, Kind, 0, Initial);
  };
  auto Pinned = [&](const auto &Given) {
    Trace.hostAllocated(Context, *Given.pp, Given.bytesize, Undefined);
  };
  switch (Id) {
  case CALL(cuMemAlloc_v2):
    return Linear(ARGUMENTS(cuMemAlloc_v2), "linear", Undefined);
  case CALL(cuMemAllocManaged):
    return Linear(ARGUMENTS(cuMemAllocManaged), "managed", Undefined);
  case CALL(cuMemAllocAsync):
  case CALL(cuMemAllocAsync_ptsz):
    return Linear(ARGUMENTS(cuMemAllocAsync), "linear",
                  UndefinedAfterQueuedWork);
  case CALL(cuMemAllocFromPoolAsync):
  case CALL(cuMemAllocFromPoolAsync_ptsz):
    return Linear(ARGUMENTS(cuMemAllocFromPoolAsync), "linear",
                  UndefinedAfterQueuedWork);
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

bool beginsCapture(CUpti_CallbackId Id) {
  return is_contained<CUpti_CallbackId>(
      {CALL(cuStreamBeginCapture), CALL(cuStreamBeginCapture_ptsz),
       CALL(cuStreamBeginCapture_v2), CALL(cuStreamBeginCapture_v2_ptsz),
       BeginCaptureToGraph, BeginCaptureToGraphPerThread},
      Id);
}

/// Writes to a file, and ends the program if it cannot: a trace with a hole
/// would pass for a difference.
class TraceFile : public raw_ostream {
public:
  explicit TraceFile(int Descriptor)
      : File(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true) {}

private:
  void write_impl(const char *Data, size_t Size) override {
    if (File.write(Data, Size); File.has_error())
      reportFatalUsageError("tex2obj cannot write its trace: " +
                            Twine(File.error().message()));
  }
  uint64_t current_pos() const override { return File.tell(); }

  raw_fd_ostream File;
};

class Injection {
public:
  Injection(Plan Orders, unsigned Process, int TextFile, int ValuesFile)
      : Text(TextFile), Values(ValuesFile),
        Record(std::move(Orders), Process, Text, Values) {
    Record.giveUp(subscribe());
  }

private:
  Error subscribe() {
    if (Error Failure = Driver::load().moveInto(Cuda))
      return Failure;
    void *Cupti = dlopen(Record.plan().CuptiPath.c_str(), RTLD_NOW);
    if (!Cupti)
      return createStringError(Twine(dlerror()));
#define CUPTI(Name) reinterpret_cast<decltype(&Name)>(dlsym(Cupti, #Name))
    CUpti_SubscriberHandle Subscriber = nullptr;
    CUptiResult Result = CUPTI(cuptiSubscribe)(&Subscriber, callback, this);
    for (auto Domain : {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_CB_DOMAIN_RESOURCE})
      if (Result == CUPTI_SUCCESS)
        Result = CUPTI(cuptiEnableDomain)(1, Subscriber, Domain);
    if (Result == CUPTI_SUCCESS)
      return Error::success();
    const char *Name = "an unknown error";
    CUPTI(cuptiGetResultString)(Result, &Name);
    return createStringError(Record.plan().CuptiPath + " gave " + Name +
                             "; it must suit the driver, and no profiler may "
                             "be attached");
  }

  static void callback(void *Self, CUpti_CallbackDomain Domain,
                       CUpti_CallbackId Id, const void *Data) {
    auto &This = *static_cast<Injection *>(Self);
    if (Domain == CUPTI_CB_DOMAIN_RESOURCE)
      This.onResource(Id, *static_cast<const CUpti_ResourceData *>(Data));
    else
      This.onCall(Id, *static_cast<const CUpti_CallbackData *>(Data));
  }

  void onResource(CUpti_CallbackId Id, const CUpti_ResourceData &Event) {
    if (Id == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
      const auto &Module =
          *static_cast<CUpti_ModuleResourceData *>(Event.resourceDescriptor);
      Trace.moduleLoaded({Module.pCubin, Module.cubinSize});
    } else if (Id == CUPTI_CBID_RESOURCE_MODULE_UNLOAD_STARTING) {
      std::scoped_lock Hold(Lock);
      Trace.moduleGone(Event.context);
    } else if (Id == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
      std::scoped_lock Hold(Lock);
      Trace.contextGone(Event.context);
    }
  }

  void exclusively(function_ref<void()> Action) {
    std::scoped_lock Hold(Lock);
    // The tracer's own calls to the driver come back here.
    if (std::exchange(IsInside, true))
      return;
    Action();
    IsInside = false;
  }

  void onCall(CUpti_CallbackId Id, const CUpti_CallbackData &Call) {
    exclusively([&] {
      if (Call.callbackSite == CUPTI_API_ENTER)
        onEnter(Id, Call);
      else
        onExit(Id, Call);
    });
  }

  void onEnter(CUpti_CallbackId Id, const CUpti_CallbackData &Call) {
    if (beginsCapture(Id))
      Trace.captureBeginning();
    beforeCall(Trace, Id, Call);
    std::optional<LaunchCall> Launch = launchOf(Id, Call);
    if (!Launch || !Trace.beforeLaunch(Call.context, *Launch))
      return;
    // Other threads wait until the launch has been observed.
    Lock.lock();
    Observed = Call.correlationId;
    // Not sooner, so that it runs before the driver's own handlers.
    if (Owner.exchange(getpid()) == 0)
      on_exit(onProcessExit, this);
  }

  static void onProcessExit(int, void *Self) {
    auto &This = *static_cast<Injection *>(Self);
    if (This.Owner == getpid())
      This.exclusively([&] { This.Trace.unloading(); });
  }

  void onExit(CUpti_CallbackId Id, const CUpti_CallbackData &Call) {
    bool Succeeded =
        *static_cast<CUresult *>(Call.functionReturnValue) == CUDA_SUCCESS;
    if (Observed == Call.correlationId && launchOf(Id, Call)) {
      Observed.reset();
      Trace.afterLaunch(Succeeded);
      Lock.unlock();
    } else if (Id == CALL(cuStreamEndCapture) ||
               Id == CALL(cuStreamEndCapture_ptsz) ||
               (beginsCapture(Id) && !Succeeded)) {
      Trace.captureEnded();
    } else if (Succeeded) {
      afterSuccess(Trace, Id, Call);
    }
  }

  TraceFile Text, Values;
  Recorder Record;
  Driver Cuda;
  Tracer Trace{Cuda, Record};
  std::recursive_mutex Lock;
  bool IsInside = false;
  /// The launch that has entered the driver.
  std::optional<uint32_t> Observed;
  /// The process that launched; a forked child must leave the trace alone.
  std::atomic<pid_t> Owner = 0;
};

Error inject(const std::string &Folder) {
  auto Text = mapFile(Folder + "/plan");
  if (!Text)
    return Text.takeError();
  Expected<Plan> Orders = Plan::parse(**Text);
  if (!Orders)
    return Orders.takeError();
  for (unsigned Process = 0;; ++Process) {
    int TextFile = -1, ValuesFile = -1;
    std::error_code Failure = sys::fs::openFileForWrite(
        Folder + "/trace-" + Twine(Process), TextFile, sys::fs::CD_CreateNew);
    if (Failure == std::errc::file_exists)
      continue;
    if (!Failure)
      Failure = sys::fs::openFileForWrite(Folder + "/values-" + Twine(Process),
                                          ValuesFile);
    if (Failure)
      return createFileError(Folder, Failure);
    // Never freed: programs call CUDA from their globals' destructors.
    new Injection(std::move(*Orders), Process, TextFile, ValuesFile);
    return Error::success();
  }
}

} // namespace
} // namespace tex2obj::verifier

extern "C" int InitializeInjection() {
  const char *Folder = getenv(tex2obj::verifier::TraceFolderVariable);
  if (!Folder)
    return 0;
  if (Error Failure = tex2obj::verifier::inject(Folder))
    reportFatalUsageError(std::move(Failure));
  return 1;
}
