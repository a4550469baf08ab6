#include "tool/verify/Builder.h"
#include "tool/inputs/Paths.h"
#include "tool/output/Copy.h"
#include "tool/report/Text.h"
#include "tool/verify/NvccCommands.h"
#include "tool/verify/Toolkits.h"
#include "tool/verify/common/Records.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace tex2obj::verifier {

static BuildLog readLog(const std::string &Path, int Status) {
  constexpr size_t MaxLines = 20;
  std::string Tail =
      formatv("{0}\n(exit status {1})", logTail(Path, MaxLines), Status);
  auto Whole = expectedToOptional(mapFile(Path));
  return {Whole ? (*Whole)->getBuffer().str() : "",
          StringRef(Tail).ltrim('\n').str()};
}

/// Runs commands side by side. Returns the log of the first that fails.
static Expected<std::optional<BuildLog>>
runAll(const Builder &Context, const Toolkit &Cuda,
       ArrayRef<std::vector<std::string>> Commands) {
  auto LogOf = [&](size_t Index) {
    return formatv("{0}/build-{1}.log", Context.Work.path(), Index).str();
  };
  std::vector<std::optional<Expected<int>>> Statuses(Commands.size());
  std::map<std::string, std::string> Environment = environmentFor(Cuda);
  Environment["SOURCE_DATE_EPOCH"] = std::to_string(Context.Now);
  DefaultThreadPool Pool(hardware_concurrency(Context.Jobs));
  for (size_t Index = 0; Index < Commands.size(); ++Index)
    Pool.async([&, Index] {
      std::ignore = sys::fs::remove(LogOf(Index));
      Statuses[Index].emplace(
          Context.Work.run({Commands[Index], Context.tree(), Environment,
                            LogOf(Index), LogOf(Index)}));
    });
  Pool.wait();

  std::optional<BuildLog> Log;
  Error Trouble = Error::success();
  for (auto [Index, Status] : enumerate(Statuses)) {
    int Code = 0;
    if (Error Failure = std::move(*Status).moveInto(Code))
      consumeError(std::exchange(Trouble, std::move(Failure)));
    else if (Code != 0 && !Log)
      Log = readLog(LogOf(Index), Code);
  }
  if (Trouble)
    return Trouble;
  return Log;
}

static Expected<std::optional<BuildLog>> compileAndLink(const Builder &Context,
                                                        const Project &Input,
                                                        const Toolkit &Cuda) {
  NvccCommands Commands = nvccCommands({unitsOf(Input, Context.Jobs),
                                        Context.Options.Flags,
                                        resolvePath("."),
                                        {Context.Sources.Original.Input.Root,
                                         Context.Sources.Migrated.Input.Root},
                                        Context.tree(),
                                        Context.Work.path()});
  // nvcc hands file names to a shell inside double quotes.
  for (const std::vector<std::string> &Compile : Commands.Compile)
    for (auto [Option, Path] : zip(Compile, drop_begin(Compile)))
      if (is_contained({"-c", "-I", "-isystem", "-include"}, Option) &&
          StringRef(Path).find_first_of("\"$`\\\n") != StringRef::npos)
        return createStringError("nvcc would let a shell interpret the name '" +
                                 Path + "'; rename it");
  std::string Nvcc = Cuda.Root + "/bin/nvcc";
  for (std::vector<std::string> &Compile : Commands.Compile)
    Compile.insert(Compile.begin(), Nvcc);
  Commands.Link.insert(Commands.Link.begin(), Nvcc);
  auto Log = runAll(Context, Cuda, Commands.Compile);
  return !Log || *Log ? std::move(Log) : runAll(Context, Cuda, Commands.Link);
}

/// So that `make` rebuilds what an older source or another toolkit left in the
/// tree, and `__TIMESTAMP__` is the same for all.
static void touchSources(const Builder &Context, const Project &Input) {
  const timespec Times[] = {{Context.Now, 0}, {Context.Now, 0}};
  for (const std::string &Path : Input.Files)
    utimensat(AT_FDCWD,
              joinPath(Context.tree(), relativeTo(Path, Input.Root)).c_str(),
              Times, AT_SYMLINK_NOFOLLOW);
}

Expected<std::optional<BuildLog>> Builder::build(Side Which,
                                                 const Toolkit &Cuda) const {
  const auto &[Input, Changes] = sourcesOf(Which);
  std::ignore = sys::fs::remove_directories(tree());
  bool IsDefault = Options.BuildCommand.empty();
  // The project's own build needs its whole folder, whatever PATH names.
  if (Error Failure = IsDefault ? writeCopy(Input, Changes, tree())
                                : writeCopy(Input.Root, Changes, tree()))
    return Failure;
  touchSources(*this, Input);
  auto Log =
      IsDefault
          ? compileAndLink(*this, Input, Cuda)
          : runAll(*this, Cuda,
                   std::vector<std::string>{"sh", "-c", Options.BuildCommand});
  if (!Log || *Log)
    return Log;
  std::error_code Failure = sys::fs::create_directories(pack());
  if (!Failure)
    Failure = sys::fs::rename(tree(), pack() + "/" + folderOf(Which));
  if (Failure)
    return createFileError(tree(), Failure);
  return Log;
}

Expected<std::optional<BuildLog>>
Builder::probe(const Toolkit &Cuda, const BuildAdvice &Advice) const {
  constexpr uint64_t MaxSeconds = 120;
  std::map<std::string, std::string> Environment = environmentFor(Cuda);
  std::string &Flags = Environment["MAKEFLAGS"] = "--";
  for (const auto &[Name, Value] : Advice.MakeVariables) {
    Flags += " " + Name + "=";
    for (char Byte : Value) {
      if (StringRef("$ \t\\").contains(Byte))
        Flags += Byte == '$' ? '$' : '\\';
      Flags += Byte;
    }
  }
  std::string Log = Work.path() + "/probe.log";
  std::string Command = Options.BuildCommand;
  for (const std::string &Folder : Advice.MadeFirst)
    Command.insert(0, "make -C " + shellQuoted(Folder) + "; ");
  Expected<int> Status = Work.run(
      {{"sh", "-c", Command}, tree(), Environment, Log, Log, MaxSeconds});
  if (!Status)
    return Status.takeError();
  if (*Status == 0 || *Status == TimedOut)
    return std::nullopt;
  return readLog(Log, *Status);
}

} // namespace tex2obj::verifier
