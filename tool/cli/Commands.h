// Runs each command: the one place that joins the stages to the terminal.

#ifndef TEX2OBJ_CLI_COMMANDS_H
#define TEX2OBJ_CLI_COMMANDS_H

#include "tool/cli/Invocation.h"

namespace tex2obj {

/// Does what \p Call asks, printing on standard output and error. An error is
/// one of usage or of the environment.
llvm::Expected<ExitCode> run(const Invocation &Call);

} // namespace tex2obj

#endif
