// The way into the pipeline, for every command. It writes no file.

#ifndef TEX2OBJ_MIGRATE_MIGRATE_H
#define TEX2OBJ_MIGRATE_MIGRATE_H

#include "tool/inputs/Project.h"
#include "tool/model/Migration.h"

namespace tex2obj {

/// Works out the whole migration in memory, and parses the result to check it.
llvm::Expected<Migration> migrate(const Project &Input,
                                  const MigrationOptions &Options);

} // namespace tex2obj

#endif
