// The half of `tex2obj verify` that needs the GPU. It lies in a pack as `run`.
#include "tool/report/Escapes.h"
#include "tool/report/ProgressLine.h"
#include "tool/verify/common/Process.h"
#include "tool/verify/common/Records.h"
#include "tool/verify/runner/Launcher.h"
#include "tool/verify/runner/Machine.h"
#include "tool/verify/runner/Session.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace tex2obj;
using namespace tex2obj::verifier;

constexpr StringRef Usage = R"(usage: run [OPTION...]

Runs the original and the migrated program that `tex2obj verify --pack` built,
and compares them. The options override those given to tex2obj.

  --run CMD            the shell command that runs the program
  --ignore REGEX       also drop the lines that match
  --tolerance X        let floating-point values differ by this fraction
  --timeout SECONDS    the longest that one run may take
  --every N            compare memory after every Nth texture launch
  --format text|json   how to print the verdict
  --legacy-cuda DIR    the old toolkit, for a program that runs nvcc itself
  --keep DIR           keep each run's output and traces in this new folder
  --tree DIR           run in this new folder, which is removed afterwards

Exit status: 0 equivalent, 1 different, 2 wrong usage or environment,
3 inconclusive.
)";

namespace {

struct Invocation {
  std::string Pack;
  Settings How;
  /// Empty for a temporary one.
  std::string Records, Tree;
};

Expected<Invocation> parseInvocation(const char *Program,
                                     ArrayRef<const char *> Arguments) {
  Invocation Result;
  Result.Pack =
      sys::path::parent_path(sys::fs::getMainExecutable(Program, nullptr));
  auto Text = mapFile(Result.Pack + "/settings");
  if (!Text)
    return Text.takeError();
  if (Error Failure = Settings::parse(**Text).moveInto(Result.How))
    return Failure;

  while (!Arguments.empty()) {
    StringRef Whole = Arguments.consume_front();
    auto [Name, Value] = Whole.split('=');
    if (!Name.consume_front("--"))
      return createStringError("unexpected argument '" + Whole + "'");
    if (!Whole.contains('=') && Arguments.empty())
      return createStringError("'" + Whole + "' needs a value; see --help");
    if (!Whole.contains('='))
      Value = Arguments.consume_front();
    if (Name == "keep" || Name == "tree") {
      SmallString<128> Folder = Value;
      if (sys::fs::make_absolute(Folder) || sys::fs::exists(Folder))
        return createStringError("--" + Name + " needs a new folder, not '" +
                                 Value + "'");
      (Name == "keep" ? Result.Records : Result.Tree) = Folder.str();
    } else if (Error Failure = Result.How.set(Name, Value)) {
      return Failure;
    }
  }
  if (Error Failure = Result.How.check())
    return Failure;
  return Result;
}

Verdict stopAt(Outcome Effect, StringRef Kind, const Twine &Message) {
  return stoppedBy({Effect, Kind, Message.str()});
}

Expected<Verdict> runPack(const Invocation &Given) {
  // First, so that the driver's threads hold back the same signals.
  auto Work = Scratch::create();
  if (!Work)
    return Work.takeError();
  Expected<std::string> Gpu = findGpu();
  if (!Gpu)
    return stopAt(Outcome::Inconclusive, "no-gpu",
                  "there is no usable GPU: " + toString(Gpu.takeError()) +
                      "\n`tex2obj verify --pack DIR` writes a folder whose "
                      "`run` finishes on a machine that has one");
  std::vector<std::string> Libraries = currentLibraryFolders(Given.How);
  Expected<std::string> Cupti = findCupti(Libraries);
  if (!Cupti)
    return stopAt(Outcome::Failed, "no-cupti", toString(Cupti.takeError()));

  const std::string &Temporary = (*Work)->path();
  std::string Tree = Given.Tree.empty() ? Temporary + "/tree" : Given.Tree;
  ProgressLine Line(errs());
  auto Progress = [&](StringRef Stage) {
    if (takesEscapes(errs()))
      Line(Stage, 0, 0);
  };
  Expected<Verdict> Result = judge(
      Given.How, Launcher{Given.How, **Work, Given.Pack, Tree,
                          Given.Records.empty() ? Temporary : Given.Records,
                          *Cupti, Libraries, Progress});
  std::ignore = sys::fs::remove_directories(Tree);
  if (Result)
    Result->Gpu = *Gpu;
  return Result;
}

} // namespace

int main(int Count, const char **Words) {
  ArrayRef<const char *> Arguments(Words + 1, Words + Count);
  if (!Arguments.empty() &&
      is_contained({"--help", "-h"}, StringRef(Words[1]))) {
    outs() << Usage;
    return 0;
  }
  Expected<Invocation> Given = parseInvocation(Words[0], Arguments);
  if (!Given) {
    errs() << "error: " << toString(Given.takeError()) << '\n';
    return static_cast<int>(ExitCode::Usage);
  }
  Expected<Verdict> Found = runPack(*Given);
  Verdict Result = Found ? std::move(*Found)
                         : stopAt(Outcome::Failed, "environment",
                                  toString(Found.takeError()));
  Result.print(outs(), Given->How);
  return static_cast<int>(Result.exitCode());
}
