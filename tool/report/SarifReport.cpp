#include "tool/report/SarifReport.h"
#include "tool/report/BuildStops.h"
#include "tool/report/Json.h"
#include "tool/report/References.h"
#include "tool/report/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj {

constexpr StringLiteral ReferenceRule = "legacy-reference";
constexpr StringLiteral SourceRoot = "SRCROOT";

static json::Object text(StringRef Text) {
  return json::Object{{"text", jsonText(Text)}};
}

static std::string toUri(StringRef Path) {
  std::string Uri = Path.starts_with('/') ? "file://" : "";
  for (char C : Path) {
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  }
  return Uri;
}

/// SARIF counts characters where a Location counts bytes.
static unsigned characterColumn(const Location &Where) {
  StringRef Before = StringRef(Where.LineText).take_front(Where.Column - 1);
  Before.consume_front(ByteOrderMark);
  unsigned Column = 1;
  for (; !Before.empty(); ++Column)
    takeCharacter(Before);
  return Column;
}

/// To the end of the word that starts at \p Where, and never empty.
static json::Object makeRegion(const Location &Where) {
  const size_t Length =
      StringRef(Where.LineText)
          .substr(Where.Column - 1)
          .take_while([](char C) { return isAlnum(C) || C == '_'; })
          .size();
  const unsigned Column = characterColumn(Where);
  return json::Object{{"startLine", Where.Line},
                      {"startColumn", Column},
                      {"endLine", Where.Line},
                      {"endColumn", Column + std::max<size_t>(Length, 1)}};
}

static json::Object makeRule(StringRef Id, Severity Level, StringRef Cause,
                             StringRef Fix) {
  return json::Object{
      {"id", Id},
      {"shortDescription", text(Cause.split(". ").first.rtrim('.'))},
      {"fullDescription", text(Cause)},
      {"help", text(Fix)},
      {"defaultConfiguration", json::Object{{"level", severityName(Level)}}}};
}

static json::Array makeRules() {
  json::Array Rules{makeRule(ReferenceRule, Severity::Warning,
                             "CUDA 12 removed texture and surface references.",
                             "Run `tex2obj migrate`.")};
  for (const CodeInfo &Info : allCodes())
    Rules.push_back(makeRule(Info.Name, Info.Level, Info.Cause, Info.Fix));
  return Rules;
}

/// Brackets would start a link in a SARIF message, and braces a placeholder.
static std::string escapeMessage(StringRef Message) {
  std::string Escaped;
  for (char C : Message) {
    if (C == '[' || C == ']')
      Escaped += '\\';
    else if (C == '{' || C == '}')
      Escaped += C;
    Escaped += C;
  }
  return Escaped;
}

static json::Object makeResult(StringRef Rule, Severity Level,
                               StringRef Message, const Location &Where,
                               StringRef WorkingDir) {
  StringRef Path = shortPath(Where.Path, WorkingDir);
  json::Object Artifact{{"uri", toUri(Path)}};
  if (!Path.starts_with('/'))
    Artifact["uriBaseId"] = SourceRoot;
  json::Object Place{{"artifactLocation", std::move(Artifact)},
                     {"region", makeRegion(Where)}};
  return json::Object{
      {"ruleId", Rule},
      {"level", severityName(Level)},
      {"message", text(escapeMessage(Message))},
      {"locations",
       json::Array{json::Object{{"physicalLocation", std::move(Place)}}}}};
}

json::Value makeSarifReport(const Migration &Result, StringRef WorkingDir,
                            StringRef ToolVersion) {
  json::Array Results;
  for (const ReferenceReport &Reference : Result.References)
    Results.push_back(makeResult(ReferenceRule, Severity::Warning,
                                 describe(Reference), Reference.Where,
                                 WorkingDir));
  for (const Diagnostic &Reported : Result.Diagnostics) {
    const CodeInfo &Info = codeInfo(Reported.Id);
    Results.push_back(makeResult(Info.Name, Info.Level, Reported.Message,
                                 Reported.Where, WorkingDir));
  }

  json::Object Driver{{"name", "tex2obj"},
                      {"version", ToolVersion.str()},
                      {"rules", makeRules()}};
  json::Object Root{{"uri", toUri((WorkingDir.rtrim('/') + "/").str())}};
  json::Object Run{
      {"tool", json::Object{{"driver", std::move(Driver)}}},
      {"originalUriBaseIds", json::Object{{SourceRoot, std::move(Root)}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", std::move(Results)},
      {"properties",
       json::Object{
           {"buildStops", buildStopsAsJson(Result.Diagnostics, WorkingDir)}}}};
  return json::Object{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::Array{std::move(Run)}}};
}

} // namespace tex2obj
