#include "tool/cli/Terminal.h"
#include "tool/report/Text.h"
#include "tool/report/TextReport.h"
#include <cstdlib>

using namespace llvm;

namespace tex2obj {

void chooseColours(raw_ostream &OS) {
  OS.enable_colors(takesEscapes(OS) &&
                   StringRef(std::getenv("NO_COLOR")).empty());
}

void printMessage(Severity Level, StringRef Message) {
  printBold(errs(), "tex2obj: ");
  printSeverity(errs(), Level);
  errs() << printable(Message.rtrim('\n'), /*Keep=*/"\n\t") << '\n';
}

} // namespace tex2obj
