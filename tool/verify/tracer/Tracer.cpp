#include "tool/verify/tracer/Tracer.h"
#include "tool/verify/common/Names.h"
#include "tool/verify/tracer/CudaDevice.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {

Tracer::ContextState &Tracer::stateOf(CUcontext Context) {
  ContextState &State = Contexts[Context];
  if (!State.Memory)
    State.Memory = makeCudaDevice(Cuda, Context);
  return State;
}

void Tracer::addLinear(CUcontext Context, Recorder::Key Id, LiveRegion Memory,
                       Contents Initial) {
  // A stream-ordered allocation in a capture belongs to the graph.
  bool IsOrdered = Initial == Contents::UndefinedAfterQueuedWork;
  if (!Context || (IsOrdered && Captures))
    return;
  Device &Where = *stateOf(Context).Memory;
  if (IsOrdered)
    Where.finish();

  Record.add(Where, Id, std::move(Memory),
             Initial != Contents::Given && !Captures);
}

void Tracer::allocated(CUcontext Context, CUdeviceptr Address, uint64_t Bytes,
                       StringRef Kind, uint64_t Pitch, Contents Initial) {
  addLinear(Context, Address, {{"", Kind.str(), Address, Bytes, Pitch}},
            Initial);
}

void Tracer::hostAllocated(CUcontext Context, void *Address, uint64_t Bytes,
                           Contents Initial) {
  CUdeviceptr OnDevice = 0;
  if (Cuda.cuMemHostGetDevicePointer(&OnDevice, Address, 0) == CUDA_SUCCESS)
    addLinear(Context, reinterpret_cast<Recorder::Key>(Address),
              {{"", "mapped", OnDevice, Bytes}}, Initial);
}

/// None for the compressed and video formats, which no reference can write.
static std::optional<Element> elementOf(CUarray_format Format) {
  constexpr std::pair<CUarray_format, Element> Formats[] = {
      {CU_AD_FORMAT_UNSIGNED_INT8, {Element::Unsigned, 1}},
      {CU_AD_FORMAT_UNSIGNED_INT16, {Element::Unsigned, 2}},
      {CU_AD_FORMAT_UNSIGNED_INT32, {Element::Unsigned, 4}},
      {CU_AD_FORMAT_SIGNED_INT8, {Element::Signed, 1}},
      {CU_AD_FORMAT_SIGNED_INT16, {Element::Signed, 2}},
      {CU_AD_FORMAT_SIGNED_INT32, {Element::Signed, 4}},
      {CU_AD_FORMAT_HALF, {Element::Float, 2}},
      {CU_AD_FORMAT_FLOAT, {Element::Float, 4}}};
  for (auto [Known, Type] : Formats)
    if (Known == Format)
      return Type;
  return std::nullopt;
}

void Tracer::addArray(CUcontext Context, Recorder::Key Id, CUarray Array,
                      std::string Name) {
  CUDA_ARRAY3D_DESCRIPTOR Shape{.Format = CU_AD_FORMAT_FLOAT};
  Record.giveUp(Cuda.check(Cuda.cuArray3DGetDescriptor(&Shape, Array),
                           "read the shape of " + Name));
  LiveRegion Memory{{.Name = std::move(Name), .Type = elementOf(Shape.Format)}};
  if (!Memory.Type ||
      (Shape.Flags & (CUDA_ARRAY3D_SPARSE | CUDA_ARRAY3D_DEFERRED_MAPPING)))
    return;
  uint64_t Depth = std::max<uint64_t>(Shape.Depth, 1);
  Memory.Array = Array;
  Memory.Height = std::max<uint64_t>(Shape.Height, 1);
  Memory.RowBytes = Shape.Width * Shape.NumChannels * Memory.Type->Bytes;
  Memory.Bytes = Memory.RowBytes * Memory.Height * Depth;
  Memory.Kind = formatv("{0}x{1}x{2}", Shape.Width, Memory.Height, Depth);
  Memory.Writable = Shape.Flags & CUDA_ARRAY3D_SURFACE_LDST;
  Record.add(*stateOf(Context).Memory, Id, std::move(Memory), !Captures);
}

void Tracer::arrayCreated(CUcontext Context, CUarray Array) {
  addArray(Context, reinterpret_cast<Recorder::Key>(Array), Array,
           formatv("array {0}", ++ArrayCount));
}

void Tracer::mipmapCreated(CUcontext Context, CUmipmappedArray Array,
                           unsigned Levels) {
  ++ArrayCount;
  // The driver cuts the number of levels to what the size allows.
  CUarray Image = nullptr;
  for (unsigned Level = 0;
       Level < Levels &&
       Cuda.cuMipmappedArrayGetLevel(&Image, Array, Level) == CUDA_SUCCESS;
       ++Level)
    addArray(Context, reinterpret_cast<Recorder::Key>(Array), Image,
             formatv("array {0} level {1}", ArrayCount, Level));
}

void Tracer::freeing(Recorder::Key Id) { Record.remove(Id); }

void Tracer::objectCreated(CUcontext Context, uint64_t Handle,
                           const CUDA_RESOURCE_DESC &Resource,
                           const CUDA_TEXTURE_DESC *Texture) {
  auto &Objects = stateOf(Context).Objects;
  Objects[{Handle, Texture != nullptr}] =
      Sampler::ofObject(Cuda, Resource, Texture);
  Record.countObjects(Objects.size());
}

void Tracer::objectDestroyed(CUcontext Context, uint64_t Handle,
                             bool IsTexture) {
  stateOf(Context).Objects.erase({Handle, IsTexture});
}

void Tracer::moduleLoaded(StringRef Image) {
  Expected<Cubin> Code = readCubin(Image);
  std::scoped_lock Hold(CubinsLock);
  if (!Code)
    CubinProblem = ": " + toString(Code.takeError());
  else if (any_of(make_first_range(Code->Kernels), [&](StringRef Symbol) {
             return Record.plan().watches(Symbol);
           }))
    Cubins.push_back(std::move(*Code));
}

void Tracer::unloading() { Record.closeStep(); }

/// CUPTI does not say which module; the next launches find the others again.
void Tracer::moduleGone(CUcontext Context) {
  auto Found = Contexts.find(Context);
  if (Found == Contexts.end())
    return;
  ContextState &State = Found->second;
  Record.forget(*State.Memory, [&](const LiveRegion &Each) {
    return State.Variables.contains(Each.Address);
  });
  State.Kernels.clear();
  State.Variables.clear();
  State.VariablesByName.clear();
}

void Tracer::contextGone(CUcontext Context) {
  if (auto State = Contexts.extract(Context))
    Record.forget(*State.mapped().Memory,
                  [](const LiveRegion &) { return true; });
}

void Tracer::captureBeginning() {
  Record.closeStep();
  ++Captures;
}

void Tracer::captureEnded() { Captures -= Captures != 0; }

void Tracer::addedToGraph(CUfunction Kernel) {
  const char *Symbol = nullptr;
  if (Cuda.cuFuncGetName)
    Cuda.cuFuncGetName(&Symbol, Kernel);
  if (!Symbol || Record.plan().watches(Symbol))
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

Tracer::WatchedKernel Tracer::inspect(ContextState &State,
                                      const LaunchCall &Call) {
  WatchedKernel Kernel{.Function = Call.Function};
  // Runtimes from CUDA 12 on launch a CUkernel in place of a CUfunction.
  if (Cuda.cuFuncGetModule(&Kernel.Module, Kernel.Function) != CUDA_SUCCESS &&
      Cuda.cuKernelGetFunction)
    Cuda.cuKernelGetFunction(&Kernel.Function,
                             reinterpret_cast<CUkernel>(Call.Function));
  Record.giveUp(
      Cuda.check(Cuda.cuFuncGetModule(&Kernel.Module, Kernel.Function),
                 "find the module of " + plainName(Call.Symbol)));

  // Static kernels of several modules can share a symbol. Looking up another
  // module's variable or reference just fails.
  std::set<std::string> Variables;
  {
    std::scoped_lock Hold(CubinsLock);
    bool IsKnown = false;
    for (const Cubin &Code : Cubins) {
      auto Found = Code.Kernels.find(Call.Symbol);
      if (Found == Code.Kernels.end())
        continue;
      IsKnown = true;
      Kernel.References.insert(Found->second.begin(), Found->second.end());
      Kernel.Handles.insert(Code.Handles.begin(), Code.Handles.end());
      Variables.insert(Code.Variables.begin(), Code.Variables.end());
    }
    if (!IsKnown)
      Record.giveUp(createStringError("cannot read the code of " +
                                      plainName(Call.Symbol) + CubinProblem));
  }
  for (const std::string &Symbol : Variables)
    addVariable(State, Kernel.Module, Symbol);
  Kernel.Index = Record.addKernel(Call.Symbol, Kernel.References.size());
  return Kernel;
}

void Tracer::describeLaunch(ContextState &State, const WatchedKernel &Kernel,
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

  size_t Offset = 0, Bytes = 0;
  for (uint32_t Position = 0;
       Arguments && Cuda.cuFuncGetParamInfo &&
       Cuda.cuFuncGetParamInfo(Kernel.Function, Position, &Offset, &Bytes) ==
           CUDA_SUCCESS;
       ++Position) {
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
  if (IsNew && Record.plan().watches(Call.Symbol))
    Entry->second = inspect(State, Call);
  if (!Entry->second)
    return false;
  if (Captures) {
    Record.countUnobserved();
    return false;
  }
  Current = {.KernelIndex = Entry->second->Index,
             .OnStream = Call.Stream && Call.Stream != CU_STREAM_LEGACY};
  if (Record.beforeLaunch(*State.Memory))
    describeLaunch(State, *Entry->second, Call.Arguments);
  return true;
}

void Tracer::afterLaunch(bool Started) {
  Current.Started = Started;
  Record.afterLaunch(Current);
}

} // namespace tex2obj::verifier
