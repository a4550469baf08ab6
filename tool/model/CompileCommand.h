// How one source file is compiled, as far as that bears on what it means.

#ifndef TEX2OBJ_MODEL_COMPILECOMMAND_H
#define TEX2OBJ_MODEL_COMPILECOMMAND_H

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

  bool operator==(const CompileFlags &) const = default;
  auto operator<=>(const CompileFlags &) const = default;
};

struct CompileCommand {
  std::string File;
  Language Lang = Language::Cuda;
  /// The entry's own flags, followed by the command line's.
  CompileFlags Flags;
};

} // namespace tex2obj

#endif
