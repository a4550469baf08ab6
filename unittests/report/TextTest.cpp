#include "tool/report/Text.h"
#include "gtest/gtest.h"

namespace tex2obj {
namespace {

TEST(Printable, KeepsTextInAnyScript) {
  EXPECT_EQ(printable("größe 纹理 ~"), "größe 纹理 ~");
}

TEST(Printable, ShowsWhatATerminalWouldObey) {
  EXPECT_EQ(printable("\x1B[2J\a\r\n"), "<U+001B>[2J<U+0007><U+000D><U+000A>");
  EXPECT_EQ(printable("\x7F\xC2\x9B"), "<U+007F><U+009B>");
  EXPECT_EQ(printable({"\0", 1}), "<U+0000>");
  const char RightToLeftOverride[] = {'\xE2', '\x80', '\xAE', 0};
  EXPECT_EQ(printable(RightToLeftOverride), "<U+202E>");
}

TEST(Printable, ShowsOtherEncodingsByteByByte) {
  EXPECT_EQ(printable("gr\xF6\xDF!"), "gr<F6><DF>!");
  EXPECT_EQ(printable("\x9B"), "<9B>");
  EXPECT_EQ(printable("\xE7\xBA"), "<E7><BA>");
  EXPECT_EQ(printable("\xC0\x9B"), "<C0><9B>");
}

TEST(Printable, KeepsOnlyTheControlsAskedFor) {
  EXPECT_EQ(printable("\t\n", "\t"), "\t<U+000A>");
}

TEST(ShellQuoted, QuotesOnlyWhatAShellWouldChange) {
  EXPECT_EQ(shellQuoted("-Isrc/a.b=1"), "-Isrc/a.b=1");
  EXPECT_EQ(shellQuoted(""), "''");
  EXPECT_EQ(shellQuoted("*.cu"), "'*.cu'");
  EXPECT_EQ(shellQuoted("it's $HOME"), R"('it'\''s $HOME')");
}

TEST(ShortPath, IsRelativeOnlyUnderTheFolder) {
  EXPECT_EQ(shortPath("/a/b/c.cu", "/a"), "b/c.cu");
  EXPECT_EQ(shortPath("/ab/c.cu", "/a"), "/ab/c.cu");
  EXPECT_EQ(shortPath("/a/c.cu", "/"), "a/c.cu");
  EXPECT_EQ(shortPath("/a/c.cu", ""), "/a/c.cu");
}

TEST(PrintWrapped, FillsEightyColumnsUnderTheLead) {
  std::string Word(38, 'x'), Text;
  llvm::raw_string_ostream OS(Text);
  printWrapped(OS, "-> ", Word + " " + Word + " y");
  EXPECT_EQ(Text, "-> " + Word + " " + Word + "\n   y\n");
}

} // namespace
} // namespace tex2obj
