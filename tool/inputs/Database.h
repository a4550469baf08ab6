// Reads compile_commands.json. One bad entry does not spoil the others.

#ifndef TEX2OBJ_INPUTS_DATABASE_H
#define TEX2OBJ_INPUTS_DATABASE_H

#include "tool/inputs/Project.h"

namespace tex2obj {

struct Database {
  /// The distinct entries for C, C++ and CUDA files that exist, sorted by file.
  std::vector<CompileCommand> Commands;
  /// Why each entry that could not be used was skipped.
  std::vector<std::string> Skipped;
};

/// Reads the text of a compile_commands.json that lies in \p Folder.
llvm::Expected<Database> parseDatabase(llvm::StringRef Text,
                                       llvm::StringRef Folder);

} // namespace tex2obj

#endif
