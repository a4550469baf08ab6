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
  for (const FileId Each : Files)
    while (!isWithin(Tree[Each].Path, Folder))
      Folder = path::parent_path(Folder);
  return Folder;
}

/// In \p Folder, unless an earlier run has left one between it and \p Top.
std::string headerFor(StringRef Folder, StringRef Top, const SourceTree &Tree) {
  for (StringRef Above = Folder; !Above.empty() && isWithin(Above, Top);
       Above = path::parent_path(Above))
    if (const FileId Found = Tree.find(joinPath(Above, "tex2obj.h"));
        Found != NoFile && Tree[Found].Text.starts_with("// tex2obj.h"))
      return Tree[Found].Path;
  return joinPath(Folder, "tex2obj.h");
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

std::map<FileId, std::string>
placeSupportHeaders(const Program &Linked, llvm::ArrayRef<FileId> Users) {
  const SourceTree &Tree = Linked.Tree;
  const StringRef Root = Linked.Units.project().Root;
  std::map<StringRef, std::vector<FileId>> ByInclude;
  for (const FileId File : Users)
    ByInclude[includeFolderOf(Tree[File].Path, Root)].push_back(File);
  std::map<FileId, std::string> Places;
  std::vector<FileId> Private = std::exchange(ByInclude[""], {});
  // Inner packages first, so that their sources take their own copy.
  for (const auto &[Include, Files] : llvm::reverse(ByInclude)) {
    if (Files.empty())
      continue;
    const std::string Header =
        headerFor(commonFolder(Files, Tree), Include, Tree);
    for (const FileId File : llvm::concat<const FileId>(Files, Private))
      if (isWithin(Tree[File].Path, path::parent_path(Include)))
        Places.try_emplace(File, Header);
  }
  std::erase_if(Private, [&](FileId File) { return Places.contains(File); });
  if (!Private.empty()) {
    const std::string Header =
        headerFor(commonFolder(Private, Tree), Root, Tree);
    for (const FileId File : Private)
      Places[File] = Header;
  }
  return Places;
}

} // namespace tex2obj
