// A holder's sampler fields are plain fields, read at each launch, so writes
// stay as they are. But a device-side variable must follow them:
//
//   table.filterMode = mode;  ->  table.filterMode = mode;
//                                 table.publish();

#include "rules/Spelling.h"
#include "tool/plan/LateWrites.h"

namespace tex2obj {
namespace {

void write(Draft &Out) {
  // A write through a pointer or a reference may be to any holder that escapes.
  std::set<unsigned> Watched;
  for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots))
    if (Out.Planned.Slots[Id].Route == Way::DeviceVariable && Each.escapes())
      Watched.insert(Id);
  CallGraph Calls(Out.Linked);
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

} // namespace

const Rule SamplerWritesRule{nullptr, write};

} // namespace tex2obj
