// Finds the functions and macros that a file defines, from its raw tokens and
// in all branches.

#ifndef TEX2OBJ_SCAN_DEFINITIONS_H
#define TEX2OBJ_SCAN_DEFINITIONS_H

#include "tool/scan/SourceTree.h"

namespace tex2obj {

struct RawFunction {
  /// A constructor has its class's name; `~Image` and `operator` are names too.
  std::string Name;
  /// The class or namespace that qualifies or encloses it.
  llvm::StringRef Scope;
  Site Brace;
  /// From after its parameters to the end of its body.
  Span Text;
  bool IsDeviceOnly = false;
};

std::vector<RawFunction> findFunctions(const SourceFile &File);

/// What follows the macro's name and parameters.
Span textOfMacro(const SourceFile &File, const MacroDefinition &Macro);

llvm::ArrayRef<RawToken> tokensIn(const SourceTree &Tree, Span Text);

/// Whether it is under `#if 0`.
bool isNeverOn(const SourceFile &File, uint32_t Offset);

/// The code in \p Text, without directives and `#if 0`. Where each branch of an
/// #if opens or closes the same bracket, only the first branch's is kept.
std::vector<RawToken> codeIn(const SourceFile &File, Span Text);

} // namespace tex2obj

#endif
