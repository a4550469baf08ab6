#include "tool/report/Summary.h"
#include "tool/report/BuildStops.h"
#include "tool/report/References.h"
#include "tool/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace tex2obj {
namespace {

struct Tally {
  size_t Migrated = 0, Inline = 0, Left = 0;
  std::map<HandlePassing, size_t> ByWay;
  std::map<Code, size_t> ByRefusal;
};

Tally tally(ArrayRef<ReferenceReport> References) {
  Tally Counts;
  for (const ReferenceReport &Reference : References) {
    if (Reference.Refusal) {
      ++Counts.Left;
      ++Counts.ByRefusal[*Reference.Refusal];
    } else {
      ++Counts.Migrated;
      ++Counts.ByWay[Reference.Passing];
      Counts.Inline += Reference.Inline;
    }
  }
  return Counts;
}

void printRow(raw_ostream &OS, size_t Count, StringRef What) {
  OS << formatv("{0,6} {1}\n", Count, What);
}

void printChanges(raw_ostream &OS, ArrayRef<FileChange> Changes, Tense When) {
  if (Changes.empty())
    return;
  size_t Added =
      count_if(Changes, [](const FileChange &File) { return !File.Before; });
  bool Done = When == Tense::Done;
  OS << (Done ? "Changed " : "Would change ")
     << counted(Changes.size() - Added, "file");
  if (Added > 0)
    OS << (Done ? " and added " : " and add ") << Added;
  OS << ".\n";
}

void printDiagnosticCounts(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics) {
  std::map<Severity, size_t, std::greater<>> Counts;
  for (const Diagnostic &Reported : Diagnostics)
    ++Counts[codeInfo(Reported.Id).Level];
  if (Counts.empty())
    return;
  OS << "Reported ";
  ListSeparator Comma;
  for (auto [Level, Count] : Counts)
    OS << Comma << counted(Count, severityName(Level));
  OS << ".\n";
}

} // namespace

void printSummary(raw_ostream &OS, const Migration &Result, Tense When) {
  Tally Counts = tally(Result.References);
  bool Done = When == Tense::Done;
  const auto Reports = [&](Code Id) {
    return any_of(Result.Diagnostics, [&](const Diagnostic &Reported) {
      return Reported.Id == Id;
    });
  };
  if (!Result.References.empty())
    printBold(OS, formatv("{0} {1} of {2}{3}",
                          Done ? "Migrated" : "Can migrate", Counts.Migrated,
                          counted(Result.References.size(), "reference"),
                          Counts.Migrated > 0 ? ":" : ".")
                      .str());
  else if (firstError(Result.Diagnostics))
    printBold(OS, "No reference can be migrated, but errors remain.");
  else if (Reports(Code::LeftOut))
    printBold(OS, "No references found in the files that may be edited.");
  else if (Reports(Code::VersionGuarded))
    printBold(OS, "No references found that CUDA 12 and later would see.");
  else
    printBold(OS, "No texture or surface references found.");
  OS << '\n';
  for (auto [Passing, Count] : Counts.ByWay)
    printRow(OS, Count, wayPhrase(Passing));
  if (Counts.Inline > 0)
    printRow(OS, Counts.Inline, "of them without the support header");

  if (Counts.Left > 0) {
    printBold(OS, formatv("{0} {1}:", Done ? "Left" : "Would leave",
                          counted(Counts.Left, "reference"))
                      .str());
    OS << '\n';
  }
  for (auto [Refusal, Count] : Counts.ByRefusal)
    printRow(OS, Count, codeInfo(Refusal).Name);
  printChanges(OS, Result.Changes, When);
  printDiagnosticCounts(OS, Result.Diagnostics);
}

void printBuildStops(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics,
                     StringRef WorkingDir) {
  const std::vector<BuildStopGroup> Groups = groupBuildStops(Diagnostics);
  if (Groups.empty())
    return;
  printBold(OS, "These will still stop a build with CUDA 13:");
  OS << '\n';
  for (const auto &[Stop, First, Count] : Groups) {
    OS << "  " << printable(Stop.Cause) << ": ";
    if (Count > 1)
      OS << Count << " places, the first ";
    OS << "at " << printable(shortPath(First.Path, WorkingDir)) << ':'
       << First.Line << "\n    fix: " << printable(Stop.Fix) << '\n';
  }
}

void printNextSteps(raw_ostream &OS, ArrayRef<NextStep> Steps) {
  if (Steps.empty())
    return;
  printBold(OS, "Next:");
  OS << '\n';
  for (const NextStep &Step : Steps) {
    OS << "  " << printable(Step.Purpose);
    if (Step.Command.empty())
      OS << '.';
    else
      printBold(OS << ": ", printable(Step.Command));
    OS << '\n';
  }
}

} // namespace tex2obj
