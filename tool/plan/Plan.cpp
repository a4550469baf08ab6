#include "tool/plan/Plan.h"
#include "tool/edit/Layout.h"
#include "tool/plan/UnseenUses.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

llvm::StringRef Scope::nameOf(SlotId Id) const {
  for (const auto &[Each, Name] : Handles)
    if (Each == Id)
      return Name;
  return "";
}

Plan::Plan(const Program &Linked, const Lessons &Learned, Style Output)
    : Linked(Linked), Learned(Learned), Slots(Linked.Slots.size()),
      Groups(Linked.Slots.size() + Linked.Units.size()) {
  formScopes(*this);
  routeHandles(*this);
  keepSignaturesForUnseenUses(*this);
  chooseHandleTypes(*this);
  rejectUnseenCalls(*this);
  findSources(*this);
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
      !Learned.TiedLists.contains(Items.VariadicEnd.Written.Begin) &&
      !Learned.TiedLists.contains(Items.Close.Written.Begin);
  return AtMacroUse ? Items.VariadicEnd : Items.Close;
}

Span Plan::statementOf(const Call &Launch) const {
  const std::optional<List> &Items = Launch.Arguments;
  if (!Items || Items->Size <= ArgumentArrayPosition || !canEdit(Items->Open) ||
      !isWrittenInOnePiece(*Items) ||
      Linked.Tree.inMacroDefinition(Items->Open.Written.Begin))
    return {};
  // Its text is repeated for each element, so it must be a mere name.
  const Span Array = itemOf(Linked.Tree, *Items, ArgumentArrayPosition);
  if (Launch.KernelParameters > 0 &&
      !llvm::all_of(Linked.Tree.text(Array), [](char Each) {
        return llvm::isAlnum(Each) || Each == '_';
      }))
    return {};
  return plainStatementAround(Linked.Tree, Items->Open.Written.Begin);
}

bool Plan::canEdit(const Anchor &At) const {
  return At.Written.valid() && Linked.Tree[At.Written.Begin.File].Editable;
}

void Plan::useVariable(SlotId Id, const Obstacle &Why) {
  if (Slots[Id].Route == Way::DeviceVariable)
    return;
  Slots[Id].Route = Way::DeviceVariable;
  Slots[Id].Why = Why;
}

} // namespace tex2obj
