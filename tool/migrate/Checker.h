// The check of the result: a migration stands only if it parses as the original
// did.

#ifndef TEX2OBJ_MIGRATE_CHECKER_H
#define TEX2OBJ_MIGRATE_CHECKER_H

#include "tool/migrate/ParsePool.h"
#include "tool/migrate/Regressions.h"

namespace tex2obj {

/// Parses the result of some edits, and no more of it than can have changed.
class Checker {
public:
  explicit Checker(ParsePool &Pool) : Pool(Pool) {}

  /// Some of the regressions, if there are any.
  std::vector<Regression> check(const EditSet &Edits,
                                llvm::ArrayRef<NameOccurrence> Occurrences,
                                llvm::ArrayRef<FileChange> SupportFiles);
  /// The same for just the text that \p Edits give, in the parses that are
  /// wanted.
  std::vector<Regression>
  checkText(const EditSet &Edits, llvm::ArrayRef<NameOccurrence> Occurrences,
            llvm::ArrayRef<FileChange> SupportFiles,
            llvm::function_ref<bool(unsigned Parse)> IsWanted);

private:
  /// Drops the parses of \p Batch that pass, and returns the others' faults.
  std::vector<Regression> sift(std::vector<const UnitFacts *> &Batch,
                               const EditSet &Edits, const EditedFiles &Files,
                               const Revision &Revised);

  ParsePool &Pool;
  /// Each parse that passed for some edits, with a hash of the text that it
  /// read.
  std::set<std::pair<ParseJob, size_t>> Passed;
};

} // namespace tex2obj

#endif
