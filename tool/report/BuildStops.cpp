#include "tool/report/BuildStops.h"
#include "tool/report/Json.h"
#include "tool/report/Text.h"
#include <map>

using namespace llvm;

namespace tex2obj {

std::vector<BuildStopGroup> groupBuildStops(ArrayRef<Diagnostic> Diagnostics) {
  std::vector<BuildStopGroup> Groups;
  std::map<BuildStop, size_t> Known;
  for (const Diagnostic &Reported : Diagnostics) {
    const CodeInfo &Info = codeInfo(Reported.Id);
    if (!Reported.Stop &&
        (Info.Level != Severity::Error ||
         (Reported.Blocks.empty() && Reported.Id != Code::StaleUse)))
      continue;
    const BuildStop Stop = Reported.Stop.value_or(
        BuildStop{("references that are left as " + Info.Name).str(),
                  ("see `tex2obj explain " + Info.Name + "`").str()});
    const auto [Entry, IsNew] = Known.try_emplace(Stop, Groups.size());
    if (IsNew)
      Groups.push_back({Stop, Reported.Where});
    ++Groups[Entry->second].Count;
  }
  return Groups;
}

json::Array buildStopsAsJson(ArrayRef<Diagnostic> Diagnostics,
                             StringRef WorkingDir) {
  json::Array Entries;
  for (const auto &[Stop, First, Count] : groupBuildStops(Diagnostics))
    Entries.push_back(
        json::Object{{"cause", jsonText(Stop.Cause)},
                     {"fix", jsonText(Stop.Fix)},
                     {"count", Count},
                     {"file", jsonText(shortPath(First.Path, WorkingDir))},
                     {"line", First.Line},
                     {"column", First.Column}});
  return Entries;
}

} // namespace tex2obj
