// The commands that build a tree when the user gives no --build. Runs nothing.

#ifndef TEX2OBJ_VERIFY_NVCCCOMMANDS_H
#define TEX2OBJ_VERIFY_NVCCCOMMANDS_H

#include "tool/inputs/Project.h"

namespace tex2obj::verifier {

/// What a build without `--build` makes, at the top of its tree.
constexpr const char *ProgramName = "tex2obj-program";

/// Arguments for nvcc, to be run in the tree's copy.
struct NvccCommands {
  /// One for each unit, independent of each other.
  std::vector<std::vector<std::string>> Compile;
  std::vector<std::string> Link;
};

struct NvccInput {
  llvm::ArrayRef<CompileCommand> Units;
  /// As the user typed them in WorkingDir.
  llvm::ArrayRef<std::string> Flags;
  llvm::StringRef WorkingDir;
  /// Both trees: a typed flag may name either, and means the one being built.
  std::vector<llvm::StringRef> Roots;
  llvm::StringRef Copy;
  /// A folder for the object files.
  llvm::StringRef Objects;
};

/// Builds the units under the roots into one program. Each path into a tree
/// becomes one into the copy, or the migrated headers would go unread.
NvccCommands nvccCommands(const NvccInput &Input);

} // namespace tex2obj::verifier

#endif
