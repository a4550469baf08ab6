// Whether the macros around a call run it, in every build and before anything
// else that could matter:
//
//   CHECK(call)    do { cudaError_t status = call; ... } while (0)     yes
//   STEP(call)     do { swap(a, b); call; } while (0)                  no
//   assert(call)                                                       no

#ifndef TEX2OBJ_SCAN_MACROARGUMENTS_H
#define TEX2OBJ_SCAN_MACROARGUMENTS_H

#include "tool/scan/MacroIndex.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace tex2obj {

/// Of the token at \p At of \p Text, which starts a statement or a macro's
/// body.
/// \p IsFunction is asked of each enclosing name that no file defines as a
/// macro.
bool runsFirst(llvm::ArrayRef<RawToken> Text, size_t At, MacroIndex &Macros,
               llvm::function_ref<bool(llvm::StringRef)> IsFunction,
               unsigned Depth = 0);

} // namespace tex2obj

#endif
