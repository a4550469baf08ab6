#include "tool/scan/Conditions.h"
#include "gmock/gmock.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;

std::optional<int64_t> valueOf(const std::string &Condition) {
  return evaluateCondition(Condition,
                           {{"ARCH", 350}, {"OFF", 0}, {"GONE", std::nullopt}});
}

std::optional<MacroValues>
changesFor(const std::vector<std::string> &Conditions,
           const MacroValues &Known = {}) {
  return satisfy(Conditions, Known);
}

bool isDeadUnder(const std::vector<std::string> &Conditions) {
  return isDead(Conditions);
}

TEST(Conditions, FollowThePrecedenceOfC) {
  EXPECT_EQ(valueOf("1 + 2 * 3"), 7);
  EXPECT_EQ(valueOf("(1 + 2) * 3"), 9);
  EXPECT_EQ(valueOf("10 - 3 - 2"), 5);
  EXPECT_EQ(valueOf("1 << 2 + 1"), 8);
  EXPECT_EQ(valueOf("6 & 3 == 3"), 0);
  EXPECT_EQ(valueOf("1 | 6 ^ 3 & 2"), 5);
  EXPECT_EQ(valueOf("1 || 0 && 0"), 1);
  EXPECT_EQ(valueOf("not 0 and (0 or true)"), 1);
  EXPECT_EQ(valueOf("0 ? 1 : 0 ? 2 : 3"), 3);
  EXPECT_EQ(valueOf("-1 < 0 && ~0 == -1"), 1);
}

TEST(Conditions, ReadEveryBaseAndSuffix) {
  EXPECT_EQ(valueOf("0x10 + 010 + 0b11"), 27);
  EXPECT_EQ(valueOf("201103L + 1ull"), 201104);
}

TEST(Conditions, TellUndefinedFromZero) {
  EXPECT_EQ(valueOf("ARCH / 100"), 3);
  EXPECT_EQ(valueOf("defined OFF && defined(ARCH)"), 1);
  EXPECT_EQ(valueOf("defined(GONE) || defined UNSEEN"), 0);
  EXPECT_EQ(valueOf("GONE + UNSEEN + OFF"), 0);
}

TEST(Conditions, HaveNoValueWhenMalformed) {
  for (const char *Character :
       {"", "1 +", "(1", "1)", "1 2", "1 ? 2", "defined(", "1.5"})
    EXPECT_EQ(valueOf(Character), std::nullopt) << Character;
}

TEST(Conditions, SurviveWhatWouldTrap) {
  EXPECT_EQ(valueOf("1 || 1 / OFF || 1 % OFF"), 1);
  EXPECT_EQ(valueOf("1 || (-0x7fffffffffffffff - 1) / -1"), 1);
  EXPECT_EQ(valueOf(std::string(100000, '(')), std::nullopt);
}

TEST(Conditions, NameMacrosButNotTheArgumentsOfCalls) {
  EXPECT_THAT(macrosIn("defined(A) and not B > 1 || true"),
              ElementsAre("A", "B"));
  EXPECT_THAT(macrosIn("__has_include(<a/b.h>) && AT_LEAST(C, (D)) && E"),
              ElementsAre("__has_include(...)", "AT_LEAST(...)", "E"));
}

TEST(Satisfy, ChangesNothingThatHolds) {
  EXPECT_EQ(changesFor({"A", "!defined B"}, {{"A", 5}}), MacroValues());
}

TEST(Satisfy, DefinesAndUndefines) {
  EXPECT_EQ(changesFor({"defined A", "!defined B"}, {{"B", 1}}),
            (MacroValues{{"A", 1}, {"B", std::nullopt}}));
  EXPECT_EQ(changesFor({"defined A && !A"}), (MacroValues{{"A", 0}}));
}

TEST(Satisfy, MakesTheFewestChanges) {
  EXPECT_EQ(changesFor({"(A && B) || C"}), (MacroValues{{"C", 1}}));
}

TEST(Satisfy, FindsAValueBetweenBounds) {
  EXPECT_EQ(changesFor({"ARCH > 200", "!(ARCH >= 202)"}, {{"ARCH", 900}}),
            (MacroValues{{"ARCH", 201}}));
}

TEST(Satisfy, MatchesAnotherMacrosValue) {
  const MacroValues Known{{"MODE", 7}, {"FAST", 7}, {"EXACT", 42}};
  EXPECT_EQ(changesFor({"!(MODE == FAST)", "MODE == EXACT"}, Known),
            (MacroValues{{"MODE", 42}}));
}

TEST(Satisfy, CombinesBits) {
  EXPECT_EQ(changesFor({"(MODE & 8) && (MODE & 32)", "!(MODE & 16)"}),
            (MacroValues{{"MODE", 40}}));
}

TEST(Satisfy, FailsOnAContradiction) {
  EXPECT_EQ(changesFor({"0"}), std::nullopt);
  EXPECT_EQ(changesFor({"A", "!(A)"}), std::nullopt);
}

TEST(Satisfy, GivesUpOnAVastSearch) {
  std::string Condition = "0";
  for (int Index = 0; Index < 16; ++Index)
    Condition += " && M" + std::to_string(Index);
  EXPECT_EQ(changesFor({Condition}), std::nullopt);
}

TEST(IsDead, WhereNoMacroCanHelp) {
  EXPECT_TRUE(isDeadUnder({"0"}));
  EXPECT_TRUE(isDeadUnder({"defined A", "!(1)"}));
  EXPECT_TRUE(isDeadUnder({"0 && defined(A)"}));
  EXPECT_TRUE(isDeadUnder({"1 > 2"}));
  EXPECT_TRUE(isDeadUnder({"A > 3 && 0"}));
  EXPECT_TRUE(isDeadUnder({"defined A && !defined A"}));
}

TEST(IsDead, IfOnlyAnEditorTakesTheBranch) {
  EXPECT_TRUE(isDeadUnder({"defined __INTELLISENSE__"}));
  EXPECT_FALSE(isDeadUnder({"!defined __INTELLISENSE__"}));
  EXPECT_FALSE(isDeadUnder({"defined __CDT_PARSER__ || defined A"}));
}

TEST(IsDead, NotWithoutProof) {
  EXPECT_FALSE(isDeadUnder({}));
  EXPECT_FALSE(isDeadUnder({"A * 7 == 91"}));
  EXPECT_FALSE(isDeadUnder({"A == 'x'"}));
  EXPECT_FALSE(isDeadUnder({"(A & 2) && (A & 4)"}));
  EXPECT_FALSE(isDeadUnder({"AT_LEAST(1) && !AT_LEAST(2)"}));
  EXPECT_FALSE(isDeadUnder({"-1 > 0u"}));
  // A #define may stand between the two.
  EXPECT_FALSE(isDeadUnder({"!defined A", "defined A"}));
}

TEST(CanHold, SaysWhenItDoesNotKnow) {
  EXPECT_EQ(canHold("A || B"), Truth::Yes);
  EXPECT_EQ(canHold("A * 7 == 91"), Truth::Unknown);
  EXPECT_EQ(canHold("A * 7 == 91 && defined B", std::string("B")), Truth::No);
}

} // namespace
} // namespace tex2obj
