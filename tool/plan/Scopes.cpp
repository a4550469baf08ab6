// Which functions must take the same parameters, and which cannot take any.

#include "tool/plan/BindingChanges.h"
#include "tool/plan/Plan.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::enumerate;

DisjointSets tieRoutines(const Plan &Made) {
  const Program &Linked = Made.Linked;
  DisjointSets Tied(Linked.Routines.size());
  std::map<Site, unsigned> ByList;
  // One edit serves every parse of a list. A macro's expansions are tied only
  // once their edits have been seen to differ.
  const auto TieByList = [&](unsigned Parse, const List &Items, RoutineId Id) {
    for (const Anchor *At : {&Items.Open, &Items.Close})
      if (const Site Where = At->Written.Begin;
          Where.valid() && (!Linked.Parses[Parse].Expansions.contains(Where) ||
                            Made.Learned.TiedLists.contains(Where)))
        Tied.joinBy(ByList, Where, Id);
  };
  for (const auto &[Parse, Facts] : enumerate(Linked.Parses)) {
    for (const auto &[A, B] : Facts.Ties)
      Tied.join(Linked.routineOf(Parse, A), Linked.routineOf(Parse, B));
    for (const auto &[Index, Each] : enumerate(Facts.Functions))
      for (const Signature &Declared : Each.Signatures)
        if (Declared.Parameters)
          TieByList(Parse, *Declared.Parameters,
                    Linked.routineOf(Parse, Index));
  }
  for (const Ref<Call> &Each : Linked.Calls) {
    const RoutineId First = Linked.routineOf(Each.Parse, Each->Callees.front());
    for (const unsigned Callee : Each->Callees)
      Tied.join(First, Linked.routineOf(Each.Parse, Callee));
    if (Each->Arguments)
      TieByList(Each.Parse, *Each->Arguments, First);
  }
  return Tied;
}

class ScopeChecker {
public:
  explicit ScopeChecker(Plan &Made)
      : Made(Made), Linked(Made.Linked), Changes(findBindingChanges(Linked)) {}

  void run() {
    for (Scope &Each : Made.Scopes)
      checkSignatures(Each);
    checkAddresses();
    std::vector<bool> IsCalled(Made.Scopes.size());
    for (const Ref<Call> &Each : Linked.Calls) {
      const unsigned Callee =
          Made.ScopeIds[Linked.routineOf(Each.Parse, Each->Callees.front())];
      IsCalled[Callee] = true;
      checkCall(Each, Made.Scopes[Callee]);
    }
    // A template may call it in code that was not parsed, or not instantiated.
    for (const auto &[Id, Each] : enumerate(Made.Scopes))
      if (const Function &First = Linked.Routines[Each.Members.front()].first();
          !IsCalled[Id] && First.IsMethod && !First.Aliases.empty())
        fix(Each, {First.Signatures.front().Name.Shown,
                   "no call of this function was found"});
  }

private:
  static void fix(Scope &Each, const Obstacle &Why) {
    if (!Each.Fixed)
      Each.Fixed = Why;
  }

  /// Where some unit instantiates the template, it has shown the type.
  void checkAddresses() const {
    std::set<std::pair<Site, Site>> Typed;
    for (const UnitFacts &Facts : Linked.Parses)
      for (const auto &[Name, Guess] : Facts.Addresses)
        if (Guess == None)
          Typed.emplace(Name.Written.Begin, Name.Shown);
    for (const auto &[Parse, Facts] : enumerate(Linked.Parses))
      for (const auto &[Name, Guess] : Facts.Addresses)
        if (!Typed.contains({Name.Written.Begin, Name.Shown}))
          fix(Made.Scopes[Made.ScopeIds[Linked.routineOf(Parse, Guess)]],
              {Name.Shown, "its address is taken here, in a template that "
                           "nothing instantiates"});
  }

  void checkList(Scope &Each, const std::optional<List> &Items,
                 Site Where) const {
    if (!Items)
      fix(Each, {Where, "the parameters or arguments here cannot be found"});
    else if (Each.Position != None &&
             std::min(Items->Size, Items->FirstVariable) < Each.Position)
      fix(Each, {Where, "no one place in this list suits every declaration"});
    else if (!Made.canEdit(Made.insertionIn(*Items, Each.Position)))
      fix(Each, {Where, "this list is written outside PATH"});
  }

  /// Arguments, default ones too, are evaluated in no fixed order.
  void checkOrder(Scope &Kernel, unsigned Parse,
                  const std::optional<List> &Items) const {
    if (!Items)
      return;
    const auto Next = Changes[Parse].upper_bound(Items->Open.Token);
    if (Next != Changes[Parse].end() && *Next < Items->Close.Token)
      fix(Kernel,
          {Items->Open.Shown, "an argument here may bind, after the handle "
                              "beside it has been taken"});
  }

  void checkSignatures(Scope &Each) const {
    std::vector<const Signature *> All;
    for (const RoutineId Member : Each.Members)
      for (const Ref<Function> &Version : Linked.Routines[Member].Versions) {
        if (Version->Fixed)
          fix(Each, *Version->Fixed);
        for (const Signature &Declared : Version->Signatures) {
          All.push_back(&Declared);
          checkOrder(Each, Version.Parse, Declared.Parameters);
          if (Declared.Parameters)
            Each.Position =
                std::min(Each.Position, Declared.Parameters->FirstVariable);
          else if (Version->Runs == Space::Host)
            fix(Each, {Declared.Name.Shown,
                       "it is declared here as a host function, for a launch "
                       "that the compiler cannot check"});
        }
      }
    for (const Signature *Declared : All)
      checkList(Each, Declared->Parameters, Declared->Name.Shown);
  }

  void checkCall(Ref<Call> Each, Scope &Callee) const {
    const Site Where = Each->At.Shown;
    const Space Caller = Made.spaceOf(Each.Parse, Each->Caller);
    const bool CalleeIsDeviceOnly =
        llvm::any_of(Each->Callees, [&](unsigned F) {
          return Made.spaceOf(Each.Parse, F) == Space::Device;
        });
    if (Each->Fixed)
      fix(Callee, *Each->Fixed);
    if (Each->Opaque)
      fix(Callee, {Where, "this call, in a template that nothing instantiates, "
                          "could mean it"});
    if (Each->Kind == Call::Plain && Caller == Space::Host &&
        (CalleeIsDeviceOnly || Each->Caller == None))
      fix(Callee, {Where, "this call is not in a device function that parses"});
    if (Each->Kind != Call::Plain && Caller == Space::HostAndDevice)
      fix(Callee, {Where, "this launch may run on the host or on the device"});
    if (Each->Kind == Call::ArgumentArray && !Made.statementOf(*Each).valid())
      fix(Callee, {Where, "no argument can be added to this launch's array"});
    if (Each->Kind != Call::Plain && Caller == Space::Host)
      checkOrder(Callee, Each.Parse, Each->Arguments);
    if (!Each->LacksBrackets && Each->Kind != Call::ArgumentArray)
      checkList(Callee, Each->Arguments, Where);
  }

  Plan &Made;
  const Program &Linked;
  std::vector<std::set<TokenIndex>> Changes;
};

bool canCarry(const Plan &Made, Ref<Function> Each) {
  const Program &Linked = Made.Linked;
  const std::optional<Carrier> &Holds = Each->Holds;
  return Holds && Made.canEdit(Holds->Insertion) &&
         !Linked.Tree.inMacroDefinition(Holds->Insertion.Written.Begin) &&
         Linked.Units.including(Holds->Insertion.Shown.File).size() == 1 &&
         !(Holds->IsAggregate &&
           Linked.Units[Linked.unitOf(Each.Parse)].Flags.Standard == 2011U);
}

/// What cannot take parameters need not agree on them, and may be a carrier.
void splitFixedScopes(Plan &Made) {
  for (size_t Id = 0, End = Made.Scopes.size(); Id < End; ++Id) {
    if (!Made.Scopes[Id].Fixed)
      continue;
    for (const RoutineId Member : std::vector(Made.Scopes[Id].Members)) {
      if (!llvm::all_of(
              Made.Linked.Routines[Member].Versions,
              [&](Ref<Function> Each) { return canCarry(Made, Each); }))
        continue;
      std::erase(Made.Scopes[Id].Members, Member);
      Made.ScopeIds[Member] = Made.Scopes.size();
      Made.Scopes.push_back({{Member}, {}, None, Made.Scopes[Id].Fixed, true});
    }
  }
}

} // namespace

void formScopes(Plan &Made) {
  Made.ScopeIds = tieRoutines(Made).number();
  for (const auto &[Member, Id] : enumerate(Made.ScopeIds)) {
    Made.Scopes.resize(std::max<size_t>(Made.Scopes.size(), Id + 1));
    Made.Scopes[Id].Members.push_back(Member);
  }
  ScopeChecker(Made).run();
  splitFixedScopes(Made);
}

} // namespace tex2obj
