// What a piece of text may expand to in builds other than the one parsed. Every
// definition of a macro counts, in whichever branch it stands.

#ifndef TEX2OBJ_PARSE_BUILDMACROS_H
#define TEX2OBJ_PARSE_BUILDMACROS_H

#include "tool/parse/TokenInfo.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class IdentifierTable;
} // namespace clang

namespace tex2obj {

/// The tokens of a text, and of all the macros that it leads to.
struct MacroReach {
  llvm::StringSet<> Words;
  /// Those that every build has.
  llvm::StringSet<> FixedWords;
  /// The macros that an #if or the command line chooses.
  llvm::StringSet<> Chosen;
  /// One of them may have any value, as in `#ifndef REAL`.
  bool IsOpen = false;

  bool varies() const { return !Chosen.empty(); }
};

class BuildMacros {
public:
  BuildMacros(const ParsedUnit &Unit,
              const clang::IdentifierTable &Identifiers);

  MacroReach reachOf(Span Text) const;
  /// Of the outermost macro use that the token comes from; empty for none.
  MacroReach reachAround(TokenIndex At) const;
  /// Of the macros that make just this token; empty if it is written out.
  MacroReach reachBehind(TokenIndex At) const;

private:
  void follow(Span Text, Site Use, bool IsFixed, MacroReach &Reach) const;

  const TokenStream &Tokens;
  const SourceTree &Tree;
  const clang::IdentifierTable &Identifiers;
  /// Each from just after the macro's name.
  llvm::StringMap<llvm::SmallVector<Span, 1>> Definitions;
};

} // namespace tex2obj

#endif
