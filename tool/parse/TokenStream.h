// A unit's tokens, and the way back from each to the text that it came from.

#ifndef TEX2OBJ_PARSE_TOKENSTREAM_H
#define TEX2OBJ_PARSE_TOKENSTREAM_H

#include "tool/model/Facts.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/Units.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class SourceLocation;
class SourceManager;
class Token;
} // namespace clang

namespace tex2obj {

/// The tokens that the parser saw in project files, macros expanded. Brackets
/// and commas are taken from here, since they survive errors and the AST's do
/// not. An index out of range, such as None, reads as an empty token.
class TokenStream {
public:
  TokenStream(const clang::SourceManager &Sources, SourceTree &Tree)
      : Sources(Sources), Tree(Tree) {}

  void record(const clang::Token &Seen);
  /// Call once, after the last token.
  void finish();

  TokenIndex size() const { return Tokens.size(); }
  llvm::StringRef operator[](TokenIndex At) const { return entry(At).Text; }
  bool isIdentifier(TokenIndex At) const { return entry(At).IsIdentifier; }
  /// The other end of a `(`, `[` or `{` pair.
  TokenIndex partner(TokenIndex At) const { return entry(At).Partner; }
  /// The innermost open bracket around \p At.
  TokenIndex enclosing(TokenIndex At) const { return entry(At).Enclosing; }
  /// The token after \p At, and after its partner if it opens a pair.
  TokenIndex skip(TokenIndex At) const;
  /// The first \p Text from \p At on that is within the same brackets.
  TokenIndex find(llvm::StringRef Text, TokenIndex At) const;
  /// The end of the template arguments that the `<` at \p Open starts.
  TokenIndex closingAngle(TokenIndex Open) const;
  /// The token after the name at \p At and any template arguments.
  TokenIndex afterName(TokenIndex At) const;
  /// The name before \p At, which follows it and any template arguments.
  TokenIndex nameBefore(TokenIndex At) const;
  /// The start of the name's qualifier, or the name.
  TokenIndex qualifierOf(TokenIndex Name) const;
  /// For code that an error has cost its nodes. In `(&name`, the `(` counts.
  Truth isBeingDeclared(TokenIndex Name) const;
  /// The commas that divide the list between the brackets.
  std::vector<TokenIndex> commas(TokenIndex Open, TokenIndex Close,
                                 bool OfDeclarations) const;
  std::optional<List> list(TokenIndex Open, bool OfDeclarations) const;
  /// The tokens from \p First to \p Last, with as few spaces as will do.
  std::string spell(TokenIndex First, TokenIndex Last) const;

  TokenIndex indexOf(clang::SourceLocation Location) const;
  /// Invalid outside project files.
  Site siteOf(clang::SourceLocation FileLocation) const;
  Anchor anchor(TokenIndex At) const;
  /// Each text that expands to just this token: its own, and the macro
  /// parameters and macro uses that stand for it, innermost first.
  std::vector<Anchor> standIns(TokenIndex At) const;
  bool comesFromMacro(TokenIndex At) const;
  /// The outermost macro use that the token comes from, with its arguments;
  /// invalid for none.
  Span macroUseAround(TokenIndex At) const;
  /// UnitFacts::Expansions.
  std::map<Site, unsigned> countExpansions() const;
  const SourceTree &tree() const { return Tree; }

private:
  struct Entry {
    llvm::StringRef Text;
    /// A clang::SourceLocation.
    uint32_t Location = 0;
    TokenIndex Partner = None, Enclosing = None;
    bool IsIdentifier = false;
  };
  Entry entry(TokenIndex At) const {
    return At < Tokens.size() ? Tokens[At] : Entry();
  }
  Anchor anchorAt(clang::SourceLocation Location) const;
  void addStandIns(clang::SourceLocation Location,
                   std::vector<Anchor> &To) const;
  Anchor endOfEmptyVariadicArguments(const Anchor &Close) const;
  bool endsVariadicArguments(TokenIndex Last, const Anchor &Close) const;

  const clang::SourceManager &Sources;
  SourceTree &Tree;
  std::vector<Entry> Tokens;
  llvm::DenseMap<uint32_t, TokenIndex> ByLocation;
  mutable llvm::DenseMap<unsigned, FileId> Files;
};

} // namespace tex2obj

#endif
