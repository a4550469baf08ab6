// pixel(u, v)               ->  pixel(u, v, image), in device code
// warp<<<grid, block>>>(out)  ->  warp<<<grid, block>>>(out, image.object())

#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

std::string argumentFor(const Draft &Out, Ref<Call> Each,
                        const Spelling &Handle) {
  if (Out.Planned.spaceOf(Each.Parse, Each->Caller) != Space::Host)
    return Handle.handleIn(Out.Planned.scopeOf(Each.Parse, Each->Caller));
  if (Each->Kind == Call::Launch)
    return Handle.source(Out.Planned.Sources.at(Each.It).at(Handle.Id));
  // On the host, a __host__ __device__ function cannot fetch.
  return Out.Planned.Slots[Handle.Id].Typed ? "{}" : "0";
}

void write(Draft &Out) {
  for (const Ref<Call> &Each : Out.Linked.Calls) {
    const Scope &Callee = Out.Planned.calleeOf(Each);
    if (Callee.Handles.empty() || Callee.Fixed ||
        Each->Kind == Call::ArgumentArray)
      continue;
    const std::optional<List> &Items = Each->Arguments;
    const Anchor &At =
        Items ? Out.Planned.insertionIn(*Items, Callee.Position) : Each->At;
    std::vector<std::string> Arguments;
    for (const SlotId Id : llvm::make_first_range(Callee.Handles))
      Arguments.push_back(
          argumentFor(Out, Each, {Out.Planned, Id, Each.Parse, At}));
    Out.add(Items ? insertItems(Out.Tree, *Items, At, Arguments)
                  : Placed{{At.Written.end()},
                           "(" + llvm::join(Arguments, ", ") + ")"},
            Callee.Handles.front().first, Each.Parse, At, Remedy::TieList, 5);
  }
}

} // namespace

const Rule ArgumentsRule{nullptr, write};

} // namespace tex2obj
