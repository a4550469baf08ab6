// The stages in order. Parsing and planning alternate until the tokens of the
// whole tree are accounted for; planning and checking, until the result parses.

#include "tool/migrate/Migration.h"
#include "tool/migrate/Changes.h"
#include "tool/migrate/ForeignUsers.h"
#include "tool/migrate/GuardedReferences.h"
#include "tool/migrate/Outcome.h"
#include "tool/migrate/RunTimeUses.h"
#include "tool/migrate/Schedule.h"
#include "tool/migrate/SharedText.h"
#include "tool/migrate/StaleUses.h"
#include "tool/migrate/UnseenText.h"
#include "tool/parse/Crashes.h"
#include "tool/scan/RemovalSearch.h"

namespace tex2obj {
namespace {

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
    std::vector<Sighting> Api = sightRemovedApi(Tree);
    if (Options.FixRemovedApis)
      for (const RemovalCandidate &Each : findRemovalCandidates(Tree, Units))
        if (!Each.Row->isAdvice())
          Api.push_back({Each.Name.Begin, Each.Row->Name});
    const StaleUses Stale(Tree, Units);
    std::vector<Sighting> Seeds = Stale.sightings();
    llvm::append_range(Seeds, Api);
    const ForeignUsers Foreign(Tree, Units);
    SharedText Shared(Tree, Units);
    GuardedReferences Guarded(Tree, Units);
    PastedNames Pasted(Tree);
    Schedule Order(Tree, Units);
    std::vector<ParseJob> Jobs = Order.next(Seeds, {});
    for (;;) {
      if (llvm::Error Failure = Pool.parse(Jobs, Parses))
        return Failure;
      Guarded.hideReads(Parses);
      const Program Linked(Parses, Tree, Units);
      Attempt Current(Linked, Known.lessonsFor(Linked), Options);
      const std::vector<Sighting> Sightings =
          sightChangedNames(*Current.Out, Seeds, Pasted);
      Jobs = Order.next(Sightings, Parses);
      if (!Jobs.empty() || Guarded.releaseEntangled(Current))
        continue;
      AuditResult Audited = audit(*Current.Out, Sightings);
      Foreign.review(*Current.Out, Audited);
      Shared.review(*Current.Out, Audited);
      auto &[Refusals, Variables] = Audited;
      for (const auto &[Id, Why] : Variables)
        Known.useVariable(Linked, Id, Why);
      if (!Variables.empty())
        continue;
      llvm::append_range(Refusals, refuseRunTimeUses(*Current.Planned));
      llvm::append_range(Refusals, reviewUnseenText(*Current.Planned, Api));
      llvm::append_range(Refusals, Stale.confirm(Parses));
      llvm::append_range(Refusals, Known.refusalsFor(Linked));
      llvm::append_range(Refusals, refuseForUnreadable(Linked));
      Guarded.leave(Current, Refusals);
      Current.settle(Refusals);
      if (applyAndCheck(Current, Sightings, Tree, Judge, Known, Result)) {
        llvm::append_range(Result.Diagnostics, Foreign.diagnostics());
        llvm::append_range(Result.Diagnostics, noteFilesLeftOut(Tree, Input));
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
