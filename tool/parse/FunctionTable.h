// The functions of one parse. A template and its instantiations are one entry.

#ifndef TEX2OBJ_PARSE_FUNCTIONTABLE_H
#define TEX2OBJ_PARSE_FUNCTIONTABLE_H

#include "tool/parse/AstIndex.h"

namespace tex2obj {

/// Makes UnitFacts::Functions, and maps Clang's declarations to them.
class FunctionTable {
public:
  FunctionTable(const AstIndex &Index, ParsedUnit &Unit);

  /// The function or template as written; None for a library's function, an
  /// implicit one, and a lambda that is simply part of the function around it.
  unsigned find(const clang::NamedDecl *D) const;
  /// The stand-in for every function that a pointer of this type may hold.
  unsigned pointerType(const clang::FunctionProtoType *Type);
  /// The first one; null for a pointer's type.
  const clang::FunctionDecl *declarationOf(unsigned Function) const {
    return Function < Declarations.size() ? Declarations[Function] : nullptr;
  }
  llvm::ArrayRef<unsigned> named(llvm::StringRef Name) const;
  /// Whether some declaration of it takes that many arguments.
  bool accepts(unsigned Function, unsigned Arguments) const;
  void freezeSignature(unsigned Function, TokenIndex Where,
                       const llvm::Twine &Reason);
  /// Call once the textures' mentions are known.
  void collectOtherNames();

private:
  void add(const clang::FunctionDecl *D);
  unsigned findTwin(const clang::FunctionDecl *D) const;
  unsigned describe(const clang::FunctionDecl *D, TokenIndex Name);
  Signature signatureOf(const clang::FunctionDecl *D, Space Runs) const;
  void tieRelatives(const clang::FunctionDecl *D);
  std::vector<unsigned> lookUp(TokenIndex Name) const;
  void addExplicitInstantiations();
  void addPointerTypes(const AstIndex &Index);
  void assignTokens();

  ParsedUnit &Unit;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> ByDeclaration;
  IndexMap<unsigned> ByToken;
  llvm::DenseMap<const clang::Type *, unsigned> ByType;
  llvm::StringMap<std::vector<unsigned>> ByName;
  /// Each function's first declaration.
  std::vector<const clang::FunctionDecl *> Declarations;
};

} // namespace tex2obj

#endif
