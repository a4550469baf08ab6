// The exit codes of all commands. They are part of the tool's interface.

#ifndef TEX2OBJ_MODEL_EXITCODE_H
#define TEX2OBJ_MODEL_EXITCODE_H

namespace tex2obj {

enum class ExitCode {
  /// Nothing is left, or the results are equivalent.
  Success = 0,
  /// References remain, or the results differ.
  Findings = 1,
  /// Wrong usage or environment.
  Usage = 2,
  /// Verification showed nothing either way.
  Inconclusive = 3,
};

} // namespace tex2obj

#endif
