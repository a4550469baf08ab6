// The inner retry loop: plan, write, and learn from edits that conflict. What
// it learns is dropped with it, since a further parse may change the picture.

#ifndef TEX2OBJ_MIGRATE_ATTEMPT_H
#define TEX2OBJ_MIGRATE_ATTEMPT_H

#include "rules/Rule.h"

namespace tex2obj {

/// One plan and its edits for the parses so far, replanned until no two edits
/// conflict.
class Attempt {
public:
  Attempt(const Program &Linked, Constraints Known,
          const MigrationOptions &Options,
          llvm::ArrayRef<RemovalCandidate> Removed = {});

  Constraints Learned;
  std::unique_ptr<Plan> Planned;
  std::unique_ptr<EditSet> Edits;
  /// The groups with an edit, made or refused, in a file that is ours.
  std::set<GroupId> GroupsInPath;

  /// Drops the edits of the groups that the plan's findings and \p More refuse,
  /// and lets the rules finish. Call once.
  void settle(llvm::ArrayRef<Refusal> More);

private:
  void learnFrom(const Edit &Conflict, bool Drastic);
  void joinBySite();
};

} // namespace tex2obj

#endif
