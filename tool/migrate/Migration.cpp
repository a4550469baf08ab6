// The stages in order. Parsing and planning alternate until the tokens of the
// whole tree are accounted for; planning and checking, until the result parses.

#include "tool/migrate/Migration.h"
#include "tool/migrate/Check.h"
#include "tool/migrate/Outcome.h"
#include "tool/migrate/RunTimeUses.h"
#include "tool/migrate/Schedule.h"
#include "tool/migrate/Verdicts.h"
#include "tool/parse/Crashes.h"
#include "tool/parse/Parser.h"
#include "llvm/Support/ThreadPool.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr StringRef SupportHeader =
#include "tex2obj.h.inc"
    ;

bool equalButForLineEnds(std::string Text, StringRef Other) {
  std::erase(Text, '\r');
  return Text == Other;
}

class Run {
public:
  Run(const Project &Input, const MigrationOptions &Options)
      : Input(Input), Options(Options),
        Pool(llvm::hardware_concurrency(Options.Jobs)) {}

  llvm::Expected<Migration> run() {
    report("Reading", 0, 0);
    Tree.load(Input, Options.Jobs, Result.Diagnostics);
    Units.emplace(Input, Tree);
    const std::vector<Sighting> Api = sightRemovedApi(Tree);
    Schedule Order(Tree, *Units);
    std::vector<ParseJob> Jobs = Order.next(Api, {});
    for (;;) {
      if (llvm::Error Failure = parse(Jobs))
        return Failure;
      const Program Linked(Parses, Tree, *Units);
      Attempt Current(Linked, Known.lessonsFor(Linked), Options);
      const std::vector<Sighting> Sightings =
          sightChangedNames(*Current.Out, Api);
      Jobs = Order.next(Sightings, Parses);
      if (!Jobs.empty())
        continue;
      auto [Refusals, Variables] = audit(*Current.Out, Sightings);
      for (const auto &[Id, Why] : Variables)
        Known.useVariable(Linked, Id, Why);
      if (!Variables.empty())
        continue;
      llvm::append_range(Refusals, refuseRunTimeUses(*Current.Planned));
      llvm::append_range(Refusals, Known.refusalsFor(Linked));
      llvm::append_range(Refusals, refuseForUnreadable(Linked));
      Current.settle(Refusals);
      if (check(Current, Sightings)) {
        describeOutcome(Current, Result);
        return std::move(Result);
      }
    }
  }

private:
  void report(StringRef Stage, size_t Done, size_t Total) const {
    if (Options.Progress)
      Options.Progress(Stage, Done, Total);
  }

  void inParallel(StringRef Stage, size_t Count,
                  llvm::function_ref<void(size_t)> Work) {
    std::mutex Mutex;
    size_t Done = 0;
    report(Stage, 0, Count);
    for (size_t Index = 0; Index < Count; ++Index)
      Pool.async([&, Index] {
        Work(Index);
        const std::scoped_lock Lock(Mutex);
        report(Stage, ++Done, Count);
      });
    Pool.wait();
  }

  bool usesThrust(UnitId Id) const {
    return Prelude::bestLayerFor((*Units)[Id]) == Prelude::Thrust;
  }

  llvm::Error parse(llvm::MutableArrayRef<ParseJob> Jobs) {
    if (Jobs.empty())
      return llvm::Error::success();
    if (!Headers) {
      report("Reading CUDA's headers", 0, 0);
      std::vector<const Unit *> Expected;
      for (const ParseJob &Each : Jobs)
        Expected.push_back(&(*Units)[Each.Unit]);
      if (llvm::Error Failure =
              Prelude::create(Input.Cuda, Tree, Expected, Options.Shortcuts)
                  .moveInto(Headers))
        return Failure;
    }
    const Parser Clang(*Headers, Tree, *Units, matchRules);
    const size_t First = Parses.size();
    Parses.resize(First + Jobs.size());
    // The slow units go first, so that no core is left waiting for one. But
    // while the first of them builds Thrust's layer, the others could only
    // wait.
    const auto Quick = std::ranges::stable_partition(
        Jobs, [&](const ParseJob &Each) { return usesThrust(Each.Unit); });
    if (First == 0 && Quick.size() < Jobs.size())
      std::rotate(Jobs.begin() + 1, Quick.begin(), Jobs.end());
    inParallel("Parsing", Jobs.size(), [&](size_t Index) {
      Parses[First + Index] =
          Clang.parse(Jobs[Index].Unit, Jobs[Index].Overrides);
    });
    llvm::sort(Parses, [](const UnitFacts &A, const UnitFacts &B) {
      return std::tie(A.Unit, A.Overrides) < std::tie(B.Unit, B.Overrides);
    });
    return llvm::Error::success();
  }

  /// A file that cannot be read could launch any kernel.
  std::vector<Refusal> refuseForUnreadable(const Program &Linked) const {
    std::vector<Refusal> Found;
    if (!Result.Diagnostics.empty())
      for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
        Found.push_back({{static_cast<unsigned>(Id)},
                         Code::UnreadableFile,
                         Each.first().NameToken.Shown,
                         "a file that cannot be read may use '" +
                             Each.first().Name + "' or its kernels"});
    return Found;
  }

  /// Adds the support header to the changes, unless it is there already.
  /// Someone else's file in its place refuses all that need it.
  bool placeHeader(const Draft &Out, const std::string &Path) {
    const FileId Existing = Tree.open(Path);
    if (Existing == NoFile)
      Result.Changes.push_back({Path, std::nullopt, SupportHeader.str()});
    if (Existing == NoFile ||
        equalButForLineEnds(Tree[Existing].Text, SupportHeader))
      return true;
    const Refusal Why{
        {},
        Code::HeaderInTheWay,
        {Existing, 0},
        "this is not the support header that this version writes"};
    bool Refused = false;
    for (const Edit &Each : Out.Edits)
      if (Each.NeedsHeader && Each.Owner != None) {
        Known.refuse(Out.Linked, Each.Owner, Why);
        Refused = true;
      }
    if (!Refused)
      Result.Diagnostics.push_back(
          {Tree.locate(Why.Where), Why.Id, Why.Message});
    return !Refused;
  }

  /// Makes the changes in memory and parses them. False if that taught
  /// something.
  bool check(const Attempt &Current, llvm::ArrayRef<Sighting> Sightings) {
    const Draft &Out = *Current.Out;
    const std::map<FileId, EditedFile> Files = applyEdits(Out.Edits, Tree);
    Result.Changes.clear();
    for (const std::string &Path : Out.HeaderPaths)
      if (!placeHeader(Out, Path))
        return false;
    for (const auto &[Id, Edited] : Files)
      Result.Changes.push_back({Tree[Id].Path, Tree[Id].Text, Edited.Text});
    llvm::sort(Result.Changes, [](const FileChange &A, const FileChange &B) {
      return A.Path < B.Path;
    });
    Revision Revised;
    for (const FileChange &Each : Result.Changes)
      Revised.Texts[Each.Path] = joinLaunchBrackets(Each.After);
    Revised.Untouched = findUntouchedFunctions(Out, Sightings, Files);
    return llvm::all_of(planChecks(Parses, Files), [&](const auto &Batch) {
      return checkBatch(Current, Batch, Files, Revised);
    });
  }

  bool checkBatch(const Attempt &Current, std::vector<const UnitFacts *> Batch,
                  const std::map<FileId, EditedFile> &Files,
                  const Revision &Revised) {
    std::erase_if(Batch, [&](const UnitFacts *Each) {
      return Passed.contains(digestOf(*Each, Files));
    });
    std::ranges::stable_partition(
        Batch, [&](const UnitFacts *Each) { return usesThrust(Each->Unit); });
    std::vector<UnitFacts> Results(Batch.size());
    inParallel("Checking the result", Batch.size(), [&](size_t Index) {
      Results[Index] = Parser(*Headers, Tree, *Units, matchRules)
                           .check(*Batch[Index], Revised);
    });
    bool Learned = false;
    for (const auto &[Before, After] : llvm::zip(Batch, Results)) {
      const std::vector<Regression> Found =
          findRegressions(*Current.Out, *Before, After, Files);
      if (Found.empty())
        Passed.insert(digestOf(*Before, Files));
      for (const Regression &Each : Found)
        Learned |= Known.learn(Current, Each);
    }
    return !Learned;
  }

  const Project &Input;
  const MigrationOptions &Options;
  llvm::DefaultThreadPool Pool;
  SourceTree Tree;
  std::optional<UnitList> Units;
  std::unique_ptr<Prelude> Headers;
  std::vector<UnitFacts> Parses;
  Verdicts Known;
  std::set<CheckDigest> Passed;
  Migration Result;
};

} // namespace

llvm::Expected<Migration> migrate(const Project &Input,
                                  const MigrationOptions &Options) {
  const CrashHandlers Installed;
  return Run(Input, Options).run();
}

} // namespace tex2obj
