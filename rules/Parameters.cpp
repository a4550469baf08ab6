// __global__ void warp(float* out)
//   ->  __global__ void warp(float* out, cudaTextureObject_t image)
//
// in every declaration, explicit instantiation and function pointer type.

#include "rules/Spelling.h"
#include "tool/inputs/FileKinds.h"
#include "llvm/ADT/StringExtras.h"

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
         !llvm::is_contained({"*", "&", ">", "int", "char", "short", "long",
                              "float", "double", "const", "__restrict__"},
                             File.tokens()[Last].Text);
}

/// The handles that each function fetches from or passes on.
std::map<RoutineId, std::set<SlotId>> findUses(const Draft &Out) {
  std::map<RoutineId, std::set<SlotId>> Uses;
  Out.forEach(&UnitFacts::Mentions, [&](unsigned Parse, const Mention &Each) {
    Uses[Out.Linked.routineOf(Parse, Each.Function)].insert(
        Out.Linked.slotOf(Parse, Each.Texture));
  });
  for (const Ref<Call> &Each : Out.Linked.Calls)
    for (const SlotId Id :
         llvm::make_first_range(Out.Planned.calleeOf(Each).Handles))
      Uses[Out.Linked.routineOf(Each.Parse, Each->Caller)].insert(Id);
  return Uses;
}

void writeSignature(Draft &Out, const Scope &Within, Ref<Function> Owner,
                    const Signature &Declared, const List &Items,
                    const std::set<SlotId> &Used) {
  const Anchor &At = Out.Planned.insertionIn(Items, Within.Position);
  const bool Named = namesParameters(Out, *Owner, Declared, Items);
  std::vector<std::string> Parameters;
  for (const SlotId Id : llvm::make_first_range(Within.Handles)) {
    const Spelling Handle{Out.Planned, Id, Owner.Parse, At};
    // Unnamed, an unused one draws no warning. A macro's other uses may need
    // it.
    const bool IsUnused =
        Declared.IsDefinition && !Used.contains(Id) &&
        !Out.Linked.Parses[Owner.Parse].Expansions.contains(At.Written.Begin);
    Parameters.push_back(
        Handle.handleType() +
        (Named && !IsUnused ? " " + Handle.handleIn(Within) : ""));
  }
  Out.add(insertItems(Out.Tree, Items, At, Parameters),
          Within.Handles.front().first, Owner.Parse, At, Remedy::TieList, 5);
}

void write(Draft &Out) {
  std::map<RoutineId, std::set<SlotId>> Uses = findUses(Out);
  for (const Scope &Each : Out.Planned.Scopes) {
    if (Each.Handles.empty() || Each.Fixed)
      continue;
    for (const RoutineId Member : Each.Members)
      for (const Ref<Function> &Version : Out.Linked.Routines[Member].Versions)
        for (const Signature &Declared : Version->Signatures)
          if (Declared.Parameters)
            writeSignature(Out, Each, Version, Declared, *Declared.Parameters,
                           Uses[Member]);
  }
}

/// One note for each header, since its clients may lie outside PATH.
void listChangesInHeaders(Draft &Out) {
  std::map<FileId, std::map<Site, llvm::StringRef>> Changed;
  for (const Scope &Within : Out.Planned.Scopes) {
    if (Within.Handles.empty() || Within.Fixed ||
        !Out.isMigrated(Within.Handles.front().first))
      continue;
    for (const RoutineId Member : Within.Members)
      for (const Ref<Function> &Version : Out.Linked.Routines[Member].Versions)
        for (const auto &[Index, Declared] :
             llvm::enumerate(Version->Signatures))
          if (const Site Where = Declared.Name.Shown;
              Where.valid() && !languageOfSource(Out.Tree[Where.File].Path))
            Changed[Where.File].emplace(
                Where, Version->IsPointerType
                           ? llvm::StringRef(Version->Aliases[Index])
                           : llvm::StringRef(Version->Qualified).drop_front(2));
  }
  for (const auto &InHeader : llvm::make_second_range(Changed)) {
    std::vector<std::string> Names;
    for (const llvm::StringRef Name : llvm::make_second_range(InHeader))
      if (!llvm::is_contained(Names, inQuotes(Name)))
        Names.push_back(inQuotes(Name));
    Out.Diagnostics.push_back({Out.Tree.locate(InHeader.begin()->first),
                               Code::ChangedSignature,
                               "the parameters of " + llvm::join(Names, ", ") +
                                   " change in this header"});
  }
}

} // namespace

const Rule ParametersRule{nullptr, write, listChangesInHeaders};

} // namespace tex2obj
