// The rewrites of RemovedApis.cpp that take more than a new name. Each adds its
// edits and returns true, or adds none.

#ifndef TEX2OBJ_RULES_REMOVEDAPIS_H
#define TEX2OBJ_RULES_REMOVEDAPIS_H

#include "rules/EditSet.h"

namespace tex2obj {

/// \p Resolved is what each parse says of the field at \p Fix.
bool readProperty(EditSet &Edits, Site Fix, const Removal &Row,
                  llvm::ArrayRef<Ref<RemovedUse>> Resolved);
bool dropFunctorBase(EditSet &Edits, const RemovalCandidate &Base);

} // namespace tex2obj

#endif
