// The last resort: after the holder,
//
//   static __device__ cudaTextureObject_t table_object;
//   static const tex2obj::Publisher table_publisher(table, table_object);
//
// so that each bind stores the handle where any device code can read it. A
// template's member gets only a key; the support header makes the rest. Where
// unseen code could write the sampler, `table` becomes a const reference to
// `table_holder`, so that such a write does not compile.

#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

std::vector<std::string> linesFor(const EditSet &Edits, ReferenceId Id,
                                  Ref<DeclaredReference> Declared) {
  const Spelling Names{Edits.Planned, Id, Declared.Parse, Declared->Where.Last};
  if (Declared->Kind == DeclaredReference::TemplateMember)
    return {"struct " + Names.name("_key") + ";"};
  const std::string Variable = Names.name(VariableSuffix);
  const bool IsReadOnly = Edits.Planned.References[Id].IsReadOnly;
  const std::string Holder = Names.name(IsReadOnly ? HolderSuffix : "");
  const std::string Type = Edits.Planned.References[Id].Typed
                               ? "decltype(" + Holder + ")::Handle"
                               : Names.objectType();
  const std::string Declaration = "__device__ " + Type + " " + Variable + ";";
  const bool IsShared = Edits.Linked.References[Id].IsShared;
  if (IsShared && Declared->isExtern())
    return {"extern " + Declaration};
  std::vector<std::string> Lines{(IsShared ? "" : "static ") + Declaration,
                                 "static const tex2obj::Publisher " +
                                     Names.name("_publisher") + "(" +
                                     Names.name() + ", " + Variable + ");"};
  if (IsReadOnly)
    Lines.insert(Lines.begin(),
                 "static const auto &" + Names.name() + " = " + Holder + ";");
  return Lines;
}

void renameReadOnlyHolders(EditSet &Edits) {
  for (const auto &[Id, Subject] : Edits.Linked.References.withIds()) {
    if (!Edits.Planned.References[Id].IsReadOnly)
      continue;
    const std::string Holder = Subject.first().Name + HolderSuffix.str();
    for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
      Edits.add({Declared->NameToken.SpellingLoc, Holder}, Id, Declared.Parse,
                Declared->NameToken, Remedy::Refuse);
    for (const Ref<Mention> &Use : Subject.Mentions)
      if (Use->mayChangeHolder())
        Edits.add({Use->Name.SpellingLoc, Holder}, Id, Use.Parse, Use->Name,
                  Remedy::Refuse);
  }
}

/// `using stage::table;` brings in the holder's name, but not the variable's.
void repeatUsingDeclarations(EditSet &Edits) {
  Edits.forEach(&UnitFacts::Usings, [&](unsigned Parse,
                                        const UsingDeclaration &Using) {
    const ReferenceId Id = Edits.Linked.referenceOf(Parse, Using.Texture);
    if (Edits.Planned.References[Id].Passing != HandlePassing::DeviceVariable ||
        Using.First.Context != Using.Last.Context ||
        Using.Name.Context != Using.Last.Context)
      return;
    const llvm::StringRef Text = Edits.Tree.text(Span::between(
        Using.First.SpellingLoc.Begin, Using.Name.SpellingLoc.Begin));
    const Spelling Names{Edits.Planned, Id, Parse, Using.Name};
    Edits.add(linesAfter(Edits.Tree, Using.Last.SpellingLoc,
                         {Text.str() + Names.name(VariableSuffix) + ";"}),
              Id, Parse, Using.Last, Remedy::UseVariable, Rank::DeviceVariable);
  });
}

void write(EditSet &Edits) {
  repeatUsingDeclarations(Edits);
  renameReadOnlyHolders(Edits);
  // One statement may declare several textures, and gets one edit.
  std::map<std::pair<unsigned, TokenIndex>,
           std::vector<std::pair<ReferenceId, Ref<DeclaredReference>>>>
      Statements;
  for (const auto &[Id, Subject] : Edits.Linked.References.withIds())
    if (Edits.Planned.References[Id].Passing == HandlePassing::DeviceVariable)
      for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
        if (Declared->Kind == DeclaredReference::Global ||
            (Declared->Kind == DeclaredReference::TemplateMember &&
             Declared->WrittenIn == DeclaredReference::Context::Class))
          Statements[{Declared.Parse, Declared->Where.Last.Token}].emplace_back(
              Id, Declared);
  for (const auto &Declared : llvm::make_second_range(Statements)) {
    std::vector<std::string> Lines;
    for (const auto &[Id, Each] : Declared)
      llvm::append_range(Lines, linesFor(Edits, Id, Each));
    for (const auto &[Id, Each] : Declared)
      Edits.add(linesAfter(Edits.Tree, Each->Where.Last.SpellingLoc, Lines), Id,
                Each.Parse, Each->Where.Last, Remedy::UseVariable,
                Rank::DeviceVariable);
  }
}

} // namespace

const Rule DeviceVariablesRule{write};

} // namespace tex2obj
