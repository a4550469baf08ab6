// The part of Tracer that deals with kernels and their launches.
#include "tool/verify/common/Names.h"
#include "tool/verify/tracer/Tracer.h"
#include "llvm/Support/FormatVariadic.h"
#include <unistd.h>

using namespace llvm;

namespace tex2obj::verifier {

void Tracer::recordReaders() {
  for (const std::string &Symbol : Code.takeNewReaders())
    Record.addReader(Symbol);
}

bool Tracer::watches(StringRef Symbol) {
  return !Code.find(Symbol).Code.References.empty() ||
         Record.plan().watches(Symbol);
}

void Tracer::addedToGraph(CUfunction Kernel) {
  const char *Symbol = nullptr;
  if (Kernel && Cuda.cuFuncGetName)
    Cuda.cuFuncGetName(&Symbol, Kernel);
  if (!Symbol || watches(Symbol))
    Record.countUnobserved();
}

void Tracer::addVariable(ContextState &State, CUmodule Module,
                         const std::string &Symbol) {
  CUdeviceptr Address = 0;
  size_t Bytes = 0;
  if (Cuda.cuModuleGetGlobal(&Address, &Bytes, Module, Symbol.c_str()) !=
          CUDA_SUCCESS ||
      !State.Variables.insert(Address).second)
    return;
  std::string Name = "variable " + plainName(Symbol);
  if (unsigned Count = ++State.VariablesByName[Name]; Count > 1)
    Name += formatv(" #{0}", Count);
  Record.add(*State.Memory, Address, {{Name, "", Address, Bytes}},
             /*Clear=*/false);
}

Tracer::LaunchedKernel Tracer::inspect(ContextState &State,
                                       const LaunchCall &Call) {
  auto [Known, Modules] = Code.find(Call.Symbol);
  if (Modules.empty())
    Record.addBlindSpot("a kernel whose code cannot be read, " +
                        plainName(Call.Symbol));
  if (Known.UsesHeap)
    Record.addBlindSpot("the device heap");
  LaunchedKernel Kernel{
      .Index = Record.addKernel(
          {.Symbol = Call.Symbol,
           .References = static_cast<unsigned>(Known.References.size()),
           .MayUseAtomics = Known.MayUseAtomics,
           .Geometry = Call.Geometry}),
      .IsWatched = watches(Call.Symbol)};
  if (!Kernel.IsWatched)
    return Kernel;

  Kernel.Name = plainName(Call.Symbol);
  Kernel.Function = Call.Function;
  Kernel.References = std::move(Known.References);
  // Runtimes from CUDA 12 on launch a CUkernel in place of a CUfunction.
  if (Cuda.cuFuncGetModule(&Kernel.Module, Kernel.Function) != CUDA_SUCCESS &&
      Cuda.cuKernelGetFunction)
    Cuda.cuKernelGetFunction(&Kernel.Function,
                             reinterpret_cast<CUkernel>(Call.Function));
  Record.giveUp(
      Cuda.check(Cuda.cuFuncGetModule(&Kernel.Module, Kernel.Function),
                 "find the module of " + Kernel.Name));
  findParameters(Kernel, Call.Symbol);

  // Looking up another module's variable or reference just fails.
  for (const Cubin *Module : Modules) {
    Kernel.Handles.insert(Module->Handles.begin(), Module->Handles.end());
    for (const std::string &Symbol : Module->Variables)
      addVariable(State, Kernel.Module, Symbol);
  }
  return Kernel;
}

void Tracer::findParameters(LaunchedKernel &Kernel, StringRef Symbol) {
  std::vector<std::string> Types = parameterTypes(Symbol);
  size_t Offset = 0, Bytes = 0;
  for (uint32_t Position = 0;
       Cuda.cuFuncGetParamInfo &&
       Cuda.cuFuncGetParamInfo(Kernel.Function, Position, &Offset, &Bytes) ==
           CUDA_SUCCESS;
       ++Position) {
    Kernel.Parameters.push_back(Bytes);
    StringRef Type = Position < Types.size() ? StringRef(Types[Position]) : "*";
    if (Bytes == 8 && Type.contains('*') && !Type.contains(" const*") &&
        !Type.contains('('))
      Kernel.Pointers.push_back(Position);
  }
}

/// Whether a kernel could write to \p Address without a fault.
bool Tracer::isReachable(uint64_t Address) const {
  if (unsigned Type = 0;
      Cuda.cuPointerGetAttribute(&Type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                 Address) == CUDA_SUCCESS)
    return true;
  CUdevice Gpu = 0;
  int ReachesPageable = 0;
  Cuda.cuCtxGetDevice(&Gpu);
  Cuda.cuDeviceGetAttribute(&ReachesPageable,
                            CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, Gpu);
  // The system reads the "path", and so tells whether the host can.
  return ReachesPageable &&
         (access(reinterpret_cast<const char *>(Address), F_OK) == 0 ||
          errno != EFAULT);
}

/// Finds memory that no driver call announced, such as what `malloc` gave on a
/// system where the GPU can use it, or another module's variable.
void Tracer::checkPointers(const LaunchedKernel &Kernel, void **Arguments) {
  for (uint32_t Position : Kernel.Pointers) {
    uint64_t Address =
        bitsAt({static_cast<const char *>(Arguments[Position]), 8}, 0, 8);
    if (Address && !Record.find([&](const LiveRegion &Each) {
          return !Each.Array && Address - Each.Address <= Each.Bytes;
        }) &&
        isReachable(Address))
      Record.addBlindSpot(
          formatv("memory of unknown origin, in argument {0} of {1}",
                  Position + 1, Kernel.Name));
  }
}

void Tracer::describeLaunch(ContextState &State, const LaunchedKernel &Kernel,
                            void **Arguments) {
  std::vector<std::pair<uint32_t, uint64_t>> Words;
  std::vector<std::string> Samplers;
  auto AddObject = [&](const Twine &Holder, uint64_t Handle) {
    for (bool IsTexture : {true, false})
      if (auto Found = State.Objects.find({Handle, IsTexture});
          Found != State.Objects.end())
        Samplers.push_back(
            (Holder + ": " + Found->second.describe(Record)).str());
  };
  for (const std::string &Symbol : Kernel.References)
    if (auto Bound = Sampler::ofReference(Cuda, Kernel.Module, Symbol))
      Samplers.push_back(plainName(Symbol) + ": " + Bound->describe(Record));

  for (auto [Position, Bytes] : enumerate(Kernel.Parameters)) {
    if (!Arguments)
      break;
    StringRef Value(static_cast<const char *>(Arguments[Position]), Bytes);
    if (Bytes == 8)
      Words.emplace_back(Position, bitsAt(Value, 0, 8));
    for (size_t At = 0; At + 8 <= Bytes; At += 8)
      AddObject((Bytes == 8 ? "argument " : "in argument ") +
                    Twine(Position + 1),
                bitsAt(Value, At, 8));
  }

  for (const std::string &Symbol : Kernel.Handles) {
    CUdeviceptr Address = 0;
    size_t Bytes = 0;
    if (Cuda.cuModuleGetGlobal(&Address, &Bytes, Kernel.Module,
                               Symbol.c_str()) != CUDA_SUCCESS ||
        Bytes != 8)
      continue;
    if (auto Value = expectedToOptional(
            State.Memory->read({{.Address = Address, .Bytes = Bytes}}, 0)))
      AddObject(plainName(Symbol), bitsAt(*Value, 0, 8));
  }
  Record.describeLaunch(std::move(Words), std::move(Samplers));
}

bool Tracer::beforeLaunch(CUcontext Context, const LaunchCall &Call) {
  if (!Context || !Call.Symbol || Record.stopped())
    return false;
  ContextState &State = stateOf(Context);
  auto [Entry, IsNew] = State.Kernels.try_emplace(Call.Function);
  LaunchedKernel &Kernel = Entry->second;
  if (IsNew)
    Kernel = inspect(State, Call);
  if (!Kernel.IsWatched || Captures) {
    Record.unwatchedLaunch(Kernel.Index);
    if (Kernel.IsWatched)
      Record.countUnobserved();
    return false;
  }
  for (const auto &[Other, Its] : Contexts)
    if (Other != Context && Its.HasRegisteredMemory)
      Record.addBlindSpot("host memory that another context registered");
  Current = {.KernelIndex = Kernel.Index,
             .OnStream = Call.Stream && Call.Stream != CU_STREAM_LEGACY};
  if (Record.beforeLaunch(*State.Memory))
    describeLaunch(State, Kernel, Call.Arguments);
  if (Call.Arguments && !Record.stopped())
    checkPointers(Kernel, Call.Arguments);
  return true;
}

void Tracer::afterLaunch(bool Started) {
  Current.Started = Started;
  Record.afterLaunch(Current);
}

} // namespace tex2obj::verifier
