#ifndef TEX2OBJ_EDIT_EDIT_H
#define TEX2OBJ_EDIT_EDIT_H

#include "tool/facts/Facts.h"

namespace tex2obj {

/// What to try next if an edit cannot be made as it is.
enum class Remedy {
  Refuse,
  /// Give every function that shares the list the same parameters.
  TieList,
  /// Pass typed handles, which need no edit at the fetch.
  UseTypedHandle,
  /// Keep the call's arguments where they are.
  KeepArguments,
  UseVariable,
};

struct Edit {
  Span Where;
  /// Each "\n" becomes the line end of the text around it.
  std::string Text;
  /// See Plan::Groups; None for an edit that stands by itself.
  unsigned Owner = None;
  /// For an edit that stands by itself: the place that it repairs. If it is
  /// wrong, all edits of that place are dropped, and nothing else.
  Site Fix;
  Remedy OnConflict = Remedy::Refuse;
  /// The token that asks for it, if every expansion of that token must ask for
  /// the same.
  unsigned Parse = None;
  Anchor Origin;
  /// Tells apart one token's edits, and orders insertions at one place.
  int Order = 0;
  bool NeedsHeader = false;
};

} // namespace tex2obj

#endif
