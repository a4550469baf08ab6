#include "tool/verify/Builder.h"
#include "tool/inputs/Paths.h"
#include "tool/output/Copy.h"
#include "tool/verify/NvccCommands.h"
#include "tool/verify/Toolkits.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace tex2obj::verifier {

/// Runs commands side by side. Returns the log of the first that fails.
static Expected<std::optional<std::string>>
runAll(const Builder &Context, const Toolkit &Cuda,
       ArrayRef<std::vector<std::string>> Commands) {
  auto LogOf = [&](size_t Index) {
    return formatv("{0}/build-{1}.log", Context.Work.path(), Index).str();
  };
  std::vector<std::optional<Expected<int>>> Statuses(Commands.size());
  DefaultThreadPool Pool(hardware_concurrency(Context.Jobs));
  for (size_t Index = 0; Index < Commands.size(); ++Index)
    Pool.async([&, Index] {
      std::ignore = sys::fs::remove(LogOf(Index));
      Statuses[Index].emplace(
          Context.Work.run({Commands[Index], Context.tree(),
                            environmentFor(Cuda), LogOf(Index), LogOf(Index)}));
    });
  Pool.wait();

  std::optional<std::string> Log;
  Error Trouble = Error::success();
  for (auto [Index, Status] : enumerate(Statuses)) {
    int Code = 0;
    if (Error Failure = std::move(*Status).moveInto(Code))
      consumeError(std::exchange(Trouble, std::move(Failure)));
    else if (Code != 0 && !Log)
      Log = StringRef(
                formatv("{0}\n(exit status {1})", logTail(LogOf(Index)), Code)
                    .str())
                .ltrim('\n');
  }
  if (Trouble)
    return Trouble;
  return Log;
}

static Expected<std::optional<std::string>>
compileAndLink(const Builder &Context, const Toolkit &Cuda) {
  NvccCommands Commands = nvccCommands(
      {Context.Migrated.Units, Context.Options.Flags, resolvePath("."),
       Context.Input.Root, Context.tree(), Context.Work.path()});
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

Expected<std::optional<std::string>> Builder::build(Side Which,
                                                    const Toolkit &Cuda) const {
  ArrayRef<FileChange> Changes;
  if (Which != Side::Original)
    Changes = Migrated.Changes;
  bool IsDefault = Options.BuildCommand.empty();
  // The project's own build needs its whole folder, whatever PATH names.
  if (Error Failure = IsDefault ? writeCopy(Input, Changes, tree())
                                : writeCopy(Input.Root, Changes, tree()))
    return Failure;
  auto Log =
      IsDefault
          ? compileAndLink(*this, Cuda)
          : runAll(*this, Cuda,
                   std::vector<std::string>{"sh", "-c", Options.BuildCommand});
  if (!Log)
    return Log;
  std::error_code Failure = sys::fs::create_directories(pack());
  if (!Failure)
    Failure = *Log ? sys::fs::remove_directories(tree())
                   : sys::fs::rename(tree(), pack() + "/" + folderOf(Which));
  if (Failure)
    return createFileError(tree(), Failure);
  return Log;
}

} // namespace tex2obj::verifier
