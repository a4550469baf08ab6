// Which handles each function needs, and by which of the three ways each goes.

#include "tool/plan/Plan.h"
#include "tool/plan/Spread.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

/// With \p ThroughAll, also past carriers and functions that take no parameter.
std::map<unsigned, std::set<SlotId>> spreadNeeds(const Plan &Made,
                                                 bool ThroughAll) {
  const Program &Linked = Made.Linked;
  const auto ScopeOf = [&](unsigned Parse, unsigned Function) {
    return Made.ScopeIds[Linked.routineOf(Parse, Function)];
  };
  Spread<unsigned, SlotId> Needs;
  for (const Ref<Call> &Each : Linked.Calls)
    for (const unsigned Callee : Each->Callees)
      if (Made.spaceOf(Each.Parse, Each->Caller) != Space::Host &&
          (ThroughAll || !Made.scopeOf(Each.Parse, Callee).Fixed))
        Needs.connect(ScopeOf(Each.Parse, Callee),
                      ScopeOf(Each.Parse, Each->Caller));
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
    for (const Ref<Mention> &Use : Each.Mentions)
      if (Use->InDevice &&
          Made.spaceOf(Use.Parse, Use->Function) != Space::Host)
        Needs.add(ScopeOf(Use.Parse, Use->Function), Id);
  Needs.run();
  return std::move(Needs.Values);
}

bool isDeclaredBefore(const Slot &Each, unsigned Parse, const Anchor &At) {
  return llvm::any_of(Each.Declarations, [&](Ref<Texture> Declared) {
    return Declared.Parse == Parse && Declared->NameToken.Token < At.Token;
  });
}

void routeThroughFixed(Plan &Made, const Scope &Fixed, SlotId Id) {
  const Slot &Needed = Made.Linked.Slots[Id];
  const bool CanHold =
      Fixed.IsCarrier && Needed.first().Kind == Texture::Global &&
      llvm::all_of(Made.Linked.Routines[Fixed.Members.front()].Versions,
                   [&](Ref<Function> Each) {
                     return isDeclaredBefore(Needed, Each.Parse,
                                             Each->Holds->Insertion);
                   }) &&
      llvm::all_of(Needed.Declarations, [&](Ref<Texture> Each) {
        return Made.Linked.Tree.conditionsAt(Each->NameToken.Shown).empty();
      });
  if (!CanHold)
    Made.useVariable(Id, *Fixed.Fixed);
  else if (Made.Slots[Id].Route == Way::Parameter)
    Made.Slots[Id].Route = Way::Member;
}

void noteReaders(Plan &Made) {
  for (const auto &[ScopeId, Needed] : spreadNeeds(Made, /*ThroughAll=*/true))
    for (const RoutineId Member : Made.Scopes[ScopeId].Members)
      for (const SlotId Id : Needed) {
        const Routine &Reader = Made.Linked.Routines[Member];
        if (Reader.Runs == Space::Kernel)
          Made.KernelReads.emplace(Member, Id);
        if (Reader.first().GoesToLibrary)
          Made.LibraryReads.insert(Id);
      }
}

bool isFree(const Plan &Made, const Scope &Within, const std::string &Name) {
  return !llvm::is_contained(llvm::make_second_range(Within.Handles), Name) &&
         llvm::none_of(Within.Members, [&](RoutineId Member) {
           return Made.Linked.Routines[Member].usesName(Name);
         });
}

/// The texture's own name if it can be; otherwise that with a suffix, which a
/// pasted name can be given too.
std::string chooseName(const Plan &Made, const Scope &Within, SlotId Id,
                       bool HasNamesake) {
  const Texture &Declared = Made.Linked.Slots[Id].first();
  const llvm::StringRef Enclosing = llvm::StringRef(Declared.Qualified)
                                        .rsplit("::")
                                        .first.rsplit("::")
                                        .second;
  const bool IsCapture =
      Within.IsCarrier &&
      Made.Linked.Routines[Within.Members.front()].first().Holds->IsLambda;
  std::string Name = Declared.Name;
  if (IsCapture)
    Name += llvm::StringRef(Name).contains('_') ? "_handle" : "Handle";
  else if ((HasNamesake || Declared.Kind == Texture::TemplateMember) &&
           !Enclosing.empty())
    Name += "_" + Enclosing.str();
  if (isFree(Made, Within, Name))
    return Name;
  Name += llvm::StringRef(Name).contains('_') ? "_tex" : "Tex";
  std::string Numbered = Name;
  for (unsigned Number = 2; !isFree(Made, Within, Numbered); ++Number)
    Numbered = Name + std::to_string(Number);
  return Numbered;
}

} // namespace

void routeHandles(Plan &Made) {
  for (const auto &[Id, Each] : llvm::enumerate(Made.Linked.Slots)) {
    if (Each.isRead())
      Made.Slots[Id].Route = Way::Parameter;
    for (const Ref<Mention> &Use : Each.Mentions)
      if (Use->InDevice &&
          Made.spaceOf(Use.Parse, Use->Function) == Space::Host)
        Made.useVariable(Id, {Use->Name.Shown, "this fetch is not in a device "
                                               "function that parses"});
  }
  for (const auto &[Id, Why] : Made.Learned.Variables)
    if (Made.Slots[Id].Route != Way::Unread)
      Made.useVariable(Id, Why);
  for (const auto &[ScopeId, Needed] : spreadNeeds(Made, /*ThroughAll=*/false))
    for (const SlotId Id : Needed) {
      Scope &Within = Made.Scopes[ScopeId];
      Within.Handles.emplace_back(Id, "");
      if (Within.Fixed)
        routeThroughFixed(Made, Within, Id);
    }
  noteReaders(Made);
}

void nameHandles(Plan &Made) {
  for (Scope &Each : Made.Scopes) {
    std::erase_if(Each.Handles, [&](const auto &Handle) {
      return Made.Slots[Handle.first].Route == Way::DeviceVariable;
    });
    // Slots are numbered by unit, which must not show in the result.
    llvm::stable_sort(Each.Handles, [&](const auto &A, const auto &B) {
      return Made.Linked.Slots[A.first].first().NameToken.Shown <
             Made.Linked.Slots[B.first].first().NameToken.Shown;
    });
    llvm::StringMap<unsigned> Namesakes;
    for (const SlotId Id : llvm::make_first_range(Each.Handles))
      ++Namesakes[Made.Linked.Slots[Id].first().Name];
    for (auto &[Id, Name] : Each.Handles)
      Name = chooseName(Made, Each, Id,
                        Namesakes[Made.Linked.Slots[Id].first().Name] > 1);
  }
}

} // namespace tex2obj
