// Which functions must take the same parameters, and which cannot take any.

#include "tool/plan/BindingChanges.h"
#include "tool/plan/Plan.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::enumerate;

DisjointSets tieFunctions(const Plan &Planned) {
  const Program &Linked = Planned.Linked;
  DisjointSets Tied(Linked.Functions.size());
  std::map<Site, unsigned> ByList;
  // One edit serves every parse of a list. A macro's expansions are tied only
  // once their edits have been seen to differ.
  const auto TieByList = [&](unsigned Parse, const List &Items, FunctionId Id) {
    for (const Anchor *At : {&Items.Open, &Items.Close})
      if (const Site Where = At->SpellingLoc.Begin;
          Where.valid() && (!Linked.Parses[Parse].Expansions.contains(Where) ||
                            Planned.Learned.TiedLists.contains(Where)))
        Tied.joinBy(ByList, Where, Id);
  };
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses)) {
    for (const auto &[A, B] : Facts.Ties)
      Tied.join(Linked.functionOf(Parse, A), Linked.functionOf(Parse, B));
    for (const auto &[Index, Version] : enumerate(Facts.Functions))
      for (const Signature &Declared : Version.Signatures)
        if (Declared.Parameters)
          TieByList(Parse, *Declared.Parameters,
                    Linked.functionOf(Parse, Index));
  }
  for (const Ref<Call> &Use : Linked.Calls) {
    const FunctionId First = Linked.functionOf(Use.Parse, Use->Callees.front());
    for (const unsigned Callee : Use->Callees)
      Tied.join(First, Linked.functionOf(Use.Parse, Callee));
    if (Use->Arguments)
      TieByList(Use.Parse, *Use->Arguments, First);
  }
  return Tied;
}

class SignatureChecker {
public:
  explicit SignatureChecker(Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked),
        Changes(findBindingChanges(Linked)) {}

  void run() {
    for (SignatureClass &Class : Planned.SignatureClasses)
      checkSignatures(Class);
    checkAddresses();
    std::vector<bool> IsCalled(Planned.SignatureClasses.size());
    for (const Ref<Call> &Use : Linked.Calls) {
      const unsigned Callee =
          Planned.ClassIds[Linked.functionOf(Use.Parse, Use->Callees.front())];
      IsCalled[Callee] = true;
      checkCall(Use, Planned.SignatureClasses[Callee]);
    }
    // A template may call it in code that was not parsed, or not instantiated.
    for (const auto &[Id, Class] : enumerate(Planned.SignatureClasses))
      if (const DeclaredFunction &First =
              Linked.Functions[Class.Members.front()].first();
          !IsCalled[Id] && First.UnnamedMemberOf)
        freezeSignature(Class, {First.Signatures.front().Name.FileLoc,
                                "no call of this function was found"});
  }

private:
  static void freezeSignature(SignatureClass &Class, const Obstacle &Why) {
    if (!Class.Frozen)
      Class.Frozen = Why;
  }

  /// Where some unit instantiates the template, it has shown the type.
  void checkAddresses() const {
    std::set<std::pair<Site, Site>> Typed;
    for (const UnitFacts &Facts : Linked.Parses)
      for (const auto &[Name, Guess] : Facts.Addresses)
        if (Guess == None)
          Typed.emplace(Name.SpellingLoc.Begin, Name.FileLoc);
    for (const auto &[Parse, Facts] : enumerate(Linked.Parses))
      for (const auto &[Name, Guess] : Facts.Addresses)
        if (!Typed.contains({Name.SpellingLoc.Begin, Name.FileLoc}))
          freezeSignature(
              Planned.SignatureClasses[Planned.ClassIds[Linked.functionOf(
                  Parse, Guess)]],
              {Name.FileLoc, "its address is taken here, in a template that "
                             "nothing instantiates"});
  }

  void checkList(SignatureClass &Class, const std::optional<List> &Items,
                 Site Where) const {
    if (!Items)
      freezeSignature(
          Class, {Where, "the parameters or arguments here cannot be found"});
    else if (Class.Position != None &&
             std::min(Items->Size, Items->FirstVariable) < Class.Position)
      freezeSignature(
          Class, {Where, "no one place in this list suits every declaration"});
    else if (!Planned.canEdit(Planned.insertionIn(*Items, Class.Position)))
      freezeSignature(Class, {Where, "this list is written outside PATH"});
  }

  /// Arguments, default ones too, are evaluated in no fixed order.
  void checkOrder(SignatureClass &Kernel, unsigned Parse,
                  const std::optional<List> &Items) const {
    if (!Items)
      return;
    const auto Next = Changes[Parse].upper_bound(Items->Open.Token);
    if (Next != Changes[Parse].end() && *Next < Items->Close.Token)
      freezeSignature(Kernel, {Items->Open.FileLoc,
                               "an argument here may bind, after the handle "
                               "beside it has been taken"});
  }

  void checkSignatures(SignatureClass &Class) const {
    std::vector<const Signature *> All;
    for (const FunctionId Member : Class.Members)
      for (const Ref<DeclaredFunction> &Version :
           Linked.Functions[Member].Versions) {
        if (Version->Frozen)
          freezeSignature(Class, *Version->Frozen);
        for (const Signature &Declared : Version->Signatures) {
          All.push_back(&Declared);
          checkOrder(Class, Version.Parse, Declared.Parameters);
          if (Declared.Parameters)
            Class.Position =
                std::min(Class.Position, Declared.Parameters->FirstVariable);
          else if (Version->Runs == Space::Host)
            freezeSignature(
                Class, {Declared.Name.FileLoc,
                        "it is declared here as a host function, for a launch "
                        "that the compiler cannot check"});
        }
      }
    for (const Signature *Declared : All)
      checkList(Class, Declared->Parameters, Declared->Name.FileLoc);
  }

  void checkCall(Ref<Call> Use, SignatureClass &Callee) const {
    const Site Where = Use->At.FileLoc;
    const Space Caller = Planned.spaceOf(Use.Parse, Use->Caller);
    const bool CalleeIsDeviceOnly = llvm::any_of(Use->Callees, [&](unsigned F) {
      return Planned.spaceOf(Use.Parse, F) == Space::Device;
    });
    if (Use->Frozen)
      freezeSignature(Callee, *Use->Frozen);
    if (Use->Known == Call::OnUnknownObject)
      freezeSignature(
          Callee, {Where, "this call, in a template that nothing instantiates, "
                          "could mean it"});
    if (Use->Kind == Call::Plain && Caller == Space::Host &&
        (CalleeIsDeviceOnly || Use->Caller == None))
      freezeSignature(
          Callee, {Where, "this call is not in a device function that parses"});
    if (Use->Kind != Call::Plain && Caller == Space::HostAndDevice)
      freezeSignature(
          Callee, {Where, "this launch may run on the host or on the device"});
    if (Use->Kind == Call::ArgumentArray &&
        !Planned.statementOf(*Use).First.valid())
      freezeSignature(
          Callee, {Where, "no argument can be added to this launch's array"});
    if (Use->Kind != Call::Plain && Caller == Space::Host)
      checkOrder(Callee, Use.Parse, Use->Arguments);
    if (!Use->LacksBrackets && Use->Kind != Call::ArgumentArray)
      checkList(Callee, Use->Arguments, Where);
  }

  Plan &Planned;
  const Program &Linked;
  std::vector<std::set<TokenIndex>> Changes;
};

bool canCapture(const Plan &Planned, Ref<DeclaredFunction> Declared) {
  const Program &Linked = Planned.Linked;
  const std::optional<CapturingCallable> &Capturing = Declared->Capturing;
  return Capturing && Planned.canEdit(Capturing->Insertion) &&
         !Linked.Tree.inMacroDefinition(
             Capturing->Insertion.SpellingLoc.Begin) &&
         Linked.Units.including(Capturing->Insertion.FileLoc.File).size() ==
             1 &&
         !(Capturing->IsAggregate &&
           Linked.Units[Linked.unitOf(Declared.Parse)].Flags.Standard == 2011U);
}

/// What cannot take parameters need not agree on them, and may capture.
void splitFrozenClasses(Plan &Planned) {
  for (size_t Id = 0, End = Planned.SignatureClasses.size(); Id < End; ++Id) {
    if (!Planned.SignatureClasses[Id].Frozen)
      continue;
    for (const FunctionId Member :
         std::vector(Planned.SignatureClasses[Id].Members)) {
      if (!llvm::all_of(Planned.Linked.Functions[Member].Versions,
                        [&](Ref<DeclaredFunction> Declared) {
                          return canCapture(Planned, Declared);
                        }))
        continue;
      std::erase(Planned.SignatureClasses[Id].Members, Member);
      Planned.ClassIds[Member] = Planned.SignatureClasses.size();
      Planned.SignatureClasses.push_back(
          {{Member}, {}, None, Planned.SignatureClasses[Id].Frozen, true});
    }
  }
}

} // namespace

void formSignatureClasses(Plan &Planned) {
  Planned.ClassIds = tieFunctions(Planned).number();
  for (const auto &[Member, Id] : enumerate(Planned.ClassIds)) {
    Planned.SignatureClasses.resize(
        std::max<size_t>(Planned.SignatureClasses.size(), Id + 1));
    Planned.SignatureClasses[Id].Members.push_back(Member);
  }
  SignatureChecker(Planned).run();
  splitFrozenClasses(Planned);
}

} // namespace tex2obj
