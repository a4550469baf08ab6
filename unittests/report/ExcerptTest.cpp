#include "tool/report/Excerpt.h"
#include "gtest/gtest.h"

namespace tex2obj {
namespace {

using Shown = std::pair<std::string, unsigned>;

/// The excerpt of a line in which '^' comes before the location.
Shown excerptOf(std::string Marked) {
  unsigned Offset = Marked.find('^');
  Excerpt Result =
      makeExcerpt({.Column = Offset + 1, .LineText = Marked.erase(Offset, 1)});
  return {Result.Text, Result.Caret};
}

TEST(Excerpt, PointsAtTheColumn) {
  EXPECT_EQ(excerptOf("^f(x)"), Shown("f(x)", 0));
  EXPECT_EQ(excerptOf("f(^x)"), Shown("f(x)", 2));
  EXPECT_EQ(excerptOf("f(x)^"), Shown("f(x)", 4));
}

TEST(Excerpt, ExpandsTabsToTheirStops) {
  EXPECT_EQ(excerptOf("\tab\t^x"), Shown("        ab      x", 16));
}

TEST(Excerpt, CountsColumnsAndNotBytes) {
  EXPECT_EQ(excerptOf("é纹^x"), Shown("é纹x", 3));
  EXPECT_EQ(excerptOf("\xE9\x1B^x"), Shown("<E9><U+001B>x", 12));
}

TEST(Excerpt, DropsWhatWindowsEditorsAdd) {
  EXPECT_EQ(excerptOf("\xEF\xBB\xBFn ^x\r"), Shown("n x", 2));
}

TEST(Excerpt, CutsALongLineAroundTheLocation) {
  std::string Long(1'000'000, 'a');
  auto Run = [&](size_t Size) { return Long.substr(0, Size); };
  EXPECT_EQ(excerptOf(Long + "^x" + Long),
            Shown("..." + Run(60) + "x" + Run(59) + "...", 63));
  EXPECT_EQ(excerptOf("^x" + Long), Shown("x" + Run(119) + "...", 0));
  EXPECT_EQ(excerptOf(Long + "^x"), Shown("..." + Run(119) + "x", 122));
  EXPECT_EQ(excerptOf("^" + Run(120)), Shown(Run(120), 0));
}

TEST(Excerpt, ToleratesAColumnOutsideTheLine) {
  EXPECT_EQ(makeExcerpt({.Column = 0, .LineText = "ab"}).Caret, 0U);
  EXPECT_EQ(makeExcerpt({.Column = 99, .LineText = "ab"}).Caret, 2U);
}

} // namespace
} // namespace tex2obj
