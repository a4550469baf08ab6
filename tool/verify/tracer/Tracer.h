// Follows a traced program's contexts, memory, modules and launches.

#ifndef TEX2OBJ_VERIFY_TRACER_TRACER_H
#define TEX2OBJ_VERIFY_TRACER_TRACER_H

#include "tool/verify/tracer/LoadedCode.h"
#include "tool/verify/tracer/Samplers.h"

namespace tex2obj::verifier {

/// The arguments that all of the driver's launch functions share.
struct LaunchCall {
  CUfunction Function;
  const char *Symbol;
  CUstream Stream;
  void **Arguments;
  /// As in Kernel.
  uint64_t Geometry;
};

/// Turns what the program asks of the driver into the recorder's terms. Calls
/// must come one at a time, except for moduleLoaded.
class Tracer {
public:
  Tracer(const Driver &Cuda, Recorder &Record) : Cuda(Cuda), Record(Record) {}

  enum class Contents { Undefined, Given };
  void allocated(CUcontext Context, CUdeviceptr Address, uint64_t Bytes,
                 llvm::StringRef Kind, uint64_t Pitch = 0);
  void allocatedOnStream(CUcontext Context, CUdeviceptr Address, uint64_t Bytes,
                         CUstream Stream);
  void hostAllocated(CUcontext Context, void *Address, uint64_t Bytes,
                     Contents Initial);
  void arrayCreated(CUcontext Context, CUarray Array);
  void mipmapCreated(CUcontext Context, CUmipmappedArray Array,
                     unsigned Levels);
  void freeing(Recorder::Key Id);

  /// \p Texture is null for a surface.
  void objectCreated(CUcontext Context, uint64_t Handle,
                     const CUDA_RESOURCE_DESC &Resource,
                     const CUDA_TEXTURE_DESC *Texture);
  void objectDestroyed(CUcontext Context, uint64_t Handle, bool IsTexture);

  void moduleLoaded(llvm::StringRef Image) { Code.add(Image); }
  /// Records the readers of references among newly loaded kernels.
  void recordReaders();
  /// A module, a context or the process is about to go, and can still be used.
  void unloading();
  void moduleGone(CUcontext Context);
  void contextGone(CUcontext Context);

  /// Waiting for the device would break a graph's capture, so nothing is
  /// observed meanwhile.
  void captureBeginning();
  void captureEnded();
  void addedToGraph(CUfunction Kernel);

  /// Returns whether afterLaunch must follow, with no other call between.
  bool beforeLaunch(CUcontext Context, const LaunchCall &Call);
  void afterLaunch(bool Started);

private:
  struct LaunchedKernel {
    uint32_t Index = 0;
    bool IsWatched = false;
    // The rest is set only if it is watched.
    std::string Name;
    CUfunction Function = nullptr;
    CUmodule Module = nullptr;
    std::set<std::string> References, Handles;
    /// The size of each parameter; none on a driver older than CUDA 12.4's.
    std::vector<size_t> Parameters;
    /// The positions of those that are declared as pointers.
    std::vector<uint32_t> Pointers;
  };
  struct ContextState {
    std::unique_ptr<Device> Memory;
    std::map<CUfunction, LaunchedKernel> Kernels;
    bool HasRegisteredMemory = false;
    std::set<CUdeviceptr> Variables;
    std::map<std::string, unsigned> VariablesByName;
    /// By handle and whether it is a texture.
    std::map<std::pair<uint64_t, bool>, Sampler> Objects;
  };

  ContextState &stateOf(CUcontext Context);
  void addLinear(CUcontext Context, Recorder::Key Id, LiveRegion Memory,
                 Contents Initial);
  void addArray(CUcontext Context, Recorder::Key Id, CUarray Array,
                std::string Name);
  void addVariable(ContextState &State, CUmodule Module,
                   const std::string &Symbol);
  bool watches(llvm::StringRef Symbol);
  LaunchedKernel inspect(ContextState &State, const LaunchCall &Call);
  void findParameters(LaunchedKernel &Kernel, llvm::StringRef Symbol);
  bool isReachable(uint64_t Address) const;
  void checkPointers(const LaunchedKernel &Kernel, void **Arguments);
  void describeLaunch(ContextState &State, const LaunchedKernel &Kernel,
                      void **Arguments);

  const Driver &Cuda;
  Recorder &Record;
  std::map<CUcontext, ContextState> Contexts;
  unsigned ArrayCount = 0, Captures = 0;
  Launch Current;
  LoadedCode Code;
};

} // namespace tex2obj::verifier

#endif
