#include "tool/manual/Pages.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace tex2obj;

/// Writes the pages into the current folder.
int main() {
  ExitOnError Check("tex2obj-manual: ");
  for (auto [Name, Print] : {std::pair{"tex2obj.1", &printManPage},
                             {"tex2obj.bash", &printBashCompletion},
                             {"_tex2obj", &printZshCompletion},
                             {"diagnostics.md", &printDiagnosticsPage}})
    Check(writeToOutput(Name, [&](raw_ostream &OS) {
      Print(OS);
      return Error::success();
    }));
}
