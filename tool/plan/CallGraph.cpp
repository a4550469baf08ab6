#include "tool/plan/CallGraph.h"
#include "tool/plan/RawBodies.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using llvm::StringRef;

void CallGraph::index() {
  if (std::exchange(IsIndexed, true))
    return;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses))
    for (const HostBody &Each : Facts.Flow.Bodies) {
      Parsed[Each.Name].push_back({static_cast<unsigned>(Parse), &Each});
      ParsedBraces.insert(Each.Where);
    }
  for (FileId File = 0; File < Linked.Tree.size(); ++File)
    for (const MacroDefinition &Each : Linked.Tree[File].Directives.Macros)
      Macros[Each.Name].emplace_back(File, &Each);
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
  std::vector<BodyRef> Found;
  for (const auto &[File, Macro] : Macros.lookup(Name))
    Found.push_back(rawBody(textOfMacro(Linked.Tree[File], *Macro)));
  return Found;
}

const std::vector<BodyRef> &CallGraph::functionsNamed(StringRef Name) {
  const auto [Entry, IsNew] = Functions.try_emplace(Name);
  std::vector<BodyRef> &Found = Entry->second;
  if (!IsNew || Name.empty())
    return Found;
  Found = Parsed.lookup(Name);
  // Raw tokens do not tell one operator from another.
  const StringRef RawName = Name.starts_with("operator") ? "operator" : Name;
  for (FileId File = 0; File < Linked.Tree.size(); ++File)
    if (Linked.Tree[File].mentions(RawName.ltrim('~')))
      for (const RawFunction &Each : rawFile(File).Functions)
        if (Each.Name == RawName && !Each.IsDeviceOnly &&
            !ParsedBraces.contains(Each.Brace))
          Found.push_back(rawBody(Each.Text, &Each));
  return Found;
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

Callees CallGraph::resolveMention(StepRef Each) {
  Callees Found{macrosNamed(Each->Name)};
  if (Reach == WholeProgram)
    for (const BodyRef Body : inProgramOf(Each, functionsNamed(Each->Name)))
      (Body->Name == Body->Class ? Found.Bodies : Found.Addressed)
          .push_back(Body);
  if (effectOfCall(Each->Name) == CallEffect::StartsThread)
    Found.Outside = CallEffect::StartsThread; // std::thread worker(f)
  if (!Found.Outside && Found.Bodies.empty())
    Found.Outside = CallEffect::Harmless;
  return Found;
}

Callees CallGraph::resolve(StepRef Each) {
  const CallEffect Unseen = effectIfUnseen(*Each);
  const bool IsAddress = Each->Kind == HostStep::Address;
  Callees Found;
  std::vector<BodyRef> &Bodies = IsAddress ? Found.Addressed : Found.Bodies;
  if (Each->Body != None) {
    Bodies = {{Each.Parse, &Linked.Parses[Each.Parse].Flow.Bodies[Each->Body]}};
  } else if (Each->Text.valid()) {
    Bodies = {rawBody(Each->Text)};
  } else if (Each->Kind == HostStep::Mentioned) {
    index();
    return resolveMention(Each);
  } else if (llvm::is_contained({HostStep::Declared, HostStep::Virtual,
                                 HostStep::Named, HostStep::Helper,
                                 HostStep::Address},
                                Each->Kind) &&
             (Unseen == CallEffect::Unknown || Each->Kind != HostStep::Named ||
              (Reach == WholeProgram && (Unseen == CallEffect::Harmless ||
                                         Unseen == CallEffect::Accesses)))) {
    index();
    for (const BodyRef Body : functionsNamed(Each->Name))
      if (Each->Class.empty() || Body->Class == Each->Class)
        Bodies.push_back(Body);
    if (Each->Kind == HostStep::Named || Each->Kind == HostStep::Helper)
      llvm::append_range(Bodies, macrosNamed(Each->Name));
    Bodies = inProgramOf(Each, std::move(Bodies));
  }
  if (Found.Bodies.empty() || Each->Kind == HostStep::Virtual)
    Found.Outside = Unseen;
  if (!Bodies.empty() || !Each->Class.empty())
    return Found;
  // A library's header may lie in the project, and `cuda(DeviceReset())` pastes
  // the name.
  const CallEffect Listed = effectOfCall(
      Each->Kind == HostStep::Named ? "cuda" + Each->Name : Each->Name);
  if ((Each->Kind == HostStep::Declared ||
       (Each->Kind == HostStep::Named && Each.Parse == None &&
        Unseen == CallEffect::Unknown && llvm::isUpper(Each->Name[0]))) &&
      Listed != CallEffect::Unknown && Listed != CallEffect::Accesses)
    Found.Outside = Listed;
  return Found;
}

const Callees &CallGraph::calleesOf(StepRef Each) {
  const auto [Entry, IsNew] = Resolved.try_emplace(Each.It);
  if (IsNew)
    Entry->second = resolve(Each);
  return Entry->second;
}

std::vector<BodyRef> CallGraph::bodiesOf(UnitId Unit) {
  index();
  std::vector<BodyRef> Found;
  std::set<FileId> Entered;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    if (Facts.Unit != Unit)
      continue;
    for (const HostBody &Each : Facts.Flow.Bodies)
      Found.push_back({static_cast<unsigned>(Parse), &Each});
    for (const FileId File : llvm::make_first_range(Facts.Active))
      Entered.insert(File);
  }
  for (const FileId File : Linked.Units[Unit].Includes.Files) {
    RawFile &Raw = rawFile(File);
    if (!Raw.FileScope && !Entered.contains(File))
      Raw.FileScope = readRawFileScope(Linked.Tree[File], Raw.Functions);
    if (!Entered.contains(File))
      Found.push_back({None, &*Raw.FileScope});
    for (const RawFunction &Each : Raw.Functions)
      if (!Each.IsDeviceOnly && !ParsedBraces.contains(Each.Brace))
        Found.push_back(rawBody(Each.Text, &Each));
  }
  return Found;
}

} // namespace tex2obj
