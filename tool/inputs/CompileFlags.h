// Reads compilers' flags. A value that cannot be right is an error, which names
// its flag.

#ifndef TEX2OBJ_INPUTS_COMPILEFLAGS_H
#define TEX2OBJ_INPUTS_COMPILEFLAGS_H

#include "tool/model/CompileCommand.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tex2obj {

/// Reads flags spelled as for nvcc, without the program's name. Flags that do
/// not bear on parsing are skipped.
llvm::Expected<CompileFlags> parseNvccFlags(llvm::ArrayRef<std::string> Args,
                                            llvm::StringRef WorkingDir);

/// The same for flags spelled as for GCC or Clang.
llvm::Expected<CompileFlags> parseHostFlags(llvm::ArrayRef<std::string> Args,
                                            llvm::StringRef WorkingDir);

/// The effect of giving \p Later after \p Flags on one command line.
void appendFlags(CompileFlags &Flags, const CompileFlags &Later);

} // namespace tex2obj

#endif
