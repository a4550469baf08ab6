// Reports what the parses could not show: headers that are nowhere, the
// references that they or a parse error hid, and HIP's branches.

#ifndef TEX2OBJ_MIGRATE_UNSEENTEXT_H
#define TEX2OBJ_MIGRATE_UNSEENTEXT_H

#include "tool/migrate/Audit.h"

namespace tex2obj {

/// \p Api is what sightRemovedApi found.
std::vector<Refusal> reviewUnseenText(const Plan &Planned,
                                      llvm::ArrayRef<NameOccurrence> Api);

/// Adds to each refusal the HIP branch or the missing library that may be
/// behind it.
void addLikelyCauses(Plan &Planned);

/// The first declaration in each file under PATH that may not be edited.
std::vector<Diagnostic> noteFilesLeftOut(const SourceTree &Tree,
                                         const Project &Input);

} // namespace tex2obj

#endif
