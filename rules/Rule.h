#ifndef TEX2OBJ_RULES_RULE_H
#define TEX2OBJ_RULES_RULE_H

#include "rules/SupportParts.h"
#include "tool/edit/Layout.h"
#include "tool/parse/Meanings.h"
#include "tool/plan/HeaderPlaces.h"
#include "tool/plan/Plan.h"

namespace tex2obj {

/// The edits so far, and what they are made from.
class Draft {
public:
  Draft(const Plan &Planned, const MigrationOptions &Options)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree),
        Options(Options) {}

  const Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  const MigrationOptions &Options;
  std::vector<Edit> Edits;
  std::vector<Diagnostic> Diagnostics;
  /// The groups that are left untouched, once that is known.
  std::set<unsigned> RefusedGroups;
  /// By path: the support files that users' files include, each with the parts
  /// that it must bring along.
  std::map<std::string, SupportParts> SupportFiles;
  /// Release 0.1.0's headers among them are to be replaced.
  bool UpgradesHeaders = false;

  /// An edit that is the same wherever its text is expanded.
  Edit &add(Placed What, unsigned Owner);
  /// An edit that every expansion of \p Origin must ask for alike.
  Edit &add(Placed What, unsigned Owner, unsigned Parse, const Anchor &Origin,
            Remedy OnConflict, int Order = 0);
  Edit &addFix(Placed What, Site Repaired);
  bool isMigrated(unsigned Owner) const {
    return Owner == None || !RefusedGroups.contains(Planned.Groups.find(Owner));
  }
  /// Whether the token is in a function that a library's header defines. That
  /// is left alone, and matters only to a reference that is handed to it.
  bool isLibraryHelper(unsigned Parse, unsigned Function,
                       const Anchor &At) const {
    return Function != None && Tree.isForeign(At.Shown) &&
           Linked.Parses[Parse].Functions[Function].isDefined() &&
           At.Shown.File != Linked.Units[Linked.unitOf(Parse)].Main;
  }
  /// Calls \p Visit with each parse's index and each of its \p Facts.
  template <class Fact, class Visitor>
  void forEach(std::vector<Fact> UnitFacts::*Facts, Visitor Visit) const {
    for (unsigned Parse = 0; Parse < Linked.Parses.size(); ++Parse)
      for (const Fact &Each : Linked.Parses[Parse].*Facts)
        Visit(Parse, Each);
  }
};

/// One kind of construct: what it matches, and what it writes. Any step may be
/// missing.
struct Rule {
  /// Adds facts from one parse.
  void (*Match)(ParsedUnit &) = nullptr;
  /// Adds edits by the plan. Those of refused groups are dropped afterwards.
  void (*Write)(Draft &) = nullptr;
  /// Adds edits that depend on which groups are migrated.
  void (*Finish)(Draft &) = nullptr;
};

#define RULE(Name) extern const Rule Name##Rule;
#include "rules/Rules.def"

void matchRules(ParsedUnit &Unit);
void writeRules(Draft &Out);
void finishRules(Draft &Out);

} // namespace tex2obj

#endif
