// The last resort: after the holder,
//
//   static __device__ cudaTextureObject_t table_object;
//   static const tex2obj::Publisher table_publisher(table, table_object);
//
// so that each bind stores the handle where any device code can read it. A
// template's member gets only a key; the support header makes the rest.

#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

std::vector<std::string> linesFor(const Draft &Out, SlotId Id,
                                  Ref<Texture> Declared) {
  const Spelling Names{Out.Planned, Id, Declared.Parse, Declared->Where.Last};
  if (Declared->Kind == Texture::TemplateMember)
    return {"struct " + Names.name("_key") + ";"};
  const std::string Variable = Names.name(VariableSuffix);
  const std::string Type = Out.Planned.Slots[Id].Typed
                               ? "decltype(" + Names.name() + ")::Handle"
                               : Names.objectType();
  const std::string Declaration = "__device__ " + Type + " " + Variable + ";";
  const bool IsShared = Out.Linked.Slots[Id].IsShared;
  if (IsShared && Declared->IsExtern)
    return {"extern " + Declaration};
  return {(IsShared ? "" : "static ") + Declaration,
          "static const tex2obj::Publisher " + Names.name("_publisher") + "(" +
              Names.name() + ", " + Variable + ");"};
}

void write(Draft &Out) {
  // One statement may declare several textures, and gets one edit.
  std::map<std::pair<unsigned, TokenIndex>,
           std::vector<std::pair<SlotId, Ref<Texture>>>>
      Statements;
  for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots))
    if (Out.Planned.Slots[Id].Route == Way::DeviceVariable)
      for (const Ref<Texture> &Declared : Each.Declarations)
        if (Declared->Kind == Texture::Global ||
            (Declared->Kind == Texture::TemplateMember && Declared->InClass))
          Statements[{Declared.Parse, Declared->Where.Last.Token}].emplace_back(
              Id, Declared);
  for (const auto &Declared : llvm::make_second_range(Statements)) {
    std::vector<std::string> Lines;
    for (const auto &[Id, Each] : Declared)
      llvm::append_range(Lines, linesFor(Out, Id, Each));
    for (const auto &[Id, Each] : Declared)
      Out.add(linesAfter(Out.Tree, Each->Where.Last.Written, Lines), Id,
              Each.Parse, Each->Where.Last, Remedy::UseVariable, 6);
  }
}

} // namespace

const Rule DeviceVariablesRule{nullptr, write};

} // namespace tex2obj
