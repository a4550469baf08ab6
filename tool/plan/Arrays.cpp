#include "tool/plan/Arrays.h"
#include "tool/plan/HeaderPlaces.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr std::array<StringRef, 10> ForeignSources = {
    "cudaGraphicsSubResourceGetMappedArray",
    "cudaGraphicsResourceGetMappedMipmappedArray",
    "cudaGraphicsResourceGetMappedEglFrame",
    "cudaExternalMemoryGetMappedMipmappedArray",
    "cudaD3D9ResourceGetMappedArray",
    "cudaD3D10ResourceGetMappedArray",
    "cudaArrayGetPlane",
    "cuGraphicsSubResourceGetMappedArray",
    "cuArrayDestroy",
    "cuMipmappedArrayDestroy"};
constexpr StringRef MipmapLevel = "cudaGetMipmappedArrayLevel";
constexpr std::array<StringRef, 5> ArrayTypes = {
    "cudaArray", "cudaArray_t", "cudaArray_const_t", "cudaMipmappedArray",
    "cudaMipmappedArray_t"};

bool mentionsAny(const SourceFile &File, llvm::ArrayRef<StringRef> Names) {
  return llvm::any_of(Names,
                      [&](StringRef Each) { return File.mentions(Each); });
}

/// Each free in live code, and whether it can be rewritten.
std::vector<std::pair<Span, bool>> freesIn(const Program &Linked, FileId Id) {
  const SourceFile &File = Linked.Tree[Id];
  std::vector<std::pair<Span, bool>> Found;
  if (!mentionsAny(File, ArrayFrees))
    return Found;
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  // After a declaration of the program's own, the name means that.
  bool IsRedeclared = false;
  for (const auto &[Index, Token] : llvm::enumerate(Tokens)) {
    const Site Where{Id, Token.Offset};
    if (!llvm::is_contained(ArrayFrees, Token.Text) || Index == 0 ||
        isDead(Linked.Tree.conditionsAt(Where)))
      continue;
    const StringRef Before = Tokens[Index - 1].Text;
    IsRedeclared |= redeclaresRuntimeName(Before);
    const bool IsUse = !IsRedeclared &&
                       !llvm::is_contained({"undef", ".", "->", "##"}, Before);
    Found.emplace_back(Span{Where, static_cast<uint32_t>(Token.Text.size())},
                       IsUse && File.Editable &&
                           whyNoSupportHeader(Linked, Where).empty());
  }
  return Found;
}

} // namespace

ArrayFlow::ArrayFlow(const Program &Linked) : Linked(Linked) {
  std::vector<StringRef> Hiding(ForeignSources.begin(), ForeignSources.end());
  if (llvm::any_of(llvm::seq(Linked.Tree.size()),
                   [&](FileId Id) { return Linked.Tree[Id].pastes("cuda"); }))
    for (StringRef Name :
         llvm::concat<const StringRef>(ArrayFrees, ForeignSources))
      if (Name.consume_front("cuda"))
        Hiding.push_back(Name);
  for (FileId Id = 0; Id < Linked.Tree.size(); ++Id) {
    const SourceFile &File = Linked.Tree[Id];
    HidesFrees.push_back(mentionsAny(File, Hiding));
    HandlesArrays.push_back(HidesFrees.back() ||
                            mentionsAny(File, ArrayFrees) ||
                            File.mentions(MipmapLevel));
  }
  for (UnitId Id = 0; Id < Linked.Units.size(); ++Id)
    if (llvm::any_of(Linked.Units[Id].Includes.Files,
                     [&](FileId File) { return HandlesArrays[File]; }))
      Handlers.push_back(Id);
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    Interfaces[Facts.Unit].insert(Facts.ArrayInterfaces.begin(),
                                  Facts.ArrayInterfaces.end());
    if (Facts.HidesArrayFrees)
      HandingOver.insert(Facts.Unit);
    for (const Handover &Each : Facts.ArrayHandovers)
      if (Linked.leadsOutside(Parse, Each))
        HandingOver.insert(Facts.Unit);
  }
}

bool ArrayFlow::sharesArrays(UnitId Binder, UnitId Other) const {
  if (Linked.Units.mayLink(Binder, Other))
    return true;
  const SourceFile &Main = Linked.Tree[Linked.Units[Other].Main];
  const bool BothArePrograms =
      Main.Directives.DefinesMain &&
      Linked.Tree[Linked.Units[Binder].Main].Directives.DefinesMain;
  const auto Names = Interfaces.find(Binder);
  // Another program's folder may still link this unit in.
  return !BothArePrograms && Names != Interfaces.end() &&
         llvm::any_of(Names->second, [&](const std::string &Name) {
           return Main.mentions(Name);
         });
}

bool ArrayFlow::hasOutsideCallers(UnitId Binder) const {
  const Unit &Own = Linked.Units[Binder];
  const auto Names = Interfaces.find(Binder);
  return Own.ProgramFolder.empty() &&
         ((Names != Interfaces.end() && !Names->second.empty()) ||
          llvm::any_of(Own.Includes.Files,
                       [&](FileId File) {
                         return File != Own.Main &&
                                mentionsAny(Linked.Tree[File], ArrayTypes);
                       }) ||
          !Linked.Tree[Own.Main].mentions("cudaFreeArray"));
}

const ArrayFlow::Reach &ArrayFlow::reachOf(UnitId Binder) {
  const auto [Entry, IsNew] = Known.try_emplace(Binder);
  Reach &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found.HasForeignArrays =
      hasOutsideCallers(Binder) || llvm::any_of(HandingOver, [&](UnitId Other) {
        return sharesArrays(Binder, Other);
      });
  for (const UnitId Other : Handlers)
    if (sharesArrays(Binder, Other))
      for (const FileId File : Linked.Units[Other].Includes.Files)
        if (HandlesArrays[File])
          Found.Files.insert(File);
  for (const FileId File : Found.Files) {
    Found.HasMipmapLevels |= Linked.Tree[File].mentions(MipmapLevel);
    Found.HasForeignArrays |=
        HidesFrees[File] ||
        llvm::is_contained(llvm::make_second_range(freesIn(Linked, File)),
                           false);
  }
  return Found;
}

bool ArrayFlow::mayBeForeign(unsigned Parse, const ApiCall &Bind) {
  const Reach &Found = reachOf(Linked.unitOf(Parse));
  // A level is freed with its mipmapped array, under another handle.
  return Found.HasForeignArrays ||
         (Found.HasMipmapLevels && !Bind.Api->Name.contains("Mipmapped"));
}

std::set<Span> ArrayFlow::freesFor(UnitId Binder) {
  std::set<Span> Rewritable;
  for (const FileId File : reachOf(Binder).Files)
    for (const auto &[Where, CanRewrite] : freesIn(Linked, File))
      if (CanRewrite)
        Rewritable.insert(Where);
  return Rewritable;
}

} // namespace tex2obj
