#include "unittests/fuzz/Scratch.h"
#include "llvm/ADT/StringExtras.h"

using namespace tex2obj;

/// Each line is one argument.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Text = confine(Data, Size);
  std::vector<std::string> Args;
  for (llvm::StringRef Line : llvm::split(Text, '\n'))
    Args.push_back(Line.str());
  checkResult(parseNvccFlags(Args, scratchFolder()));
  checkResult(parseHostFlags(Args, scratchFolder()));
  return 0;
}
