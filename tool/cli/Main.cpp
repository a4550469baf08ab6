#include "tool/cli/CommandLine.h"
#include "tool/cli/Commands.h"
#include "tool/cli/Terminal.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace llvm;
using namespace tex2obj;

static Expected<ExitCode> parseAndRun(ArrayRef<std::string> Arguments) {
  Expected<Invocation> Call = parseCommandLine(Arguments);
  if (!Call)
    return Call.takeError();
  Expected<ExitCode> Status = run(*Call);

  // A patch or report that was cut short must not pass for a whole one.
  outs().flush();
  std::error_code Lost = outs().error();
  outs().clear_error();
  if (Status && Lost)
    return createStringError("cannot write to standard output: " +
                             Lost.message());
  return Status;
}

int main(int Argc, char **Argv) {
  setBugReportMsg("tex2obj crashed. Please report this to its maintainers, "
                  "with the backtrace below.\n");
  InitLLVM Runtime(Argc, Argv);
  chooseColours(outs());
  chooseColours(errs());

  Expected<ExitCode> Status =
      parseAndRun(std::vector<std::string>(Argv, Argv + Argc));
  const ExitCode Code = Status ? *Status : ExitCode::Usage;
  if (!Status)
    printMessage(Severity::Error, toString(Status.takeError()));
  // Not by returning: after a crash in Clang, LLVM's shutdown would crash too.
  std::exit(static_cast<int>(Code));
}
