#include "tool/plan/HeaderPlaces.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

/// The innermost `include` folder around \p Path; empty for none.
StringRef includeFolderOf(StringRef Path, StringRef Root) {
  for (; Path.size() > Root.size(); Path = path::parent_path(Path))
    if (llvm::is_contained({"include", "inc"}, path::filename(Path)))
      return Path;
  return "";
}

StringRef commonFolder(llvm::ArrayRef<FileId> Files, const SourceTree &Tree) {
  StringRef Folder = path::parent_path(Tree[Files.front()].Path);
  for (const FileId File : Files)
    while (!isWithin(Tree[File].Path, Folder))
      Folder = path::parent_path(Folder);
  return Folder;
}

/// In \p Folder, unless an earlier run has left one between it and \p Top.
std::string placeFor(StringRef Name, StringRef Folder, StringRef Top,
                     const SourceTree &Tree) {
  for (StringRef Above = Folder; !Above.empty() && isWithin(Above, Top);
       Above = path::parent_path(Above))
    if (const FileId File = Tree.find(joinPath(Above, Name));
        File != NoFile && Tree[File].Editable &&
        StringRef(Tree[File].Text).contains("#define TEX2OBJ_"))
      return Tree[File].Path;
  return joinPath(Folder, Name);
}

} // namespace

std::string whyNoSupportHeader(const Program &Linked, Site Where) {
  const bool OnlyForCxx =
      llvm::any_of(Linked.Tree.conditionsAt(Where), [](StringRef Condition) {
        return !Condition.starts_with("!") &&
               (Condition.contains("__cplusplus") ||
                Condition.contains("CUDACC") || Condition.contains("NVCC"));
      });
  for (const UnitId Id : Linked.Units.including(Where.File)) {
    const Unit &Includer = Linked.Units[Id];
    const std::string Name =
        path::filename(Linked.Tree[Includer.Main].Path).str();
    if (Includer.Lang == Language::C && !OnlyForCxx)
      return Name + " is compiled as C";
    if (Includer.Lang != Language::C &&
        Includer.Flags.Standard.value_or(2011) < 2011)
      return Name + " is compiled as C++98";
  }
  return "";
}

bool isInstalled(const Program &Linked, FileId File) {
  return !includeFolderOf(Linked.Tree[File].Path, Linked.Units.project().Root)
              .empty();
}

std::map<FileId, std::string> placeSupportFile(const Program &Linked,
                                               StringRef Name,
                                               llvm::ArrayRef<FileId> Users) {
  const SourceTree &Tree = Linked.Tree;
  const StringRef Root = Linked.Units.project().Root;
  std::map<StringRef, std::vector<FileId>> ByIncludeFolder;
  for (const FileId File : Users)
    ByIncludeFolder[includeFolderOf(Tree[File].Path, Root)].push_back(File);
  std::map<FileId, std::string> Places;
  for (const auto &[IncludeFolder, Files] : ByIncludeFolder) {
    const std::string Place =
        placeFor(Name, commonFolder(Files, Tree),
                 IncludeFolder.empty() ? Root : IncludeFolder, Tree);
    for (const FileId File : Files)
      Places[File] = Place;
  }
  return Places;
}

} // namespace tex2obj
