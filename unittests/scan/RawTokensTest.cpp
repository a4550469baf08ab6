#include "tool/scan/RawTokens.h"
#include "gmock/gmock.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;

template <class Property> auto eachToken(const std::string &Text, Property Of) {
  std::vector<decltype(Of(RawToken()))> Values;
  for (const RawToken &Token : lexRaw(Text))
    Values.push_back(Of(Token));
  return Values;
}

std::vector<std::string> spellings(const std::string &Text) {
  return eachToken(Text,
                   [](const RawToken &Token) { return Token.Text.str(); });
}

TEST(RawTokens, SkipCommentsAndKeepLiteralsWhole) {
  EXPECT_THAT(spellings("a /* b */ \"c d\" // e\n1'000 R\"(\")\""),
              ElementsAre("a", "\"c d\"", "1'000", "R\"(\")\""));
}

TEST(RawTokens, StartAfterALineContinuation) {
  EXPECT_THAT(spellings("a \\\nb \\\r\nc"), ElementsAre("a", "b", "c"));
}

TEST(RawTokens, KnowWhereADirectiveEnds) {
  EXPECT_THAT(eachToken("a\n #if \\\n b\nc # d",
                        [](const RawToken &Token) -> bool {
                          return Token.InDirective;
                        }),
              ElementsAre(false, true, true, true, false, false, false));
}

TEST(RawTokens, CountParenthesesOutsideDirectives) {
  EXPECT_THAT(eachToken(") ( a\n#define (\n) b",
                        [](const RawToken &Token) { return Token.Depth; }),
              ElementsAre(0, 0, 1, 1, 1, 1, 0, 0));
}

TEST(RawTokens, ADoubleByteLetterEscapesNothing) {
  EXPECT_THAT(spellings("\"\x94\\\" a"), ElementsAre("\"\x94\\\"", "a"));
  EXPECT_THAT(spellings("// \x94\\\na"), ElementsAre("a"));
  EXPECT_THAT(spellings("// \xc3\xa9\\\na\nb"), ElementsAre("b"));
}

TEST(LaunchBrackets, CloseUpAndMoveNoOtherToken) {
  EXPECT_EQ(joinLaunchBrackets("k << <g, b >> >(x);"), "k <<< g, b >>> (x);");
  EXPECT_EQ(joinLaunchBrackets("k< < <g, b> > >(x);"), "k<<<  g, b>>>  (x);");
  EXPECT_EQ(joinLaunchBrackets("k<<<g, b>> > ARGS;"), "k<<<g, b>>>  ARGS;");
}

TEST(LaunchBrackets, KeepLineBreaks) {
  EXPECT_EQ(joinLaunchBrackets("k<<\n<g, b>>\n>(x);"), "k<<<\ng, b>>>\n(x);");
}

TEST(LaunchBrackets, PassShiftsAndTemplatesInside) {
  EXPECT_EQ(joinLaunchBrackets("k<T> << <n >> 1, f<U<V> >() >> >(x);"),
            "k<T> <<< n >> 1, f<U<V> >() >>> (x);");
}

TEST(LaunchBrackets, LeaveWhatIsNoLaunch) {
  for (const char *Character :
       {"friend S &operator<< <>(S &, A<B<C<D> > > x);", "A<B<C<int> > > (x);",
        "// k << <1, 1>> >(x);", "\"k << <1, 1>> >(x)\";", "k << <1, 1"})
    EXPECT_EQ(joinLaunchBrackets(Character), Character);
}

} // namespace
} // namespace tex2obj
