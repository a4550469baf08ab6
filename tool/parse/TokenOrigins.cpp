// The half of TokenStream that traces tokens back to the text they came from.

#include "tool/parse/TokenStream.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"

namespace tex2obj {

using clang::SourceLocation;

/// Whether the macro's parameter is `__VA_ARGS__`, or is declared as `name...`.
static bool isVariadic(const SourceTree &Tree, Span Parameter) {
  const SourceFile &File = Tree[Parameter.Begin.File];
  const MacroDefinition *Macro =
      File.Directives.macroAt(Parameter.Begin.Offset);
  const llvm::StringRef Name = Tree.text(Parameter);
  if (!Macro || Name == "__VA_ARGS__")
    return Macro;
  const RawToken *Close =
      llvm::find(File.tokens().drop_front(File.tokenAt(Macro->Begin)), ")");
  return Close[-1] == "..." && Close[-2] == Name;
}

void TokenStream::record(const clang::Token &Seen) {
  if (Seen.isAnnotation() || Seen.is(clang::tok::eof) ||
      !siteOf(Sources.getExpansionLoc(Seen.getLocation())).valid())
    return;
  Entry Made;
  if (Seen.isLiteral())
    Made.Text = Seen.getLiteralData()
                    ? llvm::StringRef(Seen.getLiteralData(), Seen.getLength())
                    : "0";
  else if (const clang::IdentifierInfo *Word = Seen.getIdentifierInfo())
    Made.Text = Word->getName();
  else
    Made.Text = clang::tok::getPunctuatorSpelling(Seen.getKind());
  Made.Location = Seen.getLocation().getRawEncoding();
  Made.IsIdentifier = Seen.is(clang::tok::identifier);
  Tokens.push_back(Made);
}

TokenIndex TokenStream::indexOf(SourceLocation Location) const {
  return ByLocation.lookup_or(Location.getRawEncoding(), None);
}

Site TokenStream::siteOf(SourceLocation FileLocation) const {
  if (FileLocation.isInvalid())
    return {};
  const auto [File, Offset] = Sources.getDecomposedLoc(FileLocation);
  const auto [Known, IsNew] = Files.try_emplace(File.getHashValue(), NoFile);
  if (IsNew && !Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)))
    if (const auto Entry = Sources.getFileEntryRefForID(File))
      Known->second = Tree.open(Entry->getFileEntry().tryGetRealPathName());
  return Known->second == NoFile ? Site() : Site{Known->second, Offset};
}

Anchor TokenStream::anchorAt(SourceLocation Location) const {
  Anchor Result;
  Result.FileLoc = siteOf(Sources.getFileLoc(Location));
  while (Sources.isMacroArgExpansion(Location))
    Location = Sources.getImmediateSpellingLoc(Location);
  clang::SourceRange Range = Location;
  if (Location.isMacroID() &&
      Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(Location))) {
    Range = Sources.getImmediateExpansionRange(Location).getAsRange();
    Result.Pasted = true;
  }
  Result.Context = Sources.getFileID(Range.getBegin()).getHashValue();
  const Site Begin = siteOf(Sources.getSpellingLoc(Range.getBegin()));
  const Site Last = siteOf(Sources.getSpellingLoc(Range.getEnd()));
  if (!Begin.valid() || Begin.File != Last.File)
    return Result;
  const SourceFile &File = Tree[Begin.File];
  const size_t FirstRaw = File.tokenAt(Begin.Offset);
  const size_t LastRaw = File.tokenAt(Last.Offset);
  // Clang counts a line continuation before a token as part of it.
  if (LastRaw < File.tokens().size())
    Result.SpellingLoc =
        Span::between({Begin.File, File.tokens()[FirstRaw].Offset},
                      {Begin.File, File.tokens()[LastRaw].end()});
  return Result;
}

Anchor TokenStream::anchor(TokenIndex At) const {
  if (At >= size())
    return {};
  const auto Location = SourceLocation::getFromRawEncoding(Tokens[At].Location);
  Anchor Result = anchorAt(Location);
  if (!Result.FileLoc.valid())
    Result.FileLoc = siteOf(Sources.getExpansionLoc(Location));
  Result.Token = At;
  return Result;
}

void TokenStream::addStandIns(SourceLocation Location,
                              std::vector<Anchor> &To) const {
  const Anchor Own = anchorAt(Location);
  if (!Sources.isMacroArgExpansion(Location) && Own.SpellingLoc.valid())
    To.push_back(Own);
  if (Location.isFileID())
    return;
  if (Sources.isMacroArgExpansion(Location))
    addStandIns(Sources.getImmediateSpellingLoc(Location), To);
  const clang::CharSourceRange Use =
      Sources.getImmediateExpansionRange(Location);
  const bool IsWholeExpansion =
      Sources.isAtStartOfImmediateMacroExpansion(Location) &&
      Sources.isAtEndOfImmediateMacroExpansion(
          Location.getLocWithOffset(static_cast<int>(Own.SpellingLoc.Length)));
  if (Use.getBegin() == Use.getEnd() &&
      (IsWholeExpansion ||
       (Own.Pasted && Sources.isMacroArgExpansion(Location))))
    addStandIns(Use.getBegin(), To);
}

bool TokenStream::comesFromMacro(TokenIndex At) const {
  return SourceLocation::getFromRawEncoding(entry(At).Location).isMacroID();
}

Span TokenStream::macroUseAround(TokenIndex At) const {
  if (!comesFromMacro(At))
    return {};
  const clang::CharSourceRange Use = Sources.getExpansionRange(
      SourceLocation::getFromRawEncoding(entry(At).Location));
  return Span::between(anchorAt(Use.getBegin()).SpellingLoc.Begin,
                       anchorAt(Use.getEnd()).SpellingLoc.end());
}

std::vector<Anchor> TokenStream::standIns(TokenIndex At) const {
  std::vector<Anchor> Anchors;
  const auto UseOf = [&](TokenIndex At) {
    return Sources.getExpansionRange(
        SourceLocation::getFromRawEncoding(entry(At).Location));
  };
  addStandIns(SourceLocation::getFromRawEncoding(Tokens[At].Location), Anchors);
  // The outermost macro, if it makes nothing else.
  const clang::CharSourceRange Use = UseOf(At);
  if (comesFromMacro(At) && UseOf(At - 1).getBegin() != Use.getBegin() &&
      UseOf(At + 1).getBegin() != Use.getBegin()) {
    Anchor Whole = anchorAt(Use.getBegin());
    Whole.SpellingLoc = macroUseAround(At);
    std::erase_if(Anchors, [&](const Anchor &Token) {
      return Token.Context == Whole.Context;
    });
    Anchors.insert(Anchors.begin(), Whole);
  }
  return Anchors;
}

Anchor TokenStream::endOfEmptyVariadicArguments(const Anchor &Close) const {
  const auto TokenBefore = [&](Site Where) {
    const SourceFile &File = Tree[Where.File];
    const RawToken &Before = File.tokens()[File.tokenAt(Where.Offset) - 1];
    return Span::between({File.Id, Before.Offset}, {File.Id, Before.end()});
  };
  auto Location =
      SourceLocation::getFromRawEncoding(Tokens[Close.Token].Location);
  if (Location.isFileID() || !Close.SpellingLoc.valid() ||
      !isVariadic(Tree, TokenBefore(Close.SpellingLoc.Begin)))
    return {};
  // Macros around the whole launch pass its brackets as their argument.
  while (Sources.isMacroArgExpansion(Location))
    Location = Sources.getImmediateSpellingLoc(Location);
  Anchor End = anchorAt(Sources.getImmediateExpansionRange(Location).getEnd());
  if (!End.SpellingLoc.valid() || Tree.inMacroDefinition(End.SpellingLoc.Begin))
    return {};
  End.SpellingLoc = TokenBefore(End.SpellingLoc.Begin);
  End.Token = Close.Token;
  return End;
}

bool TokenStream::endsVariadicArguments(TokenIndex Last,
                                        const Anchor &Close) const {
  // A comma written after the token must reach the list, so each macro that the
  // token passes through must take it among its variadic arguments.
  auto Location = SourceLocation::getFromRawEncoding(Tokens[Last].Location);
  if (anchorAt(Location).Context == Close.Context ||
      !Sources.isMacroArgExpansion(Location))
    return false;
  bool Variadic = false;
  for (; Sources.isMacroArgExpansion(Location);
       Location = Sources.getImmediateSpellingLoc(Location)) {
    const Anchor Parameter =
        anchorAt(Sources.getImmediateExpansionRange(Location).getBegin());
    // Macros around the whole call pass its brackets too.
    if (!Variadic && Parameter.Context != Close.Context)
      continue;
    Variadic = Parameter.SpellingLoc.valid() &&
               isVariadic(Tree, Parameter.SpellingLoc);
    if (!Variadic)
      return false;
  }
  return Variadic && Location.isFileID();
}

std::map<Site, unsigned> TokenStream::countExpansions() const {
  llvm::DenseMap<FileId, unsigned> Inclusions;
  for (const auto &[Inclusion, File] : Files)
    if (File != NoFile)
      ++Inclusions[File];
  // Tracing a token is slow, so do it once for all that are spelled at one
  // place.
  llvm::DenseMap<SourceLocation, std::pair<SourceLocation, unsigned>> Spelled;
  for (const Entry &Token : Tokens) {
    const auto Location = SourceLocation::getFromRawEncoding(Token.Location);
    if (Location.isMacroID() || Inclusions.lookup(siteOf(Location).File) > 1)
      ++Spelled.try_emplace(Sources.getSpellingLoc(Location), Location, 0)
            .first->second.second;
  }
  std::map<Site, unsigned> Counts;
  for (const auto &[Location, Count] : Spelled.values())
    if (const Span Written = anchorAt(Location).SpellingLoc; Written.valid())
      Counts[Written.Begin] += Count;
  std::erase_if(Counts, [&](const std::pair<const Site, unsigned> &Each) {
    return Each.second == 1 && !Tree.inMacroDefinition(Each.first);
  });
  return Counts;
}

} // namespace tex2obj
