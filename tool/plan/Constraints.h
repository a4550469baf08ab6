// What conflicts, the audit and the check have ruled out. The planner obeys it,
// and each retry only adds to it, which is why the retries end.

#ifndef TEX2OBJ_PLAN_CONSTRAINTS_H
#define TEX2OBJ_PLAN_CONSTRAINTS_H

#include "tool/plan/Program.h"
#include "tool/plan/Refusal.h"

namespace tex2obj {

struct Constraints {
  /// Lists in macros whose callees must all take the same parameters.
  std::set<Site> TiedLists;
  /// Calls of the removed API whose arguments cannot be moved.
  std::set<Site> UnmovableCalls;
  std::set<Site> DroppedFixes;
  /// References that need a typed handle, a device-side variable or a holder.
  std::set<OwnerKey> Typed;
  std::map<OwnerKey, Obstacle> Variables, NotInline;
  /// References whose variable must take their name; and those that a program
  /// in another language looks up.
  std::set<OwnerKey> KeptNames, LoadedByName;
  /// Their Refusal::Owners are left empty.
  std::map<OwnerKey, Refusal> Refused;

  void keepName(const OwnerKey &Key, const Obstacle &Why) {
    Variables.try_emplace(Key, Why);
    KeptNames.insert(Key);
  }

  size_t count() const {
    return TiedLists.size() + UnmovableCalls.size() + DroppedFixes.size() +
           Typed.size() + Variables.size() + NotInline.size() +
           KeptNames.size() + LoadedByName.size() + Refused.size();
  }

  std::vector<Refusal> refusalsIn(const Program &Linked) const {
    std::vector<Refusal> Refusals;
    for (const Owner Candidate : Linked.owners())
      if (const auto Why = Refused.find(Linked.keyOf(Candidate));
          Why != Refused.end())
        Refusals.emplace_back(Why->second).Owners = {Candidate};
    return Refusals;
  }
};

} // namespace tex2obj

#endif
