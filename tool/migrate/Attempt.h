#ifndef TEX2OBJ_MIGRATE_ATTEMPT_H
#define TEX2OBJ_MIGRATE_ATTEMPT_H

#include "rules/Rule.h"

namespace tex2obj {

/// One plan and its edits for the parses so far, replanned until no two edits
/// conflict.
class Attempt {
public:
  Attempt(const Program &Linked, Lessons Known,
          const MigrationOptions &Options);

  Lessons Learned;
  std::unique_ptr<Plan> Planned;
  std::unique_ptr<Draft> Out;
  /// The groups with an edit, made or refused, in a file that is ours.
  std::set<unsigned> GroupsInPath;

  /// Drops the edits of the groups that the plan's findings and \p More refuse,
  /// and lets the rules finish. Call once.
  void settle(llvm::ArrayRef<Refusal> More);

private:
  void learnFrom(const Edit &Conflict, bool Drastic);
  void joinBySite();
};

} // namespace tex2obj

#endif
