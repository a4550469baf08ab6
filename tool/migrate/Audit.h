#ifndef TEX2OBJ_MIGRATE_AUDIT_H
#define TEX2OBJ_MIGRATE_AUDIT_H

#include "rules/Rule.h"
#include "tool/scan/PastedNames.h"

namespace tex2obj {

/// A token, in any file or branch, that the migration must account for.
struct Sighting {
  Site Where;
  llvm::StringRef Name;
  /// Whose group it concerns; None for the removed API's own names.
  unsigned Owner = None;
  /// It matters only because this scope's parameters change.
  unsigned Scope = None;
  /// For a macro's name: the place in its definition that made it matter.
  Site Through;
};

/// The removed types and host functions, in the live code of editable files.
std::vector<Sighting> sightRemovedApi(const SourceTree &Tree);

/// Those, and every name whose meaning \p Out changes, wherever it could mean
/// that: textures, functions, typedefs, and the macros that hold any of them.
std::vector<Sighting> sightChangedNames(const Draft &Out,
                                        std::vector<Sighting> Api,
                                        PastedNames &Pasted);

/// Refuses each group with a sighting that no parse explains.
struct AuditResult {
  std::vector<Refusal> Refusals;
  /// Textures that can do without the parameters that could not be accounted
  /// for.
  std::map<SlotId, Obstacle> Variables;

  /// Asks for a device-side variable, which changes the least text. Refuses the
  /// owner if it has one already, or can have none.
  void avoidEdit(const Plan &Planned, unsigned Owner, Code Id,
                 const Obstacle &Why);
};
AuditResult audit(const Draft &Out, llvm::ArrayRef<Sighting> Sightings);

} // namespace tex2obj

#endif
