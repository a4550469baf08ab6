// Reads the command line, and describes its options for the help. Touches no
// file.

#ifndef TEX2OBJ_CLI_COMMANDLINE_H
#define TEX2OBJ_CLI_COMMANDLINE_H

#include "tool/cli/Invocation.h"

namespace tex2obj {

/// \p Arguments start with the program's name.
llvm::Expected<Invocation>
parseCommandLine(llvm::ArrayRef<std::string> Arguments);

struct OptionHelp {
  /// Such as "-j" and "--jobs".
  std::vector<std::string> Names;
  /// Such as "DIR" or "text|json"; empty for a switch.
  std::string Value;
  std::string Description;

  /// Such as "-j, --jobs N".
  std::string spelling() const;
};

/// The options that parseCommandLine accepts after \p Command.
std::vector<OptionHelp> optionsOf(llvm::StringRef Command);

} // namespace tex2obj

#endif
