// A texture's name may come from a macro, and be another under other flags:
//
//   #define RAMP JOIN(ramp_, SUFFIX)
//   texture<float> RAMP;
//
// Edits must then say RAMP too.

#include "tool/parse/Extractors.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// The macro use that makes just this token, outside any macro's definition, if
/// it means the same all through the unit.
Span lastingUseAt(const Extraction &From, TokenIndex At) {
  const TokenStream &Tokens = From.Unit.Tokens;
  for (const Anchor &StandIn : Tokens.standIns(At)) {
    const Span Use = StandIn.SpellingLoc;
    if (!Use.valid() || Tokens.tree().inMacroDefinition(Use.Begin) ||
        Tokens.tree().text(Use) == Tokens[At] ||
        Tokens.tree().text(Use).find_first_of("\n/") != StringRef::npos)
      continue;
    const MacroReach Reach = From.Macros.reachOf(Use);
    if (llvm::none_of(Reach.Words.keys(), [&](StringRef Word) {
          return From.Textures.isRedefinedMacro(Word);
        }))
      return Use;
  }
  return {};
}

} // namespace

void extractMacroMadeNames(Extraction &From) {
  const TokenStream &Tokens = From.Unit.Tokens;
  std::vector<DeclaredReference> &Textures = From.Unit.Facts.Textures;
  for (DeclaredReference &Declared : Textures)
    if (const Span Use = lastingUseAt(From, Declared.NameToken.Token);
        Use.valid())
      Declared.MacroName = Tokens.tree().text(Use);

  const IndexMap<unsigned> &Named = From.Unit.Info.Textures;
  for (const auto &[At, Index] : std::map(Named.begin(), Named.end())) {
    if (!Tokens.comesFromMacro(At))
      continue;
    DeclaredReference &Declared = Textures[Index];
    const MacroReach Used = From.Macros.reachBehind(At),
                     Made = From.Macros.reachAround(Declared.NameToken.Token);
    // `#ifndef TABLE` picks among textures, and is no name of any one.
    if (!llvm::all_of(Used.Chosen.keys(), [&](StringRef Macro) {
          return Made.Words.contains(Macro);
        })) {
      From.Unit.Info.MayBeOtherTexture[At] = Used.IsOpen;
      continue;
    }
    // `DECLARE(SUFFIX)` has no text for the name, but a fetch has.
    if (Declared.MacroName.empty() && Declared.NameToken.Pasted &&
        Declared.Kind == DeclaredReference::Global)
      if (const Span Use = lastingUseAt(From, At); Use.valid())
        Declared.MacroName = Tokens.tree().text(Use);
  }
}

} // namespace tex2obj
