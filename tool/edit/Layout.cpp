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
  for (const char Each :
       StringRef(File.Text).slice(File.lineBegin(Offset), Offset))
    Blanks += Each == '\t' ? '\t' : ' ';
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
    return File.tokens()[File.tokenAt(Before.Written.Begin.Offset) + 1].Offset;
  };
  // With an #if inside, the layout would differ between configurations.
  if (File.Directives.macroAt(At) || !isWrittenInOnePiece(To) ||
      File.Directives.hasBranchBetween(To.Open.Written.Begin.Offset,
                                       To.Close.Written.Begin.Offset))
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
  const size_t Limit = File.habits().ColumnLimit;
  size_t Column = At - File.lineBegin(At);
  // A body on the same line, or a line that is long already, is left to run on.
  const bool MayWrap = !HasComment && Rest.size() < 10 && !Rest.contains('}') &&
                       (Column + Rest.size() <= Limit || Items.size() > 2);
  if (OnFirstLine && Indent.size() > Limit * 3 / 5)
    Indent = File.indentation(At).str() + File.habits().Indent +
             File.habits().Indent;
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

} // namespace

Span spanOf(FileId File, const RawToken &Token) {
  return {{File, Token.Offset}, static_cast<uint32_t>(Token.Text.size())};
}

bool isWrittenInOnePiece(const List &Items) {
  const Anchor *Previous = &Items.Open;
  const auto Follows = [&](const Anchor &Each) {
    const Anchor *Before = std::exchange(Previous, &Each);
    return Each.Written.valid() && Each.Context == Before->Context &&
           Each.Written.Begin > Before->Written.Begin;
  };
  return llvm::all_of(Items.Commas, Follows) && Follows(Items.Close);
}

Placed insertItems(const SourceTree &Tree, const List &To, const Anchor &At,
                   ArrayRef<std::string> Items) {
  if (!At.Written.valid())
    return {};
  const Site Where = At.Written.Begin;
  const SourceFile &File = Tree[Where.File];
  const std::string Joined = llvm::join(Items, ", ");
  if (To.Size == 0) {
    const Span Empty = To.Void.valid() ? To.Void.Written : Span{Where};
    const uint32_t Begin = Empty.Begin.Offset;
    const bool Fits =
        File.lineEnd(Begin) - File.lineBegin(Begin) + Joined.size() <=
        File.habits().ColumnLimit;
    return {Empty, Fits || File.Directives.macroAt(Begin)
                       ? Joined
                       : llvm::join(Items, ",\n" + blanksUpTo(File, Begin))};
  }
  if (At.Token == To.VariadicEnd.Token)
    return {{At.Written.end()}, ", " + Joined};
  if (At.Token == To.Open.Token) {
    const RawToken &Next = File.tokens()[File.tokenAt(Where.Offset) + 1];
    return {{Next.StartsDirective ? At.Written.end()
                                  : Site{Where.File, Next.Offset}},
            Joined + ", "};
  }
  const uint32_t End = endOfItemBefore(File, Where.Offset);
  // A comment that ends the last item's line stays with that item.
  const Span Rest = Span::between({File.Id, End}, {File.Id, File.lineEnd(End)});
  if (Tree.text(Rest).ltrim().starts_with("//") &&
      !File.Directives.macroAt(End) &&
      File.lineBegin(End) != File.lineBegin(To.Open.Written.Begin.Offset)) {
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
  const bool EndsLine =
      (Rest.empty() || Rest.starts_with("//") ||
       (Rest.starts_with("/*") && Rest.find("*/") == Rest.size() - 2)) &&
      !Rest.ends_with("\\");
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
  if (!EndsLine || File.Directives.macroAt(Token.Begin.Offset))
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
  return trimmed(Tree, Before.Written.end(), After.Written.Begin);
}

Span semicolonAfter(const SourceTree &Tree, Site Close) {
  const SourceFile &File = Tree[Close.File];
  const ArrayRef<RawToken> Rest =
      File.tokens()
          .drop_front(File.tokenAt(Close.Offset))
          .drop_while([](const RawToken &Each) { return Each == ")"; });
  return !Rest.empty() && Rest.front() == ";" ? spanOf(File.Id, Rest.front())
                                              : Span();
}

Span plainStatementAround(const SourceTree &Tree, Site Inside) {
  const SourceFile &File = Tree[Inside.File];
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = File.tokenAt(Inside.Offset); At > 0; --At) {
    const RawToken &Before = Tokens[At - 1];
    if (Tokens[At].InDirective)
      break;
    if (Before.Depth == 0 && llvm::is_contained({";", "{", "}"}, Before.Text) &&
        !Before.InDirective)
      return spanOf(File.Id, Tokens[At]);
    if (llvm::is_contained({")", ";", ":", "else", "do", "for", "while"},
                           Before.Text))
      break;
  }
  return {};
}

} // namespace tex2obj
