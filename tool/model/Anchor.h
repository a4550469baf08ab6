// How facts point at tokens, and at the text that those came from.

#ifndef TEX2OBJ_MODEL_ANCHOR_H
#define TEX2OBJ_MODEL_ANCHOR_H

#include "tool/model/Ids.h"
#include "tool/model/Site.h"
#include <string>
#include <vector>

namespace tex2obj {

/// Counts the tokens that the parser saw in project files.
using TokenIndex = unsigned;

/// One token after preprocessing, and the text that it came from.
struct Anchor {
  /// Where it is spelled, perhaps in a macro's definition; the whole `a##b` for
  /// a pasted token. Invalid in a system header.
  Span SpellingLoc;
  /// Where a reader sees it: in its file, or where its macro is used.
  Site FileLoc;
  TokenIndex Token = None;
  /// Tells apart the expansions of a macro, and the inclusions of a file.
  unsigned Context = 0;
  bool Pasted = false;

  bool valid() const { return Token != None; }
};

/// A bracketed list of parameters or arguments.
struct List {
  Anchor Open, Close;
  std::vector<Anchor> Commas;
  unsigned Size = 0;
  /// The first item whose position varies: a default, a pack or its expansion.
  unsigned FirstVariable = None;
  /// The `void` of `(void)`.
  Anchor Void;
  /// The last token, where it is the last of a macro's variadic arguments; if
  /// there are none, the last before the macro's `)`.
  Anchor VariadicEnd;
};

/// Where a declaration stands.
struct Extent {
  Anchor First, Last;
  /// Such as "::a::b"; empty for the global namespace.
  std::string Namespace;
  bool InExternC = false;
  /// In a class, a function or an unnamed namespace.
  bool Nested = false;
};

/// Why something cannot be done, as the end of a sentence.
struct Obstacle {
  Site Where;
  std::string Reason;
};

} // namespace tex2obj

#endif
