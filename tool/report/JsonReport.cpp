#include "tool/report/JsonReport.h"
#include "tool/report/BuildStops.h"
#include "tool/report/Json.h"
#include "tool/report/References.h"
#include "tool/report/Text.h"

using namespace llvm;

namespace tex2obj {

static json::Object located(const Location &Where, StringRef WorkingDir) {
  return json::Object{{"file", jsonText(shortPath(Where.Path, WorkingDir))},
                      {"line", Where.Line},
                      {"column", Where.Column}};
}

static json::Object toJson(const ReferenceReport &Reference,
                           StringRef WorkingDir) {
  json::Object Entry = located(Reference.Where, WorkingDir);
  Entry["name"] = jsonText(Reference.Name);
  Entry["kind"] = kindName(Reference);
  Entry["migratable"] = !Reference.Refusal;
  if (Reference.Refusal) {
    Entry["refusal"] = codeInfo(*Reference.Refusal).Name;
  } else {
    Entry["way"] = wayName(Reference.Passing);
    Entry["inline"] = Reference.Inline;
  }
  return Entry;
}

static json::Object toJson(const Diagnostic &Reported, StringRef WorkingDir) {
  json::Object Entry = located(Reported.Where, WorkingDir);
  Entry["code"] = codeInfo(Reported.Id).Name;
  Entry["severity"] = severityName(codeInfo(Reported.Id).Level);
  Entry["message"] = jsonText(Reported.Message);
  Entry["blocks"] = json::Array(map_range(Reported.Blocks, jsonText));
  return Entry;
}

json::Value makeJsonReport(const Migration &Result, StringRef WorkingDir) {
  json::Array References, Diagnostics;
  for (const ReferenceReport &Reference : Result.References)
    References.push_back(toJson(Reference, WorkingDir));
  for (const Diagnostic &Reported : Result.Diagnostics)
    Diagnostics.push_back(toJson(Reported, WorkingDir));
  return json::Object{
      {"version", 1},
      {"references", std::move(References)},
      {"diagnostics", std::move(Diagnostics)},
      {"buildStops", buildStopsAsJson(Result.Diagnostics, WorkingDir)}};
}

} // namespace tex2obj
