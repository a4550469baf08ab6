#include "tool/verify/tracer/BlindSpots.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace tex2obj::verifier {

/// A call whose name holds none of these neither launches nor maps memory.
constexpr StringRef Suspicious[] = {"Launch",
                                    "Map",
                                    "Alloc",
                                    "Import",
                                    "Register",
                                    "Open",
                                    "ArrayCreate",
                                    "Array3DCreate",
                                    "KernelNode",
                                    "AddNode",
                                    "GraphNodeSetParams",
                                    "ExecNodeSetParams",
                                    "EnablePeer",
                                    "MulticastBind",
                                    "AcquireFrame",
                                    "cuNVN",
                                    "PoolSetAccess"};

constexpr StringRef Followed[] = {
    "cuLaunchKernel", "cuLaunchKernelEx", "cuLaunchCooperativeKernel",
    "cuMemAlloc_v2", "cuMemAllocPitch_v2", "cuMemAllocManaged",
    "cuMemAllocAsync", "cuMemAllocFromPoolAsync", "cuMemAllocHost_v2",
    "cuMemHostAlloc", "cuMemHostAlloc_v2", "cuMemHostRegister",
    "cuMemHostRegister_v2", "cuArrayCreate_v2", "cuArray3DCreate_v2",
    "cuMipmappedArrayCreate", "cuGraphAddKernelNode", "cuGraphAddKernelNode_v2",
    "cuGraphKernelNodeSetParams", "cuGraphKernelNodeSetParams_v2",
    "cuGraphExecKernelNodeSetParams", "cuGraphExecKernelNodeSetParams_v2",
    // Its kernels were seen as they went into the graph.
    "cuGraphLaunch"};

/// By the start of their names.
constexpr StringRef Harmless[] = {"cuLaunchHostFunc",
                                  "cuTensorMap",
                                  "cuMemGetAllocation",
                                  "cuMemRetainAllocationHandle",
                                  "cuGraphMemAllocNodeGet",
                                  "cuGraphKernelNodeGet",
                                  "cuGraphKernelNodeSetAttribute",
                                  "cuGraphKernelNodeCopyAttributes",
                                  "cuImportExternalSemaphore",
                                  "cuIpcOpenEventHandle",
                                  "cuDeviceRegisterAsyncNotification",
                                  "cuLogsRegisterCallback",
                                  "cuNNSetAllocator"};

/// By a part of their names; the first that fits counts.
constexpr std::pair<StringRef, StringRef> Unseen[] = {
    {"MultiDevice", "a multi-device launch"},
    {"cuLaunchGrid", "an old-style launch"},
    {"cuMemMap", "mapped virtual memory"},
    {"cuMulticast", "mapped virtual memory"},
    {"ExternalMemory", "external memory"},
    {"cuIpc", "another process's memory"},
    {"ShareableHandle", "another process's memory"},
    {"cuMemPoolImport", "another process's memory"},
    {"Peer", "another GPU's memory"},
    {"PoolSetAccess", "another GPU's memory"},
    {"cuGraphics", "graphics interop"},
    {"cuGL", "graphics interop"},
    {"cuEGL", "graphics interop"},
    {"MemAllocNode", "memory that belongs to a CUDA graph"},
    {"cuD3D", "graphics interop"},
    {"cuNVN", "graphics interop"},
    {"cu64", "a 32-bit interface"},
    {"cuGraph", "a graph node of any kind"}};

std::optional<std::string> blindSpotOf(StringRef Function) {
  Function.consume_back("_ptsz");
  auto Holds = [&](StringRef Part) { return Function.contains(Part); };
  if (none_of(Suspicious, Holds) || is_contained(Followed, Function) ||
      any_of(Harmless,
             [&](StringRef Start) { return Function.starts_with(Start); }))
    return std::nullopt;
  const auto *Known =
      find_if(Unseen, [&](const auto &Each) { return Holds(Each.first); });
  StringRef What = "a driver call that is not known";
  if (Known != std::end(Unseen))
    What = Known->second;
  else if (Function == "cuLaunch")
    What = "an old-style launch";
  else if (is_contained(Followed, Function.str() + "_v2"))
    What = "a 32-bit interface";
  return (What + " (" + Function + ")").str();
}

} // namespace tex2obj::verifier
