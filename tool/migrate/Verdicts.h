#ifndef TEX2OBJ_MIGRATE_VERDICTS_H
#define TEX2OBJ_MIGRATE_VERDICTS_H

#include "tool/migrate/Attempt.h"
#include "tool/migrate/Regressions.h"

namespace tex2obj {

/// What a check of the result has shown. It outlasts the numbering of owners,
/// which changes with each new parse.
class Verdicts {
public:
  /// Moves the suspects to their next way, or refuses them if there is none.
  void learn(const Attempt &Failed, const Regression &Found);
  Lessons lessonsFor(const Program &Linked) const;
  std::vector<Refusal> refusalsFor(const Program &Linked) const;
  void useVariable(const Program &Linked, SlotId Id, const Obstacle &Why) {
    Variables.try_emplace(keyOf(Linked, Id), Why);
  }
  void refuse(const Program &Linked, unsigned Owner, const Refusal &Why) {
    Refused.try_emplace(keyOf(Linked, Owner), Why);
  }
  void dropFix(Site Repaired) { DroppedFixes.insert(Repaired); }

private:
  using Key = std::pair<Site, std::string>;
  static Key keyOf(const Program &Linked, unsigned Owner) {
    if (Owner >= Linked.Slots.size())
      return {{Linked.Units[Owner - Linked.Slots.size()].Main, 0}, ""};
    const Texture &First = Linked.Slots[Owner].first();
    return {First.NameToken.Shown, First.Name};
  }

  std::map<Key, Obstacle> NotInline, Variables;
  std::map<Key, Refusal> Refused;
  std::set<Site> DroppedFixes;
};

} // namespace tex2obj

#endif
