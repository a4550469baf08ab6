#ifndef TEX2OBJ_VERIFY_BUILDLOG_H
#define TEX2OBJ_VERIFY_BUILDLOG_H

#include "llvm/ADT/StringRef.h"

namespace tex2obj::verifier {

/// What to try when the original's build with the legacy toolkit ends in \p
/// Log.
llvm::StringRef adviceFor(llvm::StringRef Log, bool IsOwnBuild);

/// As much of \p Log as suits a mere note.
std::string firstErrors(llvm::StringRef Log);

} // namespace tex2obj::verifier

#endif
