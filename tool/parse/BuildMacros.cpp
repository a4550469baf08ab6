#include "tool/parse/BuildMacros.h"
#include "clang/Basic/IdentifierTable.h"

namespace tex2obj {

using llvm::StringRef;

BuildMacros::BuildMacros(const ParsedUnit &Unit,
                         const clang::IdentifierTable &Identifiers)
    : Tokens(Unit.Tokens), Tree(Tokens.tree()), Identifiers(Identifiers) {
  for (const auto &[Id, Branch] : Unit.Facts.Active) {
    if (Branch != 0)
      continue;
    const SourceFile &File = Tree[Id];
    for (const MacroDefinition &Macro : File.Directives.Macros) {
      const auto AfterName = static_cast<uint32_t>(
          File.Text.find(Macro.Name, File.Text.find("define", Macro.Begin) +
                                         StringRef("define").size()) +
          Macro.Name.size());
      if (Macro.Begin < AfterName && AfterName <= Macro.End)
        Definitions[Macro.Name].push_back(
            Span::between({Id, AfterName}, {Id, Macro.End}));
    }
  }
}

void BuildMacros::follow(Span Text, Site Use, bool IsFixed,
                         MacroReach &Reach) const {
  const SourceFile &File = Tree[Text.Begin.File];
  for (const RawToken &Token :
       File.tokens().drop_front(File.tokenAt(Text.Begin.Offset))) {
    if (Token.Offset >= Text.end().Offset)
      break;
    const StringRef Word = Token.Text;
    const bool IsNewlyFixed = IsFixed && Reach.FixedWords.insert(Word).second;
    if (!Reach.Words.insert(Word).second && !IsNewlyFixed)
      continue;
    const auto Defined = Definitions.find(Word);
    if (Defined == Definitions.end()) {
      // From the command line. Reserved names are the toolkit's.
      if (const auto Known = Identifiers.find(Word);
          Known != Identifiers.end() && Known->second->hadMacroDefinition() &&
          !Word.starts_with("__")) {
        Reach.Chosen.insert(Word);
        Reach.IsOpen = true;
      }
      continue;
    }
    for (const Span Definition : Defined->second) {
      const std::vector<std::string> Conditions =
          Tree.conditionsAt(Definition.Begin);
      const bool IsChosen = !followFrom(Conditions, Tree.conditionsAt(Use));
      if (IsChosen) {
        Reach.Chosen.insert(Word);
        for (const std::string &Condition : Conditions)
          Reach.IsOpen |= llvm::is_contained(macrosIn(Condition), Word);
      }
      follow(Definition, Use, IsFixed && !IsChosen, Reach);
    }
  }
}

MacroReach BuildMacros::reachOf(Span Text) const {
  MacroReach Reach;
  follow(Text, Text.Begin, /*IsFixed=*/true, Reach);
  return Reach;
}

MacroReach BuildMacros::reachAround(TokenIndex At) const {
  const Span Use = Tokens.macroUseAround(At);
  return Use.valid() ? reachOf(Use) : MacroReach();
}

MacroReach BuildMacros::reachBehind(TokenIndex At) const {
  if (!Tokens.comesFromMacro(At))
    return {};
  const Anchor Token = Tokens.anchor(At);
  // Clang does not keep where the pieces of a pasted token came from.
  if (Token.Pasted)
    return reachAround(At);
  MacroReach Reach;
  for (const Anchor &StandIn : Tokens.standIns(At))
    if (StandIn.SpellingLoc.valid())
      follow(StandIn.SpellingLoc, Token.FileLoc, /*IsFixed=*/true, Reach);
  return Reach;
}

} // namespace tex2obj
