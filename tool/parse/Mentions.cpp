// Tells how each use of a reference's name uses it: in a fetch, a bind, a field
// or as a value.

#include "tool/parse/Extractors.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// The argument that spans the tokens from \p First to \p Last, apart from
/// parentheses.
struct ArgumentPlace {
  TokenIndex Callee = None, Open = None;
  unsigned Position = 0;
};
ArgumentPlace argumentAt(const TokenStream &Tokens, TokenIndex First,
                         TokenIndex Last) {
  for (;; --First, ++Last) {
    const TokenIndex Open = Tokens.enclosing(First);
    if (Tokens[Open] != "(" ||
        (First != Open + 1 && Tokens[First - 1] != ",") ||
        (Tokens[Last + 1] != ")" && Tokens[Last + 1] != ","))
      return {};
    const std::vector<TokenIndex> Commas =
        Tokens.commas(Open, Tokens.partner(Open), /*OfDeclarations=*/false);
    if (const TokenIndex Callee = Tokens.nameBefore(Open); Callee != None)
      return {Callee, Open,
              static_cast<unsigned>(llvm::lower_bound(Commas, First) -
                                    Commas.begin())};
    if (!Commas.empty())
      return {};
  }
}

void noteMacroSpellings(ParsedUnit &Unit, TokenIndex At, unsigned Texture) {
  for (const Anchor &Token : Unit.Tokens.standIns(At))
    if (Unit.Facts.Expansions.contains(Token.SpellingLoc.Begin) ||
        Unit.Tokens.tree().inMacroDefinition(Token.SpellingLoc.Begin) ||
        Unit.Tokens.tree().text(Token.SpellingLoc) != Unit.Tokens[At])
      Unit.Facts.MacroSpellings.push_back(
          {Token.Context, Texture,
           Unit.Tokens.tree().text(Token.SpellingLoc).str()});
}

void classify(ParsedUnit &Unit, Mention &Use) {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Last = Use.Name.Token;
  const TokenIndex First =
      Use.First.Token - (Tokens[Use.First.Token - 1] == "&");
  const ArgumentPlace Place = argumentAt(Tokens, First, Last);
  const LegacyName *Api = Unit.legacyAt(Place.Callee);
  if (Tokens[Last + 1] == ".") {
    Use.Use = Mention::Field;
    Unit.Info.ReferenceField.set(Last + 2);
  } else if (Api && Api->isDeviceFunction()) {
    Use.Use = Mention::Fetched;
    Use.InDevice = true;
    Use.Fetch = Tokens.anchor(Place.Callee);
    Use.FetchApi = Api;
    Use.NeedsTypedHandle = Unit.Facts.Textures[Use.Texture].IsSurface
                               ? !Unit.Info.HasPlainValue[Place.Callee]
                               : Unit.Info.MayBeOtherTexture[Last];
    if (const std::optional<List> Items = Tokens.list(Place.Open, false);
        Items && Items->Size > 3 && Api->Name.ends_with("gather") &&
        StringRef(
            Tokens.spell(Items->Commas[2].Token + 1, Items->Close.Token - 1))
            .getAsInteger(0, Use.Channel))
      Use.Channel = None;
    const Anchor Close = Tokens.anchor(Place.Open - 1);
    if (Place.Open > Place.Callee + 1)
      Use.FetchArguments = Close.Context == Use.Fetch.Context
                               ? Span::between(Use.Fetch.SpellingLoc.end(),
                                               Close.SpellingLoc.end())
                               : Span();
    else
      Use.FetchArguments = {Use.Fetch.SpellingLoc.end()};
  } else if (Api && Api->Kind == LegacyName::Host &&
             !Api->Replacement.empty()) {
    Use.Use = Mention::ApiArgument;
  } else if (Place.Callee != None && !Api && !Unit.Facts.Errors.empty() &&
             !Unit.Info.Project[Place.Callee] &&
             Tokens[Tokens.qualifierOf(Place.Callee)] != "std" &&
             llvm::none_of(Unit.Facts.Functions,
                           [&](const DeclaredFunction &Declared) {
                             return Declared.Name == Tokens[Place.Callee];
                           })) {
    Unit.Facts.Escapes.push_back(
        {Tokens.anchor(Place.Callee).FileLoc, Tokens[Place.Callee].str()});
  }
}

/// Whether the name could mean nothing else, whatever an alias, a typedef or a
/// using-directive stands for.
bool spellsItsScope(const ParsedUnit &Unit, const Mention &Use) {
  const TokenStream &Tokens = Unit.Tokens;
  const StringRef Scope =
      StringRef(Unit.Facts.Textures[Use.Texture].Qualified).rsplit("::").first;
  if (Use.First.Token == Use.Name.Token)
    return Unit.Facts.Functions[Use.Function].Qualified.starts_with(
        (Scope + "::").str());
  const TokenIndex Qualifier = Tokens.nameBefore(Use.Name.Token - 1);
  return Scope.empty() || (Tokens[Qualifier] == Scope.rsplit("::").second &&
                           Tokens.standIns(Qualifier).size() <=
                               Tokens.standIns(Use.Name.Token).size());
}

void noteNamesakes(ParsedUnit &Unit) {
  const std::vector<DeclaredReference> &Textures = Unit.Facts.Textures;
  llvm::StringMap<std::map<StringRef, unsigned>> Namesakes;
  for (const auto &[Index, Declared] : llvm::enumerate(Textures))
    if (Declared.Kind != DeclaredReference::NeverWorked)
      Namesakes[Declared.Name].try_emplace(Declared.Qualified, Index);
  for (Mention &Use : Unit.Facts.Mentions)
    if (const auto &Candidates = Namesakes[Textures[Use.Texture].Name];
        Candidates.size() > 1 && Use.Function != None &&
        !spellsItsScope(Unit, Use))
      llvm::append_range(Use.Namesakes, llvm::make_second_range(Candidates));
  // `GRID.filterMode = mode`, where -DGRID may name any.
  for (Mention &Use : Unit.Facts.Mentions)
    if (Use.Use == Mention::Field &&
        Unit.Info.MayBeOtherTexture[Use.Name.Token])
      for (const auto &[Index, Declared] : llvm::enumerate(Textures))
        if (Declared.Kind == DeclaredReference::Global && !Declared.IsSurface)
          Use.Namesakes.push_back(Index);
}

void extractUsingDeclarations(Extraction &From) {
  const TokenStream &Tokens = From.Unit.Tokens;
  for (const clang::NamedDecl *D : From.Index.NonLocals) {
    const auto *Using = llvm::dyn_cast<clang::UsingDecl>(D);
    if (!Using || Using->shadow_size() != 1)
      continue;
    const unsigned Texture =
        From.Textures.find(Using->shadow_begin()->getTargetDecl());
    const TokenIndex Name = Tokens.indexOf(Using->getLocation());
    if (Texture != None && Name != None &&
        (From.Unit.Info.FunctionAt[Name] == None || From.Unit.inDevice(Name)))
      From.Unit.Facts.Usings.push_back(
          {Texture, Tokens.anchor(Tokens.indexOf(Using->getUsingLoc())),
           Tokens.anchor(Name), Tokens.anchor(Name + 1)});
  }
}

} // namespace

void extractMentions(Extraction &From) {
  ParsedUnit &Unit = From.Unit;
  const TokenStream &Tokens = Unit.Tokens;
  for (const auto &[At, Texture] :
       std::map(Unit.Info.Textures.begin(), Unit.Info.Textures.end())) {
    Mention Use{Texture, Unit.Info.FunctionAt[At], Tokens.anchor(At),
                Tokens.anchor(Tokens.qualifierOf(At))};
    Use.InDevice = Unit.inDevice(At);
    classify(Unit, Use);
    // A __host__ __device__ function may bind, in its host branch.
    if (Use.InDevice && Use.Use == Mention::ApiArgument)
      Use.InDevice = false;
    if (const std::vector<Anchor> StandIns = Tokens.standIns(At);
        StandIns.size() > 1)
      for (const Anchor &Token : StandIns)
        (Tokens.tree().inMacroDefinition(Token.SpellingLoc.Begin)
             ? Use.AsParameter
             : Use.AsMacroUse) = Token.SpellingLoc;
    noteMacroSpellings(Unit, At, Texture);
    Unit.Facts.Mentions.push_back(Use);
  }
  for (const auto &[Index, Declared] : llvm::enumerate(Unit.Facts.Textures))
    noteMacroSpellings(Unit, Declared.NameToken.Token, Index);
  noteNamesakes(Unit);
  extractUsingDeclarations(From);
  // A fetch through a value stays as it is.
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (const LegacyName *Api = Unit.legacyAt(At);
        Api && Api->isDeviceFunction())
      Unit.Info.Explained.set(At);
}

} // namespace tex2obj
