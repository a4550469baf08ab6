// What matchers and writers both ask of a bracketed list.

#ifndef TEX2OBJ_MODEL_LISTS_H
#define TEX2OBJ_MODEL_LISTS_H

#include "tool/model/Anchor.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {

/// Whether its brackets and commas stand in one file or one macro, in order.
inline bool isWrittenInOnePiece(const List &Items) {
  const Anchor *Previous = &Items.Open;
  const auto Follows = [&](const Anchor &Token) {
    const Anchor *Before = std::exchange(Previous, &Token);
    return Token.SpellingLoc.valid() && Token.Context == Before->Context &&
           Token.SpellingLoc.Begin > Before->SpellingLoc.Begin;
  };
  return llvm::all_of(Items.Commas, Follows) && Follows(Items.Close);
}

} // namespace tex2obj

#endif
