#include "tool/verify/Verify.h"
#include "tool/inputs/Paths.h"
#include "tool/output/Copy.h"
#include "tool/verify/BuildLog.h"
#include "tool/verify/Builder.h"
#include "tool/verify/NvccCommands.h"
#include "tool/verify/Pack.h"
#include "tool/verify/Toolkits.h"
#include "tool/verify/common/Verdict.h"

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
  if (Migrated.References.empty())
    return Finding{Outcome::Inconclusive, "nothing-migrated",
                   "the tree has no texture or surface references\nverify "
                   "takes the tree as it was before `tex2obj migrate`"};
  if (Migrated.Changes.empty())
    return Finding{Outcome::Inconclusive, "nothing-migrated",
                   "none of the references can be migrated; `tex2obj check` "
                   "says why"};
  return std::nullopt;
}

Expected<std::optional<std::string>>
announceAndBuild(const Builder &Build, Side Which, const Toolkit &Cuda) {
  if (!Build.Options.Json)
    errs() << "building the "
           << (Which == Side::Original ? "original" : "migrated copy")
           << " with " << nameOf(Cuda) << '\n';
  return Build.build(Which, Cuda);
}

/// Builds the two sides that the verdict rests on, or says which one failed.
Expected<std::optional<Finding>> buildBoth(const Builder &Build,
                                           const Toolkit &Legacy) {
  for (Side Which : {Side::Original, Side::Migrated}) {
    auto Log = announceAndBuild(Build, Which, Legacy);
    if (!Log)
      return Log.takeError();
    if (!*Log)
      continue;
    Finding Failure{Outcome::Different, "build",
                    "the migrated copy does not build with " + nameOf(Legacy) +
                        ", although the original does",
                    json::Object{{"side", folderOf(Which)}}, **Log};
    if (Which == Side::Original) {
      Failure.Effect = Outcome::Failed;
      Failure.Message =
          "the original does not build with " + nameOf(Legacy) + "\n" +
          adviceFor(**Log, !Build.Options.BuildCommand.empty()).str();
    }
    return Failure;
  }
  return std::nullopt;
}

/// Returns why there is no such build, or nothing.
Expected<std::string> buildCurrent(const Builder &Build) {
  const Toolkit &Cuda = Build.Input.Cuda;
  std::string Skipped = "the migrated copy was not built with a current "
                        "toolkit: ";
  if (Build.Options.LegacyOnly)
    return Skipped + "--legacy-only";
  if (Cuda.Version < 12000 || !sys::fs::can_execute(Cuda.Root + "/bin/nvcc"))
    return Skipped + "--cuda-path names none with an nvcc of CUDA 12 or later";
  if (Build.Migrated.leavesReferences())
    return Skipped + "references remain";
  auto Log = announceAndBuild(Build, Side::Current, Cuda);
  if (!Log)
    return Log.takeError();
  if (!*Log)
    return "";
  return "the migrated copy does not build with " + nameOf(Cuda) + " yet\n" +
         firstErrors(**Log);
}

void reportBuilt(const VerifyOptions &Options, const Settings &How) {
  if (Options.Json) {
    printJson(outs(), json::Object{{"verdict", "built"},
                                   {"exitCode", 0},
                                   {"pack", jsonText(Options.PackDir)},
                                   {"note", jsonText(How.WhyNoCurrent)}});
    return;
  }
  if (!How.WhyNoCurrent.empty())
    outs() << "note: " << printable(How.WhyNoCurrent, "\n\t") << '\n';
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
  if (Error Failure = checkCopyTarget(Build.Input, Target))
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

Expected<ExitCode> verify(const Project &Input,
                          const MigrationOptions &HowToMigrate,
                          const VerifyOptions &Options) {
  Settings How;
  Toolkit Legacy;
  std::string GpuHalf;
  Migration Migrated;
  if (Error Failure = settingsFor(Input, Options).moveInto(How))
    return Failure;
  if (!Options.PackDir.empty())
    if (Error Failure = checkCopyTarget(Input, Options.PackDir))
      return Failure;
  if (Error Failure = findLegacyToolkit(Options.LegacyCuda).moveInto(Legacy))
    return Failure;
  if (Error Failure = findGpuHalf().moveInto(GpuHalf))
    return Failure;
  if (Error Failure = migrate(Input, HowToMigrate).moveInto(Migrated))
    return Failure;
  if (std::optional<Finding> Why = findNothingToCompare(Migrated))
    return stop(std::move(*Why), How);
  How.Kernels = Migrated.Kernels;
  How.ReachedFromLibraryKernels = Migrated.ReachedFromLibraryKernels;
  How.ReferencesLeft =
      count_if(Migrated.References,
               [](const ReferenceReport &Each) { return !!Each.Refusal; });

  auto Work = Scratch::create();
  if (!Work)
    return Work.takeError();
  Builder Build{Input, Migrated, Options, HowToMigrate.Jobs, **Work};
  std::optional<Finding> BuildFailure;
  if (Error Failure = buildBoth(Build, Legacy).moveInto(BuildFailure))
    return Failure;
  if (BuildFailure)
    return stop(std::move(*BuildFailure), How);
  if (Error Failure = buildCurrent(Build).moveInto(How.WhyNoCurrent))
    return Failure;
  if (Error Failure = completePack(Build.pack(), GpuHalf, Legacy, How))
    return Failure;

  if (Options.PackDir.empty() && !Options.BuildOnly)
    return runPack(Build);
  if (!Options.PackDir.empty())
    if (Error Failure = deliverPack(Build, Options.PackDir))
      return Failure;
  reportBuilt(Options, How);
  return ExitCode::Success;
}

} // namespace tex2obj
