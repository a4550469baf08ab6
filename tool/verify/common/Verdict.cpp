#include "tool/verify/common/Verdict.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

struct OutcomeInfo {
  StringRef Name;
  /// What a finding with this effect is called.
  StringRef Label;
  ExitCode Code;
};

const OutcomeInfo &infoOf(Outcome Which) {
  static constexpr OutcomeInfo Table[] = {
      {"equivalent", "note", ExitCode::Success},
      {"inconclusive", "inconclusive", ExitCode::Inconclusive},
      {"different", "difference", ExitCode::Findings},
      {"failed", "error", ExitCode::Usage}};
  return Table[static_cast<int>(Which)];
}

struct StatusInfo {
  StringRef Name, Meaning;
};

const StatusInfo &infoOf(KernelCoverage::Status Which) {
  static constexpr StatusInfo Table[] = {
      {"not-run", "did not run"},
      {"not-rebuilt", "still reads its references after the migration"},
      {"no-effect", "changed no memory"},
      {"covered", "covered"}};
  return Table[Which];
}

void printIndented(raw_ostream &Out, StringRef Text, StringRef First,
                   StringRef Later) {
  for (StringRef Line : split(Text, '\n'))
    Out << std::exchange(First, Later) << printable(Line, "\t") << '\n';
}

/// Leads with what decides the verdict.
std::vector<Finding> byWeight(std::vector<Finding> Findings) {
  std::ranges::stable_sort(Findings, std::greater(), &Finding::Effect);
  return Findings;
}

/// A program that writes a hundred files gets as many findings of one kind.
void printFindings(raw_ostream &Out, ArrayRef<Finding> Findings,
                   const std::string &Indent) {
  constexpr size_t MaxAlike = 2;
  while (!Findings.empty()) {
    ArrayRef<Finding> Alike = Findings.take_while([&](const Finding &Each) {
      return Each.Kind == Findings[0].Kind && Each.Effect == Findings[0].Effect;
    });
    Findings = Findings.drop_front(Alike.size());
    for (const Finding &Each : Alike.take_front(MaxAlike)) {
      printIndented(Out, Each.Message,
                    Indent + infoOf(Each.Effect).Label.str() + ": ",
                    Indent + "  ");
      if (!Each.Log.empty())
        printIndented(Out, Each.Log, Indent + "  | ", Indent + "  | ");
    }
    if (Alike.size() > MaxAlike)
      Out << formatv("{0}  and {1} more like it; --format json lists all\n",
                     Indent, Alike.size() - MaxAlike);
  }
}

void printCoverage(raw_ostream &Out, ArrayRef<KernelCoverage> Kernels) {
  if (!Kernels.empty())
    Out << "migrated kernels:\n";
  std::vector<std::string> NotRun;
  for (const KernelCoverage &Each : Kernels)
    if (Each.State == KernelCoverage::NotRun)
      NotRun.push_back(printable(Each.Name));
    else
      Out << formatv("  {0}: {1}, {2}\n", printable(Each.Name),
                     countedLaunches(Each.Launches),
                     infoOf(Each.State).Meaning);
  if (!NotRun.empty())
    printWrapped(Out,
                 ("  " + infoOf(KernelCoverage::NotRun).Meaning + ": ").str(),
                 join(NotRun, ", "));
}

void printText(raw_ostream &Out, const Verdict &What, const Settings &How) {
  printFindings(Out, byWeight(What.Findings), "");
  printCoverage(Out, What.Coverage);
  if (What.CurrentToolkit) {
    Out << "built with the current toolkit (not part of the verdict): "
        << infoOf(outcomeOf(*What.CurrentToolkit)).Name << '\n';
    std::vector<Finding> News = byWeight(*What.CurrentToolkit);
    erase_if(News, [&](const Finding &Note) {
      return Note.Effect == Outcome::Equivalent &&
             is_contained(map_range(What.Findings, std::mem_fn(&Finding::Kind)),
                          Note.Kind);
    });
    printFindings(Out, News, "  ");
  }

  Outcome Result = outcomeOf(What.Findings);
  std::vector<std::string> Terms;
  if (Result == Outcome::Equivalent) {
    Terms.push_back(countedLaunches(What.Launches) + " on " + What.Gpu);
    Terms.push_back(formatv("{0} of {1}",
                            count_if(What.Coverage,
                                     [](const auto &Each) {
                                       return Each.State ==
                                              KernelCoverage::Covered;
                                     }),
                            counted(What.Coverage.size(), "migrated kernel")));
    if (What.Comparisons < What.Launches)
      Terms.push_back(formatv("at intervals: {0}",
                              counted(What.Comparisons, "comparison")));
    if (How.Tolerance == 0)
      Terms.emplace_back("memory equal bit for bit");
  }
  if (How.Tolerance != 0)
    Terms.push_back("tolerance " + rounded(How.Tolerance));
  if (How.AcrossToolkits)
    Terms.emplace_back("across toolkits");
  if (!How.Ignore.empty())
    Terms.push_back(counted(How.Ignore.size(), "--ignore pattern"));
  Out << "verdict: " << infoOf(Result).Name;
  if (!Terms.empty())
    Out << " (" << join(Terms, "; ") << ")";
  Out << '\n';
}

json::Object findingsToJson(ArrayRef<Finding> Findings) {
  json::Array List;
  for (const Finding &Each : byWeight(Findings)) {
    json::Object Entry = Each.Facts;
    Entry["kind"] = Each.Kind;
    Entry["effect"] = infoOf(Each.Effect).Label;
    Entry["message"] = jsonText(Each.Message);
    if (!Each.Log.empty())
      Entry["log"] = jsonText(Each.Log);
    List.push_back(std::move(Entry));
  }
  return json::Object{{"verdict", infoOf(outcomeOf(Findings)).Name},
                      {"findings", std::move(List)}};
}

json::Value toJson(const Verdict &What, const Settings &How) {
  json::Array Kernels;
  for (const KernelCoverage &Each : What.Coverage)
    Kernels.push_back(json::Object{{"name", jsonText(Each.Name)},
                                   {"status", infoOf(Each.State).Name},
                                   {"launches", Each.Launches}});
  json::Object Root = findingsToJson(What.Findings);
  Root["exitCode"] = static_cast<int>(What.exitCode());
  Root["gpu"] = jsonText(What.Gpu);
  Root["tolerance"] = How.Tolerance;
  Root["ignore"] = json::Array(map_range(How.Ignore, jsonText));
  Root["acrossToolkits"] = How.AcrossToolkits;
  Root["launches"] = What.Launches;
  Root["comparisons"] = What.Comparisons;
  Root["kernels"] = std::move(Kernels);
  if (What.CurrentToolkit)
    Root["currentToolkit"] = findingsToJson(*What.CurrentToolkit);
  return Root;
}

} // namespace

Outcome outcomeOf(ArrayRef<Finding> Findings) {
  Outcome Result = Outcome::Equivalent;
  for (const Finding &Each : Findings)
    Result = std::max(Result, Each.Effect);
  return Result;
}

ExitCode Verdict::exitCode() const { return infoOf(outcomeOf(Findings)).Code; }

void Verdict::print(raw_ostream &Out, const Settings &How) const {
  if (How.Json)
    printJson(Out, toJson(*this, How));
  else
    printText(Out, *this, How);
}

std::string countedLaunches(uint64_t Count) {
  return formatv("{0} launch{1}", Count, Count == 1 ? "" : "es");
}

Verdict stoppedBy(Finding Why) { return {.Findings = {std::move(Why)}}; }

std::string rounded(double Number) {
  return formatv("{0}", format("%.3g", Number));
}

} // namespace tex2obj::verifier
