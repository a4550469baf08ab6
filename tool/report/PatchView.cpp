#include "tool/report/PatchView.h"
#include "tool/report/Text.h"

using namespace llvm;

namespace tex2obj {

/// A removed line can start with "--- " too, but no hunk follows its pair.
static bool startsWithFileNames(StringRef Patch) {
  StringRef Second = Patch.split('\n').second;
  return Patch.starts_with("--- ") && Second.starts_with("+++ ") &&
         Second.split('\n').second.starts_with("@@ ");
}

void showPatch(raw_ostream &OS, StringRef Patch) {
  unsigned NameLines = 0;
  while (!Patch.empty()) {
    if (startsWithFileNames(Patch))
      NameLines = 2;
    auto [Line, Rest] = Patch.split('\n');
    Patch = Rest;
    Line.consume_back("\r");

    if (NameLines > 0) {
      --NameLines;
      OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    } else if (Line.starts_with('@')) {
      OS.changeColor(raw_ostream::CYAN);
    } else if (Line.starts_with('-')) {
      OS.changeColor(raw_ostream::RED);
    } else if (Line.starts_with('+')) {
      OS.changeColor(raw_ostream::GREEN);
    }
    OS << printable(Line, /*Keep=*/"\t");
    OS.resetColor() << '\n';
  }
}

} // namespace tex2obj
