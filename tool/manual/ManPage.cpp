#include "tool/cli/CommandLine.h"
#include "tool/cli/Help.h"
#include "tool/manual/Pages.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj {

/// \p Text as a line of roff, in which options and quotes can be pasted.
static std::string roff(const Twine &Text) {
  std::string Line = "\\&";
  for (char C : Text.str()) {
    if (C == '-')
      Line += "\\-";
    else if (C == '\'')
      Line += "\\(aq";
    else if (C == '`')
      Line += "\\(ga";
    else if (C == '\\')
      Line += "\\e";
    else
      Line += C;
  }
  return Line + "\n";
}

static void printEntry(raw_ostream &OS, const Twine &Term, StringRef Meaning) {
  OS << ".TP\n.B " << roff(Term) << roff(Meaning);
}

static void printCommand(raw_ostream &OS, const CommandHelp &Command) {
  OS << ".SS " << Command.Name << '\n' << roff(Command.Description);
  for (const OptionHelp &Option : optionsOf(Command.Name))
    printEntry(OS, Option.spelling(), Option.Description);
}

void printManPage(raw_ostream &OS) {
  OS << ".TH TEX2OBJ 1 \"\" \"tex2obj " TEX2OBJ_VERSION "\"\n.nh\n.ad l\n"
     << ".SH NAME\ntex2obj \\- " << ToolSummary << "\n.SH SYNOPSIS\n.nf\n";
  for (const CommandHelp &Command : allCommands())
    OS << "\\fBtex2obj " << Command.Name << "\\fR " << roff(Command.Operands);
  OS << "\\fBtex2obj \\-\\-version\\fR\n.fi\n.SH COMMANDS\n";
  for (const CommandHelp &Command : allCommands())
    printCommand(OS, Command);

  OS << ".SH EXIT STATUS\n";
  for (auto [Status, Meaning] : enumerate(ExitCodeMeanings))
    printEntry(OS, Twine(Status), Meaning);
  OS << ".SH ENVIRONMENT\n";
  printEntry(OS, "CUDA_PATH, CUDA_HOME", "The default of --cuda-path.");
  printEntry(OS, "TEX2OBJ_LEGACY_CUDA", "The default of --legacy-cuda.");
  printEntry(OS, "NO_COLOR", "Unless it is empty, nothing is coloured.");
  OS << ".SH EXAMPLES\n";
  for (const CommandHelp &Command : allCommands())
    for (const Example &Shown : Command.Examples)
      printEntry(OS, "tex2obj " + Shown.Arguments, Shown.Purpose);
  OS << ".SH SEE ALSO\n"
     << roff("tex2obj-get-legacy-cuda --help, and the manual in "
             "share/doc/tex2obj under the install prefix.");
}

} // namespace tex2obj
