// __global__ void warp(float* out)
//   ->  __global__ void warp(float* out, cudaTextureObject_t image)
//
// in every declaration, explicit instantiation and function pointer type.

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

/// Whether the declaration gives its parameters names.
bool namesParameters(const Draft &Out, const Function &Owner,
                     const Signature &Declared, const List &Items) {
  if (Declared.IsDefinition)
    return true;
  if (Items.Size == 0 || !isWrittenInOnePiece(Items))
    return !Owner.IsPointerType;
  const Span First = itemOf(Out.Tree, Items, 0);
  const SourceFile &File = Out.Tree[First.Begin.File];
  const size_t Last = File.tokenAt(First.end().Offset) - 1;
  return Last > File.tokenAt(First.Begin.Offset) &&
         !llvm::is_contained({"*", "&", ">", "int", "char", "short", "long", "float",
                              "double", "const", "__restrict__"},
                             File.tokens()[Last].Text);
}

void writeSignature(Draft &Out, const Scope &Within, Ref<Function> Owner,
                    const Signature &Declared, const List &Items) {
  const Anchor &At = Out.Planned.insertionIn(Items, Within.Position);
  const bool Named = namesParameters(Out, *Owner, Declared, Items);
  std::vector<std::string> Parameters;
  for (const SlotId Id : llvm::make_first_range(Within.Handles)) {
    const Spelling Handle{Out.Planned, Id, Owner.Parse, At};
    Parameters.push_back(Handle.handleType() +
                         (Named ? " " + Handle.handleIn(Within) : ""));
  }
  Out.add(insertItems(Out.Tree, Items, At, Parameters),
          Within.Handles.front().first, Owner.Parse, At, Remedy::TieList, 5);
}

void write(Draft &Out) {
  for (const Scope &Each : Out.Planned.Scopes) {
    if (Each.Handles.empty() || Each.Fixed)
      continue;
    for (const RoutineId Member : Each.Members)
      for (const Ref<Function> &Version : Out.Linked.Routines[Member].Versions)
        for (const Signature &Declared : Version->Signatures)
          if (Declared.Parameters)
            writeSignature(Out, Each, Version, Declared, *Declared.Parameters);
  }
}

} // namespace

const Rule ParametersRule{nullptr, write};

} // namespace tex2obj
