#include "tool/plan/ObjectLifetime.h"
#include "tool/model/PastedCalls.h"
#include "tool/plan/LateWrites.h"
#include "tool/plan/PathWalker.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

constexpr StringRef WriteIsLate =
    "a launch may see this write before the next bind";
constexpr StringRef SeveralDevices = "each device needs an object of its own";

/// Follows the object of one texture in one unit.
class ObjectFollower : PathWalker {
public:
  ObjectFollower(CallGraph &Calls, const Plan &Planned, const Execution &Run,
                 ReferenceId Id, UnitId Unit, bool HasSampler)
      : PathWalker(Calls), Linked(Planned.Linked), Run(Run), Id(Id), Unit(Unit),
        HasSampler(HasSampler) {
    for (const auto &[Kernel, Declared] : Linked.Functions.withIds())
      if (Declared.Runs == Space::Kernel)
        IsReader[Declared.first().Name] |=
            Planned.KernelReads.contains({static_cast<FunctionId>(Kernel), Id});
  }

  std::optional<Obstacle> run() {
    solve([&] {
      States AtEnd;
      for (const State Each : afterAny(Run.Initializers, {Unbound}))
        AtEnd.merge(afterCall(Run.Main, Each));
      return afterAny(Run.AtExit, afterUnnamed(AtEnd));
    });
    return Found;
  }

private:
  /// Each further state is a bound object that has been spoilt, by its index.
  enum : State { Unbound, Bound, FirstSpoilt };
  struct Spoilt {
    Obstacle Why;
    /// It cannot even be destroyed, as its context is not the current one.
    bool IsLost = false;
  };

  State spoil(StepRef By, StringRef Reason, bool IsLost) {
    const auto [Entry, IsNew] =
        SpoiltBy.try_emplace(By.It, FirstSpoilt + Causes.size());
    if (IsNew)
      Causes.push_back({{By->Where, Reason.str()}, IsLost});
    return Entry->second;
  }
  bool isLost(State Now) const {
    return Now >= FirstSpoilt && Causes[Now - FirstSpoilt].IsLost;
  }
  States fail(State Now) {
    if (!Found)
      Found = Causes[Now - FirstSpoilt].Why;
    return {};
  }

  bool isSurelyOurs(StepRef Step) const {
    return Step->Texture != None && Linked.unitOf(Step.Parse) == Unit &&
           Linked.referenceOf(Step.Parse, Step->Texture) == Id;
  }
  /// Some parse has each use of the name, but perhaps not with this `main`.
  bool mayBeOurs(StepRef Step) const {
    return isSurelyOurs(Step) ||
           (Step.Parse == None &&
            (Step->Name.empty() ||
             Step->Name == Linked.References[Id].first().Name));
  }

  /// After any number of calls of \p Bodies, in any order.
  States afterAny(ArrayRef<BodyRef> Bodies, States Known) {
    std::vector<State> Pending(Known.begin(), Known.end());
    while (!Pending.empty() && !Found) {
      const State Now = Pending.back();
      Pending.pop_back();
      for (const BodyRef Body : Bodies)
        for (const State After : afterCall(Body, Now))
          if (Known.insert(After).second)
            Pending.push_back(After);
    }
    return Known;
  }
  States afterUnnamed(States Known) {
    return afterAny(Run.Unnamed, std::move(Known));
  }

  States applyBinding(StepRef Step, State Now) {
    if (!mayBeOurs(Step))
      return {Now};
    if (Step->Kind == HostStep::Write)
      return {Now == Bound && HasSampler ? spoil(Step, WriteIsLate, false)
                                         : Now};
    if (isLost(Now))
      return fail(Now);
    return {Step->Kind == HostStep::Bind ? Bound : Unbound};
  }

  States applyOnce(StepRef Step, CallEffect Outside, State Now) {
    if (llvm::is_contained({HostStep::Bind, HostStep::Unbind, HostStep::Write},
                           Step->Kind))
      return applyBinding(Step, Now);
    if (Step->Kind == HostStep::Launch || launches(Outside)) {
      const auto Kernel = IsReader.find(Step->Name);
      return Now >= FirstSpoilt && (Kernel == IsReader.end() || Kernel->second)
                 ? fail(Now)
                 : States{Now};
    }
    const bool HasObject = Now != Unbound && !isLost(Now);
    if (Outside == CallEffect::Resets && HasObject)
      return {spoil(Step, "it may be used again after this reset", true)};
    if (Outside == CallEffect::ChoosesDevice && HasObject)
      return {spoil(Step, SeveralDevices, true)};
    if (Step->Kind == HostStep::Declared && Outside == CallEffect::Unknown &&
        HasObject)
      return {spoil(
          Step,
          "this is defined outside the tree, and may choose another device",
          true)};
    if (Outside == CallEffect::Exits)
      return afterAny(Run.AtExit, {Now});
    if (Outside == CallEffect::RunsEventLoop)
      return afterAny(Run.InEventLoop, {Now});
    // A virtual call's overriders are among its callees.
    if (mayCallBack(Outside) && Step->Kind != HostStep::Virtual)
      return afterAny(Run.Callbacks, {Now});
    return {Now};
  }

  States apply(StepRef Step, CallEffect Outside, State Before) override {
    if (Found)
      return {};
    States After = applyOnce(Step, Outside, Before);
    return After == States{Before} ? After : afterUnnamed(std::move(After));
  }

  const Program &Linked;
  const Execution &Run;
  const ReferenceId Id;
  const UnitId Unit;
  const bool HasSampler;
  /// By a kernel's name: whether any kernel of that name reads the texture.
  llvm::StringMap<bool> IsReader;
  std::vector<Spoilt> Causes;
  std::map<const HostStep *, State> SpoiltBy;
  std::optional<Obstacle> Found;
};

bool isEntryPoint(StringRef Name) {
  return llvm::is_contained({"main", "wmain", "_tmain", "WinMain"}, Name);
}

/// Whether the function, or one that it is known to call, uses a texture or
/// changes the context.
bool actsOnDevice(CallGraph &Calls, BodyRef Start) {
  std::set<const HostBody *> Seen{Start.It};
  for (std::vector<BodyRef> Pending{Start}; !Pending.empty();) {
    const BodyRef Body = Pending.back();
    Pending.pop_back();
    for (const HostStep &Step : Body->Steps) {
      const Callees &Called = Calls.calleesOf({Body.Parse, &Step});
      if (Step.Kind == HostStep::Launch || launches(Called.effect()) ||
          (mayChangeBinding(Step, Called.effect()) &&
           !mayCallBack(Called.effect())))
        return true;
      for (const BodyRef Callee : Called.Bodies)
        if (Seen.insert(Callee.It).second)
          Pending.push_back(Callee);
    }
  }
  return false;
}

/// `&cudaSetDevice`, or `CALL(SetDevice, 1)` with the name pasted.
bool changesContextUnseen(const HostStep &Step) {

  if (Step.Kind != HostStep::Address && Step.Kind != HostStep::Mentioned)
    return false;
  return changesContext(Step.Kind == HostStep::Mentioned
                            ? lookUpMaybePasted(Step.Name, effectOfCall)
                            : effectOfCall(Step.Name));
}

/// What rules the style out, wherever in the program it is.
std::optional<Obstacle> findHazard(const Execution &Run) {
  if (Run.MissingHeader.valid())
    return Obstacle{Run.MissingHeader,
                    "this header was not found, and may choose another device"};
  if (Run.HiddenChange.valid())
    return Obstacle{Run.HiddenChange,
                    "this may reset or change the device at any time"};
  if (const auto Entry = Run.Effects.find(CallEffect::Overlaps);
      Entry != Run.Effects.end())
    return Obstacle{Entry->second,
                    "waiting to destroy the object would stall other work"};
  if (const auto Entry = Run.Effects.find(CallEffect::ChoosesDevice);
      Entry != Run.Effects.end() &&
      Run.Effects.contains(CallEffect::StartsThread))
    return Obstacle{Entry->second, "each thread may choose another device"};
  return std::nullopt;
}

} // namespace

ObjectLifetimes::ObjectLifetimes(const Plan &Made)
    : Made(Made), Calls(Made.Linked, CallGraph::WholeProgram) {
  const UnitList &Units = Made.Linked.Units;
  for (UnitId Unit = 0; Unit < Units.size() && !Made.References.empty(); ++Unit)
    if (Made.Linked.Tree[Units[Unit].Main].Directives.DefinesMain)
      for (const BodyRef Body : Calls.bodiesOf(Unit))
        // One under #if is a self-test, beside the real one in another
        // language.
        if (isEntryPoint(Body->Name) &&
            Made.Linked.Tree.conditionsAt(Body->Where).empty())
          Executions.push_back(explore(Unit, Body));
}

Execution ObjectLifetimes::explore(UnitId Unit, BodyRef Main) {
  const Program &Linked = Made.Linked;
  Execution Run{Main};
  std::vector<BodyRef> Pending;
  const auto Reach = [&](BodyRef Body, std::vector<BodyRef> *Into = nullptr) {
    if (Into && llvm::none_of(
                    *Into, [&](BodyRef Other) { return Other.It == Body.It; }))
      Into->push_back(Body);
    if (Run.Reached.insert(Body.It).second)
      Pending.push_back(Body);
  };
  const auto Link = [&](UnitId Other) {
    if (!Run.Units.insert(Other).second)
      return;
    for (const BodyRef Body : Calls.bodiesOf(Other))
      if (!Body->Where.valid() || Body->RunsUnnamed)
        Reach(Body, Body->RunsUnnamed ? &Run.Unnamed : &Run.Initializers);
    // Those of OpenGL and of other platforms know nothing of CUDA.
    for (const auto &[Where, Name, Angled] :
         Linked.Units[Other].Includes.Missing)
      if (!StringRef(Name).contains_insensitive("gl") &&
          (!Angled || Linked.Tree.conditionsAt(Where).empty()))
        Run.MissingHeader = Where;
    for (const FileId File : Linked.Units.standInsFor(Other))
      if (llvm::any_of(NamedCalls, [&](const CallRow &Row) {
            return changesContext(Row.second) &&
                   Linked.Tree[File].mentions(Row.first);
          }))
        Run.HiddenChange = {File, 0};
    for (const FileId File : Linked.Units[Other].Includes.Files)
      if (Linked.Tree[File].mentions("omp") &&
          Linked.Tree[File].mentions("parallel"))
        Run.Effects.try_emplace(CallEffect::StartsThread, Site{File, 0});
  };
  for (UnitId Other = 0; Other < Linked.Units.size(); ++Other)
    if (Linked.Units.mayLink(Unit, Other))
      Link(Other);
  for (Reach(Main); !Pending.empty();) {
    const BodyRef Body = Pending.back();
    Pending.pop_back();
    if (Body.Parse != None)
      Link(Linked.unitOf(Body.Parse));
    for (const HostStep &Step : Body->Steps) {
      const Callees &Called = Calls.calleesOf({Body.Parse, &Step});
      Run.Effects.try_emplace(Called.effect(), Step.Where);
      if (changesContextUnseen(Step))
        Run.HiddenChange = Step.Where;
      for (const BodyRef Callee : Called.Bodies)
        Reach(Callee);
      for (const BodyRef Callee : Called.Addressed)
        Reach(Callee, Step.Receiver == CallEffect::AddsExitHandler ? &Run.AtExit
                      : Step.Receiver == CallEffect::AddsEventHandler
                          ? &Run.InEventLoop
                          : &Run.Callbacks);
    }
  }
  std::erase_if(Run.Unnamed,
                [&](BodyRef Body) { return !actsOnDevice(Calls, Body); });
  return Run;
}

std::optional<Obstacle> ObjectLifetimes::check(ReferenceId Id,
                                               bool HasSampler) {
  const Program &Linked = Made.Linked;
  std::set<UnitId> Owners;
  for (const Ref<DeclaredReference> &Declared :
       Linked.References[Id].Declarations)
    Owners.insert(Linked.unitOf(Declared.Parse));
  for (const UnitId Unit : Owners) {
    bool IsInProgram = false;
    for (const Execution &Run : Executions) {
      if (!Run.Units.contains(Unit))
        continue;
      IsInProgram = true;
      if (std::optional<Obstacle> Why = findHazard(Run))
        return Why;
      if (std::optional<Obstacle> Why =
              ObjectFollower(Calls, Made, Run, Id, Unit, HasSampler).run())
        return Why;
    }
    if (!IsInProgram)
      return Obstacle{
          {Linked.Units[Unit].Main, 0},
          "this is a library, whose callers may use several devices"};
  }
  return checkUnreached(Id, HasSampler);
}

/// Code that no `main` reaches is dead, or has callers that are not seen.
std::optional<Obstacle> ObjectLifetimes::checkUnreached(ReferenceId Id,
                                                        bool HasSampler) {
  const Program &Linked = Made.Linked;
  std::optional<Site> UnreachedBind;
  bool IsBound = false;
  for (const Ref<DeclaredReference> &Declared :
       Linked.References[Id].Declarations) {
    const UnitFacts &Facts = Linked.Parses[Declared.Parse];
    for (const HostBody &Body : Facts.Flow.Bodies)
      for (const HostStep &Step : Body.Steps) {
        if (Step.Texture == None ||
            Linked.referenceOf(Declared.Parse, Step.Texture) != Id)
          continue;
        const bool IsReached = llvm::any_of(Executions, [&](const auto &Run) {
          return Run.Reached.contains(&Body);
        });
        if (Step.Kind == HostStep::Bind && IsReached)
          IsBound = true;
        else if (Step.Kind == HostStep::Bind)
          UnreachedBind = Step.Where;
        else if (Step.Kind == HostStep::Write && !IsReached && HasSampler &&
                 isLate(Calls, {Declared.Parse,
                                &Facts.SamplerWrites[Step.WriteIndex]}))
          return Obstacle{Step.Where, WriteIsLate.str()};
      }
  }
  if (UnreachedBind && !IsBound)
    return Obstacle{*UnreachedBind, "only callers that are not seen bind it, "
                                    "and they may use several devices"};
  return std::nullopt;
}

} // namespace tex2obj
