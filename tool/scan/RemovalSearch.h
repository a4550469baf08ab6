// Finds, in the raw tokens of every live branch, what may be a use of a name in
// Removals.def. Only a parse can tell for sure.

#ifndef TEX2OBJ_SCAN_REMOVALSEARCH_H
#define TEX2OBJ_SCAN_REMOVALSEARCH_H

#include "tool/model/Removals.h"
#include "tool/scan/Units.h"

namespace tex2obj {

struct RemovalCandidate {
  const Removal *Row;
  /// Without its namespace, and without its `cuda` where a macro pastes that
  /// on.
  Span Name;
  /// Empty unless a list follows it.
  std::vector<Span> Arguments;
  /// Nothing in the tokens around it suggests a name of the project's own.
  bool LooksLikeCudas = false;
  /// Another build has a function or macro of its own by that name.
  bool MayBeDefinedByFlags = false;
};

/// By file, and then by place. Calls in their new form are left out, and so is
/// what a version test hides from CUDA 13.
std::vector<RemovalCandidate> findRemovalCandidates(const SourceTree &Tree,
                                                    const UnitList &Units);

} // namespace tex2obj

#endif
