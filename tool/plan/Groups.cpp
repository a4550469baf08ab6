// What must be migrated together, and what the facts alone show to be wrong.

#include "tool/plan/Plan.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::enumerate;

void joinOwners(Plan &Planned) {
  const Program &Linked = Planned.Linked;
  for (const SignatureClass &Class : Planned.SignatureClasses)
    for (const ReferenceId Id : llvm::make_first_range(Class.Handles))
      Planned.Groups.join(Class.Handles.front().first, Id);
  for (const auto &[Id, Subject] : Linked.References.withIds()) {
    for (const Ref<Mention> &Use : Subject.Mentions)
      if (Use->Use == Mention::Value)
        Planned.Groups.join(Id, Linked.ownerOf(Use.Parse, None));
    for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
      if (!Declared->Type.IsSpelled)
        Planned.Groups.join(Id, Linked.ownerOf(Declared.Parse, None));
  }
  std::map<FunctionId, Owner> BySignature;
  std::vector<UnitId> Erasing;
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses)) {
    for (const TypeUse &Use : Facts.Types)
      if (Use.Function != None && Use.Textures.empty() &&
          !Linked.Tree.isForeign(Use.Name.FileLoc))
        Planned.Groups.joinBy(BySignature,
                              Linked.functionOf(Parse, Use.Function),
                              Owner::valuesOf(Facts.Unit));
    if (!Facts.ErasesReferences)
      continue;
    for (const UnitId Other : Erasing)
      if (Linked.Units.mayLink(Other, Facts.Unit))
        Planned.Groups.join(Owner::valuesOf(Other),
                            Owner::valuesOf(Facts.Unit));
    Erasing.push_back(Facts.Unit);
  }
}

/// An undeclared function may be declared in another configuration of the unit.
bool isSettledElsewhere(const Program &Linked, unsigned Parse,
                        const Escape &Escaping) {
  const Site Where = Escaping.Where;

  return Escaping.Function == None &&
         llvm::any_of(Linked.Parses, [&](const UnitFacts &Other) {
           return Other.Unit == Linked.unitOf(Parse) &&
                  Other.Active.contains(Linked.Tree.regionOf(Where)) &&
                  llvm::none_of(Other.Escapes,
                                [&](const Escape &Same) {
                                  return Same.Where == Where;
                                }) &&
                  llvm::any_of(Other.Functions,
                               [&](const DeclaredFunction &Declared) {
                                 return Declared.Name == Escaping.Callee;
                               });
         });
}

void reviewUnit(Plan &Planned, unsigned Parse) {
  const Program &Linked = Planned.Linked;
  const UnitFacts &Facts = Linked.Parses[Parse];
  for (const Escape &Escaping : Facts.Escapes)
    if (Linked.leadsOutside(Parse, Escaping) &&
        !isSettledElsewhere(Linked, Parse, Escaping))
      Planned.Findings.push_back({{Owner::valuesOf(Facts.Unit)},
                                  Code::OutsideFunction,
                                  Escaping.Where,
                                  "a reference is handed to " +
                                      inQuotes(Escaping.Callee) +
                                      ", which is not defined under PATH"});
  for (const Site Where : Facts.Copies)
    Planned.Findings.push_back(
        {{},
         Code::NeverWorked,
         Where,
         "this parameter is a copy, which could not be bound"});
  for (const Site Where : Facts.NameLookups)
    Planned.Findings.push_back(
        {{},
         Code::LookupByName,
         Where,
         "a lookup by name already failed before migration"});
  for (const SamplerWrite &Write : Facts.SamplerWrites) {
    if (!Write.Object.empty())
      continue;
    for (const auto &[Index, Declared] : enumerate(Facts.Textures)) {
      const ReferenceId Id = Linked.referenceOf(Parse, Index);
      if (Planned.References[Id].Passing == HandlePassing::DeviceVariable &&
          (Write.Texture == None ? Linked.References[Id].escapes()
                                 : Write.Texture == Index))
        Planned.Findings.push_back(
            {{Id},
             Code::NoRoute,
             Write.Field.FileLoc,
             inQuotes(Declared.Name) +
                 " needs a device-side variable, and when "
                 "this field changes cannot be told"});
    }
  }
}

/// A `__host__ __device__` function's references become handles, which the host
/// has no use for. The check of the result sees only instantiated calls.
void reviewHostCalls(Plan &Planned) {
  const Program &Linked = Planned.Linked;
  std::set<FunctionId> HandleUsers;
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses))
    for (const TypeUse &Use : Facts.Types)
      if (Use.InDevice && Use.Type->isTemplate())
        HandleUsers.insert(Linked.functionOf(Parse, Use.Function));
  for (const Ref<Call> &Use : Linked.Calls) {
    if (Use->Known != Call::ByName || Use->Caller == None ||
        Planned.spaceOf(Use.Parse, Use->Caller) != Space::Host ||
        Linked.Parses[Use.Parse].Errors.empty())
      continue;
    for (const unsigned Callee : Use->Callees)
      if (const FunctionId Id = Linked.functionOf(Use.Parse, Callee);
          HandleUsers.contains(Id) &&
          Linked.Functions[Id].Runs == Space::HostAndDevice)
        Planned.Findings.push_back(
            {{Owner::valuesOf(Linked.unitOf(Use.Parse))},
             Code::NoRoute,
             Use->At.FileLoc,
             inQuotes(Linked.Functions[Id].first().Name) +
                 " handles a reference on the device, and "
                 "is called on the host here"});
  }
}

/// Whether a unit reads a specialization that only other units bind.
bool readsAnothersSpecialization(const Program &Linked, ReferenceId Id) {
  std::map<llvm::StringRef, std::set<UnitId>> Readers, Binders;
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses))
    for (const SpecializationUse &Use : Facts.Specializations)
      if (Linked.referenceOf(Parse, Use.Texture) == Id)
        (Use.InDevice ? Readers : Binders)[Use.Spelling].insert(Facts.Unit);
  return llvm::any_of(Binders, [&](const auto &Bound) {
    return !std::ranges::includes(Bound.second, Readers[Bound.first]);
  });
}

void reviewReference(Plan &Planned, ReferenceId Id) {
  const Reference &Declared = Planned.Linked.References[Id];
  const DeclaredReference &First = Declared.first();
  const ReferencePlan &Chosen = Planned.References[Id];
  const Site Where = First.NameToken.FileLoc;
  const std::string Name = inQuotes(First.Name);
  const auto Read = llvm::find_if(
      Declared.Mentions, [](Ref<Mention> Use) { return Use->InDevice; });
  if (First.Kind == DeclaredReference::NeverWorked && Declared.isRead())
    Planned.Findings.push_back(
        {{Id},
         Code::NoRoute,
         (*Read)->Name.FileLoc,
         "device code reads " + Name +
             ", which is not a global and never worked"});
  else if (First.Kind == DeclaredReference::NeverWorked)
    Planned.Findings.push_back({{},
                                Code::NeverWorked,
                                Where,
                                Name +
                                    " is a local, a member or an array, which "
                                    "could not be bound"});
  if (Declared.LinkageIsUnclear)
    Planned.Findings.push_back(
        {{Id},
         Code::UnclearLinkage,
         Where,
         "several files bind the extern reference " + Name});

  const std::set<UnitId> Binders = Planned.Linked.bindersOf(Declared);
  // A unit gets the variable of a template's member by binding it.
  const auto CannotPublish = [&](Ref<Mention> Use) {
    const Unit &Reader = Planned.Linked.Units[Planned.Linked.unitOf(Use.Parse)];
    return Use->InDevice &&
           (Reader.Flags.Standard.value_or(2014) < 2014 ||
            (!Reader.IsOrphan && !Binders.empty() &&
             !Binders.contains(Planned.Linked.unitOf(Use.Parse))));
  };
  if (First.Kind == DeclaredReference::TemplateMember &&
      Chosen.Passing == HandlePassing::DeviceVariable &&
      (llvm::any_of(Declared.Mentions, CannotPublish) ||
       readsAnothersSpecialization(Planned.Linked, Id)))
    Planned.Findings.push_back(
        {{Id},
         Code::NoRoute,
         Chosen.Why.Where,
         Name +
             " is a template's member, whose device-side variable "
             "needs C++14 and a bind in each unit that reads it; "
             "no parameter will do, as " +
             Chosen.Why.Reason});
  if (Declared.isRead() && Binders.empty() && !Chosen.IsFoundByName &&
      First.Kind == DeclaredReference::Global &&
      !Planned.Linked.Units[Planned.Linked.unitOf(Read->Parse)].IsOrphan)
    Planned.Findings.push_back(
        {{},
         Code::NeverBound,
         (*Read)->Name.FileLoc,
         Name + " is read here, but this file's " + Name + " is never bound",
         Id});
}

} // namespace

void formGroups(Plan &Planned) {
  joinOwners(Planned);
  for (unsigned Parse = 0; Parse < Planned.Linked.Parses.size(); ++Parse)
    reviewUnit(Planned, Parse);
  reviewHostCalls(Planned);
  for (ReferenceId Id = 0; Id < Planned.References.size(); ++Id)
    reviewReference(Planned, Id);
}

} // namespace tex2obj
