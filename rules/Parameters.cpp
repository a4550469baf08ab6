// __global__ void warp(float* out)
//   ->  __global__ void warp(float* out, cudaTextureObject_t image)
//
// in every declaration, explicit instantiation and function pointer type.

#include "rules/Spelling.h"
#include "tool/inputs/FileKinds.h"
#include "tool/scan/Declarators.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

/// Whether the declaration gives its parameters names.
bool namesParameters(const EditSet &Edits, const DeclaredFunction &Version,
                     const Signature &Declared, const List &Items) {
  if (Declared.IsDefinition)
    return true;
  if (Items.Size == 0 || !isWrittenInOnePiece(Items))
    return !Version.IsPointerType;
  const Span First = itemOf(Edits.Tree, Items, 0);
  const SourceFile &File = Edits.Tree[First.Begin.File];
  return llvm::any_of(llvm::seq(File.tokenAt(First.Begin.Offset),
                                File.tokenAt(First.end().Offset)),
                      [&](size_t At) {
                        return isBeingDeclared(File.tokens(), At) != Truth::No;
                      });
}

/// The handles that each function fetches from or passes on.
std::map<FunctionId, std::set<ReferenceId>> findUses(const EditSet &Edits) {
  std::map<FunctionId, std::set<ReferenceId>> Uses;
  Edits.forEach(&UnitFacts::Mentions, [&](unsigned Parse, const Mention &Use) {
    Uses[Edits.Linked.functionOf(Parse, Use.Function)].insert(
        Edits.Linked.referenceOf(Parse, Use.Texture));
  });
  for (const Ref<Call> &Use : Edits.Linked.Calls)
    for (const ReferenceId Id :
         llvm::make_first_range(Edits.Planned.calleeOf(Use).Handles))
      Uses[Edits.Linked.functionOf(Use.Parse, Use->Caller)].insert(Id);
  return Uses;
}

void writeSignature(EditSet &Edits, const SignatureClass &Within,
                    Ref<DeclaredFunction> Version, const Signature &Declared,
                    const List &Items, const std::set<ReferenceId> &Used) {
  const Anchor &At = Edits.Planned.insertionIn(Items, Within.Position);
  const bool Named = namesParameters(Edits, *Version, Declared, Items);
  std::vector<std::string> Parameters;
  for (const ReferenceId Id : llvm::make_first_range(Within.Handles)) {
    const Spelling Handle{Edits.Planned, Id, Version.Parse, At};
    // Unnamed, an unused one draws no warning. A macro's other uses may need
    // it.
    const bool IsUnused =
        Declared.IsDefinition && !Used.contains(Id) &&
        !Edits.Linked.Parses[Version.Parse].Expansions.contains(
            At.SpellingLoc.Begin);
    Parameters.push_back(
        Handle.handleType() +
        (Named && !IsUnused ? " " + Handle.handleIn(Within) : ""));
  }
  Edits.add(insertItems(Edits.Tree, Items, At, Parameters),
            Within.Handles.front().first, Version.Parse, At, Remedy::TieList,
            Rank::ListItems);
}

void write(EditSet &Edits) {
  std::map<FunctionId, std::set<ReferenceId>> Uses = findUses(Edits);
  for (const SignatureClass &Class : Edits.Planned.SignatureClasses) {
    if (Class.Handles.empty() || Class.Frozen)
      continue;
    for (const FunctionId Member : Class.Members)
      for (const Ref<DeclaredFunction> &Version :
           Edits.Linked.Functions[Member].Versions)
        for (const Signature &Declared : Version->Signatures)
          if (Declared.Parameters)
            writeSignature(Edits, Class, Version, Declared,
                           *Declared.Parameters, Uses[Member]);
  }
}

/// One note for each header, since its clients may lie outside PATH.
void listChangesInHeaders(EditSet &Edits) {
  std::map<FileId, std::map<Site, llvm::StringRef>> Changed;
  for (const SignatureClass &Within : Edits.Planned.SignatureClasses) {
    if (Within.Handles.empty() || Within.Frozen ||
        !Edits.isMigrated(Within.Handles.front().first))
      continue;
    for (const FunctionId Member : Within.Members)
      for (const Ref<DeclaredFunction> &Version :
           Edits.Linked.Functions[Member].Versions)
        for (const Signature &Declared : Version->Signatures)
          if (const Site Where = Declared.Name.FileLoc;
              Where.valid() && !languageOfSource(Edits.Tree[Where.File].Path))
            Changed[Where.File].emplace(
                Where, Version->IsPointerType
                           ? llvm::StringRef(Declared.PointerName)
                           : llvm::StringRef(Version->Qualified).drop_front(2));
  }
  for (const auto &InHeader : llvm::make_second_range(Changed)) {
    std::vector<std::string> Names;
    for (const llvm::StringRef Name : llvm::make_second_range(InHeader))
      if (!llvm::is_contained(Names, inQuotes(Name)))
        Names.push_back(inQuotes(Name));
    Edits.Diagnostics.push_back(
        {Edits.Tree.locate(InHeader.begin()->first), Code::ChangedSignature,
         "the parameters of " + llvm::join(Names, ", ") +
             " change in this header"});
  }
}

} // namespace

const Rule ParametersRule{write, listChangesInHeaders};

} // namespace tex2obj
