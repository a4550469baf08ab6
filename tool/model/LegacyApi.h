// The names of the reference API that CUDA 12 removed. It is for the caller to
// know that a name is CUDA's, and not a namesake in the project.

#ifndef TEX2OBJ_MODEL_LEGACYAPI_H
#define TEX2OBJ_MODEL_LEGACYAPI_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace tex2obj {

/// One name of LegacyApi.def.
struct LegacyName {
  enum Role { Type, Host, Fetch, SurfaceRead, SurfaceWrite, Field };

  llvm::StringRef Name;
  Role Kind;
  /// The holder's type, its method, or cudaTextureDesc's field.
  llvm::StringRef Replacement;
  /// The handle's type, or the function that stands in for the method.
  llvm::StringRef Alternative;
  /// Which argument is the reference.
  unsigned Position = 0;

  bool isTemplate() const { return Kind == Type && !Alternative.empty(); }
  bool isDeviceFunction() const {
    return Kind == Fetch || Kind == SurfaceRead || Kind == SurfaceWrite;
  }
  bool bindsArray() const { return Kind == Host && Name.ends_with("Array"); }
  bool binds() const { return Kind == Host && Name.starts_with("cudaBind"); }
};

llvm::ArrayRef<LegacyName> legacyNames();
const LegacyName *findLegacyName(llvm::StringRef Name);
const LegacyName *findLegacyName(llvm::StringRef Name, LegacyName::Role Kind);

/// The toolkit's headers that held nothing but references.
constexpr std::array<llvm::StringRef, 4> RemovedHeaders = {
    "cuda_surface_types.h", "cuda_texture_types.h", "surface_functions.h",
    "texture_fetch_functions.h"};
inline bool isRemovedHeader(llvm::StringRef Name) {
  return llvm::is_contained(RemovedHeaders, Name);
}

} // namespace tex2obj

#endif
