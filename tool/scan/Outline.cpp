#include "tool/scan/Outline.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

class Outliner {
public:
  Outline run(ArrayRef<RawToken> Tokens) {
    for (size_t At = 0; At < Tokens.size();) {
      if (!Tokens[At].StartsDirective) {
        readCode(Tokens, At++);
        continue;
      }
      size_t End = At + 1;
      while (End < Tokens.size() && Tokens[End].InDirective &&
             !Tokens[End].StartsDirective)
        ++End;
      if (End - At > 1)
        readDirective(Tokens.slice(At, End - At), Tokens.drop_front(End));
      At = End;
    }
    return std::move(Result);
  }

private:
  bool atFileScope() const {
    return BetweenDeclarations && !llvm::is_contained(Braces, Brace::Scope);
  }

  void readCode(ArrayRef<RawToken> Tokens, size_t At) {
    const RawToken &Token = Tokens[At];
    if (Token == "{") {
      const bool IsLinkage = At > 0 && Tokens[At - 1].Kind == RawToken::String;
      Braces.push_back(IsLinkage ? Brace::Linkage : Brace::Scope);
    } else if (Token == "}" && !Braces.empty()) {
      Braces.pop_back();
    } else if (Token == "main" && At + 1 < Tokens.size() &&
               Tokens[At + 1] == "(" && Braces.empty()) {
      Result.DefinesMain = true;
    }
    BetweenDeclarations = Token == ";" || Token == "}" || Token == "{";
  }

  static std::string conditionOf(StringRef Keyword, ArrayRef<RawToken> Words) {
    std::string Condition;
    if (Keyword.ends_with("def"))
      Condition = Keyword.ends_with("ndef") ? "!defined " : "defined ";
    for (const RawToken &Word : Words) {
      Condition += Word.Text;
      if (Keyword.ends_with("def"))
        break;
      Condition += &Word == &Words.back() ? "" : " ";
    }
    return Condition;
  }

  void open(ArrayRef<RawToken> Line, unsigned Parent, unsigned Previous) {
    Branch Opened;
    Opened.Begin = Line.front().Offset;
    Opened.BodyBegin = Line.back().end();
    Opened.Parent = Parent;
    Opened.Previous = Previous;
    if (Line[1] != "else")
      Opened.Condition = conditionOf(Line[1].Text, Line.drop_front(2));
    Opened.AtFileScope = atFileScope();
    Current = Result.Branches.size();
    if (Previous)
      Result.Branches[Previous].Next = Current;
    Result.Branches.push_back(std::move(Opened));
  }

  /// `#ifndef X` and `#define X`, with no value and no #else.
  static bool startsGuard(ArrayRef<RawToken> Line, ArrayRef<RawToken> Rest) {
    const bool TestsAbsence =
        Line[1] == "ifndef" || (Line.size() > 4 && Line.size() < 8 &&
                                Line[2] == "!" && Line[3] == "defined");
    const StringRef Name =
        Line[Line.size() - (Line.back() == ")" ? 2 : 1)].Text;
    return TestsAbsence && Rest.size() > 3 && Rest[0].StartsDirective &&
           Rest[1] == "define" && Rest[2] == Name &&
           (!Rest[3].InDirective || Rest[3].StartsDirective || Rest[3] == "1");
  }

  static StringRef textOf(ArrayRef<RawToken> Words) {
    return {Words.front().Text.begin(),
            Words.back().end() - Words.front().Offset};
  }

  void addInclude(uint32_t Begin, uint32_t End, StringRef Written,
                  bool IsComputed) {
    const bool Angled = Written.starts_with("<");
    if (Angled || Written.starts_with("\""))
      Result.Includes.push_back(
          {Begin, End,
           Written.drop_front().split(Angled ? '>' : '"').first.str(), Angled,
           atFileScope(), IsComputed});
  }

  void readDirective(ArrayRef<RawToken> Line, ArrayRef<RawToken> Rest) {
    const StringRef Keyword = Line[1].Text;
    const uint32_t Begin = Line.front().Offset, End = Line.back().end();
    if (Keyword.starts_with("if")) {
      BracesAtIf.push_back(Braces);
      open(Line, Current, 0);
      Result.Branches.back().IsIncludeGuard = startsGuard(Line, Rest);
    } else if (Keyword.starts_with("el") && Current) {
      Braces = BracesAtIf.back();
      Result.Branches[Current].End = Begin;
      Result.Branches[Current].IsIncludeGuard = false;
      open(Line, Result.Branches[Current].Parent, Current);
    } else if (Keyword == "endif" && Current) {
      BracesAtIf.pop_back();
      Result.Branches[Current].End = Begin;
      Current = Result.Branches[Current].Parent;
    } else if (Keyword == "define" && Line.size() > 2) {
      Result.Macros.push_back({Begin, End, Line[2].Text});
      if (Line.size() > 3)
        Bodies.emplace(Line[2].Text, textOf(Line.drop_front(3)));
    } else if (Keyword == "include" && Line.size() > 2) {
      addInclude(Begin, End, textOf(Line.drop_front(2)), /*IsComputed=*/false);
      const auto [First, Past] = Bodies.equal_range(Line[2].Text);
      for (auto Each = First; Each != Past; ++Each)
        addInclude(Begin, End, Each->second, /*IsComputed=*/true);
    }
  }

  enum class Brace { Scope, Linkage };
  Outline Result;
  std::multimap<StringRef, StringRef> Bodies;
  unsigned Current = 0;
  std::vector<Brace> Braces;
  std::vector<std::vector<Brace>> BracesAtIf;
  bool BetweenDeclarations = true;
};

} // namespace

unsigned Outline::branchAt(uint32_t Offset) const {
  unsigned Index =
      llvm::partition_point(Branches,
                            [&](const Branch &Conditional) {
                              return Conditional.BodyBegin <= Offset;
                            }) -
      Branches.begin() - 1;
  while (Index && Branches[Index].End < Offset)
    Index = Branches[Index].Parent;
  return Index;
}

bool Outline::encloses(unsigned Outer, unsigned Inner) const {
  while (Inner > Outer)
    Inner = Branches[Inner].Parent;
  return Inner == Outer;
}

std::vector<std::string> Outline::conditionsOf(unsigned Index) const {
  std::vector<std::string> Conditions;
  for (; Index; Index = Branches[Index].Parent) {
    const Branch &Own = Branches[Index];
    if (!Own.IsIncludeGuard && !Own.Condition.empty())
      Conditions.push_back(Own.Condition);
    for (unsigned Other = Own.Previous; Other; Other = Branches[Other].Previous)
      Conditions.push_back("!(" + Branches[Other].Condition + ")");
  }
  std::ranges::reverse(Conditions);
  return Conditions;
}

bool Outline::hasBranchBetween(uint32_t Begin, uint32_t End) const {
  const auto Next =
      llvm::partition_point(Branches, [&](const Branch &Conditional) {
        return Conditional.Begin <= Begin;
      });
  return branchAt(Begin) != branchAt(End) ||
         (Next != Branches.end() && Next->Begin < End);
}

const MacroDefinition *Outline::macroAt(uint32_t Offset) const {
  const auto Entry = llvm::partition_point(
      Macros, [&](const MacroDefinition &Macro) { return Macro.End < Offset; });
  return Entry != Macros.end() && Entry->Begin < Offset ? &*Entry : nullptr;
}

Outline outline(ArrayRef<RawToken> Tokens) { return Outliner().run(Tokens); }

} // namespace tex2obj
