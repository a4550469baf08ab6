#include "tool/verify/Verify.h"
#include "tool/inputs/Paths.h"
#include "tool/output/Copy.h"
#include "tool/verify/BuildAdvice.h"
#include "tool/verify/Builder.h"
#include "tool/verify/LineSites.h"
#include "tool/verify/NvccCommands.h"
#include "tool/verify/Pack.h"
#include "tool/verify/Toolkits.h"
#include "tool/verify/common/Verdict.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace tex2obj::verifier;

namespace tex2obj {
namespace {

Expected<Settings> settingsFor(const Project &Input,
                               const VerifyOptions &Options) {
  if (!Options.BuildCommand.empty() && Options.RunCommand.empty())
    return createStringError("--build needs --run, to say what it built");
  Settings How{.RunCommand = Options.RunCommand,
               .CurrentToolkit = Input.Cuda.Root,
               .Ignore = Options.Ignore,
               .Tolerance = Options.Tolerance,
               .TimeoutSeconds = Options.TimeoutSeconds,
               .Every = Options.Every,
               .Json = Options.Json};
  if (How.RunCommand.empty())
    How.RunCommand = std::string("./") + ProgramName;
  if (Error Failure = How.check())
    return Failure;
  return How;
}

std::optional<Finding> findNothingToCompare(const Migration &Migrated) {
  // The two toolkits then build different code, even from an unchanged tree.
  if (is_contained(
          map_range(Migrated.Diagnostics, std::mem_fn(&Diagnostic::Id)),
          Code::VersionGuarded))
    return std::nullopt;
  if (Migrated.References.empty())
    return Finding{Outcome::Inconclusive, "nothing-migrated",
                   "the tree has no texture or surface references\nif it is "
                   "migrated already, name the old code: `tex2obj verify "
                   "--base REV`, or `tex2obj verify OLD --against NEW`"};
  if (is_contained(
          map_range(Migrated.Diagnostics, std::mem_fn(&Diagnostic::Id)),
          Code::HostChange))
    return Finding{Outcome::Inconclusive, "nothing-migrated",
                   "the host must be changed by hand first\nmigrate, make the "
                   "changes that "
                   "are listed, and run `tex2obj verify --base REV`"};
  if (Migrated.Changes.empty())
    return Finding{Outcome::Inconclusive, "nothing-migrated",
                   "none of the references can be migrated; `tex2obj check` "
                   "says why"};
  return std::nullopt;
}

/// Makes the builds, and writes down in the settings which there are.
class Builds {
public:
  Builds(const Builder &Build, const Toolkit &Legacy,
         const MigrationOptions &HowToMigrate, Settings &How)
      : Build(Build), Legacy(Legacy),
        Current(Build.Sources.Migrated.Input.Cuda), HowToMigrate(HowToMigrate),
        How(How) {}

  /// Returns why one that the verdict rests on failed, if one did.
  Expected<std::optional<Finding>> makeAll() {
    std::optional<BuildLog> Log;
    if (Error Failure = make(Side::Original, Legacy).moveInto(Log))
      return Failure;
    if (Log)
      return explain(Side::Original, Legacy, *Log);
    if (Error Failure = make(Side::Migrated, Legacy).moveInto(Log))
      return Failure;
    if (Log)
      return fallBack(*Log);

    How.WhyNoCurrent = whyNotCurrent();
    if (!How.WhyNoCurrent.empty())
      return std::nullopt;
    if (Error Failure = make(Side::Current, Current).moveInto(Log))
      return Failure;
    if (Log)
      How.WhyNoCurrent = "the migrated copy does not build with " +
                         nameOf(Current) + " yet\n" + firstErrors(Log->Whole);
    return std::nullopt;
  }

private:
  Expected<std::optional<BuildLog>> make(Side Which, const Toolkit &Cuda) {
    HowToMigrate.Progress(
        "Building the " + nounFor(Which) + " with " + nameOf(Cuda), 0, 0);
    scope_exit Erase([&] { HowToMigrate.Progress("", 1, 1); });
    return Build.build(Which, Cuda);
  }

  static std::string nounFor(Side Which) {
    return Which == Side::Original ? "original" : "migrated copy";
  }

  Expected<Finding> explain(Side Which, const Toolkit &Cuda,
                            const BuildLog &Log) const {
    Finding Result{Outcome::Failed, "build",
                   "the " + nounFor(Which) + " does not build with " +
                       nameOf(Cuda),
                   json::Object{{"side", folderOf(Which)}}, Log.Tail};
    // With --base, the advice must name the user's folders, not a commit's
    // copy.
    Side Named = Build.Options.Base.empty() ? Which : Side::Migrated;
    auto Advise = [&](const BuildLog &Printed) {
      return adviceFor({Printed.Whole, Build.Options.BuildCommand,
                        Build.sourcesOf(Named).Input.Root, Build.tree(), Cuda});
    };
    BuildAdvice Advice;
    for (std::optional Last = Log; Last && Advice.add(Advise(*Last));) {
      HowToMigrate.Progress("Looking for further obstacles", 0, 0);
      scope_exit Erase([&] { HowToMigrate.Progress("", 1, 1); });
      if (Error Failure = Build.probe(Cuda, Advice).moveInto(Last))
        return Failure;
    }
    for (const std::string &Line : Advice.Lines)
      Result.Message += "\n" + Line;
    return Result;
  }

  /// A port may need the current toolkit; tex2obj's own migration never does.
  Expected<std::optional<Finding>> fallBack(const BuildLog &OfLegacy) {
    if (!How.IsPort)
      return Finding{Outcome::Different, "build",
                     "the migrated copy does not build with " + nameOf(Legacy) +
                         ", although the original does",
                     json::Object{{"side", folderOf(Side::Migrated)}},
                     OfLegacy.Tail};
    if (!whyNotCurrent().empty())
      return explain(Side::Migrated, Legacy, OfLegacy);
    std::optional<BuildLog> Log;
    if (Error Failure = make(Side::Migrated, Current).moveInto(Log))
      return Failure;
    std::string Refusal = nameOf(Legacy) + " does not build it";
    if (Log) {
      Expected<Finding> Result = explain(Side::Migrated, Current, *Log);
      if (Result)
        Result->Message +=
            "\n" + Refusal + " either:\n" + firstErrors(OfLegacy.Whole);
      return Result;
    }
    How.AcrossToolkits = true;
    How.WhyNoCurrent = "the migrated copy was built with " + nameOf(Current) +
                       ", since " + Refusal;
    return std::nullopt;
  }

  /// Empty if the current toolkit is to be tried.
  std::string whyNotCurrent() const {
    std::string Skipped = "the migrated copy was not built with a current "
                          "toolkit: ";
    if (Build.Options.LegacyOnly)
      return Skipped + "--legacy-only";
    if (Current.Version < 12000 ||
        !sys::fs::can_execute(Current.Root + "/bin/nvcc"))
      return Skipped +
             "--cuda-path names none with an nvcc of CUDA 12 or later";
    if (Build.Sources.Own && Build.Sources.Own->leavesReferences())
      return Skipped + "references remain";
    return "";
  }

  const Builder &Build;
  const Toolkit &Legacy, &Current;
  const MigrationOptions &HowToMigrate;
  Settings &How;
};

void describeTrees(const Trees &Sources, Settings &How) {
  How.IsPort = !Sources.Own;
  if (Sources.Own)
    How.ReferencesLeft =
        count_if(Sources.Own->References,
                 [](const ReferenceReport &Each) { return !!Each.Refusal; });
  SourceTexts Old = readSources(Sources.Original),
              New = readSources(Sources.Migrated);
  How.OriginalLines = findLineSites(Old, New);
  How.MigratedLines = findLineSites(New, Old);
}

Error checkPackTarget(const Trees &Sources, StringRef PackDir) {
  if (Error Failure = checkCopyTarget(Sources.Original.Input, PackDir))
    return Failure;
  return checkCopyTarget(Sources.Migrated.Input, PackDir);
}

/// The program that --run starts with, if it is a path that the build left
/// empty.
std::string findMissingProgram(const Builder &Build) {
  static const Regex Start(
      "^ *([-A-Za-z0-9_.][-A-Za-z0-9_./]*/[-A-Za-z0-9_.]+)( |$)");
  SmallVector<StringRef> Parts;
  if (!Start.match(Build.Options.RunCommand, &Parts) ||
      sys::fs::exists(Build.pack() + "/" + folderOf(Side::Original) + "/" +
                      Parts[1]))
    return "";
  return Parts[1].str();
}

void reportBuilt(const VerifyOptions &Options, const Settings &How,
                 ArrayRef<std::string> MissingLibraries,
                 StringRef MissingProgram) {
  std::vector<std::string> Notes;
  if (!MissingProgram.empty())
    Notes.push_back("--run starts " + MissingProgram.str() +
                    ", which the build did not make");
  if (!MissingLibraries.empty())
    Notes.push_back(
        "the program needs " + join(MissingLibraries, ", ") +
        ", which the legacy toolkit lacks\nunless the GPU's machine has that, "
        "run `tex2obj-get-legacy-cuda --libraries` first");
  if (!How.WhyNoCurrent.empty())
    Notes.push_back(How.WhyNoCurrent);
  if (Options.Json) {
    printJson(outs(), json::Object{{"verdict", "built"},
                                   {"exitCode", 0},
                                   {"pack", jsonText(Options.PackDir)},
                                   {"note", jsonText(join(Notes, "\n"))}});
    return;
  }
  for (StringRef Note : Notes)
    outs() << "note: " << printable(Note, "\n\t") << '\n';
  if (Options.PackDir.empty())
    outs() << "built both sides; nothing was run\n";
  else
    outs() << "packed; for the verdict, on a machine with a GPU: "
           << printable(shellQuoted(joinPath(Options.PackDir, "run"))) << '\n';
}

Error deliverPack(const Builder &Build, StringRef PackDir) {
  std::string Target = resolvePath(PackDir);
  if (Error Failure = shareEqualFiles(Build.pack()))
    return Failure;
  // The builds took a while, and the folder may be in use by now.
  if (Error Failure = checkPackTarget(Build.Sources, Target))
    return Failure;
  if (std::error_code Failure = sys::fs::create_directories(Target))
    return createFileError(Target, Failure);
  Error Failure = Build.Work.copyTree(Build.pack(), Target);
  if (Failure)
    std::ignore = sys::fs::remove_directories(Target);
  return Failure;
}

Expected<ExitCode> runPack(const Builder &Build) {
  outs().flush();
  // In the folder of the builds, which CTest for one has recorded.
  Expected<int> Status =
      Build.Work.run({{Build.pack() + "/run", "--tree", Build.tree()}});
  if (!Status)
    return Status.takeError();
  if (*Status > static_cast<int>(ExitCode::Inconclusive))
    return createStringError("the runner failed with status " + Twine(*Status));
  return static_cast<ExitCode>(*Status);
}

ExitCode stop(Finding Why, const Settings &How) {
  Verdict Result = stoppedBy(std::move(Why));
  Result.print(outs(), How);
  return Result.exitCode();
}

} // namespace

Expected<ExitCode> verify(const Project &Input, const ProjectOptions &Typed,
                          const MigrationOptions &HowToMigrate,
                          const VerifyOptions &Options) {
  Settings How;
  Toolkit Legacy;
  std::string GpuHalf;
  Trees Sources;
  if (Error Failure = settingsFor(Input, Options).moveInto(How))
    return Failure;
  if (!Options.PackDir.empty())
    if (Error Failure = checkCopyTarget(Input, Options.PackDir))
      return Failure;
  if (Error Failure = findLegacyToolkit(Options.LegacyCuda).moveInto(Legacy))
    return Failure;
  if (Error Failure = findGpuHalf().moveInto(GpuHalf))
    return Failure;
  // Before the scratch folder, which holds signals back.
  if (Options.Against.empty() && Options.Base.empty()) {
    if (Error Failure = withOwnMigration(Input, HowToMigrate).moveInto(Sources))
      return Failure;
    if (std::optional<Finding> Why = findNothingToCompare(*Sources.Own))
      return stop(std::move(*Why), How);
  }
  auto Work = Scratch::create();
  if (!Work)
    return Work.takeError();
  if (!Sources.Own)
    if (Error Failure =
            withGivenTree(Input, Typed, Options, **Work).moveInto(Sources))
      return Failure;
  describeTrees(Sources, How);
  How.LegacyToolkit = Legacy.Root;

  Builder Build{Sources, Options, HowToMigrate.Jobs, **Work};
  std::optional<Finding> BuildFailure;
  if (Error Failure = Builds(Build, Legacy, HowToMigrate, How)
                          .makeAll()
                          .moveInto(BuildFailure))
    return Failure;
  if (BuildFailure)
    return stop(std::move(*BuildFailure), How);
  std::vector<std::string> Missing;
  if (Error Failure =
          completePack(Build.pack(), GpuHalf, Legacy, How).moveInto(Missing))
    return Failure;

  if (Options.PackDir.empty() && !Options.BuildOnly)
    return runPack(Build);
  if (!Options.PackDir.empty())
    if (Error Failure = deliverPack(Build, Options.PackDir))
      return Failure;
  reportBuilt(Options, How, Missing, findMissingProgram(Build));
  return ExitCode::Success;
}

} // namespace tex2obj
