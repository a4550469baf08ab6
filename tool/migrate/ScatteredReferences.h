// Kernels that the preprocessor generates can name a reference in hundreds of
// branches, each of which takes seconds to parse. A device-side variable with
// the reference's own name serves them all unseen.

#ifndef TEX2OBJ_MIGRATE_SCATTEREDREFERENCES_H
#define TEX2OBJ_MIGRATE_SCATTEREDREFERENCES_H

#include "tool/migrate/Audit.h"

namespace tex2obj {

class ScatteredReferences {
public:
  /// The branches that are off, and name one reference. Hand-written code has a
  /// few dozen.
  static constexpr size_t MaxBranches = 100;

  /// Asks \p Known for such variables. Returns whether any is new.
  bool find(const Plan &Planned, llvm::ArrayRef<NameOccurrence> Occurrences,
            Constraints &Known);

  /// Leaves only the host's uses of those references to be parsed.
  void dropDeviceUses(const Plan &Planned, ChangedNames &Changed) const;

private:
  std::set<OwnerKey> Scattered;
};

} // namespace tex2obj

#endif
