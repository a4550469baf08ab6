// Decides where the copies of the support header go.

#ifndef TEX2OBJ_PLAN_HEADERPLACES_H
#define TEX2OBJ_PLAN_HEADERPLACES_H

#include "tool/plan/Program.h"

namespace tex2obj {

/// Why the file cannot include the support header at \p Where; empty if it can.
std::string whyNoSupportHeader(const Program &Linked, Site Where);

/// Whether the file lies in an `include` or `inc` folder.
bool isInstalled(const Program &Linked, FileId File);

/// The path of the copy of the support file \p Name that each of \p Users is to
/// include, in its own folder or above. They share one; but each `include`
/// folder gets its own, since it may be installed alone.
std::map<FileId, std::string> placeSupportFile(const Program &Linked,
                                               llvm::StringRef Name,
                                               llvm::ArrayRef<FileId> Users);

} // namespace tex2obj

#endif
