// A holder's sampler fields are plain fields, read at each launch, so writes
// stay as they are. But a device-side variable must follow them:
//
//   table.filterMode = mode;  ->  table.filterMode = mode;
//                                 table.publish();
//
// and an array's holder is told what its late writes select: see LateValues.h.

#include "rules/LateValues.h"
#include "rules/Spelling.h"
#include "tool/plan/LateWrites.h"

namespace tex2obj {
namespace {

void addValuesOf(const SamplerWrite &Write, LateValues &To) {
  if (!Write.Api) // A whole reference is assigned.
    for (const char *Field : {"normalized", "filterMode", "addressMode"})
      To.add(Field, std::nullopt, std::nullopt);
  else if (Write.Values.empty())
    To.add(Write.Api->Name, Write.Axis, std::nullopt);
  for (const double Value : Write.Values)
    To.add(Write.Api->Name, Write.Axis, Value);
}

void writeLateValues(Draft &Out, CallGraph &Calls) {
  // One declarator in a macro serves all its expansions.
  std::map<Site, std::pair<LateValues, std::set<SlotId>>> Declarators;
  for (const auto &[Id, Writes] : findLateWritesOfArrays(Calls)) {
    const Slot &Holder = Out.Linked.Slots[Id];
    for (const Ref<Texture> &Declared : Holder.Declarations) {
      const UnitFacts &Facts = Out.Linked.Parses[Declared.Parse];
      const Site End =
          Facts.Flow.DeclaratorEnds[Declared.It - Facts.Textures.data()];
      if (Out.Planned.Slots[Id].Inline || Declared->InClass ||
          (Declared->IsExtern && Holder.IsShared) || !End.valid())
        continue;
      auto &[Values, Owners] = Declarators[End];
      Owners.insert(Id);
      for (const SamplerWrite *Each : Writes)
        addValuesOf(*Each, Values);
    }
  }
  for (const auto &[End, Wanted] : Declarators)
    for (const SlotId Id : Wanted.second)
      if (!Wanted.first.empty() && Out.Tree[End.File].Editable)
        Out.add(Wanted.first.spellAt(Out.Tree, End), Id).Order = -5;
}

void writePublishes(Draft &Out, CallGraph &Calls) {
  // A write through a pointer or a reference may be to any holder that escapes.
  std::set<unsigned> Watched;
  for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots))
    if (Out.Planned.Slots[Id].Route == Way::DeviceVariable && Each.escapes())
      Watched.insert(Id);
  std::map<std::pair<unsigned, TokenIndex>, int> InStatement;
  Out.forEach(&UnitFacts::SamplerWrites, [&](unsigned Parse,
                                             const SamplerWrite &Each) {
    const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
    const bool Publishes =
        Each.Texture == None
            ? !Watched.empty()
            : Out.Planned.Slots[Owner].Route == Way::DeviceVariable;
    if (!Publishes || Each.Object.empty() ||
        isSuperseded(Calls, {Parse, &Each}))
      return;
    const Span End = Each.Semicolon.Written;
    const std::string Publish = Each.Object + "publish()";
    // In a macro, one expansion's need is enough: for others it does nothing.
    Out.add(Each.IsWholeStatement ? linesAfter(Out.Tree, End, {Publish + ";"})
                                  : Placed{{End.Begin}, ", " + Publish},
            Owner)
        .Order = 7 + InStatement[{Parse, Each.Semicolon.Token}]++;
  });
}

void write(Draft &Out) {
  CallGraph Calls(Out.Linked);
  writeLateValues(Out, Calls);
  writePublishes(Out, Calls);
}

} // namespace

const Rule SamplerWritesRule{nullptr, write};

} // namespace tex2obj
