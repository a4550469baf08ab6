#include "tool/parse/OtherBuilds.h"
#include "tool/scan/Definitions.h"

namespace tex2obj {

using llvm::StringRef;

OtherBuilds::OtherBuilds(const ParsedUnit &Unit)
    : Unit(Unit), Tree(Unit.Tokens.tree()) {
  for (const auto &[File, Branch] : Unit.Facts.Active)
    if (Branch == 0)
      for (const MacroDefinition &Macro : Tree[File].Directives.Macros)
        Macros[Macro.Name].Definitions.push_back({File, Macro.End});
}

bool OtherBuilds::isOn(Site Where) const {
  return Unit.Facts.Active.contains(Tree.regionOf(Where));
}

std::vector<Span> OtherBuilds::otherDefinitionsOf(StringRef Name) {
  const auto Entry = Macros.find(Name);
  if (Entry == Macros.end())
    return {};
  if (Entry->second.Others)
    return *Entry->second.Others;
  Entry->second.Others.emplace(); // A macro may name itself.
  // Another build may keep the definition that this one replaces.
  const bool IsRedefined =
      llvm::count_if(Entry->second.Definitions,
                     [&](Site Place) { return isOn(Place); }) > 1;
  std::set<Span> Others;
  for (const Site Place : Entry->second.Definitions) {
    const SourceFile &File = Tree[Place.File];
    const Span Text = textOfMacro(File, *File.Directives.macroAt(Place.Offset));
    for (const RawToken &Token : tokensIn(Tree, Text)) {
      if (Token.Kind != RawToken::Identifier)
        continue;
      if (isOn(Text.Begin))
        for (const Span Inner : otherDefinitionsOf(Token.Text))
          Others.insert(Inner);
      if (isOn(Text.Begin) ? IsRedefined : !isNeverOn(File, Token.Offset))
        Others.insert(Text);
    }
  }
  return Entry->second.Others.emplace(Others.begin(), Others.end());
}

bool OtherBuilds::mayDropArguments(StringRef Name) {
  const auto Entry = Macros.find(Name);
  if (Entry == Macros.end())
    return Name == "assert";
  Macro &Defined = Entry->second;
  if (Defined.Drops)
    return *Defined.Drops;
  Defined.Drops = false; // A macro may name itself.
  Defined.Drops = llvm::any_of(Defined.Definitions, [&](Site Place) {
    const SourceFile &File = Tree[Place.File];
    const llvm::ArrayRef<RawToken> Body = tokensIn(
        Tree, textOfMacro(File, *File.Directives.macroAt(Place.Offset)));
    const auto IsName = [](const RawToken &Token) {
      return Token.Kind == RawToken::Identifier &&
             !llvm::is_contained({"void", "do", "while", "false"}, Token.Text);
    };
    return (Defined.Definitions.size() > 1 && llvm::none_of(Body, IsName)) ||
           llvm::any_of(
               Body.drop_back(!Body.empty()), [&](const RawToken &Token) {
                 return IsName(Token) && (&Token)[1] == "(" &&
                        Token != "assert" && mayDropArguments(Token.Text);
               });
  });
  return *Defined.Drops;
}

std::vector<OtherBuilds::Text> OtherBuilds::textsIn(Span Function) {
  const SourceFile &File = Tree[Function.Begin.File];
  const Outline &Directives = File.Directives;
  const bool HasBranches =
      Directives.hasBranchBetween(Function.Begin.Offset, Function.end().Offset);
  std::vector<Text> Found;
  uint32_t Resume = 0;
  for (const RawToken &Token : tokensIn(Tree, Function)) {
    if (Token.InDirective || Token.Offset < Resume)
      continue;
    if (!HasBranches || isOn({File.Id, Token.Offset})) {
      if (Token.Kind == RawToken::Identifier)
        for (const Span Other : otherDefinitionsOf(Token.Text))
          Found.push_back({Other, Token.Offset});
      if (llvm::ArrayRef<RawToken> Rest(&Token + 1, File.tokens().end());
          Token.Kind == RawToken::Identifier && !Rest.empty() &&
          Rest.front() == "(" && mayDropArguments(Token.Text)) {
        takeList(Rest);
        Found.push_back({Span::between({File.Id, Token.end()},
                                       {File.Id, Rest.begin()[-1].end()}),
                         Token.Offset, false, /*MayBeDropped=*/true});
      }
      continue;
    }
    unsigned Off = Directives.branchAt(Token.Offset);
    while (Off && !Unit.Facts.Active.contains(
                      {File.Id, Directives.Branches[Off].Parent}))
      Off = Directives.Branches[Off].Parent;
    Resume = std::min(Directives.Branches[Off].End, Function.end().Offset);
    const Span Written =
        Span::between({File.Id, std::max(Directives.Branches[Off].BodyBegin,
                                         Function.Begin.Offset)},
                      {File.Id, Resume});
    if (!isNeverOn(File, Written.Begin.Offset))
      Found.push_back(
          {Written, Token.Offset,
           llvm::any_of(tokensIn(Tree, Written), [](const RawToken &Token) {
             return llvm::is_contained(
                 {"return", "break", "continue", "goto", "throw"}, Token.Text);
           })});
  }
  return Found;
}

} // namespace tex2obj
