#include "tool/verify/LineSites.h"
#include "tool/verify/runner/Numbers.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

bool excuses(StringRef Original, StringRef Migrated) {
  std::string Macros =
      "#define HERE __LINE__\n#define LOG(x) \\\n  log(HERE, x)\n";
  SourceTexts Old{{"log.h", Macros},
                  {"a.cu", "f();\nLOG(1);\nLOG(bind(t));\nLOG(a,\n b);\n"}};
  SourceTexts New{
      {"log.h", Macros},
      {"a.cu", "\n\nf();\nLOG(1);\nLOG(t.bind());\nLOG(a,\n b);\n"}};
  return differInLineNumbers(Original, Migrated,
                             {.OriginalLines = findLineSites(Old, New),
                              .MigratedLines = findLineSites(New, Old)});
}

TEST(LineSites, ExcuseTheSameStatementOnAnotherLine) {
  EXPECT_TRUE(excuses("[2] start 7", "[4] start 7"));
  EXPECT_TRUE(excuses("5", "7"));
  EXPECT_TRUE(excuses("a.cu:3: bound", "a.cu:5: bound"));
}

TEST(LineSites, ExcuseNoOtherNumber) {
  EXPECT_FALSE(excuses("[2] start 7", "[4] start 8"));
  EXPECT_FALSE(excuses("a.cu:1", "a.cu:3"));
  EXPECT_FALSE(excuses("sum 2", "sum 5"));
  EXPECT_FALSE(excuses("2.0", "4.0"));
}

} // namespace
} // namespace tex2obj::verifier
