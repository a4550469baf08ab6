// Hands each owner's host code to its style.

#include "rules/HostStyle.h"

namespace tex2obj {
namespace {

void write(EditSet &Edits) {
  std::map<const HostStyle *, HostUsesByOwner> ByStyle;
  const auto UsesOf = [&](Owner Used) -> HostUses & {
    return ByStyle[&styleOf(Edits.Planned, Used)][Used];
  };
  for (const ReferenceId Id : Edits.Linked.References.ids())
    UsesOf(Id);
  Edits.forEach(&UnitFacts::Types, [&](unsigned Parse, const TypeUse &Use) {
    if (!Edits.isLibraryHelper(Parse, Use.Function, Use.Name))
      for (const unsigned Texture : Use.Textures)
        UsesOf(Edits.Linked.ownerOf(Parse, Texture))
            .Types.push_back({Parse, &Use});
  });
  Edits.forEach(&UnitFacts::ApiCalls, [&](unsigned Parse, const ApiCall &Api) {
    if (Api.Texture != None ||
        !Edits.isLibraryHelper(Parse, Api.Function, Api.Name))
      UsesOf(Edits.Linked.ownerOf(Parse, Api.Texture))
          .Calls.push_back({Parse, &Api});
  });
  Edits.forEach(&UnitFacts::SamplerWrites,
                [&](unsigned Parse, const SamplerWrite &Write) {
                  UsesOf(Edits.Linked.ownerOf(Parse, Write.Texture))
                      .Writes.push_back({Parse, &Write});
                });
  for (const HostStyle *Spelling :
       {&holderStyle(), &inlineStyle(), &namedStyle()})
    Spelling->write(Edits, ByStyle[Spelling]);
}

} // namespace

const HostStyle &styleOf(const Plan &Planned, Owner Spelled) {
  if (Spelled.isReference() &&
      Planned.References[Spelled.reference()].IsFoundByName)
    return namedStyle();
  return Spelled.isReference() && Planned.References[Spelled.reference()].Inline
             ? inlineStyle()
             : holderStyle();
}

const Rule HostCodeRule{write};

} // namespace tex2obj
