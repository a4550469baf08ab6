// cudaFreeArray  ->  tex2obj::freeArray, which also drops the array's objects,
// wherever a migrated reference's arrays may be freed.

#include "rules/Rule.h"

namespace tex2obj {
namespace {

void match(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (llvm::is_contained(ArrayFrees, Tokens[At])) {
      const Anchor Free = Tokens.anchor(At);
      Unit.Facts.HidesArrayFrees |= Free.Pasted || !Free.Written.valid();
    }
}

void finish(Draft &Out) {
  std::map<UnitId, unsigned> Binders;
  Out.forEach(&UnitFacts::ApiCalls, [&](unsigned Parse, const ApiCall &Each) {
    const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
    if (Each.Api->bindsArray() && Out.isMigrated(Owner) &&
        (Each.Texture == None || !Out.Planned.Slots[Owner].Inline))
      Binders.try_emplace(Out.Linked.unitOf(Parse), Owner);
  });
  std::set<Span> Done;
  for (const auto &[Binder, Owner] : Binders)
    for (const Span Free : Out.Arrays.freesFor(Binder))
      if (Done.insert(Free).second)
        Out.add(
            {Free, "tex2obj::free" +
                       Out.Tree.text(Free).substr(strlen("cudaFree")).str()},
            Owner);
}

} // namespace

const Rule ArrayFreesRule{match, nullptr, finish};

} // namespace tex2obj
