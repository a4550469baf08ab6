// A holder's sampler fields are plain fields, read at each launch, so writes
// stay as they are. But a device-side variable must follow them:
//
//   table.filterMode = mode;  ->  table.filterMode = mode;
//                                 table.publish();
//
// and an array's holder is told what its late writes select: see LateValues.h.

#include "rules/HostStyle.h"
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

void writeLateValues(EditSet &Edits, const HostUsesByOwner &Holders,
                     CallGraph &Calls) {
  // One declarator in a macro serves all its expansions.
  std::map<Site, std::pair<LateValues, std::set<ReferenceId>>> Declarators;
  for (const auto &[Id, Writes] : findLateWritesOfArrays(Calls)) {
    const Reference &Holder = Edits.Linked.References[Id];
    for (const Ref<DeclaredReference> &Declared : Holder.Declarations) {
      const UnitFacts &Facts = Edits.Linked.Parses[Declared.Parse];
      const Site End =
          Facts.Flow.DeclaratorEnds[Declared.It - Facts.Textures.data()];
      if (!Holders.contains(Id) ||
          Declared->WrittenIn == DeclaredReference::Context::Class ||
          (Declared->isExtern() && Holder.IsShared) || !End.valid())
        continue;
      auto &[Values, Owners] = Declarators[End];
      Owners.insert(Id);
      for (const SamplerWrite *Write : Writes)
        addValuesOf(*Write, Values);
    }
  }
  for (const auto &[End, Wanted] : Declarators)
    for (const ReferenceId Id : Wanted.second)
      if (!Wanted.first.empty() && Edits.Tree[End.File].Editable)
        Edits.add(Wanted.first.spellAt(Edits.Tree, End), Id, Rank::LateValues);
}

/// \p Object is the `table.` before a field, as the original has it.
std::string holderOf(const EditSet &Edits, Owner Written,
                     llvm::StringRef Object) {
  if (!Written.isReference() ||
      !Edits.Planned.References[Written.reference()].VariableKeepsName)
    return Object.str();
  const llvm::StringRef Name = Object.drop_back().rtrim();
  return Name.ends_with(
             Edits.Linked.References[Written.reference()].first().Name)
             ? (Name + HolderSuffix + ".").str()
             : (PasteMacro + "(" + Name + ", " + HolderSuffix + ").").str();
}

void writePublishes(EditSet &Edits, const HostUsesByOwner &Holders,
                    CallGraph &Calls) {
  const auto HasVariable = [&](ReferenceId Id) {
    return Edits.Planned.References[Id].Passing ==
           HandlePassing::DeviceVariable;
  };
  // A write through a pointer or a reference may be to any holder that escapes.
  const bool AnyEscapes =
      llvm::any_of(Edits.Linked.References.ids(), [&](ReferenceId Id) {
        return HasVariable(Id) && Edits.Linked.References[Id].escapes();
      });
  std::map<std::pair<unsigned, TokenIndex>, size_t> InStatement;
  for (const auto &[OwnedBy, Uses] : Holders) {
    if (!(OwnedBy.isReference() ? HasVariable(OwnedBy.reference())
                                : AnyEscapes))
      continue;
    for (const Ref<SamplerWrite> &Write : Uses.Writes) {
      if (Write->Object.empty() || isSuperseded(Calls, Write))
        continue;
      const Span End = Write->Semicolon.SpellingLoc;
      const std::string Publish =
          holderOf(Edits, OwnedBy, Write->Object) + "publish()";
      // In a macro, one expansion's need is enough: for others it does nothing.
      Edits.add(Write->IsWholeStatement
                    ? linesAfter(Edits.Tree, End, {Publish + ";"})
                    : Placed{{End.Begin}, ", " + Publish},
                OwnedBy,
                {Rank::Publish,
                 InStatement[{Write.Parse, Write->Semicolon.Token}]++});
    }
  }
}

} // namespace

void writeHolderSamplers(EditSet &Edits, const HostUsesByOwner &Owners) {
  CallGraph Calls(Edits.Linked);
  writeLateValues(Edits, Owners, Calls);
  writePublishes(Edits, Owners, Calls);
}

} // namespace tex2obj
