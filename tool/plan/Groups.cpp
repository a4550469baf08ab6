// What must be migrated together, and what the facts alone show to be wrong.

#include "tool/plan/Plan.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::enumerate;

void joinOwners(Plan &Made) {
  const Program &Linked = Made.Linked;
  for (const Scope &Each : Made.Scopes)
    for (const SlotId Id : llvm::make_first_range(Each.Handles))
      Made.Groups.join(Each.Handles.front().first, Id);
  for (const auto &[Id, Each] : enumerate(Linked.Slots)) {
    for (const Ref<Mention> &Use : Each.Mentions)
      if (Use->Use == Mention::Value)
        Made.Groups.join(Id, Made.ownerOf(Use.Parse, None));
    for (const Ref<Texture> &Declared : Each.Declarations)
      if (!Declared->SpellsType)
        Made.Groups.join(Id, Made.ownerOf(Declared.Parse, None));
  }
  std::map<RoutineId, unsigned> BySignature;
  std::vector<UnitId> Erasing;
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses)) {
    for (const TypeUse &Each : Facts.Types)
      if (Each.Function != None && Each.Textures.empty() &&
          !Linked.Tree.isForeign(Each.Name.Shown))
        Made.Groups.joinBy(BySignature, Linked.routineOf(Parse, Each.Function),
                           Made.valuesOf(Facts.Unit));
    if (!Facts.ErasesReferences)
      continue;
    for (const UnitId Other : Erasing)
      if (Linked.Units.mayLink(Other, Facts.Unit))
        Made.Groups.join(Made.valuesOf(Other), Made.valuesOf(Facts.Unit));
    Erasing.push_back(Facts.Unit);
  }
}

/// An undeclared function may be declared in another configuration of the unit.
bool isSettledElsewhere(const Program &Linked, unsigned Parse,
                        const Handover &Each) {
  const Site Where = Each.Where;
  const unsigned Region =
      Linked.Tree[Where.File].Directives.branchAt(Where.Offset);
  return Each.Function == None &&
         llvm::any_of(Linked.Parses, [&](const UnitFacts &Other) {
           return Other.Unit == Linked.unitOf(Parse) &&
                  Other.Active.contains({Where.File, Region}) &&
                  llvm::none_of(Other.ReferenceHandovers,
                                [&](const Handover &Same) {
                                  return Same.Where == Where;
                                }) &&
                  llvm::any_of(Other.Functions, [&](const Function &Declared) {
                    return Declared.Name == Each.Callee;
                  });
         });
}

void reviewUnit(Plan &Made, unsigned Parse) {
  const Program &Linked = Made.Linked;
  const UnitFacts &Facts = Linked.Parses[Parse];
  for (const Handover &Each : Facts.ReferenceHandovers)
    if (Linked.leadsOutside(Parse, Each) &&
        !isSettledElsewhere(Linked, Parse, Each))
      Made.Findings.push_back({{Made.valuesOf(Facts.Unit)},
                               Code::OutsideFunction,
                               Each.Where,
                               "a reference is handed to " +
                                   inQuotes(Each.Callee) +
                                   ", which is not defined under PATH"});
  for (const Site Where : Facts.Copies)
    Made.Findings.push_back(
        {{},
         Code::NeverWorked,
         Where,
         "this parameter is a copy, which could not be bound"});
  for (const Site Where : Facts.NameLookups)
    Made.Findings.push_back(
        {{},
         Code::LookupByName,
         Where,
         "a lookup by name already failed before migration"});
  for (const SamplerWrite &Each : Facts.SamplerWrites) {
    if (!Each.Object.empty())
      continue;
    for (const auto &[Index, Declared] : enumerate(Facts.Textures)) {
      const SlotId Id = Linked.slotOf(Parse, Index);
      if (Made.Slots[Id].Route == Way::DeviceVariable &&
          (Each.Texture == None ? Linked.Slots[Id].escapes()
                                : Each.Texture == Index))
        Made.Findings.push_back({{Id},
                                 Code::NoRoute,
                                 Each.Field.Shown,
                                 inQuotes(Declared.Name) +
                                     " needs a device-side variable, and when "
                                     "this field changes cannot be told"});
    }
  }
}

/// A `__host__ __device__` function's references become handles, which the host
/// has no use for. The check of the result sees only instantiated calls.
void reviewHostCalls(Plan &Made) {
  const Program &Linked = Made.Linked;
  std::set<RoutineId> HandleUsers;
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses))
    for (const TypeUse &Each : Facts.Types)
      if (Each.InDevice && Each.Type->isTemplate())
        HandleUsers.insert(Linked.routineOf(Parse, Each.Function));
  for (const Ref<Call> &Each : Linked.Calls) {
    if (!Each->Guessed || Each->Opaque || Each->Caller == None ||
        Made.spaceOf(Each.Parse, Each->Caller) != Space::Host ||
        Linked.Parses[Each.Parse].Errors.empty())
      continue;
    for (const unsigned Callee : Each->Callees)
      if (const RoutineId Id = Linked.routineOf(Each.Parse, Callee);
          HandleUsers.contains(Id) &&
          Linked.Routines[Id].Runs == Space::HostAndDevice)
        Made.Findings.push_back({{Made.valuesOf(Linked.unitOf(Each.Parse))},
                                 Code::NoRoute,
                                 Each->At.Shown,
                                 inQuotes(Linked.Routines[Id].first().Name) +
                                     " handles a reference on the device, and "
                                     "is called on the host here"});
  }
}

/// Whether a unit reads a specialization that only other units bind.
bool readsAnothersSpecialization(const Program &Linked, SlotId Id) {
  std::map<llvm::StringRef, std::set<UnitId>> Readers, Binders;
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses))
    for (const SpecializationUse &Use : Facts.Specializations)
      if (Linked.slotOf(Parse, Use.Texture) == Id)
        (Use.InDevice ? Readers : Binders)[Use.Spelling].insert(Facts.Unit);
  return llvm::any_of(Binders, [&](const auto &Bound) {
    return !std::ranges::includes(Bound.second, Readers[Bound.first]);
  });
}

void reviewSlot(Plan &Made, SlotId Id) {
  const Slot &Each = Made.Linked.Slots[Id];
  const Texture &First = Each.first();
  const SlotPlan &Planned = Made.Slots[Id];
  const Site Where = First.NameToken.Shown;
  const std::string Name = inQuotes(First.Name);
  const auto Read = llvm::find_if(
      Each.Mentions, [](Ref<Mention> Use) { return Use->InDevice; });
  if (First.Kind == Texture::NeverWorked && Each.isRead())
    Made.Findings.push_back({{Id},
                             Code::NoRoute,
                             (*Read)->Name.Shown,
                             "device code reads " + Name +
                                 ", which is not a global and never worked"});
  else if (First.Kind == Texture::NeverWorked)
    Made.Findings.push_back({{},
                             Code::NeverWorked,
                             Where,
                             Name + " is a local, a member or an array, which "
                                    "could not be bound"});
  if (Each.LinkageIsUnclear)
    Made.Findings.push_back(
        {{Id},
         Code::UnclearLinkage,
         Where,
         "several files bind the extern reference " + Name});

  const std::set<UnitId> Binders = Made.Linked.bindersOf(Each);
  // A unit gets the variable of a template's member by binding it.
  const auto CannotPublish = [&](Ref<Mention> Use) {
    const Unit &Reader = Made.Linked.Units[Made.Linked.unitOf(Use.Parse)];
    return Use->InDevice &&
           (Reader.Flags.Standard.value_or(2014) < 2014 ||
            (!Reader.IsOrphan && !Binders.empty() &&
             !Binders.contains(Made.Linked.unitOf(Use.Parse))));
  };
  if (First.Kind == Texture::TemplateMember &&
      Planned.Route == Way::DeviceVariable &&
      (llvm::any_of(Each.Mentions, CannotPublish) ||
       readsAnothersSpecialization(Made.Linked, Id)))
    Made.Findings.push_back(
        {{Id},
         Code::NoRoute,
         Planned.Why.Where,
         Name +
             " is a template's member, whose device-side variable "
             "needs C++14 and a bind in each unit that reads it; "
             "no parameter will do, as " +
             Planned.Why.Reason});
  if (Each.isRead() && Binders.empty() && First.Kind == Texture::Global &&
      !Made.Linked.Units[Made.Linked.unitOf(Read->Parse)].IsOrphan)
    Made.Findings.push_back(
        {{},
         Code::NeverBound,
         (*Read)->Name.Shown,
         Name + " is read here, but this file's " + Name + " is never bound",
         Id});
}

} // namespace

void formGroups(Plan &Made) {
  joinOwners(Made);
  for (unsigned Parse = 0; Parse < Made.Linked.Parses.size(); ++Parse)
    reviewUnit(Made, Parse);
  reviewHostCalls(Made);
  for (SlotId Id = 0; Id < Made.Slots.size(); ++Id)
    reviewSlot(Made, Id);
}

} // namespace tex2obj
