// What the rules write into: the edits so far, beside the plan that they
// follow.

#ifndef TEX2OBJ_RULES_EDITSET_H
#define TEX2OBJ_RULES_EDITSET_H

#include "rules/SupportParts.h"
#include "tool/edit/Layout.h"
#include "tool/plan/HeaderPlaces.h"
#include "tool/plan/Plan.h"
#include "tool/scan/RemovalSearch.h"

namespace tex2obj {

class EditSet {
public:
  EditSet(const Plan &Planned, const MigrationOptions &Options,
          llvm::ArrayRef<RemovalCandidate> Removed = {})
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree),
        Options(Options), Removed(Removed) {}

  const Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  const MigrationOptions &Options;
  /// The uses of the other names that CUDA removed.
  const llvm::ArrayRef<RemovalCandidate> Removed;
  std::vector<Edit> All;
  std::vector<Diagnostic> Diagnostics;
  /// The groups that are left untouched, once that is known.
  std::set<GroupId> RefusedGroups;
  /// By path: the support files that users' files include, each with the parts
  /// that it must bring along.
  std::map<std::string, SupportParts> SupportFiles;
  /// Release 0.1.0's headers among them are to be replaced.
  bool UpgradesHeaders = false;

  /// An edit that is the same wherever its text is expanded.
  Edit &add(Placed What, Owner OwnedBy, EditOrder Order = {});
  /// An edit that every expansion of \p Origin must ask for alike.
  Edit &add(Placed What, Owner OwnedBy, unsigned Parse, const Anchor &Origin,
            Remedy OnConflict, EditOrder Order = {});
  bool isMigrated(Owner Asked) const {
    return !Asked.hasGroup() ||
           !RefusedGroups.contains(Planned.Groups.find(Asked));
  }
  /// Whether the token is in a function that a library's header defines. That
  /// is left alone, and matters only to a reference that is handed to it.
  bool isLibraryHelper(unsigned Parse, unsigned Function,
                       const Anchor &At) const {
    return Function != None && Tree.isForeign(At.FileLoc) &&
           Linked.Parses[Parse].Functions[Function].isDefined() &&
           At.FileLoc.File != Linked.Units[Linked.unitOf(Parse)].Main;
  }
  /// Calls \p Visit with each parse's index and each of its \p Facts.
  template <class Fact, class Part, class Visitor>
  void forEach(std::vector<Fact> Part::*Facts, Visitor Visit) const {
    for (unsigned Parse = 0; Parse < Linked.Parses.size(); ++Parse)
      for (const Fact &Listed : Linked.Parses[Parse].*Facts)
        Visit(Parse, Listed);
  }
};

} // namespace tex2obj

#endif
