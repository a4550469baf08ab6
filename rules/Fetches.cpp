// tex2D(image, x, y)  ->  tex2D<float4>(image, x, y)
//
// In device code a texture's name comes to mean its handle: a parameter, a
// member or a device-side variable. It is respelled only where that has another
// name.

#include "rules/Spelling.h"
#include "tool/plan/HandleTypes.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// Gives the mention the handle's name: the texture's, with \p Suffix.
void respell(EditSet &Edits, ReferenceId Id, Ref<Mention> Use, StringRef Suffix,
             bool KeepsQualifier) {
  const Anchor &Name = Use->Name, &First = Use->First;
  const auto Add = [&](Placed What, const Anchor &Origin, Rank Order) {
    Edits.add(std::move(What), Id, Use.Parse, Origin, Remedy::UseVariable,
              Order);
  };
  const Span Qualifier =
      First.Context == Name.Context
          ? Span::between(First.SpellingLoc.Begin, Name.SpellingLoc.Begin)
          : Span();
  if (First.Token != Name.Token && !KeepsQualifier)
    Add({Qualifier, ""}, First, Rank::NamePrefix);
  if (Suffix.empty())
    return;
  // A macro's argument may name the holder too, elsewhere in the macro.
  const bool IsShared =
      Edits.Linked.Parses[Use.Parse].expansionsOf(Name.SpellingLoc.Begin) > 1;
  if (IsShared && Use->AsMacroUse.valid() &&
      Use->AsMacroUse != Name.SpellingLoc) {
    Add({{Use->AsMacroUse.Begin}, PasteMacro.str() + "("}, Anchor(),
        Rank::NamePrefix);
    Add({{Use->AsMacroUse.end()}, ", " + Suffix.str() + ")"}, Anchor(),
        Rank::NameSuffix);
  } else if (IsShared && Use->AsParameter.valid() &&
             Use->AsParameter != Name.SpellingLoc) {
    Add({{Use->AsParameter.end()}, "##" + Suffix.str()}, Anchor(),
        Rank::NameSuffix);
  } else {
    Add({{Name.SpellingLoc.end()}, (Name.Pasted ? "##" : "") + Suffix.str()},
        Name, Rank::NameSuffix);
  }
}

/// `[image, {%4}]` becomes `[%5, {%4}]`, with `"l"(image)` as a new input.
void addOperand(EditSet &Edits, ReferenceId Id, Ref<Mention> Use,
                const std::string &Handle) {
  Edits.add({Use->Name.SpellingLoc, "%" + std::to_string(Use->Operand)}, Id);
  const StringRef Before = Edits.Tree.text(Use->EndOfInputs.SpellingLoc);
  const char *Separator = ", ";
  if (Use->StartsInputs)
    Separator = Before.ends_with(":") ? " " : " : ";
  Edits.add({{Use->EndOfInputs.SpellingLoc.end()},
             Separator + ("\"l\"(" + Handle) +
                 (Edits.Planned.References[Id].Typed ? ".object)" : ")")},
            Id, {Rank::ListItems, Use->Operand});
}

/// A template's member keeps its name, which tells the handle's type.
void wrapMember(EditSet &Edits, ReferenceId Id, Ref<Mention> Use) {
  std::string Before =
      Use->InDevice ? "TEX2OBJ_ON_DEVICE(" : "TEX2OBJ_ON_HOST(";
  std::string After = ")";
  if (Edits.Planned.References[Id].Passing != HandlePassing::DeviceVariable) {
    if (!Use->InDevice)
      return;
    Before = "typename decltype(";
    After = ")::Handle{" +
            Edits.Planned.signatureClassOf(Use.Parse, Use->Function)
                .nameOf(Id)
                .str() +
            "}";
  }
  const bool InOnePiece = Use->First.Context == Use->Name.Context;
  Edits.add({{InOnePiece ? Use->First.SpellingLoc.Begin : Site()}, Before}, Id,
            Use.Parse, Use->First, Remedy::UseVariable, Rank::NamePrefix);
  Edits.add({{Use->Name.SpellingLoc.end()}, After}, Id, Use.Parse, Use->Name,
            Remedy::UseVariable, Rank::NameSuffix);
}

void write(EditSet &Edits) {
  for (const auto &[Id, Subject] : Edits.Linked.References.withIds()) {
    const ReferencePlan &Chosen = Edits.Planned.References[Id];
    const DeclaredReference &Declared = Subject.first();
    for (const Ref<Mention> &Use : Subject.Mentions) {
      if (Declared.Kind == DeclaredReference::TemplateMember)
        wrapMember(Edits, Id, Use);
      if (!Use->InDevice && Chosen.VariableKeepsName && !Chosen.IsFoundByName)
        respell(Edits, Id, Use, HolderSuffix, /*KeepsQualifier=*/true);
      if (!Use->InDevice || Declared.Kind != DeclaredReference::Global)
        continue;
      const bool IsVariable = Chosen.Passing == HandlePassing::DeviceVariable;
      StringRef Suffix = Chosen.VariableKeepsName ? "" : VariableSuffix;
      if (!IsVariable)
        Suffix = Edits.Planned.signatureClassOf(Use.Parse, Use->Function)
                     .nameOf(Id)
                     .substr(Declared.Name.size());
      if (Use->Use == Mention::InAssembly) {
        addOperand(Edits, Id, Use, Declared.Name + Suffix.str());
        continue;
      }
      respell(Edits, Id, Use, Suffix, /*KeepsQualifier=*/IsVariable);
      if (!Chosen.Typed && !Declared.IsSurface)
        Edits.add({Use->FetchArguments,
                   "<" + fetchType(Edits.Linked, Use).value_or("") + ">"},
                  Id, Use.Parse, Use->Fetch, Remedy::UseTypedHandle);
    }
  }
}

} // namespace

const Rule FetchesRule{write};

} // namespace tex2obj
