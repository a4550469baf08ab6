// Accounts for each token, in any file or branch, that names something which
// changes. What no parse explains must not be edited around.

#ifndef TEX2OBJ_MIGRATE_AUDIT_H
#define TEX2OBJ_MIGRATE_AUDIT_H

#include "rules/Rule.h"
#include "tool/scan/MacroIndex.h"
#include "tool/scan/PastedNames.h"

namespace tex2obj {

/// A token, in any file or branch, that the migration must account for.
struct NameOccurrence {
  Site Where;
  llvm::StringRef Name;
  /// Whose group it concerns; nobody's for the removed API's own names.
  Owner OwnedBy;
  /// It matters only because this signature class's parameters change.
  unsigned Class = None;

  /// It means the same in each unit that includes it.
  bool OneParseWillDo = false;
  /// It matters only in the units that include this file too, if one is given.
  FileId Near = NoFile;
};

/// What the parses must show.
struct ChangedNames {
  std::vector<NameOccurrence> Occurrences;
  /// Where a macro is used with one of those, and each of its definitions.
  std::set<std::pair<Region, Region>> MacroUses;
};

/// The removed types and host functions, in the live code of editable files.
std::vector<NameOccurrence> findRemovedApi(const SourceTree &Tree,
                                           const UnitList &Units);

/// Those, and every name whose meaning \p Edits change, wherever it could mean
/// that: textures, functions, typedefs, and the macros that hold any of them.
ChangedNames findChangedNames(const EditSet &Edits,
                              std::vector<NameOccurrence> Api,
                              PastedNames &Pasted, MacroIndex &Macros);

struct AuditResult {
  std::vector<Refusal> Refusals;
  /// Textures that can do without the parameters that could not be accounted
  /// for.
  std::map<ReferenceId, Obstacle> Variables;

  /// Those of them whose variable must take their name, to serve a fetch that
  /// no parse explains.
  std::set<ReferenceId> KeptNames;

  /// Asks for a device-side variable, which changes the least text. Refuses the
  /// owner if it has one already, or can have none.
  void avoidEdit(const Plan &Planned, Owner Edited, Code Id,
                 const Obstacle &Why);
};

/// Refuses each group with an occurrence that no parse explains.
AuditResult audit(const EditSet &Edits,
                  llvm::ArrayRef<NameOccurrence> Occurrences);

} // namespace tex2obj

#endif
