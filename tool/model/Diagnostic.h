// A message to the user, and the table of codes. Codes and their names are part
// of the tool's interface.

#ifndef TEX2OBJ_MODEL_DIAGNOSTIC_H
#define TEX2OBJ_MODEL_DIAGNOSTIC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace tex2obj {

enum class Code {
#define CODE(Enumerator, ...) Enumerator,
#include "tool/model/Codes.def"
};

/// An error leaves references in the tree.
enum class Severity { Note, Warning, Error };

/// One row of Codes.def.
struct CodeInfo {
  Code Id;
  /// As users write it, such as "driver-api".
  llvm::StringRef Name;
  Severity Level;
  llvm::StringRef Cause;
  llvm::StringRef Example;
  llvm::StringRef Fix;
};

llvm::ArrayRef<CodeInfo> allCodes();
const CodeInfo &codeInfo(Code Id);
/// As a compiler prints it, such as "warning".
llvm::StringRef severityName(Severity Level);

struct Location {
  /// Absolute.
  std::string Path;
  /// From 1; the column counts bytes.
  unsigned Line = 1, Column = 1;
  /// The line's bytes, without its end.
  std::string LineText;

  auto operator<=>(const Location &) const = default;
};

/// Why the build with CUDA 13 will fail. The summary lists equal ones once.
struct BuildStop {
  std::string Cause, Fix;

  std::string message() const { return Cause + ": " + Fix; }
  auto operator<=>(const BuildStop &) const = default;
};

struct Diagnostic {
  Location Where;
  Code Id;
  std::string Message;
  /// The references that this leaves unmigrated.
  std::vector<std::string> Blocks;
  std::optional<BuildStop> Stop;

  auto operator<=>(const Diagnostic &) const = default;
};

/// Null if none of \p Diagnostics is an error.
const Diagnostic *firstError(llvm::ArrayRef<Diagnostic> Diagnostics);

} // namespace tex2obj

#endif
