#include "tool/edit/Merge.h"
#include "gmock/gmock.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class MergeTest : public testing::Test {
protected:
  Edit &replace(uint32_t Offset, uint32_t Length, std::string Text) {
    return Edits.emplace_back(Edit{{{File, Offset}, Length}, std::move(Text)});
  }
  /// An insertion that one expansion of the file's first token asks for.
  void request(unsigned Parse, TokenIndex Expansion, std::string Text) {
    Edit &Change = replace(0, 0, std::move(Text));
    Change.Parse = Parse;
    Change.Origin = {{{File, 0}, 1}, {File, 0}, Expansion};
  }
  std::string result() const { return applyEdits(Edits, Tree).at(File).Text; }
  std::vector<size_t> conflicts() const {
    std::vector<size_t> Indices;
    for (const Edit *Change : findConflicts(Edits, Parses, Tree))
      Indices.push_back(Change - Edits.data());
    return Indices;
  }

  SourceTree Tree;
  FileId File = Tree.add("/a.cu", "0123456789", /*Editable=*/true);
  std::vector<UnitFacts> Parses{2};
  std::vector<Edit> Edits;
};

TEST_F(MergeTest, AppliesEditsGivenInAnyOrder) {
  replace(10, 0, ">");
  replace(4, 3, "");
  replace(0, 1, "zero");
  EXPECT_THAT(conflicts(), IsEmpty());
  EXPECT_EQ(result(), "zero123789>");
}

TEST_F(MergeTest, MakesARepeatedEditOnce) {
  for (int Unit = 0; Unit < 2; ++Unit) {
    replace(1, 0, "a");
    replace(5, 2, "b");
  }
  EXPECT_THAT(conflicts(), IsEmpty());
  EXPECT_EQ(result(), "0a1234b789");
}

TEST_F(MergeTest, OrdersInsertionsBeforeTheReplacementAtTheirPlace) {
  replace(2, 2, "_");
  replace(2, 0, "a").Order = {Rank::Main, 2};
  replace(2, 0, "b").Order = {Rank::Main, 1};
  replace(4, 0, "c");
  EXPECT_THAT(conflicts(), IsEmpty());
  EXPECT_EQ(result(), "01ba_c456789");
}

TEST_F(MergeTest, KeepsFilesApart) {
  const FileId First = File;
  replace(0, 5, "a");
  File = Tree.add("/b.cu", "xyz", /*Editable=*/true);
  replace(1, 1, "b");
  EXPECT_THAT(conflicts(), IsEmpty());
  EXPECT_EQ(applyEdits(Edits, Tree).at(First).Text, "a56789");
  EXPECT_EQ(result(), "xbz");
}

TEST_F(MergeTest, UsesTheLineEndNearby) {
  File = Tree.add("/mixed.cu", "a\nb\r\nc", /*Editable=*/true);
  replace(1, 0, "\n1");
  replace(3, 0, "\n2\r\n3");
  replace(6, 0, "\n4");
  EXPECT_EQ(result(), "a\n1\nb\r\n2\r\n3\r\nc\r\n4");
}

TEST_F(MergeTest, FindsEverythingUnderAWideEdit) {
  replace(1, 7, "wide");
  replace(2, 1, "inside");
  replace(6, 0, "inserted");
  replace(8, 1, "after");
  EXPECT_THAT(conflicts(), ElementsAre(0, 1, 2));
}

TEST_F(MergeTest, RejectsTwoTextsForOneSpan) {
  replace(1, 2, "a");
  replace(1, 2, "b");
  EXPECT_THAT(conflicts(), ElementsAre(0, 1));
}

TEST_F(MergeTest, RejectsPlacesThatAreNotOurs) {
  replace(0, 0, "ours");
  Edits.push_back({{}, "nowhere"});
  File = Tree.add("/vendor.h", "text", /*Editable=*/false);
  replace(0, 0, "theirs");
  EXPECT_THAT(conflicts(), ElementsAre(1, 2));
}

TEST_F(MergeTest, NeedsEveryExpansionToAsk) {
  Parses[0].Expansions[{File, 0}] = 2;
  request(0, 10, "a");
  request(0, 10, "a");
  EXPECT_THAT(conflicts(), ElementsAre(0, 1));
  request(0, 20, "a");
  EXPECT_THAT(conflicts(), IsEmpty());
}

TEST_F(MergeTest, NeedsUnitsToAskForTheSame) {
  request(0, 10, "a");
  request(1, 10, "b");
  EXPECT_THAT(conflicts(), ElementsAre(0, 1));
}

TEST_F(MergeTest, HeedsASilentUnitUnlessItIsAFailedGuess) {
  request(0, 10, "a");
  Parses[1].Expansions[{File, 0}] = 1;
  Parses[1].Errors.emplace_back();
  EXPECT_THAT(conflicts(), ElementsAre(0));
  Parses[1].Overrides["GUESSED"] = 1;
  EXPECT_THAT(conflicts(), IsEmpty());
}

TEST_F(MergeTest, MapsNewOffsetsToOldOnes) {
  replace(2, 0, "aaaa");
  replace(5, 3, "");
  const EditedFile Edited = applyEdits(Edits, Tree).at(File);
  for (const char Digit : {'0', '2', '4', '8', '9'})
    EXPECT_EQ(Edited.originOf(Edited.Text.find(Digit)), Digit - '0') << Digit;
  for (const char Digit : {'0', '2', '4', '8', '9'})
    EXPECT_EQ(Edited.movedTo(Digit - '0'), Edited.Text.find(Digit)) << Digit;
  EXPECT_EQ(Edited.originOf(Edited.Text.rfind('a')), 2U);
}

} // namespace
} // namespace tex2obj
