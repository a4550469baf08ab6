// One walk over a unit's AST, so that the passes need none of their own. Its
// pointers last as long as the parse.

#ifndef TEX2OBJ_PARSE_ASTINDEX_H
#define TEX2OBJ_PARSE_ASTINDEX_H

#include "tool/parse/TokenInfo.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringSet.h"

namespace tex2obj {

/// The nodes of the project's code that bear on a migration, from templates and
/// from their instantiations.
struct AstIndex {
  template <class Node> struct Within {
    const Node *It;
    /// The function or instantiation that holds it; null outside any.
    const clang::FunctionDecl *Function;
  };

  const clang::ASTContext &Context;
  std::vector<const clang::FunctionDecl *> Functions;
  /// Variables and fields that are, or in broken code may be, references.
  std::vector<const clang::DeclaratorDecl *> Holders;
  /// Calls, constructions, and what is left of calls that had errors.
  std::vector<Within<clang::Expr>> Calls;
  /// Names of functions and holders, resolved or not.
  std::vector<Within<clang::Expr>> Names;
  std::vector<Within<clang::LambdaExpr>> Lambdas;
  /// Temporaries such as `Scale{2}`, which call no constructor.
  std::vector<Within<clang::Expr>> Aggregates;
  /// Local variables of class type.
  std::vector<Within<clang::VarDecl>> Objects;
  /// Function types written other than to declare a function, with the
  /// declaration that they are part of.
  std::vector<std::pair<clang::FunctionProtoTypeLoc, const clang::NamedDecl *>>
      FunctionTypes;
  /// Casts that hide a function pointer's type.
  std::vector<const clang::CastExpr *> FunctionCasts;
  /// What is declared outside functions, other than references; and its names.
  std::vector<const clang::NamedDecl *> NonLocals;
  llvm::StringSet<> OtherNames;
  /// The types, constants and namespaces that are not global, by name.
  llvm::StringMap<std::vector<const clang::NamedDecl *>> Scoped;
};

/// Walks the project's declarations once. Fills in what Unit.Names can tell
/// without knowing the functions and textures.
AstIndex indexAst(clang::ASTContext &Context, ParsedUnit &Unit);

} // namespace tex2obj

#endif
