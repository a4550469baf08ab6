#include "unittests/fuzz/Scratch.h"

using namespace tex2obj;

/// The input is the files x and y, parted by "~". They may name each other.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Text = confine(Data, Size);
  auto [First, Second] = llvm::StringRef(Text).split('~');
  writeScratchFile("x", First);
  writeScratchFile("y", Second);
  checkResult(parseNvccFlags({"--options-file=x"}, scratchFolder()));
  checkResult(parseHostFlags({"@x"}, scratchFolder()));
  return 0;
}
