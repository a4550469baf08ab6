#include "tool/inputs/Database.h"
#include "unittests/fuzz/Scratch.h"
#include "llvm/Support/FileSystem.h"

using namespace tex2obj;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::Expected<Database> Read =
      parseDatabase(confine(Data, Size), scratchFolder());
  if (!Read) {
    require(!toString(Read.takeError()).empty(), "an error has a message");
    return 0;
  }
  require(std::ranges::is_sorted(Read->Commands, {}, &CompileCommand::File),
          "entries are sorted");
  for (const CompileCommand &Command : Read->Commands) {
    require(llvm::sys::fs::is_regular_file(Command.File), "each file exists");
    checkFlags(Command.Flags);
  }
  return 0;
}
