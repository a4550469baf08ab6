// The tool's only threads that run Clang. Results do not depend on their
// number.

#ifndef TEX2OBJ_MIGRATE_PARSEPOOL_H
#define TEX2OBJ_MIGRATE_PARSEPOOL_H

#include "tool/migrate/Schedule.h"
#include "tool/parse/Parser.h"
#include "llvm/Support/ThreadPool.h"

namespace tex2obj {

/// Runs parses on every core, and reports their progress.
class ParsePool {
public:
  ParsePool(SourceTree &Tree, const UnitList &Units,
            const MigrationOptions &Options)
      : Tree(Tree), Units(Units), Options(Options),
        Pool(llvm::hardware_concurrency(Options.Jobs)) {}

  /// Adds the results to \p Parses, which stay sorted by unit and
  /// configuration.
  llvm::Error parse(llvm::ArrayRef<ParseJob> Jobs,
                    std::vector<UnitFacts> &Parses);
  /// Parser::check for each of \p Batch.
  std::vector<UnitFacts> check(llvm::ArrayRef<const UnitFacts *> Batch,
                               const Revision &Revised);

private:
  /// Calls \p Work with the index of each of \p Parsed.
  void inParallel(llvm::StringRef Stage, llvm::ArrayRef<const Unit *> Parsed,
                  llvm::function_ref<void(const Parser &, size_t)> Work);

  SourceTree &Tree;
  const UnitList &Units;
  const MigrationOptions &Options;
  llvm::DefaultThreadPool Pool;
  std::unique_ptr<Prelude> Headers;
  bool HasThrustLayer = false;
};

} // namespace tex2obj

#endif
