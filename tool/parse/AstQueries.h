// Small questions about Clang's nodes that several extractors ask.

#ifndef TEX2OBJ_PARSE_ASTQUERIES_H
#define TEX2OBJ_PARSE_ASTQUERIES_H

#include "tool/parse/AstIndex.h"

namespace tex2obj {

/// First declared by the toolkit, a library or our prelude.
bool isLibrary(const clang::Decl *D);
/// The name of the namespace at the top of \p D's scopes; empty for none.
llvm::StringRef outermostNamespace(const clang::Decl *D);
/// The identifier that names \p D; empty for operators and unnamed things.
llvm::StringRef plainName(const clang::NamedDecl *D);

/// The removed type that \p Type is, if any.
const LegacyName *legacyType(clang::QualType Type);
/// The same through pointers, references and arrays.
const LegacyName *legacyTypeBehind(clang::QualType Type);
/// The function type that \p Type is, points to or refers to, canonical.
const clang::FunctionProtoType *functionTypeBehind(clang::QualType Type);

/// Without parentheses, casts and `&`.
const clang::Expr *stripAddress(const clang::Expr *E);
/// The token that spells a name expression's name.
clang::SourceLocation nameLocation(const clang::Expr *Name);
/// What a name expression means. For a dependent one, the members of that name
/// in the class template that it is looked up in, if that is known.
llvm::SmallVector<const clang::NamedDecl *>
candidatesOf(const clang::Expr *Name);
/// The members named \p Name of a class, or of a template and each of its
/// written specializations, and of their bases.
llvm::SmallVector<const clang::NamedDecl *>
membersNamed(const clang::CXXRecordDecl *Class, clang::DeclarationName Name);
/// The class, or the template's pattern, that \p Type names or points to.
const clang::CXXRecordDecl *classBehind(clang::QualType Type);
/// Adds the classes that \p Type is, derives from or has as a template
/// argument.
void collectClasses(clang::QualType Type,
                    llvm::DenseSet<const clang::CXXRecordDecl *> &Seen);
void collectArguments(llvm::ArrayRef<clang::TemplateArgument> Arguments,
                      llvm::DenseSet<const clang::CXXRecordDecl *> &Seen);

/// From `::`, without unnamed namespaces and template arguments.
std::string qualifiedName(const clang::NamedDecl *D);
Extent extentOf(const clang::Decl *D, TokenIndex First, TokenIndex Last,
                const TokenStream &Tokens);

} // namespace tex2obj

#endif
