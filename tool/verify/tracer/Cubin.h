#ifndef TEX2OBJ_VERIFY_TRACER_CUBIN_H
#define TEX2OBJ_VERIFY_TRACER_CUBIN_H

#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace tex2obj::verifier {

/// The symbols of the machine code that the driver loaded for this GPU.
struct Cubin {
  /// Each kernel, with the texture and surface references that its code reads.
  /// A fetch that was compiled out leaves none.
  std::map<std::string, std::set<std::string>> Kernels;
  /// `__device__` and `__managed__` variables.
  std::set<std::string> Variables;
  /// Variables of any kind that are named as the migration names handles.
  std::set<std::string> Handles;
};

llvm::Expected<Cubin> readCubin(llvm::StringRef Image);

} // namespace tex2obj::verifier

#endif
