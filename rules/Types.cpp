// texture<float, 2>      ->  tex2obj::Texture<float, 2>, on the host
//                            tex2obj::Handle<float, 2>, in device code
// a typedef of it        ->  Typedef::Handle, in device code
// textureReference       ->  tex2obj::Reference
//
// The type in a reference's own declaration is for its HostStyle to write.

#include "rules/Rule.h"

namespace tex2obj {
namespace {

/// Whether the host finds all its references by name, so that it has no holder.
bool isModule(const EditSet &Edits, unsigned Parse) {
  const size_t Count = Edits.Linked.Parses[Parse].Textures.size();
  return Count > 0 && llvm::all_of(llvm::seq(Count), [&](size_t Texture) {
           return Edits.Planned
               .References[Edits.Linked.referenceOf(Parse, Texture)]
               .IsFoundByName;
         });
}

void write(EditSet &Edits) {
  std::set<Site> OnHost;
  Edits.forEach(&UnitFacts::Types, [&](unsigned, const TypeUse &Use) {
    if (!Use.InDevice)
      OnHost.insert(Use.Name.SpellingLoc.Begin);
  });
  Edits.forEach(&UnitFacts::Types, [&](unsigned Parse, const TypeUse &Use) {
    if (Edits.isLibraryHelper(Parse, Use.Function, Use.Name))
      return;
    const auto Add = [&](Placed What, size_t Piece = 0) {
      Edits.add(std::move(What), Edits.Linked.ownerOf(Parse, None), Parse,
                Use.Name, Remedy::Refuse, {Rank::Main, Piece});
    };
    const Span Written = Use.Name.SpellingLoc;
    const std::string Holder = Use.Type->Replacement.str();
    if (Use.Type->isTemplate() && isModule(Edits, Parse)) {
      if (!Use.TypedefBegin.valid() && Use.Textures.empty())
        Add({Written, "tex2obj::" + Use.Type->Alternative.str()});
      return;
    }
    if (Use.TypedefBegin.valid() && !Use.Arguments.empty() &&
        Use.TypedefBegin.Context == Use.Name.Context) {
      // Nothing could be deduced from `Alias<T>::Handle`.
      Add({Span::between(Use.TypedefBegin.SpellingLoc.Begin, Written.end()),
           "tex2obj::" + Use.Type->Alternative.str() + Use.Arguments});
    } else if (Use.TypedefBegin.valid()) {
      Add({{Written.end()}, "::Handle"});
      if (Use.IsDependent)
        Add({{Use.TypedefBegin.SpellingLoc.Begin}, "typename "}, 1);
    } else if (Use.ForwardKeyword.valid()) {
      Add({Span::between(
               Use.ForwardKeyword.SpellingLoc.Begin,
               trimmed(Edits.Tree, Written.Begin, Written.end()).end()),
           "namespace tex2obj { struct " + Holder});
      const SourceFile &File = Edits.Tree[Written.Begin.File];
      Add({{{File.Id, File.tokens()[File.tokenAt(Written.end().Offset)].end()}},
           " }"},
          1);
    } else if (Use.InDevice && Use.MacroUse.valid() &&
               OnHost.contains(Written.Begin)) {
      // A macro that the host uses too is treated as a typedef is. But nothing
      // could be deduced from a member type.
      Add({Written, "tex2obj::" + Holder});
      Edits.add(
          Edits.Linked.Parses[Parse].Functions[Use.Function].IsTemplate
              ? Placed{Use.MacroUse, "tex2obj::" + Use.Type->Alternative.str() +
                                         Use.Arguments}
              : Placed{{Use.MacroUse.end()}, "::Handle"},
          Edits.Linked.ownerOf(Parse, None));
    } else if (Use.Textures.empty()) {
      const bool IsHandle = Use.InDevice && Use.Type->isTemplate();
      Add({Written,
           "tex2obj::" + (IsHandle ? Use.Type->Alternative.str() : Holder)});
    }
  });
}

} // namespace

const Rule TypesRule{write};

} // namespace tex2obj
