// Finds the tokens that spell a row of Removals.def, in every editable file and
// live branch. Tokens alone can only guess what such a name means: the guess is
// enough to report it, and a parse must confirm it before a rewrite.

#ifndef TEX2OBJ_SCAN_REMOVALSEARCH_H
#define TEX2OBJ_SCAN_REMOVALSEARCH_H

#include "tool/model/Removals.h"
#include "tool/scan/Units.h"

namespace tex2obj {

struct RemovalCandidate {
  const Removal *Row;
  /// Without its `cuda`, where a macro pastes that on.
  Span Name;
  /// Nothing in the tokens around it suggests a name of the project's own.
  bool LooksLikeCudas;
  /// Another build has a function or macro of its own by that name.
  bool MayBeDefinedByFlags;
};

/// By row, and then by place.
std::vector<RemovalCandidate> findRemovalCandidates(const SourceTree &Tree,
                                                    const UnitList &Units);

} // namespace tex2obj

#endif
