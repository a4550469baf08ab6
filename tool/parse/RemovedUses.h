// Resolves the names of Removals.def: CUDA's own, or the project's.

#ifndef TEX2OBJ_PARSE_REMOVEDUSES_H
#define TEX2OBJ_PARSE_REMOVEDUSES_H

#include "tool/parse/AstIndex.h"

namespace tex2obj {

/// Fills in UnitFacts::RemovedUses.
void extractRemovedUses(const clang::ASTContext &Context, ParsedUnit &Unit);

} // namespace tex2obj

#endif
