// texture<float, 2>      ->  tex2obj::Texture<float, 2>, on the host
//                            tex2obj::Handle<float, 2>, in device code
// a typedef of it        ->  Typedef::Handle, in device code
// textureReference       ->  tex2obj::Reference

#include "rules/Rule.h"

namespace tex2obj {
namespace {

Span macroUseOf(const TokenStream &Tokens, TokenIndex First, TokenIndex Last) {
  const auto IsInMacro = [&](TokenIndex At) {
    const Span Written = Tokens.anchor(At).Written;
    return !Written.valid() || Tokens.tree().inMacroDefinition(Written.Begin);
  };
  const Site Begin = Tokens.anchor(First).Shown,
             End = Tokens.anchor(Last + 1).Shown;
  if (!IsInMacro(First) || !IsInMacro(Last) || IsInMacro(Last + 1) ||
      Begin.File != End.File || Tokens.anchor(First - 1).Shown == Begin)
    return {};
  const Span Use = trimmed(Tokens.tree(), Begin, End);
  // The token after it may be one of the macro's own arguments.
  const llvm::StringRef Text = Tokens.tree().text(Use);
  return Text.count('(') == Text.count(')') ? Use : Span();
}

void match(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  std::multimap<TokenIndex, unsigned> Declared;
  for (const auto &[Index, Each] : llvm::enumerate(Unit.Facts.Textures))
    for (TokenIndex At = Each.Where.First.Token;
         At < Each.NameToken.Token && Each.SpellsType; ++At)
      if (Unit.legacyAt(At))
        Declared.emplace(At, Index);

  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isIdentifier(At))
      continue;
    TypeUse Found;
    if (const auto Typedef = Unit.Names.Typedefs.find(At);
        Typedef != Unit.Names.Typedefs.end() && Unit.inDevice(At)) {
      Found.Type = Typedef->second.Type;
      Found.TypedefBegin = Tokens.anchor(Tokens.qualifierOf(At));
      Found.IsDependent = Typedef->second.IsDependent;
    } else if (const LegacyName *Name = Unit.legacyAt(At);
               Name && Name->Kind == LegacyName::Type &&
               (!Name->isTemplate() || Tokens.closingAngle(At + 1) != None) &&
               Tokens.qualifierOf(At) + 1 >= At) {
      Found.Type = Name;
    } else {
      continue;
    }
    Found.Name = Tokens.anchor(
        Found.TypedefBegin.valid() ? Tokens.afterName(At) - 1 : At);
    Found.Function = Unit.Names.Owner[At];
    Found.InDevice = Unit.inDevice(At);
    if (Found.Type->isTemplate() && !Found.TypedefBegin.valid()) {
      Found.MacroUse = macroUseOf(Tokens, At, Tokens.afterName(At) - 1);
      Found.Arguments = Tokens.spell(At + 1, Tokens.afterName(At) - 1);
    }
    Found.IsBehindPointer = llvm::is_contained({"*", "&"}, Tokens[At + 1]);
    if (Tokens[At + 1] == ";" &&
        llvm::is_contained({"struct", "class"}, Tokens[At - 1]))
      Found.ForwardKeyword = Tokens.anchor(At - 1);
    const auto [First, Past] = Declared.equal_range(At);
    for (auto Each = First; Each != Past; ++Each) {
      Found.Textures.push_back(Each->second);
      Texture &Variable = Unit.Facts.Textures[Each->second];
      Variable.StartsWithTypeMacro =
          Found.MacroUse.valid() && Variable.Where.First.Token == At;
    }
    Unit.Names.Explained.set(At);
    Unit.Facts.Types.push_back(std::move(Found));
  }
}

void write(Draft &Out) {
  std::set<Site> OnHost;
  Out.forEach(&UnitFacts::Types, [&](unsigned, const TypeUse &Each) {
    if (!Each.InDevice)
      OnHost.insert(Each.Name.Written.Begin);
  });
  Out.forEach(&UnitFacts::Types, [&](unsigned Parse, const TypeUse &Each) {
    if (Out.isLibraryHelper(Parse, Each.Function, Each.Name))
      return;
    const auto Add = [&](Placed What, unsigned Texture,
                         int Order = 0) -> Edit & {
      return Out.add(std::move(What), Out.Planned.ownerOf(Parse, Texture),
                     Parse, Each.Name, Remedy::Refuse, Order);
    };
    const Span Written = Each.Name.Written;
    const std::string Holder = Each.Type->Replacement.str();
    if (Each.TypedefBegin.valid()) {
      Add({{Written.end()}, "::Handle"}, None);
      if (Each.IsDependent)
        Add({{Each.TypedefBegin.Written.Begin}, "typename "}, None, 1);
    } else if (Each.ForwardKeyword.valid()) {
      Add({Span::between(Each.ForwardKeyword.Written.Begin,
                         trimmed(Out.Tree, Written.Begin, Written.end()).end()),
           "namespace tex2obj { struct " + Holder},
          None);
      const SourceFile &File = Out.Tree[Written.Begin.File];
      Add({{{File.Id, File.tokens()[File.tokenAt(Written.end().Offset)].end()}},
           " }"},
          None, 1);
    } else if (Each.InDevice && Each.MacroUse.valid() &&
               OnHost.contains(Written.Begin)) {
      // A macro that the host uses too is treated as a typedef is. But nothing
      // could be deduced from a member type.
      Add({Written, "tex2obj::" + Holder}, None);
      Out.add(Out.Linked.Parses[Parse].Functions[Each.Function].IsTemplate
                  ? Placed{Each.MacroUse,
                           "tex2obj::" + Each.Type->Alternative.str() +
                               Each.Arguments}
                  : Placed{{Each.MacroUse.end()}, "::Handle"},
              Out.Planned.ownerOf(Parse, None));
    } else if (Each.Textures.empty()) {
      const bool IsHandle = Each.InDevice && Each.Type->isTemplate();
      Add({Written,
           "tex2obj::" + (IsHandle ? Each.Type->Alternative.str() : Holder)},
          None);
    }
    for (const unsigned Texture : Each.Textures)
      if (!Out.Planned.Slots[Out.Linked.slotOf(Parse, Texture)].Inline)
        Add({Written, "tex2obj::" + Holder}, Texture);
  });
}

} // namespace

const Rule TypesRule{match, write};

} // namespace tex2obj
