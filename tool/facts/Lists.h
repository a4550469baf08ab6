// What matchers and writers both ask of a bracketed list.

#ifndef TEX2OBJ_FACTS_LISTS_H
#define TEX2OBJ_FACTS_LISTS_H

#include "tool/facts/Anchor.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {

/// Whether its brackets and commas stand in one file or one macro, in order.
inline bool isWrittenInOnePiece(const List &Items) {
  const Anchor *Previous = &Items.Open;
  const auto Follows = [&](const Anchor &Each) {
    const Anchor *Before = std::exchange(Previous, &Each);
    return Each.Written.valid() && Each.Context == Before->Context &&
           Each.Written.Begin > Before->Written.Begin;
  };
  return llvm::all_of(Items.Commas, Follows) && Follows(Items.Close);
}

} // namespace tex2obj

#endif
