#ifndef TEX2OBJ_PLAN_HEADERPLACES_H
#define TEX2OBJ_PLAN_HEADERPLACES_H

#include "tool/plan/Program.h"

namespace tex2obj {

/// Why the file cannot include the support header at \p Where; empty if it can.
std::string whyNoSupportHeader(const Program &Linked, Site Where);

/// The path of the support header that each of \p Users is to include. Each
/// `include` folder gets a copy of its own, since it may be installed alone.
std::map<FileId, std::string> placeSupportHeaders(const Program &Linked,
                                                  llvm::ArrayRef<FileId> Users);

} // namespace tex2obj

#endif
