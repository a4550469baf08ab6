// The text that the help, the man page and the completions share.

#ifndef TEX2OBJ_CLI_HELP_H
#define TEX2OBJ_CLI_HELP_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <vector>

namespace tex2obj {

struct Example {
  llvm::StringRef Purpose, Arguments;
};

/// What `--help`, the man page and the shell completions say of a command.
struct CommandHelp {
  llvm::StringRef Name, Operands, Summary, Description;
  std::vector<Example> Examples;
};

std::vector<CommandHelp> allCommands();

constexpr llvm::StringLiteral ToolSummary =
    "migrate CUDA texture and surface references to objects";

/// Indexed by ExitCode.
constexpr std::array<llvm::StringRef, 4> ExitCodeMeanings = {
    "Nothing is left, or the results are equivalent.",
    "References remain, or the results differ.", "Wrong usage or environment.",
    "Verification was inconclusive: no GPU, or no texture kernel ran."};

/// Prints the help for \p Command, or the overview if there is no such command.
void printHelp(llvm::raw_ostream &OS, llvm::StringRef Command);

} // namespace tex2obj

#endif
