#include "tool/report/Explanation.h"
#include "tool/report/Text.h"
#include "tool/report/TextReport.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj {

static void printTitle(raw_ostream &OS, const CodeInfo &Info) {
  printSeverity(OS, Info.Level);
  printBold(OS, Info.Name);
  OS << '\n';
}

Error printExplanation(raw_ostream &OS, StringRef Name) {
  // Diagnostics show the code in brackets, which get copied with it.
  Name = Name.trim("[]");
  const CodeInfo &Info =
      *min_element(allCodes(), [&](const CodeInfo &A, const CodeInfo &B) {
        return Name.edit_distance_insensitive(A.Name) <
               Name.edit_distance_insensitive(B.Name);
      });
  if (!Info.Name.equals_insensitive(Name))
    return createStringError("no diagnostic has the code '" + Name +
                             "'; the nearest is '" + Info.Name +
                             "', and `tex2obj explain` lists them all");

  printTitle(OS, Info);
  printWrapped(OS << '\n', "", Info.Cause);
  printBold(OS << '\n', "Example:");
  OS << '\n';
  for (StringRef Line : split(Info.Example.rtrim(), '\n'))
    OS.indent(Line.empty() ? 0 : 2) << Line << '\n';
  printBold(OS << '\n', "Fix:");
  printWrapped(OS << '\n', "  ", Info.Fix);
  return Error::success();
}

void printCodes(raw_ostream &OS) {
  for (const CodeInfo &Info : allCodes())
    printTitle(OS, Info);
}

} // namespace tex2obj
