// Finds `texture<...>`, `textureReference` and the like, and their typedefs.

#include "tool/edit/Layout.h"
#include "tool/parse/Extractors.h"

namespace tex2obj {
namespace {

Span macroUseOf(const TokenStream &Tokens, TokenIndex First, TokenIndex Last) {
  const auto IsInMacro = [&](TokenIndex At) {
    const Span Written = Tokens.anchor(At).SpellingLoc;
    return !Written.valid() || Tokens.tree().inMacroDefinition(Written.Begin);
  };
  const Site Begin = Tokens.anchor(First).FileLoc,
             End = Tokens.anchor(Last + 1).FileLoc;
  if (!IsInMacro(First) || !IsInMacro(Last) || IsInMacro(Last + 1) ||
      Begin.File != End.File || Tokens.anchor(First - 1).FileLoc == Begin)
    return {};
  const Span Use = trimmed(Tokens.tree(), Begin, End);
  // The token after it may be one of the macro's own arguments.
  const llvm::StringRef Text = Tokens.tree().text(Use);
  return Text.count('(') == Text.count(')') ? Use : Span();
}

} // namespace

void extractTypeUses(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  std::multimap<TokenIndex, unsigned> Declared;
  for (const auto &[Index, Declaration] : llvm::enumerate(Unit.Facts.Textures))
    for (TokenIndex At = Declaration.Where.First.Token;
         At < Declaration.NameToken.Token && Declaration.Type.IsSpelled; ++At)
      if (Unit.legacyAt(At))
        Declared.emplace(At, Index);

  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isIdentifier(At))
      continue;
    TypeUse Use;
    if (const auto Typedef = Unit.Info.Typedefs.find(At);
        Typedef != Unit.Info.Typedefs.end() && Unit.inDevice(At)) {
      Use.Type = Typedef->second.Type;
      Use.TypedefBegin = Tokens.anchor(Tokens.qualifierOf(At));
      Use.IsDependent = Typedef->second.IsDependent;
      Use.Arguments = Typedef->second.Arguments;
    } else if (const LegacyName *Name = Unit.legacyAt(At);
               Name && Name->Kind == LegacyName::Type &&
               (!Name->isTemplate() || Tokens.closingAngle(At + 1) != None) &&
               Tokens.qualifierOf(At) + 1 >= At) {
      Use.Type = Name;
    } else {
      continue;
    }
    Use.Name =
        Tokens.anchor(Use.TypedefBegin.valid() ? Tokens.afterName(At) - 1 : At);
    Use.Function = Unit.Info.FunctionAt[At];
    Use.InDevice = Unit.inDevice(At);
    if (Use.Type->isTemplate() && !Use.TypedefBegin.valid()) {
      Use.MacroUse = macroUseOf(Tokens, At, Tokens.afterName(At) - 1);
      Use.Arguments = Tokens.spell(At + 1, Tokens.afterName(At) - 1);
    }
    Use.IsBehindPointer = llvm::is_contained({"*", "&"}, Tokens[At + 1]);
    if (Tokens[At + 1] == ";" &&
        llvm::is_contained({"struct", "class"}, Tokens[At - 1]))
      Use.ForwardKeyword = Tokens.anchor(At - 1);
    const auto [First, Past] = Declared.equal_range(At);
    for (auto Each = First; Each != Past; ++Each) {
      Use.Textures.push_back(Each->second);
      DeclaredReference &Variable = Unit.Facts.Textures[Each->second];
      Variable.Type.StartsWithMacro =
          Use.MacroUse.valid() && Variable.Where.First.Token == At;
    }
    Unit.Info.Explained.set(At);
    Unit.Facts.Types.push_back(std::move(Use));
  }
}

} // namespace tex2obj
