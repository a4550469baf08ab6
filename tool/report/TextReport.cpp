#include "tool/report/TextReport.h"
#include "tool/report/Excerpt.h"
#include "tool/report/References.h"
#include "tool/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using namespace llvm;

namespace tex2obj {

void printSeverity(raw_ostream &OS, Severity Level) {
  printBold(OS, (severityName(Level) + ": ").str(),
            Level == Severity::Error     ? raw_ostream::RED
            : Level == Severity::Warning ? raw_ostream::MAGENTA
                                         : raw_ostream::CYAN);
}

static void printHeadline(raw_ostream &OS, const Location &Where,
                          Severity Level, StringRef Message,
                          StringRef WorkingDir) {
  printBold(
      OS, formatv("{0}:{1}:{2}: ", printable(shortPath(Where.Path, WorkingDir)),
                  Where.Line, Where.Column)
              .str());
  printSeverity(OS, Level);
  OS << printable(Message) << '\n';
}

/// The first few of \p Names: a group can hold hundreds.
static std::string listNames(ArrayRef<std::string> Names) {
  constexpr size_t Listed = 6;
  std::string List = "'" + join(Names.take_front(Listed), "', '") + "'";
  if (Names.size() > Listed)
    List += formatv(" and {0} more", Names.size() - Listed).str();
  return printable(List);
}

/// So many errors with one message are shown as one.
constexpr size_t FewestFolded = 5;

void printDiagnostics(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics,
                      StringRef WorkingDir) {
  std::set<Code> Advised;
  using Cause = std::pair<Code, StringRef>;
  std::map<Cause, std::vector<const Diagnostic *>> Errors;
  for (const Diagnostic &Reported : Diagnostics)
    if (codeInfo(Reported.Id).Level == Severity::Error)
      Errors[{Reported.Id, Reported.Message}].push_back(&Reported);
  for (const Diagnostic &Reported : Diagnostics) {
    const CodeInfo &Info = codeInfo(Reported.Id);
    ArrayRef<const Diagnostic *> Repeats =
        Errors[{Reported.Id, Reported.Message}];
    if (Repeats.size() < FewestFolded)
      Repeats = {};
    else if (Repeats.consume_front() != &Reported)
      continue;
    printHeadline(OS, Reported.Where, Info.Level,
                  formatv("{0} [{1}]", Reported.Message, Info.Name).str(),
                  WorkingDir);
    std::string Number = formatv("{0,5} ", Reported.Where.Line);
    std::string Margin(Number.size(), ' ');
    if (Excerpt Source = makeExcerpt(Reported.Where); !Source.Text.empty()) {
      OS << Number << "| " << Source.Text << '\n' << Margin << "| ";
      printBold(OS.indent(Source.Caret), "^", raw_ostream::GREEN);
      OS << '\n';
    }
    std::set<std::string> Blocks(Reported.Blocks.begin(),
                                 Reported.Blocks.end());
    std::vector<std::string> Places;
    for (const Diagnostic *Repeat : Repeats) {
      Blocks.insert(Repeat->Blocks.begin(), Repeat->Blocks.end());
      Places.push_back(formatv("{0}:{1}",
                               shortPath(Repeat->Where.Path, WorkingDir),
                               Repeat->Where.Line));
    }
    if (!Places.empty())
      OS << Margin << "= also at: " << listNames(Places) << '\n';
    if (!Blocks.empty())
      OS << Margin << "= not migrated: " << listNames(to_vector(Blocks))
         << '\n';
    if (Advised.insert(Reported.Id).second)
      printWrapped(OS, Margin + "= fix: ", Info.Fix);
  }
}

void printReferences(raw_ostream &OS, ArrayRef<ReferenceReport> References,
                     StringRef WorkingDir) {
  for (const ReferenceReport &Reference : References)
    printHeadline(OS, Reference.Where, Severity::Warning, describe(Reference),
                  WorkingDir);
}

} // namespace tex2obj
