// pixel(u, v)               ->  pixel(u, v, image), in device code
// warp<<<grid, block>>>(out)  ->  warp<<<grid, block>>>(out, image.object())

#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

std::string argumentFor(const EditSet &Edits, Ref<Call> Use,
                        const Spelling &Handle) {
  if (Edits.Planned.spaceOf(Use.Parse, Use->Caller) != Space::Host)
    return Handle.handleIn(
        Edits.Planned.signatureClassOf(Use.Parse, Use->Caller));
  if (Use->Kind == Call::Launch)
    return Handle.launchArgument(
        Edits.Planned.LaunchArguments.at(Use.It).at(Handle.Id));
  // On the host, a __host__ __device__ function cannot fetch.
  return Edits.Planned.References[Handle.Id].Typed ? "{}" : "0";
}

void write(EditSet &Edits) {
  for (const Ref<Call> &Use : Edits.Linked.Calls) {
    const SignatureClass &Callee = Edits.Planned.calleeOf(Use);
    if (Callee.Handles.empty() || Callee.Frozen ||
        Use->Kind == Call::ArgumentArray)
      continue;
    const std::optional<List> &Items = Use->Arguments;
    const Anchor &At =
        Items ? Edits.Planned.insertionIn(*Items, Callee.Position) : Use->At;
    std::vector<std::string> Arguments;
    for (const ReferenceId Id : llvm::make_first_range(Callee.Handles))
      Arguments.push_back(
          argumentFor(Edits, Use, {Edits.Planned, Id, Use.Parse, At}));
    Edits.add(Items ? insertItems(Edits.Tree, *Items, At, Arguments)
                    : Placed{{At.SpellingLoc.end()},
                             "(" + llvm::join(Arguments, ", ") + ")"},
              Callee.Handles.front().first, Use.Parse, At, Remedy::TieList,
              Rank::ListItems);
  }
}

} // namespace

const Rule ArgumentsRule{write};

} // namespace tex2obj
