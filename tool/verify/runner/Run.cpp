#include "tool/verify/runner/Run.h"
#include "tool/verify/common/Process.h"
#include "tool/verify/common/Records.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {

Expected<Run> Run::load(const std::string &Folder) {
  Run Result{Folder};
  auto Status = mapFile(Folder + "/status");
  if (!Status)
    return Status.takeError();
  if ((*Status)->getBuffer().trim().getAsInteger(10, Result.Status))
    return createStringError(Folder + "/status holds no exit status");

  for (unsigned Process = 0;; ++Process) {
    std::string Path = formatv("{0}/trace-{1}", Folder, Process);
    if (!sys::fs::exists(Path))
      return Result;
    auto Text = mapFile(Path);
    if (!Text)
      return Text.takeError();
    if (Error Failure = mapFile(Folder + "/values-" + Twine(Process))
                            .moveInto(Result.Values.emplace_back()))
      return Failure;
    if (Error Failure = parseTrace(**Text, Result.Values.back()->getBuffer())
                            .moveInto(Result.Processes.emplace_back()))
      return Failure;
  }
}

std::string Run::log() const {
  constexpr size_t MaxLines = 12;
  std::string Both = logTail(Folder + "/stdout", MaxLines) + "\n" +
                     logTail(Folder + "/stderr", MaxLines);
  return StringRef(Both).trim('\n').str();
}

std::string Run::describe(unsigned Process, uint64_t First,
                          uint64_t Last) const {
  std::string Text = First == Last
                         ? formatv("launch {0}", First).str()
                         : formatv("launches {0} to {1}", First, Last).str();
  if (Processes.size() > 1)
    Text += formatv(" of process {0}", Process + 1);
  if (First == Last && Process < Processes.size() &&
      First <= Processes[Process].Launches.size())
    Text += " (" + Processes[Process].kernelOf(First).Name + ")";
  return Text;
}

} // namespace tex2obj::verifier
