// A rule writes the edits for one kind of construct, by the plan. It reads
// facts and raw tokens, never an AST, and decides nothing that another rule
// relies on.

#ifndef TEX2OBJ_RULES_RULE_H
#define TEX2OBJ_RULES_RULE_H

#include "rules/EditSet.h"

namespace tex2obj {

/// Either step may be missing.
struct Rule {
  /// Adds edits that have an owner. Those of refused groups are dropped
  /// afterwards.
  void (*Write)(EditSet &) = nullptr;
  /// Adds what depends on which groups are migrated.
  void (*Finish)(EditSet &) = nullptr;
};

#define RULE(Name) extern const Rule Name##Rule;
#include "rules/Rules.def"

void writeRules(EditSet &Edits);
/// Also realigns the lines that the edits have moved.
void finishRules(EditSet &Edits);

} // namespace tex2obj

#endif
