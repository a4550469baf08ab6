// The stages in order. Parsing and planning alternate until the tokens of the
// whole tree are accounted for; planning and checking, until the result parses.

#include "tool/migrate/Migration.h"
#include "tool/migrate/Checker.h"
#include "tool/migrate/Outcome.h"
#include "tool/migrate/RunTimeUses.h"
#include "tool/migrate/Schedule.h"
#include "tool/migrate/Verdicts.h"
#include "tool/parse/Crashes.h"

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
      : Input(Input), Options(Options) {}

  llvm::Expected<Migration> run() {
    Options.Progress("Reading", 0, 0);
    Tree.load(Input, Options.Jobs, Result.Diagnostics);
    UnitList Units(Input, Tree);
    ParsePool Pool(Tree, Units, Options);
    Checker Judge(Pool);
    std::vector<UnitFacts> Parses;
    const std::vector<Sighting> Api = sightRemovedApi(Tree);
    Schedule Order(Tree, Units);
    std::vector<ParseJob> Jobs = Order.next(Api, {});
    for (;;) {
      if (llvm::Error Failure = Pool.parse(Jobs, Parses))
        return Failure;
      const Program Linked(Parses, Tree, Units);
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
      if (check(Judge, Current, Sightings)) {
        describeOutcome(Current, Result);
        return std::move(Result);
      }
    }
  }

private:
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
  bool check(Checker &Judge, const Attempt &Current,
             llvm::ArrayRef<Sighting> Sightings) {
    const Draft &Out = *Current.Out;
    const EditedFiles Files = applyEdits(Out.Edits, Tree);
    Result.Changes.clear();
    for (const std::string &Path : Out.HeaderPaths)
      if (!placeHeader(Out, Path))
        return false;
    for (const auto &[Id, Edited] : Files)
      Result.Changes.push_back({Tree[Id].Path, Tree[Id].Text, Edited.Text});
    llvm::sort(Result.Changes, [](const FileChange &A, const FileChange &B) {
      return A.Path < B.Path;
    });
    const std::vector<Regression> Found =
        Judge.check(Out, Sightings, Files, Result.Changes);
    for (const Regression &Each : Found)
      Known.learn(Current, Each);
    return Found.empty();
  }

  const Project &Input;
  const MigrationOptions &Options;
  SourceTree Tree;
  Verdicts Known;
  Migration Result;
};

} // namespace

llvm::Expected<Migration> migrate(const Project &Input,
                                  const MigrationOptions &Options) {
  const CrashHandlers Installed;
  return Run(Input, Options).run();
}

} // namespace tex2obj
