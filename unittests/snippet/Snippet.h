// Runs the real stages on a few lines of CUDA, and keeps what each of them
// made.

#ifndef TEX2OBJ_UNITTESTS_SNIPPET_SNIPPET_H
#define TEX2OBJ_UNITTESTS_SNIPPET_SNIPPET_H

#include "tool/migrate/Attempt.h"
#include "tool/migrate/ParsePool.h"
#include "unittests/inputs/TempTree.h"

namespace tex2obj {

class Snippet : public TempTree {
protected:
  /// Parses \p Source as `a.cu`, with no macro defined. Call once.
  const Program &parse(llvm::StringRef Source);
  /// As `check --dump facts` prints them.
  std::string facts(llvm::StringRef Source);
  /// Parses, plans and writes, but does not check.
  Attempt &attempt(llvm::StringRef Source);
  /// `a.cu` with these edits.
  std::string textAfter(const EditSet &Edits) const;
  std::string migrated(llvm::StringRef Source) {
    return textAfter(*attempt(Source).Edits);
  }

  MigrationOptions Options{.Jobs = 1};
  Constraints Known;
  Project Input;
  SourceTree Tree;
  std::unique_ptr<UnitList> Units;
  std::unique_ptr<ParsePool> Pool;
  std::vector<UnitFacts> Parses;

private:
  std::unique_ptr<Program> Linked;
  std::vector<RemovalCandidate> Removed;
  std::unique_ptr<Attempt> Tried;
};

} // namespace tex2obj

#endif
