#include "tool/verify/tracer/Samplers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {

Sampler Sampler::ofObject(const Driver &Cuda,
                          const CUDA_RESOURCE_DESC &Resource,
                          const CUDA_TEXTURE_DESC *Texture) {
  Sampler Result;
  switch (Resource.resType) {
  case CU_RESOURCE_TYPE_ARRAY:
    Result.Array = Resource.res.array.hArray;
    break;
  case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
    Cuda.cuMipmappedArrayGetLevel(&Result.Array,
                                  Resource.res.mipmap.hMipmappedArray, 0);
    break;
  case CU_RESOURCE_TYPE_LINEAR:
    Result.Address = Resource.res.linear.devPtr;
    break;
  case CU_RESOURCE_TYPE_PITCH2D:
    Result.Address = Resource.res.pitch2D.devPtr;
    break;
  }
  if (Texture) {
    Result.IsTexture = true;
    Result.Filter = Texture->filterMode;
    copy(Texture->addressMode, Result.AddressModes);
    Result.Flags = Texture->flags;
  }
  return Result;
}

std::optional<Sampler> Sampler::ofReference(const Driver &Cuda, CUmodule Module,
                                            const std::string &Name) {
  Sampler Result;
  if (CUsurfref Surface = nullptr;
      Cuda.cuModuleGetSurfRef(&Surface, Module, Name.c_str()) == CUDA_SUCCESS) {
    Cuda.cuSurfRefGetArray(&Result.Array, Surface);
    return Result;
  }
  CUtexref Texture = nullptr;
  if (Cuda.cuModuleGetTexRef(&Texture, Module, Name.c_str()) != CUDA_SUCCESS)
    return std::nullopt;
  Result.IsTexture = true;
  // Each of these fails unless it is the kind of thing that is bound.
  Cuda.cuTexRefGetArray(&Result.Array, Texture);
  Cuda.cuTexRefGetAddress(&Result.Address, Texture);
  CUmipmappedArray Levels = nullptr;
  if (Cuda.cuTexRefGetMipmappedArray(&Levels, Texture) == CUDA_SUCCESS &&
      Levels)
    Cuda.cuMipmappedArrayGetLevel(&Result.Array, Levels, 0);
  Cuda.cuTexRefGetFilterMode(&Result.Filter, Texture);
  for (int Axis = 0; Axis < 3; ++Axis)
    Cuda.cuTexRefGetAddressMode(&Result.AddressModes[Axis], Texture, Axis);
  Cuda.cuTexRefGetFlags(&Result.Flags, Texture);
  return Result;
}

std::string Sampler::describe(const Recorder &Regions) const {
  if (!Array && !Address)
    return "unbound";
  const LiveRegion *Source = Regions.find([&](const LiveRegion &Each) {
    return Array ? Each.Array == Array
                 : !Each.Array && Address - Each.Address < Each.Bytes;
  });
  std::string Text = Source ? Source->Name : "memory that is freed or foreign";
  if (Source && !Array && Address != Source->Address)
    Text += formatv(" from byte {0}", Address - Source->Address);
  if (!IsTexture)
    return Text;
  auto ModeOf = [&](int Axis) {
    constexpr StringRef Names[] = {"wrap", "clamp", "mirror", "border"};
    return Names[AddressModes[Axis] % std::size(Names)];
  };
  return formatv(
      "{0}, {1} filter, {2}/{3}/{4}, {5} coordinates{6}{7}", Text,
      Filter == CU_TR_FILTER_MODE_LINEAR ? "linear" : "point", ModeOf(0),
      ModeOf(1), ModeOf(2),
      Flags & CU_TRSF_NORMALIZED_COORDINATES ? "normalized" : "texel",
      Flags & CU_TRSF_READ_AS_INTEGER ? ", read as stored" : ", read as float",
      Flags & CU_TRSF_SRGB ? ", sRGB" : "");
}

} // namespace tex2obj::verifier
