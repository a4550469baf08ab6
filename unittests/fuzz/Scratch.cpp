#include "unittests/fuzz/Scratch.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include <fstream>

using namespace llvm;

namespace tex2obj {
namespace {

struct Scratch {
  Scratch() {
    require(!sys::fs::createUniqueDirectory("tex2obj-fuzz", Outer),
            "there is a temporary folder");
    // One level down, so that ".." is scratch too.
    Inner = resolvePath("inner", Outer);
    std::ignore = sys::fs::create_directory(Inner);
    for (const char *Name : {"a.cu", "b.c", "c.cpp", "args"})
      std::ofstream(joinPath(Inner, Name)) << "-DA -Ib";
  }
  ~Scratch() { std::ignore = sys::fs::remove_directories(Outer); }

  SmallString<128> Outer;
  std::string Inner;
};

} // namespace

const std::string &scratchFolder() {
  static const Scratch Folders;
  return Folders.Inner;
}

void writeScratchFile(StringRef Name, StringRef Bytes) {
  std::string Path = joinPath(scratchFolder(), Name);
  // Some file systems flush a file that is truncated and written again.
  std::ignore = sys::fs::remove(Path);
  std::ofstream(Path) << std::string_view(Bytes);
}

std::string confine(const uint8_t *Data, size_t Size) {
  std::string Text(Data, Data + Size);
  replace(Text, '/', '_');
  return Text;
}

void require(bool Holds, const char *Promise) {
  if (Holds)
    return;
  errs() << "broken promise: " << Promise << '\n';
  std::abort();
}

void checkFlags(const CompileFlags &Flags) {
  for (StringRef Path :
       concat<const std::string>(Flags.IncludeDirs, Flags.SystemIncludeDirs))
    require(Path.starts_with("/"), "folders are absolute");
  // A bare -D would swallow the next flag that Clang is given.
  for (StringRef Macro : Flags.Macros)
    require((Macro.consume_front("-D") || Macro.consume_front("-U")) &&
                !Macro.empty() && Macro.front() != '\0',
            "each macro has a name");
}

void checkResult(Expected<CompileFlags> Flags) {
  if (Flags)
    checkFlags(*Flags);
  else
    require(!toString(Flags.takeError()).empty(), "an error has a message");
}

} // namespace tex2obj
