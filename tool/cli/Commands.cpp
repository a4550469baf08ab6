#include "tool/cli/Commands.h"
#include "tool/cli/Help.h"
#include "tool/cli/NextSteps.h"
#include "tool/cli/Terminal.h"
#include "tool/output/Copy.h"
#include "tool/output/InPlace.h"
#include "tool/output/MovedLines.h"
#include "tool/output/NewFiles.h"
#include "tool/output/Patch.h"
#include "tool/output/Workspace.h"
#include "tool/report/Explanation.h"
#include "tool/report/Json.h"
#include "tool/report/JsonReport.h"
#include "tool/report/PatchView.h"
#include "tool/report/ProgressLine.h"
#include "tool/report/SarifReport.h"
#include "tool/report/Text.h"
#include "tool/report/TextReport.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace tex2obj {
namespace {

/// With links resolved, as the project's paths are. Empty if it is gone.
std::string workingDir() {
  SmallString<256> Path;
  return sys::fs::real_path(".", Path) ? "" : std::string(Path);
}

MigrationOptions withProgress(MigrationOptions Options, ProgressLine &Line) {
  if (takesEscapes(errs()))
    Options.Progress = std::ref(Line);
  return Options;
}

Expected<Migration> migrateWithProgress(const Project &Input,
                                        const MigrationOptions &Options) {
  ProgressLine Line(errs());
  return migrate(Input, withProgress(Options, Line));
}

Error printPatch(ArrayRef<FileChange> Changes, StringRef Root) {
  std::string BaseDir = patchBaseDir(Changes, Root);
  Expected<std::string> Patch = makePatch(Changes, BaseDir);
  if (!Patch)
    return Patch.takeError();
  if (outs().is_displayed())
    showPatch(outs(), *Patch);
  else
    outs() << *Patch;
  outs().flush();
  if (!Patch->empty() && BaseDir != workingDir())
    printMessage(Severity::Note, "apply this patch in " + BaseDir);
  return Error::success();
}

bool editsInPlace(const Invocation &Call) {
  return Call.Requested == Action::Migrate && !Call.Diff && Call.OutDir.empty();
}

Error deliver(const Invocation &Call, const Project &Input,
              ArrayRef<FileChange> Changes) {
  if (editsInPlace(Call))
    return writeInPlace(Input.Root, Changes,
                        Call.Force ? UnsavedWork::Overwrite
                                   : UnsavedWork::Refuse);
  return Call.Diff ? printPatch(Changes, Input.Root)
                   : writeCopy(Input, Changes, Call.OutDir);
}

Expected<ExitCode> runMigrate(const Invocation &Call, const Project &Input) {
  if (!Call.OutDir.empty())
    if (Error Failure = checkCopyTarget(Input, Call.OutDir))
      return Failure;
  Expected<Migration> Result = migrateWithProgress(Input, Call.HowToMigrate);
  if (!Result)
    return Result.takeError();
  if (Error Failure = deliver(Call, Input, Result->Changes))
    return Failure;
  for (const std::string &Path : ignoredNewFiles(Result->Changes))
    printMessage(Severity::Note, "git ignores '" + Path +
                                     "', which the migrated code needs; commit "
                                     "it with `git add --force`");

  if (editsInPlace(Call))
    followEdits(Result->Changes, Result->Diagnostics);
  printDiagnostics(errs(), Result->Diagnostics, workingDir());
  printSummary(errs(), *Result, Call.Diff ? Tense::Proposed : Tense::Done);
  printBuildStops(errs(), Result->Diagnostics, workingDir());
  printNextSteps(errs(), nextSteps(Call, *Result));
  return Result->leavesReferences() ? ExitCode::Findings : ExitCode::Success;
}

void printReport(const Invocation &Call, const Migration &Result) {
  switch (Call.Format) {
  case ReportFormat::Text:
    printReferences(outs(), Result.References, workingDir());
    printDiagnostics(outs(), Result.Diagnostics, workingDir());
    printSummary(outs(), Result, Tense::Proposed);
    printBuildStops(outs(), Result.Diagnostics, workingDir());
    printNextSteps(outs(), nextSteps(Call, Result));
    break;
  case ReportFormat::Json:
    printJson(outs(), makeJsonReport(Result, workingDir()));
    break;
  case ReportFormat::Sarif:
    printJson(outs(), makeSarifReport(Result, workingDir(), TEX2OBJ_VERSION));
    break;
  }
}

Expected<ExitCode> runCheck(const Invocation &Call, const Project &Input) {
  Expected<Migration> Result = migrateWithProgress(Input, Call.HowToMigrate);
  if (!Result)
    return Result.takeError();

  if (Call.HowToMigrate.Dump == DumpedStage::Nothing)
    printReport(Call, *Result);
  else
    outs() << printable(Result->Dump, "\n");
  const bool HasOldHeader =
      any_of(Result->Diagnostics,
             [](const Diagnostic &Each) { return Each.Id == Code::OldHeader; });
  return Result->References.empty() && !Result->leavesReferences() &&
                 !HasOldHeader
             ? ExitCode::Success
             : ExitCode::Findings;
}

Expected<ExitCode> runVerify(const Invocation &Call, const Project &Input) {
  ProgressLine Line(errs());
  return verify(Input, Call.Input, withProgress(Call.HowToMigrate, Line),
                Call.HowToVerify);
}

Expected<ExitCode> runOnProject(
    const Invocation &Call,
    function_ref<Expected<ExitCode>(const Invocation &, const Project &)>
        Command) {
  Expected<Workspace> Tree = openWorkspace(
      Call.Input, editsInPlace(Call) ? Access::Write : Access::Read,
      [](StringRef Sentence) { printMessage(Severity::Note, Sentence); });
  if (!Tree)
    return Tree.takeError();
  return Command(Call, Tree->Input);
}

} // namespace

Expected<ExitCode> run(const Invocation &Call) {
  switch (Call.Requested) {
  case Action::Migrate:
    return runOnProject(Call, runMigrate);
  case Action::Check:
    return runOnProject(Call, runCheck);
  case Action::Verify:
    return runOnProject(Call, runVerify);
  case Action::Explain:
    if (Call.Topic.empty())
      printCodes(outs());
    else if (Error Failure = printExplanation(outs(), Call.Topic))
      return Failure;
    break;
  case Action::Help:
    printHelp(outs(), Call.Topic);
    break;
  case Action::Version:
    outs() << "tex2obj " TEX2OBJ_VERSION " (Clang " LLVM_VERSION_STRING ")\n";
    break;
  }
  return ExitCode::Success;
}

} // namespace tex2obj
