#include "tool/migrate/Verdicts.h"

namespace tex2obj {

void Verdicts::learn(const Attempt &Failed, const Regression &Found) {
  const Plan &Planned = *Failed.Planned;
  const Obstacle Why{Found.Where, "with a parameter, " + Found.Message};
  DroppedFixes.insert(Found.Fixes.begin(), Found.Fixes.end());
  bool Retries = false;
  for (const unsigned Owner : Found.Suspects) {
    if (Owner >= Planned.Slots.size())
      continue;
    const SlotPlan &Used = Planned.Slots[Owner];
    const bool HasParameter =
        Used.Route == Way::Parameter || Used.Route == Way::Member;
    if (Used.Inline || HasParameter)
      (Used.Inline ? NotInline : Variables)
          .try_emplace(keyOf(Planned.Linked, Owner), Why);
    Retries |= Used.Inline || HasParameter;
  }
  if (!Retries)
    for (const unsigned Owner : Found.Suspects)
      refuse(Planned.Linked, Owner,
             {{},
              Code::ResultDoesNotParse,
              Found.Where,
              "after migration: " + Found.Message});
}

Lessons Verdicts::lessonsFor(const Program &Linked) const {
  Lessons Known;
  Known.DroppedFixes = DroppedFixes;
  for (SlotId Id = 0; Id < Linked.Slots.size(); ++Id) {
    if (const auto Found = Variables.find(keyOf(Linked, Id));
        Found != Variables.end())
      Known.Variables[Id] = Found->second;
    if (const auto Found = NotInline.find(keyOf(Linked, Id));
        Found != NotInline.end())
      Known.NotInline[Id] = Found->second;
  }
  return Known;
}

std::vector<Refusal> Verdicts::refusalsFor(const Program &Linked) const {
  std::vector<Refusal> Found;
  for (unsigned Owner = 0; Owner < Linked.Slots.size() + Linked.Units.size();
       ++Owner)
    if (const auto Why = Refused.find(keyOf(Linked, Owner));
        Why != Refused.end()) {
      Found.push_back(Why->second);
      Found.back().Owners = {Owner};
    }
  return Found;
}

} // namespace tex2obj
