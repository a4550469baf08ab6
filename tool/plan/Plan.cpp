#include "tool/plan/Plan.h"
#include "tool/edit/Layout.h"
#include "tool/plan/UnseenUses.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

llvm::StringRef SignatureClass::nameOf(ReferenceId Id) const {
  for (const auto &[Each, Name] : Handles)
    if (Each == Id)
      return Name;
  return "";
}

Plan::Plan(const Program &Linked, const Constraints &Learned, Style Output)
    : Linked(Linked), Learned(Learned), References(Linked.References.size()),
      Groups(Linked.References.size(), Linked.Units.size()) {
  formSignatureClasses(*this);
  findLookupsByName(*this);
  chooseHandlePassing(*this);
  keepSignaturesForUnseenUses(*this);
  chooseHandleTypes(*this);
  rejectUnseenCalls(*this);
  findLaunchArguments(*this);
  rejectUnseenWrites(*this);
  nameHandles(*this);
  formGroups(*this);
  if (Output == Style::Inline)
    chooseInline(*this);
}

const Anchor &Plan::insertionIn(const List &Items, unsigned Position) const {
  if (Position < Items.Size)
    return Position == 0 ? Items.Open : Items.Commas[Position - 1];
  const bool AtMacroUse =
      Items.VariadicEnd.valid() &&
      !Learned.TiedLists.contains(Items.VariadicEnd.SpellingLoc.Begin) &&
      !Learned.TiedLists.contains(Items.Close.SpellingLoc.Begin);
  return AtMacroUse ? Items.VariadicEnd : Items.Close;
}

Statement Plan::statementOf(const Call &Launch) const {
  const std::optional<List> &Items = Launch.Arguments;
  if (!Items || Items->Size <= ArgumentArrayPosition || !canEdit(Items->Open) ||
      !isWrittenInOnePiece(*Items) ||
      Linked.Tree.inMacroDefinition(Items->Open.SpellingLoc.Begin))
    return {};
  // Its text is repeated for each element, so it must be a mere name.
  const Span Array = itemOf(Linked.Tree, *Items, ArgumentArrayPosition);
  if (Launch.KernelParameters > 0 &&
      !llvm::all_of(Linked.Tree.text(Array), [](char Character) {
        return llvm::isAlnum(Character) || Character == '_';
      }))
    return {};
  return statementAround(Linked.Tree, Items->Open.SpellingLoc.Begin);
}

bool Plan::canEdit(const Anchor &At) const {
  return At.SpellingLoc.valid() &&
         Linked.Tree[At.SpellingLoc.Begin.File].Editable;
}

void Plan::keepName(ReferenceId Id) {
  References[Id].VariableKeepsName = References[Id].Typed = true;
  for (const ReferenceId Other : Linked.References[Id].Namesakes)
    References[Other].VariableKeepsName = References[Other].Typed = true;
}

bool Plan::canKeepName(Owner Edited) const {
  if (!Edited.isReference() || Learned.KeptNames.contains(Linked.keyOf(Edited)))
    return false;
  const DeclaredReference &First =
      Linked.References[Edited.reference()].first();
  for (FileId File = 0; File < Linked.Tree.size(); ++File)
    if (Linked.Tree[File].mentions(First.Name + HolderSuffix.str()))
      return false;
  return First.Kind == DeclaredReference::Global &&
         First.WrittenIn == DeclaredReference::Context::Namespace &&
         !References[Edited.reference()].VariableKeepsName;
}

void Plan::useVariable(ReferenceId Id, const Obstacle &Why) {
  if (References[Id].Passing == HandlePassing::DeviceVariable)
    return;
  References[Id].Passing = HandlePassing::DeviceVariable;
  References[Id].Why = Why;
  // The host's `grid::cells.publish()` must serve whichever it means.
  for (const ReferenceId Other : Linked.References[Id].Namesakes)
    useVariable(Other, Why);
}

} // namespace tex2obj
