// A command line, once it has been read.

#ifndef TEX2OBJ_CLI_INVOCATION_H
#define TEX2OBJ_CLI_INVOCATION_H

#include "tool/verify/Verify.h"

namespace tex2obj {

enum class Action { Help, Version, Migrate, Check, Verify, Explain };
enum class ReportFormat { Text, Json, Sarif };

/// What a command line asks for.
struct Invocation {
  /// The program's name, as typed.
  std::string Program;
  Action Requested = Action::Help;
  /// The command to give help on, or the code to explain. It may be empty.
  std::string Topic;

  ProjectOptions Input;
  MigrationOptions HowToMigrate;

  bool Diff = false;
  std::string OutDir;
  bool Force = false;
  ReportFormat Format = ReportFormat::Text;
  VerifyOptions HowToVerify;
};

} // namespace tex2obj

#endif
