#include "tool/verify/tracer/Tracer.h"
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
  if (Context)
    Record.add(*stateOf(Context).Memory, Id, std::move(Memory),
               Initial != Contents::Given && !Captures);
}

void Tracer::allocated(CUcontext Context, CUdeviceptr Address, uint64_t Bytes,
                       StringRef Kind, uint64_t Pitch) {
  LiveRegion Memory{{"", Kind.str(), Address, Bytes, Pitch}};
  Memory.IsPortable = Kind == "managed";
  addLinear(Context, Address, std::move(Memory), Contents::Undefined);
}

void Tracer::allocatedOnStream(CUcontext Context, CUdeviceptr Address,
                               uint64_t Bytes, CUstream Stream) {
  CUstreamCaptureStatus Status = CU_STREAM_CAPTURE_STATUS_NONE;
  if (Captures && (Cuda.cuStreamIsCapturing(Stream, &Status) != CUDA_SUCCESS ||
                   Status != CU_STREAM_CAPTURE_STATUS_NONE))
    return Record.addBlindSpot("memory that belongs to a CUDA graph");
  // Queued work may still use the memory that is about to be zeroed.
  if (Context && !Captures)
    stateOf(Context).Memory->finish();
  allocated(Context, Address, Bytes, "linear");
}

void Tracer::hostAllocated(CUcontext Context, void *Address, uint64_t Bytes,
                           Contents Initial) {
  CUdeviceptr OnDevice = 0;
  if (!Context ||
      Cuda.cuMemHostGetDevicePointer(&OnDevice, Address, 0) != CUDA_SUCCESS)
    return;
  LiveRegion Memory{{"", "mapped", OnDevice, Bytes}};
  // Under unified addressing, every context reaches what the driver allocated.
  Memory.IsPortable = Initial == Contents::Undefined;
  stateOf(Context).HasRegisteredMemory |= !Memory.IsPortable;
  addLinear(Context, reinterpret_cast<Recorder::Key>(Address),
            std::move(Memory), Initial);
}

/// None for the compressed, packed and video formats.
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
  // The normalized formats come in threes, for 1, 2 and 4 channels.
  constexpr std::pair<CUarray_format, Element> Normalized[] = {
      {CU_AD_FORMAT_UNORM_INT8X1, {Element::Unsigned, 1}},
      {CU_AD_FORMAT_UNORM_INT16X1, {Element::Unsigned, 2}},
      {CU_AD_FORMAT_SNORM_INT8X1, {Element::Signed, 1}},
      {CU_AD_FORMAT_SNORM_INT16X1, {Element::Signed, 2}}};
  for (auto [First, Type] : Normalized)
    if (First <= Format && Format < First + 3)
      return Type;
  return std::nullopt;
}

void Tracer::addArray(CUcontext Context, Recorder::Key Id, CUarray Array,
                      std::string Name) {
  CUDA_ARRAY3D_DESCRIPTOR Shape{.Format = CU_AD_FORMAT_FLOAT};
  Record.giveUp(Cuda.check(Cuda.cuArray3DGetDescriptor(&Shape, Array),
                           "read the shape of " + Name));
  LiveRegion Memory{{.Name = std::move(Name), .Type = elementOf(Shape.Format)}};
  Memory.Writable = Shape.Flags & CUDA_ARRAY3D_SURFACE_LDST;
  if (!Memory.Type ||
      (Shape.Flags & (CUDA_ARRAY3D_SPARSE | CUDA_ARRAY3D_DEFERRED_MAPPING))) {
    if (Memory.Writable)
      Record.addBlindSpot("a surface that is sparse, or of an unknown format");
    return;
  }
  uint64_t Depth = std::max<uint64_t>(Shape.Depth, 1);
  Memory.Array = Array;
  Memory.Height = std::max<uint64_t>(Shape.Height, 1);
  Memory.RowBytes = Shape.Width * Shape.NumChannels * Memory.Type->Bytes;
  Memory.Bytes = Memory.RowBytes * Memory.Height * Depth;
  Memory.Kind = formatv("{0}x{1}x{2}", Shape.Width, Memory.Height, Depth);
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

void Tracer::unloading() { Record.end(); }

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
  ++Captures;
  Record.setCapturing(true);
}

void Tracer::captureEnded() {
  Captures -= Captures != 0;
  Record.setCapturing(Captures != 0);
}

} // namespace tex2obj::verifier
