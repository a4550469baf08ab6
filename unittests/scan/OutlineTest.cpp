#include "tool/scan/Outline.h"
#include "gmock/gmock.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class OutlineTest : public testing::Test {
protected:
  const Outline &read(std::string Source) {
    Text = std::move(Source);
    Result = outline(lexRaw(Text));
    return Result;
  }
  uint32_t at(const char *Word) const { return Text.find(Word); }
  unsigned branchOf(const char *Word) const {
    return Result.branchAt(at(Word));
  }
  std::vector<std::string> conditionsOf(const char *Word) const {
    return Result.conditionsOf(branchOf(Word));
  }

  std::string Text;
  Outline Result;
};

TEST_F(OutlineTest, LaterBranchesNegateEarlierOnes) {
  read("#ifdef A\none\n#elif B > 1\ntwo\n#else\nthree\n#endif\nfour\n");
  EXPECT_THAT(conditionsOf("one"), ElementsAre("defined A"));
  EXPECT_THAT(conditionsOf("two"), ElementsAre("!(defined A)", "B > 1"));
  EXPECT_THAT(conditionsOf("three"), ElementsAre("!(defined A)", "!(B > 1)"));
  EXPECT_THAT(conditionsOf("four"), IsEmpty());
}

TEST_F(OutlineTest, BranchesNest) {
  read("#if A\n# ifndef B // why\none\n# endif\ntwo\n#endif\n#if "
       "C\nthree\n#endif\n");
  EXPECT_THAT(conditionsOf("one"), ElementsAre("A", "!defined B"));
  EXPECT_THAT(conditionsOf("two"), ElementsAre("A"));
  EXPECT_TRUE(Result.encloses(branchOf("two"), branchOf("one")));
  EXPECT_FALSE(Result.encloses(branchOf("one"), branchOf("two")));
  EXPECT_FALSE(Result.encloses(branchOf("two"), branchOf("three")));
}

TEST_F(OutlineTest, AConditionMayContinueOnTheNextLine) {
  read("#if A && \\\r\n    B\r\none\r\n#endif\r\n");
  EXPECT_THAT(conditionsOf("one"), ElementsAre("A && B"));
}

TEST_F(OutlineTest, AnIncludeGuardIsNoCondition) {
  read("#ifndef G\n#define G\none;\n#endif\n");
  EXPECT_THAT(conditionsOf("one"), IsEmpty());
  read("#if !defined(G)\n#define G 1\none;\n#endif\n");
  EXPECT_THAT(conditionsOf("one"), IsEmpty());
}

TEST_F(OutlineTest, ADefaultIsNoIncludeGuard) {
  read("#ifndef N\n#define N 8\none;\n#endif\n");
  EXPECT_THAT(conditionsOf("one"), ElementsAre("!defined N"));
  read("#ifndef N\n#define N\none;\n#else\n#endif\n");
  EXPECT_THAT(conditionsOf("one"), ElementsAre("!defined N"));
}

TEST_F(OutlineTest, UnbalancedDirectivesDoNoHarm) {
  read("#endif\n#else\n#\none\n#if A\ntwo");
  EXPECT_THAT(conditionsOf("one"), IsEmpty());
  EXPECT_THAT(conditionsOf("two"), ElementsAre("A"));
}

TEST_F(OutlineTest, CommentsAndStringsHoldNoDirectives) {
  read("/*\n#if A\n*/ R\"(\n#include <b>\n)\"; one");
  EXPECT_THAT(conditionsOf("one"), IsEmpty());
  EXPECT_THAT(Result.Includes, IsEmpty());
}

TEST_F(OutlineTest, SeesAWholeBranchBetweenTwoPlaces) {
  read("one two\n#if A\nthree\n#endif\nfour five");
  EXPECT_FALSE(Result.hasBranchBetween(at("one"), at("two")));
  EXPECT_TRUE(Result.hasBranchBetween(at("two"), at("three")));
  EXPECT_TRUE(Result.hasBranchBetween(at("two"), at("four")));
  EXPECT_FALSE(Result.hasBranchBetween(at("four"), at("five")));
}

TEST_F(OutlineTest, FindsTheMacroAroundAPlace) {
  read("one\n#define M(x) \\\n  two\nthree");
  EXPECT_EQ(Result.macroAt(at("one")), nullptr);
  ASSERT_NE(Result.macroAt(at("two")), nullptr);
  EXPECT_EQ(Result.macroAt(at("two"))->Name, "M");
  EXPECT_EQ(Result.macroAt(at("three")), nullptr);
}

TEST_F(OutlineTest, ListsIncludes) {
  read("#include <sys/a-b.h>\n#define NEXT \"c.h\"\nnamespace n {\n#include "
       "NEXT\n}\n");
  ASSERT_EQ(Result.Includes.size(), 2U);
  const IncludeDirective &First = Result.Includes[0],
                         &Second = Result.Includes[1];
  EXPECT_EQ(First.Name, "sys/a-b.h");
  EXPECT_TRUE(First.Angled && First.AtFileScope && !First.IsComputed);
  EXPECT_EQ(Second.Name, "c.h");
  EXPECT_TRUE(!Second.Angled && !Second.AtFileScope && Second.IsComputed);
}

TEST_F(OutlineTest, BranchesMayEachOpenTheSameBrace) {
  read("#if A\nvoid f() {\n#else\nvoid g() {\n#endif\n}\n#include <a>\n");
  EXPECT_TRUE(Result.Includes.at(0).AtFileScope);
}

TEST_F(OutlineTest, OnlyTheGlobalMainCounts) {
  EXPECT_TRUE(read("int main() {}").DefinesMain);
  EXPECT_FALSE(read("struct S { int main() {} };").DefinesMain);
  EXPECT_FALSE(read("int main; // main()").DefinesMain);
}

} // namespace
} // namespace tex2obj
