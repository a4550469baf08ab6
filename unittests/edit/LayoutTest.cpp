#include "tool/edit/Layout.h"
#include "tool/edit/Merge.h"
#include "gtest/gtest.h"

namespace tex2obj {
namespace {

using Strings = std::vector<std::string>;

/// A file in which `^` marks one token.
class Snippet {
public:
  explicit Snippet(std::string Text) {
    const size_t Mark = Text.find('^');
    const FileId Id = Tree.add("/a.cu", Text.erase(Mark, 1), /*Editable=*/true);
    Marked = Tree[Id].tokenAt(Mark);
  }

  Span token() const { return anchor(Marked).SpellingLoc; }

  /// The list that the marked token opens.
  List list() const {
    const llvm::ArrayRef<RawToken> Tokens = Tree[0].tokens();
    List Items{anchor(Marked)};
    size_t At = Marked + 1;
    for (; Tokens[At].Depth > Tokens[Marked].Depth; ++At)
      if (Tokens[At] == "," && Tokens[At].Depth == Tokens[Marked].Depth + 1)
        Items.Commas.push_back(anchor(At));
    Items.Close = anchor(At);
    if (Tokens[Marked + 1] == "void")
      Items.Void = anchor(Marked + 1);
    else if (At > Marked + 1)
      Items.Size = Items.Commas.size() + 1;
    return Items;
  }

  std::string with(llvm::ArrayRef<Placed> Changes) const {
    std::vector<Edit> Edits;
    for (const Placed &Piece : Changes)
      Edits.push_back({Piece.Where, Piece.Text});
    return Edits.empty() ? Tree[0].Text : applyEdits(Edits, Tree).at(0).Text;
  }

  SourceTree Tree;

private:
  Anchor anchor(size_t Index) const {
    const RawToken &Token = Tree[0].tokens()[Index];
    const Site Where{0, Token.Offset};
    return {{Where, static_cast<uint32_t>(Token.Text.size())},
            Where,
            static_cast<TokenIndex>(Index)};
  }

  size_t Marked;
};

std::string appended(const std::string &Text, const Strings &Items = {"t"}) {
  const Snippet Code(Text);
  const List To = Code.list();
  return Code.with(insertItems(Code.Tree, To, To.Close, Items));
}

std::string after(const std::string &Text) {
  const Snippet Code(Text);
  return Code.with(linesAfter(Code.Tree, Code.token(), Strings{"x;", "y;"}));
}

std::string before(const std::string &Text) {
  const Snippet Code(Text);
  return Code.with(linesBefore(Code.Tree, Code.token(), Strings{"x;", "y;"}));
}

std::string withoutLine(const std::string &Text) {
  const Snippet Code(Text);
  return Code.with(Placed{wholeLineOf(Code.Tree, Code.token()), ""});
}

TEST(InsertItems, FillsAnEmptyList) {
  EXPECT_EQ(appended("f^();", {"t", "u"}), "f(t, u);");
  EXPECT_EQ(appended("f^(void);"), "f(t);");
}

TEST(InsertItems, KeepsPaddingBesideTheBracket) {
  EXPECT_EQ(appended("f^( a, g(b, c) );"), "f( a, g(b, c), t );");
  EXPECT_EQ(appended("f^(a /* in */);"), "f(a, t /* in */);");
}

TEST(InsertItems, GoesFirstOrInTheMiddle) {
  const Snippet Code("f^( a, b);");
  const List To = Code.list();
  const Strings Items{"t"};
  EXPECT_EQ(Code.with(insertItems(Code.Tree, To, To.Open, Items)),
            "f( t, a, b);");
  EXPECT_EQ(Code.with(insertItems(Code.Tree, To, To.Commas[0], Items)),
            "f( a, t, b);");
}

TEST(InsertItems, ContinuesOneItemToALine) {
  EXPECT_EQ(appended("f^(a,\n  b);", {"t", "u"}), "f(a,\n  b,\n  t,\n  u);");
  EXPECT_EQ(appended("f^(\r\n\ta,\r\n\tb\r\n);"),
            "f(\r\n\ta,\r\n\tb,\r\n\tt\r\n);");
}

TEST(InsertItems, WrapsAtTheLimitThatTheFileKeeps) {
  const std::string Narrow(60, '\n'), Item(73, 'a');
  EXPECT_EQ(appended(Narrow + "f^(" + Item + ");"),
            Narrow + "f(" + Item + ", t);");
  EXPECT_EQ(appended(Narrow + "f^(" + Item + ");", {"tt"}),
            Narrow + "f(" + Item + ",\n  tt);");
  // A short file shows no limit.
  EXPECT_EQ(appended("f^(" + Item + ");", {"tt"}), "f(" + Item + ", tt);");
}

TEST(InsertItems, StaysOutOfABranch) {
  EXPECT_EQ(appended("f^(a\n#if B\n, b\n#endif\n);"),
            "f(a\n#if B\n, b\n#endif\n, t);");
}

TEST(Lists, AreInOnePieceOnlyInOneExpansion) {
  List Items = Snippet("f^(a, b)").list();
  EXPECT_TRUE(isWrittenInOnePiece(Items));
  Items.Commas[0].Context = 1;
  EXPECT_FALSE(isWrittenInOnePiece(Items));
}

TEST(Lists, GiveItemsWithoutBlanksAndComments) {
  const Snippet Code("f^( /* first */ a + 1 , g(b, c) // last\n)");
  EXPECT_EQ(Code.Tree.text(itemOf(Code.Tree, Code.list(), 0)), "a + 1");
  EXPECT_EQ(Code.Tree.text(itemOf(Code.Tree, Code.list(), 1)), "g(b, c)");
}

TEST(LinesAfter, TakeTheIndentationAndFollowAComment) {
  EXPECT_EQ(after("\ta^; // why\nb;"), "\ta; // why\n\tx;\n\ty;\nb;");
}

TEST(LinesAfter, ShareALineThatGoesOn) {
  EXPECT_EQ(after("{ a^; }"), "{ a; x; y; }");
  EXPECT_EQ(after("a^; /* why\n*/"), "a; x; y; /* why\n*/");
  EXPECT_EQ(after("#define M a^;\n"), "#define M a; x; y;\n");
}

TEST(LinesAfter, ContinueAMacroInItsColumn) {
  EXPECT_EQ(after("#define M \\\n  a^;      \\\n  b"),
            "#define M \\\n  a;      \\\n  x;      \\\n  y;      \\\n  b");
}

TEST(LinesBefore, StandAloneOnlyIfTheTokenDoes) {
  EXPECT_EQ(before("  ^a;"), "  x;\n  y;\n  a;");
  EXPECT_EQ(before("{ ^a; }"), "{ x; y; a; }");
}

TEST(WholeLine, GoesOnlyIfNothingElseIsOnIt) {
  EXPECT_EQ(withoutLine("a\r\n  ^b // why\r\nc"), "a\r\nc");
  EXPECT_EQ(withoutLine("a\n^b"), "a\n");
  EXPECT_EQ(withoutLine("a ^b\nc"), "a \nc");
  EXPECT_EQ(withoutLine("^b /* why\n*/"), " /* why\n*/");
}

std::string surrounded(const std::string &Text) {
  const Snippet Code(Text);
  const Site Name = Code.token().Begin;
  const Statement Around = statementAround(Code.Tree, Name);
  if (!Around.First.valid())
    return "(none)";
  std::vector<std::string> After;
  if (Around.Semicolon.valid())
    After.emplace_back("b;");
  std::string Result = Code.Tree[Name.File].Text;
  const std::vector<Placed> Edits = surround(Code.Tree, Around, {"a;"}, After);
  for (const Placed &Piece : llvm::reverse(Edits))
    Result.insert(Piece.Where.Begin.Offset, Piece.Text);
  return Result;
}

TEST(Surround, AddsLinesAfterOnlyWhereTheCallEndsTheStatement) {
  EXPECT_EQ(surrounded("{ CHECK(^f(x)); }"), "{ a; CHECK(f(x)); b; }");
  EXPECT_EQ(surrounded("{ ok = ^f(x) == 0; }"), "{ a; ok = f(x) == 0; }");
  EXPECT_EQ(surrounded("{ return ^f(x); }"), "{ a; return f(x); }");
}

TEST(Surround, GivesABodyItsBraces) {
  EXPECT_EQ(surrounded("{\n  if (c)\n    ^f(); // why\n}"),
            "{\n  if (c) {\n    a;\n    f(); // why\n    b;\n  }\n}");
}

TEST(Surround, PassesDirectives) {
  EXPECT_EQ(surrounded("{\n#if A\n  ^f();\n#endif\n}"),
            "{\n#if A\n  a;\n  f();\n  b;\n#endif\n}");
}

TEST(Surround, FindsNoPlaceInALoopsHeadOrAfterACall) {
  EXPECT_EQ(surrounded("{ while (^f()) {} }"), "(none)");
  EXPECT_EQ(surrounded("{ x = g() + ^f(); }"), "(none)");
  EXPECT_EQ(surrounded("{ if (a) {} else if (^f()) {} }"), "(none)");
}

} // namespace
} // namespace tex2obj
