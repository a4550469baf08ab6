// Inline PTX names a reference in its text, where an object must be an operand:
//
//   asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [image, {%4}];" : ... : "r"(i));

#include "tool/parse/Extractors.h"
#include "tool/scan/Assembly.h"

namespace tex2obj {
namespace {

/// Where a new input would go; none for a statement with no `:`, since `%`
/// means something else there.
std::optional<Mention> findInputs(const TokenStream &Tokens, TokenIndex Open) {
  Mention Place;
  unsigned Colons = 0;
  Place.StartsInputs = true;
  TokenIndex At = Open + 1;
  for (; At < Tokens.partner(Open); At = Tokens.skip(At)) {
    if (Colons + Tokens[At].count(':') > 2 && Tokens[At].starts_with(":"))
      break;
    if (Tokens[At].starts_with(":"))
      Colons += Tokens[At].size();
    Place.Operand += Tokens[At] == "(";
    Place.StartsInputs &= Tokens[At] != "(" || Colons < 2;
  }
  Place.EndOfInputs = Tokens.anchor(At - 1);
  const Anchor First = Tokens.anchor(Open);
  if (Colons == 0 ||
      (Colons == 1 && (Tokens[At] != ")" || Tokens[At - 1] == ":")) ||
      Place.EndOfInputs.Context != First.Context ||
      !First.SpellingLoc.valid() ||
      Tokens.tree()[First.SpellingLoc.Begin.File].Directives.hasBranchBetween(
          First.SpellingLoc.Begin.Offset,
          Place.EndOfInputs.SpellingLoc.Begin.Offset))
    return std::nullopt;
  return Place;
}

void addUses(ParsedUnit &Unit, TokenIndex Open, Mention Next) {
  const TokenStream &Tokens = Unit.Tokens;
  const std::vector<DeclaredReference> &Textures = Unit.Facts.Textures;
  for (TokenIndex At = Open + 1; Tokens[At].ends_with("\""); ++At) {
    const Anchor Literal = Tokens.anchor(At);
    if (Literal.Context != Next.EndOfInputs.Context || Literal.Pasted)
      continue;
    const llvm::StringRef Text = Tokens.tree().text(Literal.SpellingLoc);
    for (const llvm::StringRef Name : findTextureOperands(Text)) {
      const auto Declared =
          llvm::find_if(Textures, [&](const DeclaredReference &Candidate) {
            return Candidate.Kind == DeclaredReference::Global &&
                   Candidate.Name == Name && Candidate.Where.Namespace.empty();
          });
      if (Declared == Textures.end())
        continue;
      Next.Texture = Declared - Textures.begin();
      Next.Name = Literal;
      Next.Name.SpellingLoc.Begin.Offset += Name.begin() - Text.begin();
      Next.Name.SpellingLoc.Length = Name.size();
      Next.First = Next.Name;
      Unit.Facts.Mentions.push_back(Next);
      ++Next.Operand;
      Next.StartsInputs = false;
    }
  }
}

} // namespace

void extractAssemblyUses(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  for (TokenIndex At = 0; At < Tokens.size() && !Unit.Facts.Textures.empty();
       ++At) {
    if (Tokens[At].trim('_') != "asm" || !Unit.inDevice(At))
      continue;
    const TokenIndex Open = Tokens[At + 1] == "(" ? At + 1 : At + 2;
    if (Tokens[Open] != "(" || Tokens.partner(Open) == None)
      continue;
    if (std::optional<Mention> Use = findInputs(Tokens, Open)) {
      Use->Use = Mention::InAssembly;
      Use->Function = Unit.Info.FunctionAt[At];
      Use->InDevice = true;
      addUses(Unit, Open, *Use);
    }
  }
}

} // namespace tex2obj
