#include "tool/migrate/Schedule.h"

namespace tex2obj {
namespace {

MacroValues merged(MacroValues Base, const MacroValues &Over) {
  for (const auto &[Name, Value] : Over)
    Base[Name] = Value;
  return Base;
}

} // namespace

bool Schedule::addUnit(UnitId Id) {
  if (Issued.insert({Id}).second)
    Jobs.push_back({Id});
  return llvm::is_contained(Jobs, ParseJob{Id});
}

/// The conditions of the branch. A macro that the source keeps redefining
/// counts through a loop of inclusions, and is not forced unless \p IsRetry.
std::vector<std::string> Schedule::switchesOf(Region Goal, bool IsRetry) {
  const auto IsCounter = [&](const std::string &Name) {
    const auto Count = [&](bool Defines) {
      return llvm::count_if(
          Macros.changesOf(Name),
          [&](const MacroChange &Change) { return Change.Defines == Defines; });
    };
    return Count(true) > 1 && Count(false) > 1;
  };
  std::vector<std::string> Conditions =
      Tree[Goal.first].Directives.conditionsOf(Goal.second);
  if (!IsRetry)
    std::erase_if(Conditions, [&](const std::string &Condition) {
      return llvm::all_of(macrosIn(Condition), IsCounter);
    });
  return Conditions;
}

/// Plans a variant of a parse that entered the files of \p Goal and \p Also,
/// with both on.
bool Schedule::configure(Region Goal, std::optional<UnitId> Within,
                         Region Also) {
  constexpr size_t MaxTries = 3;
  const Outline &Directives = Tree[Goal.first].Directives;
  std::set<ParseJob> &Failed = Tried[{Goal, Within, Also}];
  // The parse that came nearest; of those, nvcc's with the fewest changes.
  const auto Rank = [&](unsigned Parse) {
    return std::tuple(Units[Done[Parse].Unit].Lang != Language::Cuda,
                      Done[Parse].Overrides.size(), Parse);
  };
  std::optional<unsigned> Best;
  for (unsigned Outer = Goal.second;;
       Outer = Directives.Branches[Outer].Parent) {
    for (const unsigned Parse : ActiveIn[{Goal.first, Outer}])
      if (!Failed.contains({Done[Parse].Unit, Done[Parse].Overrides}) &&
          (!Within || Done[Parse].Unit == Within) &&
          Done[Parse].Active.contains({Also.first, 0}) &&
          (!Best || Rank(Parse) < Rank(*Best)))
        Best = Parse;
    if (Best || !Outer)
      break;
  }
  if (!Best || Failed.size() >= MaxTries ||
      Configurations[Done[*Best].Unit] +
              llvm::count_if(Variants,
                             [&](const Variant &Candidate) {
                               return Candidate.Parse == *Best;
                             }) >=
          MaxConfigurations)
    return false;
  const UnitFacts &Base = Done[*Best];
  Failed.insert({Base.Unit, Base.Overrides});

  std::vector<std::string> Conditions =
      switchesOf(Goal, Also == Goal && Failed.size() > 1);
  if (Also != Goal)
    llvm::append_range(Conditions, switchesOf(Also, false));
  for (Variant &Candidate : Variants) {
    // A retry goes alone, in case its companions were what kept it off.
    if (Candidate.Parse != *Best || Failed.size() > 1)
      continue;
    const std::optional<MacroValues> More =
        satisfy(Conditions, merged(Base.Macros, Candidate.Changes));
    if (!More ||
        llvm::any_of(Candidate.Conditions, [&](const std::string &Earlier) {
          return !evaluateCondition(
                      Earlier,
                      merged(merged(Base.Macros, Candidate.Changes), *More))
                      .value_or(0);
        }))
      continue;
    Candidate.Changes = merged(Candidate.Changes, *More);
    llvm::append_range(Candidate.Conditions, Conditions);
    return true;
  }
  std::optional<MacroValues> Changes = satisfy(Conditions, Base.Macros);
  // The macros had other values at the branch than at the end: pin them all.
  if (Changes && (Changes->empty() || Failed.size() > 1))
    for (const std::string &Condition : Conditions)
      for (const std::string &Name : macrosIn(Condition))
        if (const auto Known = Base.Macros.find(Name);
            Known != Base.Macros.end())
          Changes->insert(*Known);
  if (Changes)
    Variants.push_back({*Best, Conditions, *Changes});
  return Changes.has_value();
}

void Schedule::pursue(Region Goal, std::optional<UnitId> Within,
                      unsigned Depth) {
  const auto IsOn = [&](Region Where) {
    return llvm::any_of(ActiveIn[Where], [&](unsigned Parse) {
      return !Within || Done[Parse].Unit == Within;
    });
  };
  if (IsOn(Goal) || !Pursued.emplace(Goal, Within).second)
    return;
  const FileId File = Goal.first;
  if (IsOn({File, 0})) {
    configure(Goal, Within, Goal);
    return;
  }
  // No parse entered the file: turn its #include on, or parse another includer.
  // Take as many as have failed, or a popular header would need a round for
  // each.
  const size_t Planned = Variants.size() + Jobs.size();
  size_t Failed = 0, Added = 0;
  for (const UnitId Id : Units.including(File)) {
    if (Within && Id != Within)
      continue;
    if (addUnit(Id)) {
      if (++Added >= Failed)
        return;
      continue;
    }
    if (Added > 0)
      continue;
    ++Failed;
    for (const Closure::Edge &Inclusion : Units[Id].Includes.Edges)
      if (Inclusion.To == File)
        pursue({Inclusion.From, Tree[Inclusion.From].Directives.branchAt(
                                    Inclusion.Directive->Begin)},
               Within, Depth + 1);
    if (Variants.size() + Jobs.size() > Planned)
      return;
  }
  if (Depth == 0 && !Within)
    Unreached.insert(File);
}

/// Any CUDA unit may instantiate what its headers hold.
void Schedule::addIncluders(llvm::ArrayRef<NameOccurrence> Occurrences) {
  std::set<Site> Places;
  std::map<FileId, bool> Files;
  const auto HasUnparsedIncluder = [&](FileId File) {
    return File == NoFile ||
           llvm::any_of(Units.including(File),
                        [&](UnitId Id) { return !Issued.contains({Id}); });
  };
  for (const NameOccurrence &Occurrence : Occurrences) {
    const bool InEachUnit =
        !Occurrence.OneParseWillDo && HasUnparsedIncluder(Occurrence.Near);
    Files[Occurrence.Where.File] |= InEachUnit;
    if (InEachUnit)
      Places.insert(Occurrence.Where);
  }
  std::set<UnitId> Candidates, Parsed;
  for (const auto &[File, InEachUnit] : Files)
    for (const UnitId Id : Units.including(File))
      if (Units[Id].Main == File)
        addUnit(Id);
      else if (InEachUnit && Units[Id].Lang == Language::Cuda)
        Candidates.insert(Id);
  for (const ParseJob &Job : Issued) {
    Candidates.erase(Job.Unit);
    Parsed.insert(Job.Unit);
  }
  for (const UnitId Id : Distinct.among(Candidates, Parsed, Places))
    addUnit(Id);
}

std::vector<ParseJob> Schedule::next(const ChangedNames &Changed,
                                     llvm::ArrayRef<UnitFacts> Parses) {
  Done = Parses;
  ActiveIn.clear();
  Pursued.clear();
  Variants.clear();
  Unreached.clear();
  std::map<Region, bool> Goals;
  for (const NameOccurrence &Occurrence : Changed.Occurrences) {
    const LegacyName *Api = findLegacyName(Occurrence.Name);
    Goals[Tree.regionOf(Occurrence.Where)] |= Api && Api->isTemplate();
  }
  addIncluders(Changed.Occurrences);
  if (!Jobs.empty())
    return std::exchange(Jobs, {});

  for (const auto &[Parse, Facts] : llvm::enumerate(Parses))
    for (const Region &Area : Facts.Active)
      ActiveIn[Area].push_back(Parse);
  for (const auto &[Goal, DeclaresTexture] : Goals)
    pursue(Goal, std::nullopt, 0);
  // Each use of a macro must be seen with each of its definitions.
  for (const auto &[Use, Definition] : Changed.MacroUses)
    if (llvm::none_of(ActiveIn[Use], [&](unsigned Parse) {
          return Parses[Parse].Active.contains(Definition);
        }))
      configure(Use, std::nullopt, Definition);
  // A unit whose header declares textures only under some flag has them too.
  std::set<UnitId> Textured;
  for (const UnitFacts &Facts : Parses)
    if (!Facts.Textures.empty())
      Textured.insert(Facts.Unit);
  for (const auto &[Goal, DeclaresTexture] : Goals)
    for (const UnitId Id : Units.including(Goal.first))
      if (DeclaresTexture && Units[Id].Lang == Language::Cuda &&
          Issued.contains({Id}) && !Textured.contains(Id))
        pursue(Goal, Id, 0);

  for (const Variant &Candidate : Variants) {
    const UnitFacts &Base = Parses[Candidate.Parse];
    ParseJob Job{Base.Unit, merged(Base.Overrides, Candidate.Changes)};
    if (Configurations[Base.Unit] < MaxConfigurations &&
        Issued.insert(Job).second) {
      ++Configurations[Base.Unit];
      Jobs.push_back(std::move(Job));
    }
  }
  if (Jobs.empty() && !Variants.empty())
    return next(Changed, Parses);
  if (Jobs.empty())
    addOrphans();
  return std::exchange(Jobs, {});
}

/// Parses by themselves the outermost files that lead to what nothing reaches.
void Schedule::addOrphans() {
  for (const FileId File : Units.outermostOf(Unreached))
    if (Orphans.insert(File).second)
      addUnit(Units.addOrphan(File));
}

} // namespace tex2obj
