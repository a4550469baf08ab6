// The stages in order. Parsing and planning alternate until the tokens of the
// whole tree are accounted for; planning and checking, until the result parses.

#include "tool/migrate/Migrate.h"
#include "tool/buildfiles/Reviews.h"
#include "tool/migrate/Changes.h"
#include "tool/migrate/ForeignUsers.h"
#include "tool/migrate/GuardedReferences.h"
#include "tool/migrate/Outcome.h"
#include "tool/migrate/RunTimeUses.h"
#include "tool/migrate/ScatteredReferences.h"
#include "tool/migrate/Schedule.h"
#include "tool/migrate/SharedText.h"
#include "tool/migrate/StaleFiles.h"
#include "tool/migrate/StaleUses.h"
#include "tool/migrate/UnseenText.h"
#include "tool/model/FactsPrinter.h"
#include "tool/parse/Crashes.h"
#include "tool/plan/PlanPrinter.h"
#include "tool/scan/RemovalSearch.h"

namespace tex2obj {
namespace {

class Pipeline {
public:
  Pipeline(const Project &Input, const MigrationOptions &Options)
      : Input(Input), Options(Options) {}

  llvm::Expected<Migration> run() {
    Options.Progress("Reading", 0, 0);
    Tree.load(Input, Options.Jobs, Result.Diagnostics);
    UnitList Units(Input, Tree);
    ParsePool Pool(Tree, Units, Options);
    Checker Judge(Pool);
    std::vector<UnitFacts> Parses;
    const std::vector<NameOccurrence> Api = findRemovedApi(Tree, Units);
    const StaleUses Stale(Tree, Units);
    std::vector<NameOccurrence> Seeds = Stale.occurrences();
    llvm::append_range(Seeds, Api);
    const std::vector<RemovalCandidate> Removed =
        findRemovalCandidates(Tree, Units);
    llvm::append_range(Seeds, occurrencesToResolve(Removed));
    const ForeignUsers Foreign(Tree, Units);
    SharedText Shared(Tree, Units);
    GuardedReferences Guarded(Tree, Units);
    ScatteredReferences Scattered;
    PastedNames Pasted(Tree);
    MacroIndex Macros(Tree);
    Schedule Order(Tree, Units, Macros);
    std::vector<ParseJob> Jobs = Order.next({Seeds}, {});
    for (;;) {
      if (llvm::Error Failure = Pool.parse(Jobs, Parses))
        return Failure;
      Guarded.hideReads(Parses);
      const Program Linked(Parses, Tree, Units);
      Attempt Current(Linked, Known, Options, Removed);
      ChangedNames Changed =
          findChangedNames(*Current.Edits, Seeds, Pasted, Macros);
      std::erase_if(Changed.Occurrences, [&](const NameOccurrence &Occurrence) {
        return StaleFiles.contains(Occurrence.Where.File);
      });
      const std::vector<NameOccurrence> &Occurrences = Changed.Occurrences;
      Jobs.clear();
      if (Scattered.find(*Current.Planned, Occurrences, Known))
        continue;
      Scattered.dropDeviceUses(*Current.Planned, Changed);
      Jobs = Order.next(Changed, Parses);
      if (!Jobs.empty() || Guarded.releaseEntangled(Current))
        continue;
      AuditResult Audited = audit(*Current.Edits, Occurrences);
      Foreign.review(*Current.Edits, Audited);
      Shared.review(*Current.Edits, Audited);
      auto &[Refusals, Variables, KeptNames] = Audited;
      for (const ReferenceId Id : KeptNames)
        Known.KeptNames.insert(Linked.keyOf(Id));
      for (const auto &[Id, Why] : Variables)
        Known.Variables.try_emplace(Linked.keyOf(Id), Why);
      if (!Variables.empty())
        continue;
      llvm::append_range(Refusals, refuseRunTimeUses(*Current.Planned));
      llvm::append_range(Refusals, reviewUnseenText(*Current.Planned, Api));
      llvm::append_range(Refusals, Stale.confirm(Parses));
      llvm::append_range(Refusals, Known.refusalsIn(Linked));
      llvm::append_range(Refusals, refuseForUnreadable(Linked));
      if (Options.ByName && learnLookups(*Current.Planned, Refusals))
        continue;
      if (const auto Retired = findStaleUnits(*Current.Planned, Refusals);
          !Retired.empty()) {
        retire(Retired, Units, Parses);
        continue;
      }
      Guarded.leave(Current, Refusals);
      Current.settle(Refusals);
      addLikelyCauses(*Current.Planned);
      offerByName(*Current.Planned);
      Foreign.addSupportFiles(*Current.Edits);
      if (applyAndCheck(Current, Occurrences, Tree, Judge, Known, Result)) {
        llvm::append_range(Result.Diagnostics,
                           Foreign.diagnostics(*Current.Edits));
        llvm::append_range(Result.Diagnostics,
                           llvm::make_second_range(StaleFiles));
        for (Diagnostic &Note : noteFilesLeftOut(Tree, Input))
          if (!StaleFiles.contains(Tree.find(Note.Where.Path)))
            Result.Diagnostics.push_back(std::move(Note));
        reviewBuild(Tree, Units, Options, Result);
        describeOutcome(Current, Result);
        Result.Dump = dump(*Current.Planned);
        return std::move(Result);
      }
    }
  }

private:
  /// With the user's leave, what only a lookup stops becomes a variable of its
  /// name.
  bool learnLookups(const Plan &Planned, llvm::ArrayRef<Refusal> Refusals) {
    const size_t Before = Known.count();
    for (const Refusal &Finding :
         llvm::concat<const Refusal>(Planned.Findings, Refusals))
      for (const Owner Refused : Finding.Owners)
        if (isLiftedByLeave(Planned.Linked, Finding))
          Known.LoadedByName.insert(Planned.Linked.keyOf(Refused));
    return Known.count() > Before;
  }

  void retire(const std::map<UnitId, Diagnostic> &Stale, UnitList &Units,
              std::vector<UnitFacts> &Parses) {
    for (const auto &[Id, Note] : Stale) {
      StaleFiles.emplace(Units[Id].Main, Note);
      Units.retire(Id);
    }
    std::erase_if(Parses, [&](const UnitFacts &Facts) {
      return Stale.contains(Facts.Unit);
    });
  }

  /// A parse must confirm each that is to be rewritten, or that may be the
  /// project's own.
  std::vector<NameOccurrence>
  occurrencesToResolve(llvm::ArrayRef<RemovalCandidate> Removed) const {
    std::vector<NameOccurrence> Occurrences;
    for (const RemovalCandidate &Use : Removed) {
      const bool IsRewritten = Options.FixRemovedApis && !Use.Row->isAdvice();
      const bool DependsOnTypes = llvm::is_contained(
          {Removal::Property, Removal::Intrinsic, Removal::Warp},
          Use.Row->Kind);
      if (Use.Row->Kind != Removal::FunctorBase &&
          (IsRewritten || (DependsOnTypes && !Use.LooksLikeCudas)))
        Occurrences.push_back(
            {.Where = Use.Name.Begin,
             .Name = Use.Row->Name,
             .OneParseWillDo = !IsRewritten || !DependsOnTypes});
    }
    return Occurrences;
  }

  std::string dump(const Plan &Final) const {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    const auto NameOf = [&](Site Where) { return Tree.describe(Where); };
    if (Options.Dump == DumpedStage::Plan)
      printPlan(OS, Final);
    else if (Options.Dump == DumpedStage::Facts)
      for (const UnitFacts &Facts : Final.Linked.Parses) {
        OS << "parse " << Tree[Final.Linked.Units[Facts.Unit].Main].Path
           << "\n";
        printFacts(OS, Facts, NameOf);
      }
    return Text;
  }

  /// A file that cannot be read could launch any kernel.
  std::vector<Refusal> refuseForUnreadable(const Program &Linked) const {
    std::vector<Refusal> Refusals;
    if (!Result.Diagnostics.empty())
      for (const auto &[Id, Declared] : Linked.References.withIds())
        Refusals.push_back({{Id},
                            Code::UnreadableFile,
                            Declared.first().NameToken.FileLoc,
                            "a file that cannot be read may use '" +
                                Declared.first().Name + "' or its kernels"});
    return Refusals;
  }

  const Project &Input;
  const MigrationOptions &Options;
  SourceTree Tree;
  Constraints Known;
  std::map<FileId, Diagnostic> StaleFiles;
  Migration Result;
};

} // namespace

llvm::Expected<Migration> migrate(const Project &Input,
                                  const MigrationOptions &Options) {
  const CrashHandlers Installed;
  return Pipeline(Input, Options).run();
}

} // namespace tex2obj
