#include "tool/scan/Units.h"
#include "tool/inputs/FileKinds.h"
#include "tool/model/LegacyApi.h"
#include "tool/scan/Conditions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

bool namesReferenceFunction(const SourceFile &File) {
  return llvm::any_of(legacyNames(), [&](const LegacyName &Row) {
    return (Row.Kind == LegacyName::Host || Row.isDeviceFunction()) &&
           File.mentions(Row.Name);
  });
}

std::optional<Language> languageOf(const SourceFile &File,
                                   const CompileFlags &Flags) {
  const std::optional<Language> ByExtension = languageOfSource(File.Path);
  if (!ByExtension)
    return std::nullopt;
  if (Flags.ForcedLanguage)
    return Flags.ForcedLanguage;
  // Whatever its name, the build must hand such a file to nvcc as CUDA.
  const bool HoldsDeviceCode =
      File.mentions("__global__") &&
      (File.mentions("threadIdx") || namesReferenceFunction(File));
  return HoldsDeviceCode ? Language::Cuda : ByExtension;
}

/// Whether it has a `<<<` in every configuration, which only nvcc can compile.
bool alwaysLaunches(const Unit &Compiled, const SourceTree &Tree) {
  const auto Launches = [&](FileId Id) {
    const SourceFile &File = Tree[Id];
    if (!StringRef(File.Text).contains("<<<"))
      return false;
    return llvm::any_of(
        llvm::zip(File.tokens(), File.tokens().drop_front()), [&](auto Pair) {
          const auto &[Before, Token] = Pair;
          return Token == "<<<" && Before != "operator" && !Token.InDirective &&
                 Tree.conditionsAt({Id, Token.Offset}).empty();
        });
  };
  return Launches(Compiled.Main) ||
         llvm::any_of(Compiled.Includes.Edges,
                      [&](const Closure::Edge &Inclusion) {
                        return Inclusion.From == Compiled.Main &&
                               Tree.conditionsAt({Inclusion.From,
                                                  Inclusion.Directive->Begin})
                                   .empty() &&
                               Launches(Inclusion.To);
                      });
}

/// Whether C++ that binds and fetches nothing has a using-directive, which may
/// bring a `texture` from a missing header. CUDA has its own only for nvcc.
bool meansOtherTextures(const Unit &Compiled, const SourceTree &Tree) {
  const SourceFile &Main = Tree[Compiled.Main];
  if (Compiled.Lang != Language::Cxx || Compiled.Includes.Missing.empty() ||
      !Main.mentions("texture") || !Main.mentions("using") ||
      llvm::any_of(Compiled.Includes.Files, [&](FileId File) {
        return namesReferenceFunction(Tree[File]) ||
               Tree[File].mentions("cudaReadModeElementType");
      }))
    return false;
  const llvm::ArrayRef<RawToken> Tokens = Main.tokens();
  for (size_t At = 0; At + 3 < Tokens.size(); ++At)
    if (Tokens[At] == "using" &&
        (Tokens[At + 1] == "namespace" ? Tokens[At + 2] != "std"
                                       : Tokens[At + 3] == "texture"))
      return true;
  return false;
}

std::set<std::string> assumedMacros(const Unit &Compiled,
                                    const SourceTree &Tree) {
  static const llvm::Regex SaysCudaIsOn(
      "^([A-Z0-9]+_)*((ENABLE|USE|HAVE|HAS|WITH)_CUDA|CUDA_(ENABLED|FOUND))$");
  std::set<std::string> Assumed;
  // CMake's FindCUDA, which most builds of the time used, passes -DNVCC.
  if (Compiled.Lang == Language::Cuda)
    Assumed.insert("NVCC");
  for (const FileId File : Compiled.Includes.Files)
    for (const Branch &Conditional : Tree[File].Directives.Branches)
      if (StringRef(Conditional.Condition).contains("CUDA"))
        for (const std::string &Name : macrosIn(Conditional.Condition))
          if (SaysCudaIsOn.match(Name) && !StringRef(Name).contains("NO"))
            Assumed.insert(Name);
  return Assumed;
}

} // namespace

UnitList::UnitList(const Project &Input, SourceTree &Tree)
    : Input(Input), Tree(Tree), Graph(Input, Tree) {
  const FileId ListedFiles = Tree.size();
  llvm::DenseSet<FileId> Taken;
  const auto TakeIncluded = [&](const Unit &Compiled) {
    for (const FileId File : Compiled.Includes.Files)
      if (File != Compiled.Main)
        Taken.insert(File);
  };
  for (const CompileCommand &Command : Input.Commands) {
    const FileId Main = Tree.open(Command.File);
    if (Main == NoFile)
      continue;
    Unit Compiled = make(Main, Command.Lang, Command.Flags);
    Compiled.FromDatabase = true;
    Compiled.AssumedMacros.clear();
    Taken.insert(Main);
    TakeIncluded(Compiled);
    add(std::move(Compiled));
  }
  std::vector<Unit> Candidates;
  for (FileId File = 0; File < ListedFiles; ++File)
    if (const auto Lang = languageOf(Tree[File], Input.Flags);
        Lang && !Taken.contains(File))
      Candidates.push_back(make(File, *Lang, Input.Flags));
  llvm::for_each(Candidates, TakeIncluded);
  for (Unit &Compiled : Candidates)
    if (!Taken.contains(Compiled.Main))
      add(std::move(Compiled));
  findPrograms();
}

UnitList::UnitList(const Project &Input, SourceTree &Tree,
                   std::vector<Unit> Given)
    : Input(Input), Tree(Tree), Graph(Input, Tree) {
  for (Unit &Compiled : Given)
    add(std::move(Compiled));
  findPrograms();
}

Unit UnitList::make(FileId Main, Language Lang, const CompileFlags &Flags) {
  Unit Compiled{Main, Lang, Flags};
  Compiled.Includes = Graph.closureOf(Main, Flags);
  if (Lang != Language::Cuda && !Flags.ForcedLanguage &&
      alwaysLaunches(Compiled, Tree))
    Compiled.Lang = Language::Cuda;
  Compiled.AssumedMacros = assumedMacros(Compiled, Tree);
  Compiled.MeansOtherTextures = meansOtherTextures(Compiled, Tree);
  return Compiled;
}

UnitId UnitList::add(Unit Compiled) {
  for (const FileId File : Compiled.Includes.Files)
    Includers[File].push_back(Units.size());
  Units.push_back(std::move(Compiled));
  return Units.size() - 1;
}

void UnitList::findPrograms() {
  for (const Unit &Compiled : Units)
    if (Tree[Compiled.Main].Directives.DefinesMain)
      ProgramFolders.insert(path::parent_path(Tree[Compiled.Main].Path));
  for (Unit &Compiled : Units) {
    StringRef Folder = path::parent_path(Tree[Compiled.Main].Path);
    while (!Folder.empty() && !ProgramFolders.contains(Folder))
      Folder = path::parent_path(Folder);
    Compiled.ProgramFolder = Folder;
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
  Unit Compiled = make(File, Language::Cuda, Input.Flags);
  Compiled.IsOrphan = true;
  const UnitId Added = add(std::move(Compiled));
  findPrograms();
  return Added;
}

void UnitList::retire(UnitId Id) {
  for (const FileId File : std::exchange(Units[Id].Includes, {}).Files)
    std::erase(Includers[File], Id);
}

bool UnitList::definesMacro(FileId File, StringRef Name) const {
  const auto [Entry, IsNew] = MacroDefiners.try_emplace(Name);
  for (FileId Id = 0; IsNew && Id < Tree.size(); ++Id)
    if (llvm::is_contained(llvm::map_range(Tree[Id].Directives.Macros,
                                           std::mem_fn(&MacroDefinition::Name)),
                           Name))
      Entry->second.push_back(Id);
  return llvm::any_of(Entry->second, [&](FileId Definer) {
    return llvm::any_of(including(File), [&](UnitId Id) {
      return Units[Id].Includes.contains(Definer);
    });
  });
}

llvm::ArrayRef<UnitId> UnitList::including(FileId File) const {
  const auto Entry = Includers.find(File);
  if (Entry == Includers.end())
    return {};
  return Entry->second;
}

llvm::ArrayRef<FileId> UnitList::standInsFor(UnitId Id) const {
  const auto [Entry, IsNew] = KnownStandIns.try_emplace(Id);
  std::vector<FileId> &StandIns = Entry->second;
  if (!IsNew || Units[Id].IsOrphan)
    return StandIns;
  for (const auto &[From, To, Directive] : Units[Id].Includes.Edges)
    // No flag overrules a header that lies beside its includer.
    if (Directive->Angled || Directive->IsComputed ||
        Tree[To].Path !=
            (path::parent_path(Tree[From].Path) + "/" + Directive->Name).str())
      for (const FileId Other : Graph.endingAs(Directive->Name))
        if (isOnlyInOrphans(Other))
          StandIns.push_back(Other);
  return StandIns;
}

bool UnitList::isOnlyInOrphans(FileId File) const {
  return llvm::all_of(including(File),
                      [&](UnitId Id) { return Units[Id].IsOrphan; });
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

bool UnitList::mayLinkFiles(FileId A, FileId B) const {
  return including(A).empty() || including(B).empty() ||
         llvm::any_of(including(A), [&](UnitId Own) {
           return llvm::any_of(
               including(B), [&](UnitId Other) { return mayLink(Own, Other); });
         });
}

} // namespace tex2obj
