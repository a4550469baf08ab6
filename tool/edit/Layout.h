// Places new text as the file's author would have: with its indentation, and
// wrapped as its lists are.

#ifndef TEX2OBJ_EDIT_LAYOUT_H
#define TEX2OBJ_EDIT_LAYOUT_H

#include "tool/edit/Edit.h"
#include "tool/model/Lists.h"
#include "tool/scan/SourceTree.h"

namespace tex2obj {

/// Text, and where it goes.
struct Placed {
  Span Where;
  std::string Text;
};

Span spanOf(FileId File, const RawToken &Token);
/// Adds \p Items to \p To at \p At, which is one of its anchors.
Placed insertItems(const SourceTree &Tree, const List &To, const Anchor &At,
                   llvm::ArrayRef<std::string> Items);
/// On lines of their own where the token ends or starts its line.
Placed linesAfter(const SourceTree &Tree, Span Token,
                  llvm::ArrayRef<std::string> Lines);
Placed linesBefore(const SourceTree &Tree, Span Token,
                   llvm::ArrayRef<std::string> Lines);
/// With its indentation, `//` comment and line end, if nothing else is on its
/// line.
Span wholeLineOf(const SourceTree &Tree, Span Text);
/// Without the blanks and comments around it.
Span trimmed(const SourceTree &Tree, Site Begin, Site End);
/// The text of the item at \p Index of a list that is written in one piece.
Span itemOf(const SourceTree &Tree, const List &Items, unsigned Index);
/// A statement that others can be put around.
struct Statement {
  /// Invalid if it calls something before the place of interest, or holds that
  /// in a loop's head.
  Span First;
  /// Invalid unless it is an expression that ends with the call of interest.
  Span Semicolon;
  /// The `)`, `else` or label whose body it is, if it has no block.
  Span Head;
  /// Its last token, if it has a Head.
  Span Last;
};
/// The statement around the call whose name is at \p Name.
Statement statementAround(const SourceTree &Tree, Site Name);
/// Puts lines before and after it, and braces around all if it has no block.
/// With \p After, it must have a Semicolon.
std::vector<Placed> surround(const SourceTree &Tree, const Statement &Around,
                             llvm::ArrayRef<std::string> Before,
                             llvm::ArrayRef<std::string> After);

} // namespace tex2obj

#endif
