#include "tool/scan/Units.h"
#include "tool/inputs/FileKinds.h"
#include "tool/scan/Conditions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

std::optional<Language> languageOf(const SourceFile &File,
                                   const CompileFlags &Flags) {
  const std::optional<Language> ByExtension = languageOfSource(File.Path);
  if (!ByExtension)
    return std::nullopt;
  if (Flags.ForcedLanguage)
    return Flags.ForcedLanguage;
  // Whatever its name, the build must hand such a file to nvcc as CUDA.
  const bool HoldsDeviceCode =
      File.mentions("threadIdx") && File.mentions("__global__");
  return HoldsDeviceCode ? Language::Cuda : ByExtension;
}

std::set<std::string> assumedMacros(const Unit &Made, const SourceTree &Tree) {
  static const llvm::Regex SaysCudaIsOn(
      "^([A-Z0-9]+_)*((ENABLE|USE|HAVE|HAS|WITH)_CUDA|CUDA_(ENABLED|FOUND))$");
  std::set<std::string> Assumed;
  // CMake's FindCUDA, which most builds of the time used, passes -DNVCC.
  if (Made.Lang == Language::Cuda)
    Assumed.insert("NVCC");
  for (const FileId File : Made.Includes.Files)
    for (const Branch &Each : Tree[File].Directives.Branches)
      if (StringRef(Each.Condition).contains("CUDA"))
        for (const std::string &Name : macrosIn(Each.Condition))
          if (SaysCudaIsOn.match(Name) && !StringRef(Name).contains("NO"))
            Assumed.insert(Name);
  return Assumed;
}

} // namespace

UnitList::UnitList(const Project &Input, SourceTree &Tree)
    : Input(Input), Tree(Tree), Graph(Input, Tree) {
  const FileId ListedFiles = Tree.size();
  llvm::DenseSet<FileId> Taken;
  const auto TakeIncluded = [&](const Unit &Made) {
    for (const FileId File : Made.Includes.Files)
      if (File != Made.Main)
        Taken.insert(File);
  };
  for (const CompileCommand &Command : Input.Commands) {
    const FileId Main = Tree.open(Command.File);
    if (Main == NoFile)
      continue;
    Unit Made = make(Main, Command.Lang, Command.Flags);
    Made.FromDatabase = true;
    Made.AssumedMacros.clear();
    Taken.insert(Main);
    TakeIncluded(Made);
    add(std::move(Made));
  }
  std::vector<Unit> Candidates;
  for (FileId File = 0; File < ListedFiles; ++File)
    if (const auto Lang = languageOf(Tree[File], Input.Flags);
        Lang && !Taken.contains(File))
      Candidates.push_back(make(File, *Lang, Input.Flags));
  llvm::for_each(Candidates, TakeIncluded);
  for (Unit &Made : Candidates)
    if (!Taken.contains(Made.Main))
      add(std::move(Made));
  findPrograms();
}

UnitList::UnitList(const Project &Input, SourceTree &Tree,
                   std::vector<Unit> Given)
    : Input(Input), Tree(Tree), Graph(Input, Tree) {
  for (Unit &Each : Given)
    add(std::move(Each));
  findPrograms();
}

Unit UnitList::make(FileId Main, Language Lang, const CompileFlags &Flags) {
  Unit Made{Main, Lang, Flags};
  Made.Includes = Graph.closureOf(Main, Flags);
  Made.AssumedMacros = assumedMacros(Made, Tree);
  return Made;
}

UnitId UnitList::add(Unit Made) {
  for (const FileId File : Made.Includes.Files)
    Includers[File].push_back(Units.size());
  Units.push_back(std::move(Made));
  return Units.size() - 1;
}

void UnitList::findPrograms() {
  for (const Unit &Each : Units)
    if (Tree[Each.Main].Directives.DefinesMain)
      ProgramFolders.insert(path::parent_path(Tree[Each.Main].Path));
  for (Unit &Each : Units) {
    StringRef Folder = path::parent_path(Tree[Each.Main].Path);
    while (!Folder.empty() && !ProgramFolders.contains(Folder))
      Folder = path::parent_path(Folder);
    Each.ProgramFolder = Folder;
  }
}

std::set<FileId> UnitList::outermostOf(const std::set<FileId> &Files) {
  std::set<FileId> Outermost;
  std::map<FileId, std::pair<size_t, FileId>> Widest;
  for (const FileId File : Files)
    Widest[File] = {0, File};
  for (FileId Outer = 0; Outer < Tree.size() && !Files.empty(); ++Outer) {
    if (!including(Outer).empty() || !Tree[Outer].Editable)
      continue;
    const Closure Reach = Graph.closureOf(Outer, Input.Flags);
    for (const FileId File : Reach.Files)
      if (Files.contains(File) && including(File).empty())
        Widest[File] = std::max(Widest[File], {Reach.Files.size(), Outer});
  }
  for (const auto &[Size, Outer] : llvm::make_second_range(Widest))
    Outermost.insert(Outer);
  return Outermost;
}

UnitId UnitList::addOrphan(FileId File) {
  Unit Made = make(File, Language::Cuda, Input.Flags);
  Made.IsOrphan = true;
  const UnitId Added = add(std::move(Made));
  findPrograms();
  return Added;
}

llvm::ArrayRef<UnitId> UnitList::including(FileId File) const {
  const auto Found = Includers.find(File);
  if (Found == Includers.end())
    return {};
  return Found->second;
}

bool UnitList::isOnlyCuda(FileId File) const {
  return !including(File).empty() &&
         llvm::all_of(including(File), [&](UnitId Id) {
           return Units[Id].Lang == Language::Cuda;
         });
}

bool UnitList::mayLink(UnitId A, UnitId B) const {
  const Unit &First = Units[A], &Second = Units[B];
  if (First.Main == Second.Main)
    return true;
  if (Tree[First.Main].Directives.DefinesMain &&
      Tree[Second.Main].Directives.DefinesMain)
    return false;
  return First.ProgramFolder.empty() || Second.ProgramFolder.empty() ||
         First.ProgramFolder == Second.ProgramFolder;
}

} // namespace tex2obj
