// The library's entry point: the driver loads it into any program that has it
// in CUDA_INJECTION64_PATH, and CUPTI then reports that program's driver calls.
#include "tool/verify/common/Records.h"
#include "tool/verify/tracer/BlindSpots.h"
#include "tool/verify/tracer/DriverCalls.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem.h"
#include <atomic>
#include <dlfcn.h>
#include <unistd.h>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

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
    beforeCall(Trace, Id, Call);
    std::optional<LaunchCall> Launch = launchOf(Id, Call);
    if (!Launch)
      return;
    // Not sooner, so that it runs before the driver's own handlers.
    if (Owner == 0) {
      Owner = getpid();
      on_exit(onProcessExit, this);
    }
    if (!Trace.beforeLaunch(Call.context, *Launch))
      return;
    // Other threads wait until the launch has been observed.
    Lock.lock();
    Observed = Call.correlationId;
  }

  static void onProcessExit(int, void *Self) {
    auto &This = *static_cast<Injection *>(Self);
    if (This.Owner == getpid())
      This.exclusively([&] { This.Trace.unloading(); });
  }

  void onExit(CUpti_CallbackId Id, const CUpti_CallbackData &Call) {
    if (Observed == Call.correlationId && launchOf(Id, Call)) {
      Observed.reset();
      Trace.afterLaunch(succeeded(Call));
      Lock.unlock();
      return;
    }
    if (!keepsDeviceMemory(Call.functionName))
      Record.memoryMayChange();
    afterCall(Trace, Id, Call);
    Trace.recordReaders();
    if (succeeded(Call) && Succeeded.insert(Id).second)
      if (std::optional<std::string> Spot = blindSpotOf(Call.functionName))
        Record.addBlindSpot(*Spot);
  }

  TraceFile Text, Values;
  Recorder Record;
  Driver Cuda;
  Tracer Trace{Cuda, Record};
  std::recursive_mutex Lock;
  bool IsInside = false;
  /// The calls that the program has made.
  DenseSet<CUpti_CallbackId> Succeeded;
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
