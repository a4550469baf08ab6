// Some projects call CUDA through a checking macro that supplies the name's
// start:
//
//   #define cuda(...) check(cuda##__VA_ARGS__)
//   cuda(BindTexture(0, image, data));
//
// This is the one place that knows how such a name is split.

#ifndef TEX2OBJ_MODEL_PASTEDCALLS_H
#define TEX2OBJ_MODEL_PASTEDCALLS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace tex2obj {

constexpr llvm::StringRef PastedPrefix = "cuda";

/// `cudaBindTexture` for `BindTexture`.
inline std::string nameAfterPasting(llvm::StringRef Rest) {
  return (PastedPrefix + Rest).str();
}

/// `BindTexture` for `cudaBindTexture`; empty if \p Name cannot be pasted so.
inline llvm::StringRef nameBeforePasting(llvm::StringRef Name) {
  return Name.consume_front(PastedPrefix) ? Name : "";
}

/// What \p LookUp finds for a name as it is spelled, or else once it is pasted.
template <class Lookup>
auto lookUpMaybePasted(llvm::StringRef Spelled, Lookup LookUp) {
  const auto Plain = LookUp(Spelled);
  return Plain == decltype(Plain){} ? LookUp(nameAfterPasting(Spelled)) : Plain;
}

} // namespace tex2obj

#endif
