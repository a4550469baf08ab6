// Tells from its neighbours whether a name is being declared, for code that has
// no AST: it was not parsed, or an error cost it its nodes.

#ifndef TEX2OBJ_SCAN_DECLARATORS_H
#define TEX2OBJ_SCAN_DECLARATORS_H

#include "tool/model/Truth.h"
#include "tool/scan/RawTokens.h"

namespace tex2obj {

/// A name and the tokens around it. One that is missing is empty.
struct NameInContext {
  llvm::StringRef TwoBefore, Before, Name, After;
};

/// Yes for `float name(`, no for `return name(`, and unknown for `a * name(`
/// and for `MACRO name(`, where the macro may be a type or a statement.
Truth isBeingDeclared(const NameInContext &Around);
Truth isBeingDeclared(llvm::ArrayRef<RawToken> Tokens, size_t At);

} // namespace tex2obj

#endif
