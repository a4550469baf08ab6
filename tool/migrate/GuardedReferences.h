// Leaves alone the references that a version test keeps from CUDA 12. Their
// branches are still parsed, and get the edits that other references need, so
// that the build with an old toolkit goes on working.

#ifndef TEX2OBJ_MIGRATE_GUARDEDREFERENCES_H
#define TEX2OBJ_MIGRATE_GUARDEDREFERENCES_H

#include "tool/migrate/Attempt.h"
#include "tool/migrate/Schedule.h"
#include "tool/scan/VersionGuards.h"

namespace tex2obj {

class GuardedReferences {
public:
  GuardedReferences(const SourceTree &Tree, const UnitList &Units)
      : Guards(Tree, Units) {}

  /// Takes their reads out of \p Parses, so that no function gets their
  /// handles. Puts back those of the references that have been released.
  void hideReads(std::vector<UnitFacts> &Parses);
  /// Gives up on those that share an edit with code that CUDA 12 sees: they are
  /// migrated as any other. Returns whether there were any.
  bool releaseEntangled(const Attempt &Current);
  /// Replaces the others' edits and findings with a note.
  void leave(Attempt &Current, std::vector<Refusal> &Refusals);

private:
  bool isGuarded(const DeclaredReference &Declared);
  /// The groups with a reference or an edit that CUDA 12 sees.
  std::set<GroupId> findVisibleGroups(const Attempt &Current);

  VersionGuards Guards;
  std::set<Site> Released;
  /// As parsed, where some were taken out.
  std::map<ParseJob, std::vector<Mention>> AllMentions;
};

} // namespace tex2obj

#endif
