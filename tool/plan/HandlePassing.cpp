// Which handles each function needs, and by which of the three ways each goes.

#include "tool/plan/Plan.h"
#include "tool/plan/Spread.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

/// With \p ThroughAll, also past capturing callables and functions that take no
/// parameter.
std::map<unsigned, std::set<ReferenceId>> spreadNeeds(const Plan &Planned,
                                                      bool ThroughAll) {
  const Program &Linked = Planned.Linked;
  const auto ClassOf = [&](unsigned Parse, unsigned Function) {
    return Planned.ClassIds[Linked.functionOf(Parse, Function)];
  };
  Spread<unsigned, ReferenceId> Needs;
  for (const Ref<Call> &Use : Linked.Calls)
    for (const unsigned Callee : Use->Callees)
      if (Planned.spaceOf(Use.Parse, Use->Caller) != Space::Host &&
          (ThroughAll || !Planned.signatureClassOf(Use.Parse, Callee).Frozen))
        Needs.connect(ClassOf(Use.Parse, Callee),
                      ClassOf(Use.Parse, Use->Caller));
  for (const auto &[Id, Declared] : Linked.References.withIds())
    for (const Ref<Mention> &Use : Declared.Mentions)
      if (Use->InDevice &&
          Planned.spaceOf(Use.Parse, Use->Function) != Space::Host)
        Needs.add(ClassOf(Use.Parse, Use->Function), Id);
  Needs.run();
  return std::move(Needs.Values);
}

bool isDeclaredBefore(const Reference &Subject, unsigned Parse,
                      const Anchor &At) {
  return llvm::any_of(
      Subject.Declarations, [&](Ref<DeclaredReference> Declared) {
        return Declared.Parse == Parse && Declared->NameToken.Token < At.Token;
      });
}

void passThroughFrozen(Plan &Planned, const SignatureClass &Frozen,
                       ReferenceId Id) {
  const Reference &Needed = Planned.Linked.References[Id];
  const bool CanHold =
      Frozen.CapturesHandles &&
      Needed.first().Kind == DeclaredReference::Global &&
      llvm::all_of(Planned.Linked.Functions[Frozen.Members.front()].Versions,
                   [&](Ref<DeclaredFunction> Declared) {
                     return isDeclaredBefore(Needed, Declared.Parse,
                                             Declared->Capturing->Insertion);
                   }) &&
      llvm::all_of(Needed.Declarations, [&](Ref<DeclaredReference> Declared) {
        return Planned.Linked.Tree.conditionsAt(Declared->NameToken.FileLoc)
            .empty();
      });
  if (!CanHold)
    Planned.useVariable(Id, *Frozen.Frozen);
  else if (Planned.References[Id].Passing == HandlePassing::Parameter)
    Planned.References[Id].Passing = HandlePassing::Member;
}

void noteReaders(Plan &Planned) {
  for (const auto &[ClassId, Needed] :
       spreadNeeds(Planned, /*ThroughAll=*/true))
    for (const FunctionId Member : Planned.SignatureClasses[ClassId].Members)
      if (Planned.Linked.Functions[Member].Runs == Space::Kernel)
        for (const ReferenceId Id : Needed)
          Planned.KernelReads.emplace(Member, Id);
}

/// Whether a handle of that name would hide a device-side variable, which the
/// same functions may fetch from.
bool hidesVariable(const Plan &Planned, const SignatureClass &Within,
                   llvm::StringRef Name) {
  const Program &Linked = Planned.Linked;
  std::set<unsigned> Parses;
  for (const auto &[Id, Subject] : Linked.References.withIds())
    if (Planned.References[Id].VariableKeepsName &&
        Subject.first().Name == Name)
      for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
        Parses.insert(Declared.Parse);
  return !Parses.empty() &&
         llvm::any_of(Within.Members, [&](FunctionId Member) {
           return llvm::any_of(Linked.Functions[Member].Versions,
                               [&](Ref<DeclaredFunction> Version) {
                                 return Parses.contains(Version.Parse);
                               });
         });
}

bool isFree(const Plan &Planned, const SignatureClass &Within,
            const std::string &Name) {
  return !llvm::is_contained(llvm::make_second_range(Within.Handles), Name) &&
         !hidesVariable(Planned, Within, Name) &&
         llvm::none_of(Within.Members, [&](FunctionId Member) {
           return Planned.Linked.Functions[Member].usesName(Name);
         });
}

/// The texture's own name if it can be; otherwise that with a suffix, which a
/// pasted name can be given too.
std::string chooseName(const Plan &Planned, const SignatureClass &Within,
                       ReferenceId Id, bool HasNamesake) {
  const DeclaredReference &Declared = Planned.Linked.References[Id].first();
  const llvm::StringRef Enclosing = llvm::StringRef(Declared.Qualified)
                                        .rsplit("::")
                                        .first.rsplit("::")
                                        .second;
  const bool IsCapture =
      Within.CapturesHandles && Planned.Linked.Functions[Within.Members.front()]
                                    .first()
                                    .Capturing->IsLambda;
  std::string Name = Declared.Name;
  if (IsCapture)
    Name += llvm::StringRef(Name).contains('_') ? "_handle" : "Handle";
  else if ((HasNamesake ||
            Declared.Kind == DeclaredReference::TemplateMember) &&
           !Enclosing.empty())
    Name += "_" + Enclosing.str();
  if (isFree(Planned, Within, Name))
    return Name;
  Name += llvm::StringRef(Name).contains('_') ? "_tex" : "Tex";
  std::string Numbered = Name;
  for (unsigned Number = 2; !isFree(Planned, Within, Numbered); ++Number)
    Numbered = Name + std::to_string(Number);
  return Numbered;
}

} // namespace

void chooseHandlePassing(Plan &Planned) {
  for (const auto &[Id, Declared] : Planned.Linked.References.withIds()) {
    if (Declared.isRead() &&
        Planned.References[Id].Passing == HandlePassing::Unread)
      Planned.References[Id].Passing = HandlePassing::Parameter;
    for (const Ref<Mention> &Use : Declared.Mentions)
      if (Use->InDevice &&
          Planned.spaceOf(Use.Parse, Use->Function) == Space::Host)
        Planned.useVariable(
            Id, {Use->Name.FileLoc,
                 "this fetch is not in a device function that parses"});
      else if (Use->InDevice && !Use->Namesakes.empty())
        // A variable is looked up in the same way as the reference was.
        Planned.useVariable(
            Id, {Use->Name.FileLoc,
                 "other flags could make this name mean another reference"});
  }
  for (const ReferenceId Id : Planned.References.ids())
    if (const auto Why =
            Planned.Learned.Variables.find(Planned.Linked.keyOf(Id));
        Why != Planned.Learned.Variables.end() &&
        (Planned.References[Id].Passing != HandlePassing::Unread ||
         Planned.Learned.KeptNames.contains(Why->first)))
      Planned.useVariable(Id, Why->second);
  for (const auto &[ClassId, Needed] :
       spreadNeeds(Planned, /*ThroughAll=*/false))
    for (const ReferenceId Id : Needed) {
      SignatureClass &Within = Planned.SignatureClasses[ClassId];
      Within.Handles.emplace_back(Id, "");
      if (Within.Frozen)
        passThroughFrozen(Planned, Within, Id);
    }
  noteReaders(Planned);
}

void nameHandles(Plan &Planned) {
  for (SignatureClass &Class : Planned.SignatureClasses) {
    std::erase_if(Class.Handles, [&](const auto &Handle) {
      return Planned.References[Handle.first].Passing ==
             HandlePassing::DeviceVariable;
    });
    // References are numbered by unit, which must not show in the result.
    llvm::stable_sort(Class.Handles, [&](const auto &A, const auto &B) {
      return Planned.Linked.References[A.first].first().NameToken.FileLoc <
             Planned.Linked.References[B.first].first().NameToken.FileLoc;
    });
    llvm::StringMap<unsigned> Namesakes;
    for (const ReferenceId Id : llvm::make_first_range(Class.Handles))
      ++Namesakes[Planned.Linked.References[Id].first().Name];
    for (auto &[Id, Name] : Class.Handles)
      Name =
          chooseName(Planned, Class, Id,
                     Namesakes[Planned.Linked.References[Id].first().Name] > 1);
  }
}

} // namespace tex2obj
