#include "tool/report/Json.h"
#include "tool/report/JsonReport.h"
#include "tool/report/PatchView.h"
#include "tool/report/ProgressLine.h"
#include "tool/report/SarifReport.h"
#include "tool/report/Summary.h"
#include "tool/report/TextReport.h"
#include "gmock/gmock.h"
#include <set>

using namespace llvm;
using testing::HasSubstr;
using testing::StartsWith;

namespace tex2obj {
namespace {

std::string printed(function_ref<void(raw_ostream &)> Print) {
  std::string Text;
  raw_string_ostream OS(Text);
  Print(OS);
  return Text;
}

std::string compact(const json::Value &Document) {
  return formatv("{0}", Document);
}

Migration partlyMigrated() {
  Location Where{"/p/src/a b.cu", 12, 8, "/*é*/ bind(c);"};
  return {
      .Changes = {{"/p/a.cu", "old", "new"}, {"/p/tex2obj.h", {}, "new"}},
      .References = {{Where, "a", false, {}, HandlePassing::Parameter, true},
                     {Where, "b", true, {}, HandlePassing::DeviceVariable},
                     {Where, "c", false, Code::DriverApi}},
      .Diagnostics = {{Where, Code::DriverApi, "found as t[0]", {"c"}}}};
}

TEST(Codes, HaveDistinctNamesAndAllTheirText) {
  std::set<StringRef> Names;
  for (const CodeInfo &Info : allCodes()) {
    EXPECT_TRUE(Names.insert(Info.Name).second) << Info.Name.str();
    EXPECT_THAT(Info.Name.str(), testing::MatchesRegex("[a-z]+(-[a-z]+)*"));
    EXPECT_FALSE(Info.Cause.empty() || Info.Example.empty() || Info.Fix.empty())
        << Info.Name.str();
  }
}

TEST(TextReport, LooksLikeACompilersAndAdvisesOnce) {
  Diagnostic Reported = partlyMigrated().Diagnostics.front();
  std::string Common = "src/a b.cu:12:8: error: found as t[0] [driver-api]\n"
                       "   12 | /*é*/ bind(c);\n"
                       "      |       ^\n"
                       "      = not migrated: 'c'\n";
  std::string Text = printed([&](raw_ostream &OS) {
    printDiagnostics(OS, {Reported, Reported}, "/p");
  });
  EXPECT_THAT(Text, StartsWith(Common + "      = fix: "));
  EXPECT_THAT(Text, testing::EndsWith(Common));
}

TEST(TextReport, PassesNoEscapeOn) {
  Diagnostic Reported{
      {"/\x1B", 1, 1, "\x1B"}, Code::DriverApi, "\x1B", {"\x1B"}};
  std::string Text =
      printed([&](raw_ostream &OS) { printDiagnostics(OS, Reported, "/p"); });
  EXPECT_EQ(StringRef(Text).count('\x1B'), 0U);
  EXPECT_EQ(StringRef(Text).count("<U+001B>"), 4U);
}

TEST(Summary, CountsByWayAndByRefusal) {
  EXPECT_EQ(printed([](raw_ostream &OS) {
              printSummary(OS, partlyMigrated(), Tense::Done);
            }),
            "Migrated 2 of 3 references:\n"
            "     1 by parameter\n"
            "     1 by device-side variable\n"
            "     1 of them without the support header\n"
            "Left 1 reference:\n"
            "     1 driver-api\n"
            "Changed 1 file and added 1.\n"
            "Reported 1 error.\n");
}

TEST(Summary, DoesNotCallATreeWithErrorsClean) {
  Migration Result{.Diagnostics = partlyMigrated().Diagnostics};
  EXPECT_THAT(
      printed([&](raw_ostream &OS) { printSummary(OS, Result, Tense::Done); }),
      StartsWith("No reference can be migrated, but errors remain.\n"));
}

TEST(JsonReport, GivesAWayOrARefusal) {
  std::string Text = compact(makeJsonReport(partlyMigrated(), "/p"));
  EXPECT_THAT(Text, HasSubstr(R"("kind":"surface","line":12,"migratable":true,)"
                              R"("name":"b","way":"device-variable"})"));
  EXPECT_THAT(Text, HasSubstr(R"("migratable":false,"name":"c",)"
                              R"("refusal":"driver-api"})"));
}

TEST(Json, IsValidAndHarmlessWhateverTheBytes) {
  EXPECT_EQ(printed([](raw_ostream &OS) {
              printJson(OS, jsonText("\x1B\x7F\xC2\x9Bé\xFF"));
            }),
            "\"\\u001b\\u007f\\u009bé\uFFFD\"\n");
}

TEST(SarifReport, UsesUrisAndCountsCharacters) {
  std::string Text = compact(makeSarifReport(partlyMigrated(), "/p", "1.0"));
  EXPECT_THAT(Text, HasSubstr(R"({"uri":"src/a%20b.cu","uriBaseId":"SRCROOT"},)"
                              R"("region":{"endColumn":11,"endLine":12,)"
                              R"("startColumn":7,"startLine":12})"));
  EXPECT_THAT(Text, HasSubstr(R"("SRCROOT":{"uri":"file:///p/"})"));
  EXPECT_THAT(Text, HasSubstr(R"("found as t\\[0\\]")"));
  EXPECT_THAT(compact(makeSarifReport(partlyMigrated(), "/q", "1.0")),
              HasSubstr(R"({"uri":"file:///p/src/a%20b.cu"})"));
}

TEST(PatchView, TellsFileNamesFromRemovedLines) {
  EXPECT_EQ(printed([](raw_ostream &OS) {
              OS.enable_colors(true);
              showPatch(OS, "--- a\n+++ b\n@@ -1 +1 @@\n--- i\r\n+++ \t\x1B\n");
            }),
            "\x1B[1m--- a\x1B[0m\n"
            "\x1B[1m+++ b\x1B[0m\n"
            "\x1B[0;36m@@ -1 +1 @@\x1B[0m\n"
            "\x1B[0;31m--- i\x1B[0m\n"
            "\x1B[0;32m+++ \t<U+001B>\x1B[0m\n");
}

TEST(ProgressLine, IsErasedEvenIfAStageNeverEnds) {
  EXPECT_EQ(printed([](raw_ostream &OS) { ProgressLine{OS}("Parsing", 1, 4); }),
            "\rParsing [======                  ] 1/4\x1B[K\r\x1B[K");
}

} // namespace
} // namespace tex2obj
