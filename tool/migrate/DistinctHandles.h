// All plain handles have one type, so a swapped or misplaced one compiles. This
// writes the migration once more, for the check alone, with a type for each
// reference's handle.

#ifndef TEX2OBJ_MIGRATE_DISTINCTHANDLES_H
#define TEX2OBJ_MIGRATE_DISTINCTHANDLES_H

#include "rules/Rule.h"

namespace tex2obj {

class DistinctHandles {
public:
  /// \p Real is settled. References that share a macro's text keep one type.
  explicit DistinctHandles(const EditSet &Real);

  const EditSet &edits() const { return *Edits; }

private:
  Plan Planned;
  std::unique_ptr<EditSet> Edits;
};

/// Whether a changed function has overloads in this parse. Which of them a call
/// picks may then differ with the handles' types, so the real text needs a
/// check of its own.
bool overloadsChangedFunction(const Plan &Planned, unsigned Parse);

} // namespace tex2obj

#endif
