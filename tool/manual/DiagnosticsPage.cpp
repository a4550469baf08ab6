#include "tool/manual/Pages.h"
#include "tool/model/Diagnostic.h"
#include "tool/report/Text.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj {

/// Outside code spans, Markdown would take `texture<T>` for a tag, and the
/// stars of two pointers for emphasis.
static std::string markdown(StringRef Text) {
  std::string Escaped;
  bool InCode = false;
  for (char C : Text) {
    InCode ^= C == '`';
    if (!InCode && StringRef("<>*_\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

void printDiagnosticsPage(raw_ostream &OS) {
  OS << R"(<!-- Made from tool/model/Codes.def by scripts/update-diagnostics-page. -->

# Diagnostics

Each diagnostic ends with its code in brackets, and `tex2obj explain CODE` prints
the same text as this page. An **error** leaves references in the tree, and makes
the exit code 1. A **warning** or a **note** changes no exit code.

| Code | Severity |
|---|---|
)";
  for (const CodeInfo &Info : allCodes())
    OS << formatv("| [`{0}`](#{0}) | {1} |\n", Info.Name,
                  severityName(Info.Level));
  for (const CodeInfo &Info : allCodes()) {
    OS << "\n## " << Info.Name << "\n\n";
    printWrapped(OS, "", markdown(Info.Cause));
    OS << "\n```cuda\n" << Info.Example.rtrim() << "\n```\n\n";
    printWrapped(OS, "", "**Fix.** " + markdown(Info.Fix));
  }
}

} // namespace tex2obj
