// The driver API's calls that bear on a reference which is found by name, and
// what tex2obj_driver.h has for them.

#ifndef TEX2OBJ_MODEL_DRIVERCALLS_H
#define TEX2OBJ_MODEL_DRIVERCALLS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace tex2obj {

enum class DriverCall {
  Unrelated,
  /// `cuModuleGetTexRef(&reference, module, "image")`
  Lookup,
  /// `cuTexRefSetArray(reference, array, flags)`
  UsesReference,
  Launch,
  /// Need not be renamed, but then leaves its array bound.
  DestroysArray,
  /// It has no replacement.
  Unsupported,
};

constexpr std::array<llvm::StringRef, 6> DriverLaunches{
    "cuLaunchKernel", "cuLaunchKernelEx", "cuLaunchCooperativeKernel",
    "cuLaunch",       "cuLaunchGrid",     "cuLaunchGridAsync"};

inline DriverCall classifyDriverCall(llvm::StringRef Name) {
  using llvm::is_contained;
  if (is_contained(DriverLaunches, Name))
    return DriverCall::Launch;
  if (!Name.consume_front("cu"))
    return DriverCall::Unrelated;
  if (is_contained({"ModuleGetTexRef", "ModuleGetSurfRef"}, Name))
    return DriverCall::Lookup;
  if (is_contained({"ArrayDestroy", "MipmappedArrayDestroy"}, Name))
    return DriverCall::DestroysArray;
  if (is_contained({"TexRefCreate", "TexRefDestroy", "LaunchKernel_ptsz",
                    "LaunchCooperativeKernelMultiDevice", "TexRefSetAddress_v2",
                    "TexRefSetAddress2D_v2", "TexRefSetAddress2D_v3",
                    "TexRefGetAddress_v2"},
                   Name))
    return DriverCall::Unsupported;
  if (is_contained({"ParamSetTexRef", "SurfRefSetArray", "SurfRefGetArray",
                    "TexRefSetAddress2D"},
                   Name))
    return DriverCall::UsesReference;
  return (Name.consume_front("TexRefSet") || Name.consume_front("TexRefGet")) &&
                 is_contained({"Array", "MipmappedArray", "Address", "Format",
                               "AddressMode", "FilterMode", "MipmapFilterMode",
                               "MipmapLevelBias", "MipmapLevelClamp",
                               "MaxAnisotropy", "BorderColor", "Flags"},
                              Name)
             ? DriverCall::UsesReference
             : DriverCall::Unrelated;
}

/// `cuLaunchKernel` becomes `tex2objLaunchKernel`.
constexpr llvm::StringRef DriverPrefix = "cu", SupportPrefix = "tex2obj";

/// The variable beside a handle, which tells it from any other of 8 bytes.
constexpr llvm::StringRef markerSuffix(bool IsSurface) {
  return IsSurface ? "_is_surface" : "_is_texture";
}

} // namespace tex2obj

#endif
