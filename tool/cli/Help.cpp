#include "tool/cli/Help.h"
#include "tool/cli/CommandLine.h"
#include "tool/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj {

constexpr StringLiteral ProjectOperands = "[PATH...] [OPTION...] [-- FLAG...]";

std::vector<CommandHelp> allCommands() {
  return {
      {"migrate",
       ProjectOperands,
       "Rewrite references as objects",
       "Rewrites the texture and surface references under each PATH, in place. "
       "It needs no GPU and no CUDA 11. What cannot be migrated safely is left "
       "as it is, and reported. PATH is a folder or a file, . by default. "
       "FLAGs are spelled as for nvcc.",
       {{"See what would change", "migrate --diff"},
        {"Migrate in place, and fix other removed APIs too",
         "migrate --fix-removed-apis --exclude third_party"},
        {"Write a migrated copy, with the project's flags",
         "migrate --out ../migrated -- -Iinclude -DUSE_DOUBLE"}}},
      {"check",
       ProjectOperands,
       "List references, and whether each can be migrated",
       "Lists each reference under each PATH, whether it can be migrated and "
       "by which way. It writes nothing, and exits 1 if any reference exists. "
       "PATH and FLAG are as for migrate.",
       {{"List the references in this folder", "check"},
        {"Use a compile database", "check -p build --format json"},
        {"Report for code scanning", "check --format sarif > tex2obj.sarif"}}},
      {"verify",
       ProjectOperands,
       "Compare the old and the migrated program on a GPU",
       "Builds and runs the project and a migrated copy, and compares them. "
       "The copy is tex2obj's own migration, unless --against or --base gives "
       "both trees. They are only read. PATH and FLAG are as for migrate.",
       {{"Verify with the project's own build",
         "verify --build make --run './solver input.dat'"},
        {"Verify a folder of sources that make one program",
         "verify -- -arch=sm_80"},
        {"Verify the working tree against the last commit",
         "verify --base HEAD"},
        {"Verify a port that was written by hand",
         "verify --against ../ported"},
        {"Build here, to run elsewhere with pack/run",
         "verify --pack ../pack"}}},
      {"explain",
       "[CODE]",
       "Give a diagnostic's cause, an example and the fix",
       "Gives the cause of the diagnostic CODE, an example and the fix. With "
       "no CODE, it lists the codes.",
       {{"Explain a code", "explain driver-api"},
        {"List the codes", "explain"}}},
  };
}

static void printHeading(raw_ostream &OS, StringRef Title) {
  printBold(OS << '\n', Title);
  OS << '\n';
}

static void printExample(raw_ostream &OS, const Example &Shown) {
  OS << "  # " << Shown.Purpose << "\n  tex2obj " << Shown.Arguments << '\n';
}

static void printOverview(raw_ostream &OS) {
  OS << "tex2obj: " << ToolSummary << "\n\n";
  printBold(OS, "Usage:");
  OS << " tex2obj COMMAND " << ProjectOperands << '\n'
     << "       tex2obj COMMAND --help\n"
     << "       tex2obj --version\n";
  printHeading(OS, "Commands:");
  for (const CommandHelp &Command : allCommands())
    OS << formatv("  {0,-9}{1}\n", Command.Name, Command.Summary);
  printHeading(OS, "Examples:");
  for (const CommandHelp &Command : allCommands())
    printExample(OS, Command.Examples.front());
  printHeading(OS, "Exit codes:");
  for (auto [Status, Meaning] : enumerate(ExitCodeMeanings))
    OS << "  " << Status << "  " << Meaning << '\n';
}

static void printCommandHelp(raw_ostream &OS, const CommandHelp &Command) {
  printBold(OS, "Usage:");
  OS << " tex2obj " << Command.Name << ' ' << Command.Operands << "\n\n";
  printWrapped(OS, "", Command.Description);
  printHeading(OS, "Options:");
  for (const OptionHelp &Option : optionsOf(Command.Name))
    printWrapped(OS, formatv("  {0,-26}", Option.spelling()).str(),
                 Option.Description);
  printHeading(OS, "Examples:");
  for (const Example &Shown : Command.Examples)
    printExample(OS, Shown);
}

void printHelp(raw_ostream &OS, StringRef Command) {
  for (const CommandHelp &Known : allCommands())
    if (Known.Name == Command)
      return printCommandHelp(OS, Known);
  printOverview(OS);
}

} // namespace tex2obj
