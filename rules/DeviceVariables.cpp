// The last resort: after the holder,
//
//   static __device__ cudaTextureObject_t table_object;
//   static const tex2obj::Publisher table_publisher(table, table_object);
//
// so that each bind stores the handle where any device code can read it. A
// template's member gets only a key; the support header makes the rest. Where
// device code must stay as it is, or unseen code could write the sampler, the
// variable is `table` itself and the holder becomes `table_holder`.

#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

std::vector<std::string> linesFor(const EditSet &Edits, ReferenceId Id,
                                  Ref<DeclaredReference> Declared) {
  const Spelling Names{Edits.Planned, Id, Declared.Parse, Declared->Where.Last};
  if (Declared->Kind == DeclaredReference::TemplateMember)
    return {"struct " + Names.name("_key") + ";"};
  const bool KeepsName = Edits.Planned.References[Id].VariableKeepsName;
  const std::string Variable = Names.name(KeepsName ? "" : VariableSuffix);
  const std::string Holder = Names.name(KeepsName ? HolderSuffix : "");
  const std::string Type = Edits.Planned.References[Id].Typed
                               ? "decltype(" + Holder + ")::Handle"
                               : Names.objectType();
  const std::string Declaration = "__device__ " + Type + " " + Variable + ";";
  const bool IsShared = Edits.Linked.References[Id].IsShared;
  if (IsShared && Declared->isExtern())
    return {"extern " + Declaration};
  return {(IsShared ? "" : "static ") + Declaration,
          "static const tex2obj::Publisher " + Names.name("_publisher") + "(" +
              Holder + ", " + Variable + ");"};
}

void renameHolder(EditSet &Edits, ReferenceId Id,
                  Ref<DeclaredReference> Declared) {
  const UnitFacts &Facts = Edits.Linked.Parses[Declared.Parse];
  const Site End =
      Facts.Flow.DeclaratorEnds[Declared.It - Facts.Textures.data()];
  const bool InMacro =
      End.valid() && Edits.Tree.inMacroDefinition({End.File, End.Offset - 1});
  Edits.add({{End}, (InMacro ? "##" : "") + HolderSuffix.str()}, Id,
            Declared.Parse, Declared->Where.Last, Remedy::Refuse,
            {Rank::HolderName,
             InMacro ? End.Offset : Declared->NameToken.FileLoc.Offset});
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
    Edits.add(
        linesAfter(Edits.Tree, Using.Last.SpellingLoc,
                   {Text.str() +
                    Names.name(Edits.Planned.References[Id].VariableKeepsName
                                   ? HolderSuffix
                                   : VariableSuffix) +
                    ";"}),
        Id, Parse, Using.Last, Remedy::UseVariable, Rank::DeviceVariable);
  });
}

void write(EditSet &Edits) {
  repeatUsingDeclarations(Edits);

  // One statement may declare several textures, and gets one edit.
  std::map<std::pair<unsigned, TokenIndex>,
           std::vector<std::pair<ReferenceId, Ref<DeclaredReference>>>>
      Statements;
  for (const auto &[Id, Subject] : Edits.Linked.References.withIds())
    if (Edits.Planned.References[Id].Passing == HandlePassing::DeviceVariable &&
        !Edits.Planned.References[Id].IsFoundByName)
      for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
        if (Declared->Kind == DeclaredReference::Global ||
            (Declared->Kind == DeclaredReference::TemplateMember &&
             Declared->WrittenIn == DeclaredReference::Context::Class))
          Statements[{Declared.Parse, Declared->Where.Last.Token}].emplace_back(
              Id, Declared);
  for (const auto &Declared : llvm::make_second_range(Statements)) {
    std::vector<std::string> Lines;
    for (const auto &[Id, Each] : Declared) {
      llvm::append_range(Lines, linesFor(Edits, Id, Each));
      if (Edits.Planned.References[Id].VariableKeepsName)
        renameHolder(Edits, Id, Each);
    }
    for (const auto &[Id, Each] : Declared)
      Edits.add(linesAfter(Edits.Tree, Each->Where.Last.SpellingLoc, Lines), Id,
                Each.Parse, Each->Where.Last, Remedy::UseVariable,
                Rank::DeviceVariable);
  }
}

} // namespace

const Rule DeviceVariablesRule{write};

} // namespace tex2obj
