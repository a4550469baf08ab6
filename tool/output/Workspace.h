// Opens a project for one run: locks it, and recovers from an interrupted one.

#ifndef TEX2OBJ_OUTPUT_WORKSPACE_H
#define TEX2OBJ_OUTPUT_WORKSPACE_H

#include "tool/inputs/Project.h"
#include "tool/output/File.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace tex2obj {

enum class Access { Read, Write };

/// A project that no earlier run has left half written.
struct Workspace {
  Project Input;
  /// With Access::Write, these keep other runs out of the tree.
  std::vector<File> Locks;
};

/// Every command's way to loadProject. It waits for a run that is writing to
/// the same tree. The work of a run that was killed is undone with
/// Access::Write, and is an error with Access::Read. \p Notify gets a sentence
/// for the user when it waits or undoes, and each of the project's Notes.
llvm::Expected<Workspace>
openWorkspace(const ProjectOptions &Options, Access Mode,
              llvm::function_ref<void(llvm::StringRef)> Notify);

} // namespace tex2obj

#endif
