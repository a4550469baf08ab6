#include "tool/migrate/Outcome.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

template <class Element> void sortUnique(std::vector<Element> &Elements) {
  llvm::sort(Elements);
  Elements.erase(llvm::unique(Elements), Elements.end());
}

void describeFindings(const Attempt &Final, Migration &Result,
                      std::map<GroupId, Code> &Causes) {
  const Plan &Planned = *Final.Planned;
  const Program &Linked = Planned.Linked;
  std::map<GroupId, std::vector<std::string>> Names;
  for (const auto &[Id, Declared] : Linked.References.withIds())
    Names[Planned.Groups.find(Id)].push_back(Declared.first().Name);
  std::map<std::tuple<Site, Code, std::string>, std::set<GroupId>> Merged;
  for (const Refusal &Finding : Planned.Findings) {
    if (!Final.Edits->isMigrated(Finding.Subject))
      continue;
    std::set<GroupId> Groups;
    for (const Owner Refused : Finding.Owners)
      if (Final.GroupsInPath.contains(Planned.Groups.find(Refused)))
        Groups.insert(Planned.Groups.find(Refused));
    // What lies wholly outside PATH is not ours to report.
    if (!Groups.empty() || Linked.Tree[Finding.Where.File].Editable)
      Merged[{Finding.Where, Finding.Id, Finding.Message}].merge(Groups);
  }
  for (const auto &[Key, Groups] : Merged) {
    const auto &[Where, Id, Message] = Key;
    Diagnostic Reported{Linked.Tree.locate(Where), Id, Message};
    for (const GroupId Group : Groups) {
      Causes.try_emplace(Group, Id);
      llvm::append_range(Reported.Blocks, Names[Group]);
    }
    sortUnique(Reported.Blocks);
    Result.Diagnostics.push_back(std::move(Reported));
  }
}

std::set<Site> declarationsInPath(const Reference &Subject,
                                  const SourceTree &Tree) {
  std::set<Site> Declared;
  for (const Ref<DeclaredReference> &Declaration : Subject.Declarations)
    if (const Site Where = Declaration->NameToken.FileLoc;
        Tree[Where.File].Editable)
      Declared.insert(Where);
  return Declared;
}

void describeReference(const Attempt &Final, ReferenceId Id,
                       std::optional<Code> Cause, Migration &Result) {
  const SourceTree &Tree = Final.Edits->Tree;
  const Reference &Subject = Final.Planned->Linked.References[Id];
  const ReferencePlan &Chosen = Final.Planned->References[Id];
  const DeclaredReference &First = Subject.first();
  const std::set<Site> Declared = declarationsInPath(Subject, Tree);
  if (Declared.empty())
    return;
  Result.References.push_back({Tree.locate(*Declared.begin()), First.Name,
                               First.IsSurface, Cause, Chosen.Passing,
                               Chosen.Inline, Chosen.IsFoundByName});
}

/// One note for each obstacle, with all the references that it affects.
void describeDetours(const Attempt &Final, Migration &Result) {
  const Plan &Planned = *Final.Planned;
  const SourceTree &Tree = Final.Edits->Tree;
  std::map<std::tuple<Code, Site, std::string>, std::vector<std::string>> Notes;
  for (const auto &[Id, Chosen] : Planned.References.withIds()) {
    const Reference &Source = Planned.Linked.References[Id];
    if (!Final.Edits->isMigrated(Id) || Chosen.IsFoundByName ||
        declarationsInPath(Source, Tree).empty())
      continue;
    const std::string Name = inQuotes(Source.first().Name);
    if (Chosen.Passing == HandlePassing::DeviceVariable)
      Notes[{Code::DeviceVariable, Chosen.Why.Where, Chosen.Why.Reason}]
          .push_back(Name);
    if (Chosen.WhyHeader.Where.valid())
      Notes[{Code::HeaderKept, Chosen.WhyHeader.Where, Chosen.WhyHeader.Reason}]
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
    const Unit &Compiled = Linked.Units[Id];
    if (Compiled.IsOrphan ||
        (!Compiled.FromDatabase && !Linked.Tree[Compiled.Main].Editable))
      continue;
    CompileCommand Command{Linked.Tree[Compiled.Main].Path, Compiled.Lang,
                           Compiled.Flags};
    llvm::append_range(Command.Flags.IncludeDirs, Compiled.Includes.FoundDirs);
    Result.Units.push_back(std::move(Command));
  }
}

} // namespace

void describeOutcome(const Attempt &Final, Migration &Result) {
  const Plan &Planned = *Final.Planned;
  std::map<GroupId, Code> Causes;
  describeFindings(Final, Result, Causes);
  std::set<Owner> Guarded;
  for (const Refusal &Finding : Planned.Findings)
    if (Finding.Id == Code::VersionGuarded)
      Guarded.insert(Finding.Owners.front());
  for (ReferenceId Id = 0; Id < Planned.References.size(); ++Id) {
    if (Guarded.contains(Id))
      continue;
    const auto Cause = Causes.find(Planned.Groups.find(Id));
    describeReference(Final, Id,
                      Cause == Causes.end() ? std::nullopt
                                            : std::optional(Cause->second),
                      Result);
  }
  describeDetours(Final, Result);
  describeUnits(Planned.Linked, Result);
  llvm::append_range(Result.Diagnostics, Final.Edits->Diagnostics);

  sortUnique(Result.Diagnostics);
  llvm::sort(Result.References, [](const auto &A, const auto &B) {
    return std::tie(A.Where, A.Name) < std::tie(B.Where, B.Name);
  });
}

} // namespace tex2obj
