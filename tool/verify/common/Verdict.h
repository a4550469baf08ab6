// The findings of a verification, and their text and JSON forms.

#ifndef TEX2OBJ_VERIFY_COMMON_VERDICT_H
#define TEX2OBJ_VERIFY_COMMON_VERDICT_H

#include "tool/model/ExitCode.h"
#include "tool/report/Json.h"
#include "tool/report/Text.h"
#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// In rising order of weight: the heaviest finding decides.
enum class Outcome { Equivalent, Inconclusive, Different, Failed };

struct Finding {
  /// What it makes of the verdict; Equivalent for a mere note.
  Outcome Effect = Outcome::Equivalent;
  /// For programs to match on, such as "memory" or "crash".
  llvm::StringRef Kind;
  /// A line, and maybe lines of detail.
  std::string Message;
  /// The details again, for JSON.
  llvm::json::Object Facts;
  /// The end of what a build or a run printed.
  std::string Log;
};

Outcome outcomeOf(llvm::ArrayRef<Finding> Findings);

struct KernelCoverage {
  /// In rising order of what the run shows about the kernel.
  enum Status { NotRun, NotRebuilt, NoEffect, Covered };

  std::string Name;
  Status State = NotRun;
  uint64_t Launches = 0;
};

struct Verdict {
  /// The original against the migrated program, on which the verdict rests.
  std::vector<Finding> Findings;
  /// The same against the current toolkit's build, if that was compared. They
  /// do not bear on the exit code.
  std::optional<std::vector<Finding>> CurrentToolkit;
  std::vector<KernelCoverage> Coverage;
  /// Watched launches, and the points at which memory was compared.
  uint64_t Launches = 0, Comparisons = 0;
  std::string Gpu;

  ExitCode exitCode() const;
  /// As text or JSON, as \p How says.
  void print(llvm::raw_ostream &Out, const Settings &How) const;
};

/// Such as "1 launch" or "3 launches".
std::string countedLaunches(uint64_t Count);

/// The verdict of a verification that got no further than \p Why.
Verdict stoppedBy(Finding Why);

/// With three significant digits.
std::string rounded(double Number);

} // namespace tex2obj::verifier

#endif
