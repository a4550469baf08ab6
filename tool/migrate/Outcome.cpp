#include "tool/migrate/Outcome.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

template <class Element> void sortUnique(std::vector<Element> &Elements) {
  llvm::sort(Elements);
  Elements.erase(llvm::unique(Elements), Elements.end());
}

void describeFindings(const Attempt &Final, Migration &Result,
                      std::map<unsigned, Code> &Causes) {
  const Plan &Planned = *Final.Planned;
  const Program &Linked = Planned.Linked;
  std::map<unsigned, std::vector<std::string>> Names;
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
    Names[Planned.Groups.find(Id)].push_back(Each.first().Name);
  std::map<std::tuple<Site, Code, std::string>, std::set<unsigned>> Merged;
  for (const Refusal &Each : Planned.Findings) {
    if (Each.Subject != None && !Final.Out->isMigrated(Each.Subject))
      continue;
    std::set<unsigned> Groups;
    for (const unsigned Owner : Each.Owners)
      if (Final.GroupsInPath.contains(Planned.Groups.find(Owner)))
        Groups.insert(Planned.Groups.find(Owner));
    // What lies wholly outside PATH is not ours to report.
    if (!Groups.empty() || Linked.Tree[Each.Where.File].Editable)
      Merged[{Each.Where, Each.Id, Each.Message}].merge(Groups);
  }
  for (const auto &[Key, Groups] : Merged) {
    const auto &[Where, Id, Message] = Key;
    Diagnostic Made{Linked.Tree.locate(Where), Id, Message};
    for (const unsigned Group : Groups) {
      Causes.try_emplace(Group, Id);
      llvm::append_range(Made.Blocks, Names[Group]);
    }
    sortUnique(Made.Blocks);
    Result.Diagnostics.push_back(std::move(Made));
  }
}

std::set<Site> declarationsInPath(const Slot &Each, const SourceTree &Tree) {
  std::set<Site> Declared;
  for (const Ref<Texture> &Declaration : Each.Declarations)
    if (const Site Where = Declaration->NameToken.Shown;
        Tree[Where.File].Editable)
      Declared.insert(Where);
  return Declared;
}

void describeSlot(const Attempt &Final, SlotId Id, std::optional<Code> Cause,
                  Migration &Result) {
  const SourceTree &Tree = Final.Out->Tree;
  const Slot &Each = Final.Planned->Linked.Slots[Id];
  const SlotPlan &Planned = Final.Planned->Slots[Id];
  const Texture &First = Each.first();
  const std::set<Site> Declared = declarationsInPath(Each, Tree);
  if (Declared.empty())
    return;
  Result.References.push_back({Tree.locate(*Declared.begin()), First.Name,
                               First.IsSurface, Cause, Planned.Route,
                               Planned.Inline});
}

/// One note for each obstacle, with all the references that it affects.
void describeDetours(const Attempt &Final, Migration &Result) {
  const Plan &Planned = *Final.Planned;
  const SourceTree &Tree = Final.Out->Tree;
  std::map<std::tuple<Code, Site, std::string>, std::vector<std::string>> Notes;
  for (const auto &[Id, Each] : llvm::enumerate(Planned.Slots)) {
    const Slot &Source = Planned.Linked.Slots[Id];
    if (!Final.Out->isMigrated(Id) || declarationsInPath(Source, Tree).empty())
      continue;
    const std::string Name = inQuotes(Source.first().Name);
    if (Each.Route == Way::DeviceVariable)
      Notes[{Code::DeviceVariable, Each.Why.Where, Each.Why.Reason}].push_back(
          Name);
    if (Each.WhyHeader.Where.valid())
      Notes[{Code::HeaderKept, Each.WhyHeader.Where, Each.WhyHeader.Reason}]
          .push_back(Name);
  }
  for (auto &[Key, Names] : Notes) {
    const auto &[Id, Where, Reason] = Key;
    sortUnique(Names);
    const bool Several = Names.size() > 1;
    const char *Effect = Id == Code::DeviceVariable
                             ? (Several ? " go by device-side variables: "
                                        : " goes by a device-side variable: ")
                             : (Several ? " keep the support header: "
                                        : " keeps the support header: ");
    Result.Diagnostics.push_back(
        {Tree.locate(Where), Id, llvm::join(Names, ", ") + Effect + Reason});
  }
}

void describeUnits(const Program &Linked, Migration &Result) {
  for (UnitId Id = 0; Id < Linked.Units.size(); ++Id) {
    const Unit &Each = Linked.Units[Id];
    if (Each.IsOrphan ||
        (!Each.FromDatabase && !Linked.Tree[Each.Main].Editable))
      continue;
    CompileCommand Command{Linked.Tree[Each.Main].Path, Each.Lang, Each.Flags};
    llvm::append_range(Command.Flags.IncludeDirs, Each.Includes.FoundDirs);
    Result.Units.push_back(std::move(Command));
  }
  for (const UnitFacts &Each : Linked.Parses)
    Result.ParsedUnits.push_back(
        Linked.Tree[Linked.Units[Each.Unit].Main].Path);
  sortUnique(Result.ParsedUnits);
}

} // namespace

void describeOutcome(const Attempt &Final, Migration &Result) {
  const Plan &Planned = *Final.Planned;
  std::map<unsigned, Code> Causes;
  describeFindings(Final, Result, Causes);
  std::set<unsigned> Guarded;
  for (const Refusal &Each : Planned.Findings)
    if (Each.Id == Code::VersionGuarded)
      Guarded.insert(Each.Owners.front());
  for (SlotId Id = 0; Id < Planned.Slots.size(); ++Id) {
    if (Guarded.contains(Id))
      continue;
    const auto Cause = Causes.find(Planned.Groups.find(Id));
    describeSlot(Final, Id,
                 Cause == Causes.end() ? std::nullopt
                                       : std::optional(Cause->second),
                 Result);
  }
  describeDetours(Final, Result);
  for (const auto &[Kernel, Id] : Planned.KernelReads)
    if (Final.Out->isMigrated(Id))
      Result.Kernels.push_back(
          Planned.Linked.Routines[Kernel].first().Qualified.substr(2));
  Result.ReachedFromLibraryKernels =
      llvm::any_of(Planned.LibraryReads,
                   [&](SlotId Id) { return Final.Out->isMigrated(Id); });
  describeUnits(Planned.Linked, Result);
  llvm::append_range(Result.Diagnostics, Final.Out->Diagnostics);
  sortUnique(Result.Kernels);
  sortUnique(Result.Diagnostics);
  llvm::sort(Result.References, [](const auto &A, const auto &B) {
    return std::tie(A.Where, A.Name) < std::tie(B.Where, B.Name);
  });
}

bool Migration::leavesReferences() const {
  return llvm::any_of(Diagnostics, [](const Diagnostic &Each) {
    return codeInfo(Each.Id).Level == Severity::Error;
  });
}

} // namespace tex2obj
