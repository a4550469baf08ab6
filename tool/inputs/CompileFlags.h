#ifndef TEX2OBJ_INPUTS_COMPILEFLAGS_H
#define TEX2OBJ_INPUTS_COMPILEFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace tex2obj {

enum class Language { C, Cxx, Cuda };

/// The part of a compiler's command line that decides what its source means.
/// Paths are absolute.
struct CompileFlags {
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> SystemIncludeDirs;
  /// As given, if these flags' own folders lack it.
  std::vector<std::string> ForcedIncludes;
  /// "-DNAME", "-DNAME=VALUE" and "-UNAME", in the order given.
  std::vector<std::string> Macros;
  /// The C++ standard's year, such as 1998 or 2017.
  std::optional<unsigned> Standard;
  std::optional<bool> RelocatableDeviceCode;
  /// Set by `-x`; otherwise the file's extension decides.
  std::optional<Language> ForcedLanguage;
  /// Such as 35 for sm_35 or compute_35.
  std::vector<unsigned> Architectures;

  bool operator==(const CompileFlags &) const = default;
  auto operator<=>(const CompileFlags &) const = default;
};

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
