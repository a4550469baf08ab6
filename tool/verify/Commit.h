// Makes the old tree of `--base REV`. The repository is only read.
#ifndef TEX2OBJ_VERIFY_COMMIT_H
#define TEX2OBJ_VERIFY_COMMIT_H

#include "llvm/Support/Error.h"

namespace tex2obj::verifier {

/// \p Copy is a copy of the folder \p Root of a work tree. Gives it the files
/// that \p Revision has there, and removes those added since. Untracked files
/// stay, unless they are sources that git does not ignore.
llvm::Error revertToCommit(const std::string &Root, const std::string &Revision,
                           const std::string &Copy);

} // namespace tex2obj::verifier

#endif
