#include "tool/edit/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

bool startsLine(const SourceFile &File, uint32_t Offset) {
  return File.lineBegin(Offset) + File.indentation(Offset).size() == Offset;
}

/// Blanks as wide as the line up to \p Offset, with its tabs.
std::string blanksUpTo(const SourceFile &File, uint32_t Offset) {
  std::string Blanks;
  for (const char Character :
       StringRef(File.Text).slice(File.lineBegin(Offset), Offset))
    Blanks += Character == '\t' ? '\t' : ' ';
  return Blanks;
}

/// Where the item before \p Separator ends, so that blanks and comments stay
/// next to the separator.
uint32_t endOfItemBefore(const SourceFile &File, uint32_t Separator) {
  const size_t Index = File.tokenAt(Separator);
  const RawToken &Previous = File.tokens()[Index - 1];
  // The last item may stand under an #if.
  return Previous.InDirective == File.tokens()[Index].InDirective
             ? Previous.end()
             : Separator;
}

std::string appended(const SourceFile &File, const List &To, uint32_t At,
                     ArrayRef<std::string> Items) {
  const auto StartOfItem = [&](const Anchor &Before) {
    return File.tokens()[File.tokenAt(Before.SpellingLoc.Begin.Offset) + 1]
        .Offset;
  };
  // With an #if inside, the layout would differ between configurations.
  if (File.Directives.macroAt(At) || !isWrittenInOnePiece(To) ||
      File.Directives.hasBranchBetween(To.Open.SpellingLoc.Begin.Offset,
                                       To.Close.SpellingLoc.Begin.Offset))
    return ", " + llvm::join(Items, ", ");

  const uint32_t First = StartOfItem(To.Open);
  const bool OnFirstLine = File.lineBegin(First) == File.lineBegin(At);
  std::string Indent =
      OnFirstLine ? blanksUpTo(File, First) : File.indentation(At).str();
  const StringRef Rest = StringRef(File.Text).slice(At, File.lineEnd(At));
  const bool HasComment = Rest.contains("//") || Rest.contains("/*");
  const bool OneToALine =
      !To.Commas.empty() && llvm::all_of(To.Commas, [&](const Anchor &Comma) {
        return startsLine(File, StartOfItem(Comma));
      });
  const size_t Limit = File.style().ColumnLimit;
  size_t Column = At - File.lineBegin(At);
  // A body on the same line, or a line that is long already, is left to run on.
  const bool MayWrap = !HasComment && Rest.size() < 10 && !Rest.contains('}') &&
                       (Column + Rest.size() <= Limit || Items.size() > 2);
  if (OnFirstLine && Indent.size() > Limit * 3 / 5)
    Indent =
        File.indentation(At).str() + File.style().Indent + File.style().Indent;
  std::string Text;
  for (const std::string &Item : Items) {
    const size_t Tail = &Item == &Items.back() ? Rest.size() : 1;
    const bool Breaks = (OneToALine && !HasComment) ||
                        (MayWrap && Column + 2 + Item.size() + Tail > Limit);
    Text += (Breaks ? ",\n" + Indent : ", ") + Item;
    Column = (Breaks ? Indent.size() : Column + 2) + Item.size();
  }
  return Text;
}

/// The `(` of the `)` at \p Close.
size_t openingBracket(ArrayRef<RawToken> Tokens, size_t Close) {
  size_t Open = Close;
  while (Open > 0 &&
         (Tokens[Open] != "(" || Tokens[Open].Depth != Tokens[Close].Depth))
    --Open;
  return Open;
}

/// The first token of the statement, as Statement::First describes it; 0 for
/// none.
size_t startOfStatement(ArrayRef<RawToken> Tokens, size_t At) {
  for (; At > 0 && !Tokens[At - 1].InDirective; --At) {
    const RawToken &Before = Tokens[At - 1];
    if (Before == ")") {
      const size_t Open = openingBracket(Tokens, At - 1);
      if (Open + 3 == At && Tokens[Open + 1] == "void")
        continue;
      return Open > 0 && Before.Depth == 0 &&
                     llvm::is_contained({"if", "for", "while"},
                                        Tokens[Open - 1].Text)
                 ? At
                 : 0;
    }
    if (llvm::is_contained({"for", "while", "?"}, Before.Text))
      return 0;
    if (llvm::is_contained({";", "{", "}", ":", "else", "do"}, Before.Text))
      break;
  }
  return Tokens[At].Depth == 0 ? At : 0;
}

/// Where a new line can start after \p Token: past a comment, if nothing else
/// follows on its line.
std::optional<Site> endOfLineAfter(const SourceFile &File, Span Token) {
  const uint32_t End = File.lineEnd(Token.end().Offset);
  const StringRef Rest =
      StringRef(File.Text).slice(Token.end().Offset, End).trim();
  const bool IsBlank =
      Rest.empty() || Rest.starts_with("//") ||
      (Rest.starts_with("/*") && Rest.find("*/") == Rest.size() - 2);
  if (!IsBlank || Rest.ends_with("\\"))
    return std::nullopt;
  return Site{File.Id, End};
}

} // namespace

Span spanOf(FileId File, const RawToken &Token) {
  return {{File, Token.Offset}, static_cast<uint32_t>(Token.Text.size())};
}

Placed insertItems(const SourceTree &Tree, const List &To, const Anchor &At,
                   ArrayRef<std::string> Items) {
  if (!At.SpellingLoc.valid())
    return {};
  const Site Where = At.SpellingLoc.Begin;
  const SourceFile &File = Tree[Where.File];
  const std::string Joined = llvm::join(Items, ", ");
  if (To.Open.Token == To.Close.Token)
    return {{{File.Id, endOfItemBefore(File, Where.Offset)}},
            "(" + Joined + ")"};
  if (At.SpellingLoc == To.VariadicEnd.SpellingLoc) {
    const StringRef Before = Tree.text(At.SpellingLoc);
    return {{At.SpellingLoc.end()},
            (Before == "("   ? ""
             : Before == "," ? " "
                             : ", ") +
                Joined};
  }
  if (To.Size == 0) {
    const Span Empty = To.Void.valid() ? To.Void.SpellingLoc : Span{Where};
    const uint32_t Begin = Empty.Begin.Offset;
    const bool Fits =
        File.lineEnd(Begin) - File.lineBegin(Begin) + Joined.size() <=
        File.style().ColumnLimit;
    return {Empty, Fits || File.Directives.macroAt(Begin)
                       ? Joined
                       : llvm::join(Items, ",\n" + blanksUpTo(File, Begin))};
  }

  if (At.Token == To.Open.Token) {
    const RawToken &Next = File.tokens()[File.tokenAt(Where.Offset) + 1];
    return {{Next.StartsDirective ? At.SpellingLoc.end()
                                  : Site{Where.File, Next.Offset}},
            Joined + ", "};
  }
  const uint32_t End = endOfItemBefore(File, Where.Offset);
  // A comment that ends the last item's line stays with that item.
  const Span Rest = Span::between({File.Id, End}, {File.Id, File.lineEnd(End)});
  if (Tree.text(Rest).ltrim().starts_with("//") &&
      !File.Directives.macroAt(End) &&
      File.lineBegin(End) != File.lineBegin(To.Open.SpellingLoc.Begin.Offset)) {
    const std::string Break = "\n" + File.indentation(End).str();
    return {Rest, "," + Tree.text(Rest).str() + Break +
                      llvm::join(Items, "," + Break)};
  }
  return {{{Where.File, End}}, appended(File, To, End, Items)};
}

Placed linesAfter(const SourceTree &Tree, Span Token,
                  ArrayRef<std::string> Lines) {
  if (!Token.valid())
    return {};
  const SourceFile &File = Tree[Token.Begin.File];
  const uint32_t End = Token.end().Offset, LineEnd = File.lineEnd(End);
  const StringRef Rest = StringRef(File.Text).slice(End, LineEnd).trim();
  if (Rest == "\\") {
    // In a macro: each line gets a backslash, in the same column if it fits.
    const size_t Column = File.Text.find('\\', End) - File.lineBegin(End);
    std::string Text;
    for (const std::string &Line : Lines) {
      std::string Whole = File.indentation(End).str() + Line + " ";
      Whole.resize(std::max(Whole.size(), Column), ' ');
      Text += "\n" + Whole + "\\";
    }
    return {{{File.Id, LineEnd}}, Text};
  }
  if (!endOfLineAfter(File, Token) ||
      File.Directives.macroAt(Token.Begin.Offset))
    return {{Token.end()}, " " + llvm::join(Lines, " ")};
  const std::string Break = "\n" + File.indentation(End).str();
  return {{{File.Id, LineEnd}}, Break + llvm::join(Lines, Break)};
}

Placed linesBefore(const SourceTree &Tree, Span Token,
                   ArrayRef<std::string> Lines) {
  if (!Token.valid())
    return {};
  const SourceFile &File = Tree[Token.Begin.File];
  const uint32_t Offset = Token.Begin.Offset;
  const std::string Break =
      startsLine(File, Offset) && !File.Directives.macroAt(Offset)
          ? "\n" + File.indentation(Offset).str()
          : " ";
  return {{Token.Begin}, llvm::join(Lines, Break) + Break};
}

Span wholeLineOf(const SourceTree &Tree, Span Text) {
  const SourceFile &File = Tree[Text.Begin.File];
  const uint32_t End = File.lineEnd(Text.end().Offset);
  const StringRef Rest =
      StringRef(File.Text).slice(Text.end().Offset, End).trim();
  if (!startsLine(File, Text.Begin.Offset) || Rest.ends_with("\\") ||
      (!Rest.empty() && !Rest.starts_with("//")))
    return Text;
  const size_t Next =
      std::min(File.Text.find('\n', End), File.Text.size() - 1) + 1;
  return Span::between({File.Id, File.lineBegin(Text.Begin.Offset)},
                       {File.Id, static_cast<uint32_t>(Next)});
}

Span trimmed(const SourceTree &Tree, Site Begin, Site End) {
  const SourceFile &File = Tree[Begin.File];
  const size_t First = File.tokenAt(Begin.Offset),
               Past = File.tokenAt(End.Offset);
  if (First >= Past)
    return {Begin};
  return Span::between({File.Id, File.tokens()[First].Offset},
                       {File.Id, File.tokens()[Past - 1].end()});
}

Span itemOf(const SourceTree &Tree, const List &Items, unsigned Index) {
  const Anchor &Before = Index == 0 ? Items.Open : Items.Commas[Index - 1];
  const Anchor &After =
      Index < Items.Commas.size() ? Items.Commas[Index] : Items.Close;
  return trimmed(Tree, Before.SpellingLoc.end(), After.SpellingLoc.Begin);
}

Statement statementAround(const SourceTree &Tree, Site Name) {
  const SourceFile &File = Tree[Name.File];
  const ArrayRef<RawToken> Tokens = File.tokens();
  const size_t Called = File.tokenAt(Name.Offset);
  const size_t First = startOfStatement(Tokens, Called);
  size_t Head = First - (First > 0), Last = Called;
  while (Head > 0 && Tokens[Head].InDirective)
    --Head;
  while (Last + 1 < Tokens.size() &&
         (Tokens[Last].Depth > 0 ||
          !llvm::is_contained({";", "{", "}"}, Tokens[Last].Text)))
    ++Last;
  if (First == 0)
    return {};
  Statement Around{spanOf(File.Id, Tokens[First])};
  const bool IsSimple = Tokens[Last] == ";" && Tokens[First] != "if" &&
                        !File.Directives.hasBranchBetween(Tokens[First].Offset,
                                                          Tokens[Last].Offset);
  if (!llvm::is_contained({";", "{", "}"}, Tokens[Head].Text)) {
    if (!IsSimple || Head + 1 != First)
      return {};
    Around.Head = spanOf(File.Id, Tokens[Head]);
    Around.Last = spanOf(File.Id, Tokens[Last]);
  }
  size_t AfterCall = Called + 1;
  while (AfterCall < Last && (Tokens[AfterCall] != ")" ||
                              Tokens[AfterCall].Depth > Tokens[Called].Depth))
    ++AfterCall;
  if (IsSimple && Tokens[First] != "return" &&
      llvm::all_of(Tokens.slice(AfterCall, Last - AfterCall),
                   [](const RawToken &Token) { return Token == ")"; }))
    Around.Semicolon = spanOf(File.Id, Tokens[Last]);
  return Around;
}

std::vector<Placed> surround(const SourceTree &Tree, const Statement &Around,
                             ArrayRef<std::string> Before,
                             ArrayRef<std::string> After) {
  assert(After.empty() || Around.Semicolon.valid());
  const SourceFile &File = Tree[Around.First.Begin.File];
  const uint32_t Start = Around.First.Begin.Offset;
  const Span Last = Around.Head.valid() ? Around.Last : Around.Semicolon;
  std::string Indent = File.indentation(Start).str(), Opening, Closing;
  std::vector<Placed> Edits;
  if (Around.Head.valid()) {
    size_t Head = File.tokenAt(Around.Head.Begin.Offset);
    if (File.tokens()[Head] == ")")
      Head = openingBracket(File.tokens(), Head);
    const std::string Outer =
        File.indentation(File.tokens()[Head].Offset).str();
    if (startsLine(File, Start)) {
      Edits.push_back({{Around.Head.end()}, " {"});
    } else {
      Indent = Outer + File.style().Indent;
      Opening = "{\n" + Indent;
    }
    Closing = "\n" + Outer + "}";
  }
  const std::string Break =
      Around.Head.valid() || startsLine(File, Start) ? "\n" + Indent : " ";
  Edits.push_back(
      {{Around.First.Begin}, Opening + llvm::join(Before, Break) + Break});
  if (!After.empty())
    Closing = Break + llvm::join(After, Break) + Closing;
  if (!Closing.empty())
    Edits.push_back(
        {{Break == " " ? Last.end()
                       : endOfLineAfter(File, Last).value_or(Last.end())},
         Closing});
  return Edits;
}

} // namespace tex2obj
