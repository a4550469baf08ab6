#include "tool/plan/CallGraph.h"
#include "tool/model/PastedCalls.h"
#include "tool/plan/RawBodies.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using llvm::StringRef;

void CallGraph::index() {
  if (std::exchange(IsIndexed, true))
    return;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses))
    for (const HostBody &Body : Facts.Flow.Bodies) {
      Parsed[Body.Name].push_back({static_cast<unsigned>(Parse), &Body});
      ParsedBraces.insert(Body.Where);
    }
  for (FileId File = 0; File < Linked.Tree.size(); ++File)
    for (const MacroDefinition &Macro : Linked.Tree[File].Directives.Macros)
      Macros[Macro.Name].emplace_back(File, &Macro);
}

CallGraph::RawFile &CallGraph::rawFile(FileId File) {
  const auto [Entry, IsNew] = RawFiles.try_emplace(File);
  if (IsNew)
    Entry->second.Functions = findFunctions(Linked.Tree[File]);
  return Entry->second;
}

BodyRef CallGraph::rawBody(Span Text, const RawFunction *Defined) {
  const auto [Entry, IsNew] = RawBodies.try_emplace(Text);
  HostBody &Body = Entry->second;
  if (IsNew)
    Body = readRawBody(Linked.Tree[Text.Begin.File], Text);
  if (Defined) {
    Body.Name = Defined->Name;
    Body.Class = Defined->Scope;
    Body.RunsUnnamed = Body.Name == "operator" || Body.Name.starts_with('~');
  }
  return {None, &Body};
}

std::vector<BodyRef> CallGraph::macrosNamed(StringRef Name) {
  std::vector<BodyRef> Bodies;
  for (const auto &[File, Macro] : Macros.lookup(Name))
    Bodies.push_back(rawBody(textOfMacro(Linked.Tree[File], *Macro)));
  return Bodies;
}

const std::vector<BodyRef> &CallGraph::functionsNamed(StringRef Name) {
  const auto [Entry, IsNew] = Functions.try_emplace(Name);
  std::vector<BodyRef> &Bodies = Entry->second;
  if (!IsNew || Name.empty())
    return Bodies;
  Bodies = Parsed.lookup(Name);
  // Raw tokens do not tell one operator from another.
  const StringRef RawName = Name.starts_with("operator") ? "operator" : Name;
  for (FileId File = 0; File < Linked.Tree.size(); ++File)
    if (Linked.Tree[File].mentions(RawName.ltrim('~')))
      for (const RawFunction &Defined : rawFile(File).Functions)
        if (Defined.Name == RawName && !Defined.IsDeviceOnly &&
            !ParsedBraces.contains(Defined.Brace))
          Bodies.push_back(rawBody(Defined.Text, &Defined));
  return Bodies;
}

/// Those in the caller's program, or all if the layout puts none there.
std::vector<BodyRef> CallGraph::inProgramOf(StepRef Caller,
                                            std::vector<BodyRef> Bodies) const {
  const UnitList &Units = Linked.Units;
  const auto UnitsOf = [&](unsigned Parse, Site Where) {
    return Parse == None ? Units.including(Where.File)
                         : llvm::ArrayRef(Linked.Parses[Parse].Unit);
  };
  std::vector<BodyRef> Near;
  for (const BodyRef Body : Bodies)
    if (llvm::any_of(UnitsOf(Caller.Parse, Caller->Where), [&](UnitId From) {
          return llvm::any_of(UnitsOf(Body.Parse, Body->Where), [&](UnitId To) {
            return Units.mayLink(From, To);
          });
        }))
      Near.push_back(Body);
  return Near.empty() ? std::move(Bodies) : std::move(Near);
}

Callees CallGraph::resolveMention(StepRef Step) {
  Callees Targets{macrosNamed(Step->Name)};
  if (Reach == WholeProgram)
    for (const BodyRef Body : inProgramOf(Step, functionsNamed(Step->Name)))
      (Body->Name == Body->Class ? Targets.Bodies : Targets.Addressed)
          .push_back(Body);
  if (effectOfCall(Step->Name) == CallEffect::StartsThread)
    Targets.Outside = CallEffect::StartsThread; // std::thread worker(f)
  if (!Targets.Outside && Targets.Bodies.empty())
    Targets.Outside = CallEffect::Harmless;
  return Targets;
}

Callees CallGraph::resolve(StepRef Step) {
  const CallEffect Unseen = effectIfUnseen(*Step);
  const bool IsAddress = Step->Kind == HostStep::Address;
  Callees Targets;
  std::vector<BodyRef> &Bodies = IsAddress ? Targets.Addressed : Targets.Bodies;
  if (Step->Body != None) {
    const HostBody &Chosen = Linked.Parses[Step.Parse].Flow.Bodies[Step->Body];
    Bodies = {{Step.Parse, &Chosen}};
    // A flag may pick another class, overload, specialization or header.
    if (Reach == WholeProgram && !Chosen.RunsUnnamed && !Chosen.Name.empty()) {
      index();
      for (const BodyRef Namesake : functionsNamed(Chosen.Name))
        if (Namesake->Where != Chosen.Where &&
            Linked.Units[Linked.unitOf(Step.Parse)].Includes.contains(
                Namesake->Where.File))
          Bodies.push_back(Namesake);
    }
  } else if (Step->Text.valid()) {
    Bodies = {rawBody(Step->Text)};
  } else if (Step->Kind == HostStep::Mentioned) {
    index();
    return resolveMention(Step);
  } else if (llvm::is_contained({HostStep::Declared, HostStep::Virtual,
                                 HostStep::Named, HostStep::Helper,
                                 HostStep::Address},
                                Step->Kind) &&
             (Unseen == CallEffect::Unknown || Step->Kind != HostStep::Named ||
              (Reach == WholeProgram && (Unseen == CallEffect::Harmless ||
                                         Unseen == CallEffect::Accesses)))) {
    index();
    for (const BodyRef Body : functionsNamed(Step->Name))
      if (Step->Class.empty() || Body->Class == Step->Class)
        Bodies.push_back(Body);
    if (Step->Kind == HostStep::Named || Step->Kind == HostStep::Helper)
      llvm::append_range(Bodies, macrosNamed(Step->Name));
    Bodies = inProgramOf(Step, std::move(Bodies));
  }
  if (Targets.Bodies.empty() || Step->Kind == HostStep::Virtual)
    Targets.Outside = Unseen;
  if (!Bodies.empty() || !Step->Class.empty())
    return Targets;
  // A library's header may lie in the project, and `cuda(DeviceReset())` pastes
  // the name.
  const CallEffect Listed =
      effectOfCall(Step->Kind == HostStep::Named ? nameAfterPasting(Step->Name)
                                                 : Step->Name);
  if ((Step->Kind == HostStep::Declared ||
       (Step->Kind == HostStep::Named && Step.Parse == None &&
        Unseen == CallEffect::Unknown && llvm::isUpper(Step->Name[0]))) &&
      Listed != CallEffect::Unknown && Listed != CallEffect::Accesses)
    Targets.Outside = Listed;
  return Targets;
}

const Callees &CallGraph::calleesOf(StepRef Step) {
  const auto [Entry, IsNew] = Resolved.try_emplace(Step.It);
  if (IsNew)
    Entry->second = resolve(Step);
  return Entry->second;
}

std::vector<BodyRef> CallGraph::bodiesOf(UnitId Unit) {
  index();
  std::vector<BodyRef> Bodies;
  std::set<FileId> Entered;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    if (Facts.Unit != Unit)
      continue;
    for (const HostBody &Body : Facts.Flow.Bodies)
      Bodies.push_back({static_cast<unsigned>(Parse), &Body});
    for (const FileId File : llvm::make_first_range(Facts.Active))
      Entered.insert(File);
  }
  for (const FileId File : Linked.Units[Unit].Includes.Files) {
    RawFile &Raw = rawFile(File);
    if (!Raw.FileScope && !Entered.contains(File))
      Raw.FileScope = readRawFileScope(Linked.Tree[File], Raw.Functions);
    if (!Entered.contains(File))
      Bodies.push_back({None, &*Raw.FileScope});
    for (const RawFunction &Defined : Raw.Functions)
      if (!Defined.IsDeviceOnly && !ParsedBraces.contains(Defined.Brace))
        Bodies.push_back(rawBody(Defined.Text, &Defined));
  }
  return Bodies;
}

} // namespace tex2obj
