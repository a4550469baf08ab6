// The texture and surface references of one parse.

#ifndef TEX2OBJ_PARSE_TEXTURETABLE_H
#define TEX2OBJ_PARSE_TEXTURETABLE_H

#include "tool/parse/AstIndex.h"

namespace tex2obj {

/// Makes UnitFacts::Textures, and finds the tokens that name them.
class TextureTable {
public:
  /// \p ChangingMacros were redefined or undefined somewhere in the unit.
  TextureTable(const AstIndex &Index, const llvm::StringSet<> &ChangingMacros,
               ParsedUnit &Unit);

  /// Its first declaration; for a template's member, as written.
  unsigned find(const clang::NamedDecl *D) const;
  /// Whether the unit defines the macro more than once, or undefines it.
  bool isRedefinedMacro(llvm::StringRef Name) const {
    return ChangingMacros.contains(Name);
  }

private:
  void add(const clang::DeclaratorDecl *D);
  void describeType(const clang::DeclaratorDecl *D, TokenIndex Type,
                    DeclaredReference &Declared) const;
  std::vector<std::string> argumentsOf(const clang::DeclaratorDecl *D,
                                       TokenIndex Type,
                                       DeclaredReference &Declared) const;
  std::string qualifyTexel(const clang::DeclaratorDecl *D,
                           llvm::StringRef Written,
                           DeclaredReference &Declared) const;
  TokenIndex typeBetween(TokenIndex First, TokenIndex Last) const;
  void recoverDeclarations();
  void findMentions();
  void recoverMentions();

  const AstIndex &Index;
  const llvm::StringSet<> &ChangingMacros;
  ParsedUnit &Unit;
  std::map<TokenIndex, unsigned> ByToken;
  llvm::StringMap<unsigned> ByQualifiedName;
};

} // namespace tex2obj

#endif
