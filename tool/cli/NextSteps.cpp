#include "tool/cli/NextSteps.h"
#include "tool/inputs/Git.h"
#include "tool/report/BuildStops.h"
#include "tool/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj {

static std::string commandLine(ArrayRef<std::string> Words) {
  return join(map_range(Words, shellQuoted), " ");
}

/// \p Call's input and style, given to \p Command.
static std::string repeat(const Invocation &Call, const char *Command,
                          bool FixRemovedApis,
                          ArrayRef<std::string> Extra = {}) {
  const ProjectOptions &Input = Call.Input;
  std::vector<std::string> Words{Call.Program, Command};
  if (Input.Paths != std::vector<std::string>{"."})
    append_range(Words, Input.Paths);
  if (!Input.BuildDir.empty())
    append_values(Words, "-p", Input.BuildDir);
  if (!Input.CudaPath.empty())
    append_values(Words, "--cuda-path", Input.CudaPath);
  for (const std::string &Glob : Input.Excludes)
    append_values(Words, "--exclude", Glob);
  append_range(Words, Extra);
  if (Call.HowToMigrate.Output == Style::Inline && Extra.empty())
    Words.emplace_back("--style=inline");
  if (Call.HowToMigrate.ByName)
    Words.emplace_back("--by-name");
  if (FixRemovedApis)
    Words.emplace_back("--fix-removed-apis");
  if (const auto &Wanted = Call.HowToMigrate.Architectures;
      !Wanted.empty() && Extra.empty())
    append_values(Words, "--arch", "sm_" + join(Wanted, ",sm_"));
  if (!Input.Flags.empty()) {
    Words.emplace_back("--");
    append_range(Words, Input.Flags);
  }
  return commandLine(Words);
}

/// Where there is a migrated tree, that is what gets verified.
static NextStep verifyStep(const Invocation &Call, bool Proposed, bool Fix) {
  const char *Purpose = "Compare old and new on a GPU";
  if (Proposed)
    return {Purpose, repeat(Call, "verify", Fix)};
  if (!Call.OutDir.empty())
    return {Purpose, repeat(Call, "verify", false, {"--against", Call.OutDir})};
  std::optional<std::string> Root =
      expectedToOptional(findRoot(Call.Input.Paths));
  auto Git =
      Root ? expectedToOptional(GitRepository::around(*Root)) : std::nullopt;
  if (Git && *Git)
    return {Purpose, repeat(Call, "verify", false, {"--base", "HEAD"})};
  return {"Compare on a GPU, from a copy of the old code",
          repeat(Call, "verify", Fix)};
}

std::vector<NextStep> nextSteps(const Invocation &Call,
                                const Migration &Result) {
  std::vector<NextStep> Steps;
  if (const Diagnostic *First = firstError(Result.Diagnostics))
    Steps.push_back({"Read about what is left",
                     commandLine({Call.Program, "explain",
                                  codeInfo(First->Id).Name.str()})});
  if (Result.Changes.empty())
    return Steps;

  bool Proposed = Call.Requested == Action::Check || Call.Diff;
  bool InPlace = !Proposed && Call.OutDir.empty();
  // After --diff, the commands must give the patch that was shown.
  bool Fix = Call.HowToMigrate.FixRemovedApis ||
             (Call.Requested == Action::Check &&
              any_of(Result.Diagnostics, [](const Diagnostic &Each) {
                return Each.Id == Code::RemovedApi;
              }));
  if (InPlace)
    Steps.push_back(
        {groupBuildStops(Result.Diagnostics).empty()
             ? "Review the changes, and build with your usual commands"
             : "Review the changes, and fix what still stops the build"});
  else if (!Proposed)
    Steps.push_back({"Build the migrated copy in " + Call.OutDir});
  if (any_of(Result.References,
             [](const ReferenceReport &Found) { return !Found.Refusal; }))
    Steps.push_back(verifyStep(Call, Proposed, Fix));
  if (Proposed)
    Steps.push_back({"Make the changes", repeat(Call, "migrate", Fix)});
  return Steps;
}

} // namespace tex2obj
