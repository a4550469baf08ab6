// #include "tex2obj.h", by a relative path, in each file that names it; and the
// parts that each copy of it must bring along.

#include "rules/Rule.h"
#include "tool/edit/IncludePlaces.h"
#include "tool/inputs/Paths.h"
#include "tool/scan/Declarators.h"
#include "tool/scan/Nesting.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

using Uses = std::map<FileId, std::set<uint32_t>>;

/// A header may serve a build without CUDA too, with its uses under an #if.
bool mayCompileUses(const EditSet &Edits, const Unit &Includer,
                    const Uses &Needs, FileId File) {
  const auto Own = Needs.find(File);
  return Includer.Lang == Language::Cuda ||
         llvm::any_of(Includer.Includes.LibraryHeaders,
                      [](StringRef Name) { return Name.starts_with("cu"); }) ||
         (Own != Needs.end() && llvm::any_of(Own->second, [&](uint32_t Use) {
            return Edits.Tree.conditionsAt({File, Use}).empty();
          }));
}

/// A file that is included inside a namespace or a function gets the header
/// from its includer.
void liftToFileScope(const EditSet &Edits, Uses &Needs) {
  std::vector<FileId> Pending;
  llvm::append_range(Pending, llvm::make_first_range(Needs));
  std::set<FileId> Seen(Pending.begin(), Pending.end());
  while (!Pending.empty()) {
    const FileId File = Pending.back();
    Pending.pop_back();
    for (const UnitId Id : Edits.Linked.Units.including(File))
      for (const Closure::Edge &Inclusion :
           Edits.Linked.Units[Id].Includes.Edges) {
        if (Inclusion.To != File || !Edits.Tree[Inclusion.From].Editable ||
            !mayCompileUses(Edits, Edits.Linked.Units[Id], Needs, File))
          continue;
        if (!Inclusion.Directive->AtFileScope)
          Needs[Inclusion.From].insert(Inclusion.Directive->Begin);
        if (Seen.insert(Inclusion.From).second)
          Pending.push_back(Inclusion.From);
      }
  }
}

/// Whether the include is read before \p Use wherever that is.
bool comesBefore(const Outline &Directives, const IncludeDirective &Include,
                 uint32_t Use) {
  return Include.Begin < Use &&
         Directives.encloses(Directives.branchAt(Include.Begin),
                             Directives.branchAt(Use));
}

/// The support file \p Name that an earlier run made the file include.
std::optional<std::string> includedAlready(const SourceFile &File,
                                           StringRef Name, uint32_t FirstUse) {
  const Outline &Directives = File.Directives;
  for (const IncludeDirective &Include : Directives.Includes)
    if (path::filename(Include.Name) == Name &&
        comesBefore(Directives, Include, FirstUse))
      return (std::filesystem::path(File.Path).parent_path() / Include.Name)
          .lexically_normal();
  return std::nullopt;
}

/// A header that declares `struct textureReference;` for its pointers does so
/// to serve units that have no CUDA headers. Its users need ours instead.
void spareForwardDeclarers(const EditSet &Edits, Uses &Needs) {
  std::set<FileId> Declarers;
  std::set<Site> Pointers;
  Edits.forEach(&UnitFacts::Types, [&](unsigned, const TypeUse &Use) {
    if (Use.ForwardKeyword.valid())
      Declarers.insert(Use.ForwardKeyword.SpellingLoc.Begin.File);
    if (Use.ForwardKeyword.valid() || Use.IsBehindPointer)
      Pointers.insert(
          {Use.ForwardKeyword.SpellingLoc.Begin, Use.Name.SpellingLoc.Begin});
  });
  const size_t Spared = std::erase_if(Needs, [&](const auto &Need) {
    return Declarers.contains(Need.first) &&
           llvm::all_of(Need.second, [&](uint32_t Offset) {
             return Pointers.contains({Need.first, Offset});
           });
  });
  if (Spared == 0)
    return;
  for (const UnitFacts &Facts : Edits.Linked.Parses)
    for (const Site Field : Facts.FieldsOfValues)
      if (Edits.isMigrated(Owner::valuesOf(Facts.Unit)) &&
          Edits.Tree[Field.File].Editable)
        Needs[Field.File].insert(Field.Offset);
}

/// Whether the file includes, before its uses, a header that always includes
/// another copy than its own.
bool getsAnotherCopy(const EditSet &Edits, const Uses &Needs,
                     const std::map<FileId, std::string> &Copies, FileId File) {
  const Outline &Directives = Edits.Tree[File].Directives;
  const auto Serves = [&](const Closure::Edge &Inclusion) {
    const auto Other = Copies.find(Inclusion.To);
    return Inclusion.From == File && Other != Copies.end() &&
           Other->second != Copies.at(File) &&
           Inclusion.Directive->AtFileScope &&
           Edits.Tree
               .conditionsAt({Inclusion.To, *Needs.at(Inclusion.To).begin()})
               .empty() &&
           llvm::all_of(Needs.at(File), [&](uint32_t Use) {
             return comesBefore(Directives, *Inclusion.Directive, Use);
           });
  };
  const llvm::ArrayRef<UnitId> Units = Edits.Linked.Units.including(File);
  return !Units.empty() && llvm::all_of(Units, [&](UnitId Id) {
    return llvm::any_of(Edits.Linked.Units[Id].Includes.Edges, Serves);
  });
}

/// Sources need no copy beside an installed header's, if each includes that.
void dropNeedlessCopy(const EditSet &Edits, const Uses &Needs,
                      std::map<FileId, std::string> &Copies) {
  std::vector<FileId> Sources;
  for (const FileId File : llvm::make_first_range(Copies))
    if (!isInstalled(Edits.Linked, File))
      Sources.push_back(File);
  if (llvm::all_of(Sources, [&](FileId File) {
        return getsAnotherCopy(Edits, Needs, Copies, File);
      }))
    for (const FileId File : Sources)
      Copies.erase(File);
}

/// Keeps from the support file those of the project's macros that have the name
/// of one of its functions, such as `bind`.
std::string shielded(const EditSet &Edits, FileId File, uint32_t FirstUse,
                     StringRef Name, std::string Directive) {
  const std::string Text = supportText(Name, {});
  const std::vector<RawToken> Tokens = lexRaw(Text);
  std::set<StringRef> Functions;
  for (size_t At = 0; At < Tokens.size(); ++At)
    if (llvm::isLower(Tokens[At].Text.front()) && At + 1 < Tokens.size() &&
        Tokens[At + 1] == "(" && isBeingDeclared(Tokens, At) == Truth::Yes)
      Functions.insert(Tokens[At].Text);
  const Outline &Own = Edits.Tree[File].Directives;
  for (const StringRef Function : Functions)
    if (Edits.Linked.Units.definesMacro(File, Function) &&
        // The file's own come after its includes.
        llvm::none_of(Own.Macros, [&](const MacroDefinition &Macro) {
          return Macro.Name == Function &&
                 llvm::none_of(Own.Includes,
                               [&](const IncludeDirective &Include) {
                                 return Macro.Begin < Include.Begin &&
                                        Include.Begin < FirstUse;
                               });
        }))
      Directive = llvm::formatv("#pragma push_macro(\"{0}\")\n#undef "
                                "{0}\n{1}\n#pragma pop_macro(\"{0}\")",
                                Function, Directive);
  return Directive;
}

/// A file that is included by a link looks for \p Name beside the link.
void copyBesideLinks(EditSet &Edits,
                     const std::map<FileId, std::string> &Copies) {
  for (const auto &[File, Copy] : Copies)
    for (const std::string &Folder :
         Edits.Linked.Units.graph().linkFoldersOf(File))
      if (isWithin(Folder, Edits.Linked.Units.project().Root))
        Edits.SupportFiles[joinPath(Folder, path::filename(Copy))].insert(
            Edits.SupportFiles[Copy].begin(), Edits.SupportFiles[Copy].end());
}

/// Returns the copy of \p Name that each file then includes.
std::map<FileId, std::string> addIncludes(EditSet &Edits, StringRef Name,
                                          Uses Needs) {
  liftToFileScope(Edits, Needs);
  std::map<FileId, std::string> Copies = placeSupportFile(
      Edits.Linked, Name, llvm::to_vector(llvm::make_first_range(Needs)));
  dropNeedlessCopy(Edits, Needs, Copies);
  for (auto &[Id, Copy] : Copies) {
    const SourceFile &File = Edits.Tree[Id];
    if (!Edits.Linked.Units.graph().linkFoldersOf(Id).empty())
      Copy = joinPath(path::parent_path(File.Path), Name);
    const std::optional<std::string> Included =
        includedAlready(File, Name, *Needs[Id].begin());
    if (Included && Edits.Tree.find(*Included) != NoFile)
      Copy = *Included;
    Edits.SupportFiles.try_emplace(Copy);
    if (Included)
      continue;
    const std::string Relative = std::filesystem::path(Copy).lexically_relative(
        path::parent_path(File.Path).str());
    Edits.add(placeInclude(Edits.Tree, Edits.Linked.Units, File, Needs[Id],
                           shielded(Edits, Id, *Needs[Id].begin(), Name,
                                    "#include \"" + Relative + "\"")),
              Owner(), Rank::Include);
  }
  return Copies;
}

/// A file that includes no copy of its own gets \p Parts from whichever its
/// units include.
void addParts(EditSet &Edits, const std::map<FileId, std::string> &Copies,
              FileId File, bool FromOwnCopy, const SupportParts &Parts) {
  std::set<FileId> Includers{File};
  if (!FromOwnCopy || !Copies.contains(File))
    for (const UnitId Id : Edits.Linked.Units.including(File))
      Includers.insert(Edits.Linked.Units[Id].Includes.Files.begin(),
                       Edits.Linked.Units[Id].Includes.Files.end());
  for (const FileId File : Includers)
    if (const auto Copy = Copies.find(File); Copy != Copies.end())
      Edits.SupportFiles[Copy->second].insert(Parts.begin(), Parts.end());
}

/// The inline style writes no file: each user gets the text itself.
void pasteInto(EditSet &Edits, StringRef Name, Uses Needs) {
  liftToFileScope(Edits, Needs);
  const std::string Whole = supportText(Name, {});
  const StringRef Text = StringRef(Whole).split('\n').second.rtrim(),
                  Guard = Text.split('\n').first;
  for (const auto &[Id, Offsets] : Needs)
    if (!StringRef(Edits.Tree[Id].Text).contains(Guard))
      Edits.add(placeInclude(Edits.Tree, Edits.Linked.Units, Edits.Tree[Id],
                             Offsets, Text.str()),
                Owner(), Rank::Include);
}

/// A kernel file that is loaded as a module gets no host code, which NVRTC
/// could not compile.
bool needsOnlyHandles(const EditSet &Edits, const Edit &Change) {
  if (!llvm::is_contained({"tex2obj::Handle", "tex2obj::SurfaceHandle"},
                          Change.Text) ||
      Change.Parse == None)
    return false;
  const size_t Count = Edits.Linked.Parses[Change.Parse].Textures.size();
  return Count > 0 &&
         Edits.Planned.References[Edits.Linked.referenceOf(Change.Parse, 0)]
             .IsFoundByName;
}

/// A host that compiles a kernel file's text has no include folder for it,
/// unless the file shows that it needs one already.
bool mayBeCompiledAsText(const EditSet &Edits, FileId File) {
  bool CompilesText = !Edits.Planned.Learned.LoadedByName.empty();
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id)
    CompilesText |= Edits.Tree[Id].mentions("nvrtcCreateProgram");
  return CompilesText &&
         llvm::all_of(Edits.Linked.Units.including(File), [&](UnitId Id) {
           return Edits.Linked.Units[Id].Includes.Files.size() == 1;
         });
}

void finish(EditSet &Edits) {
  Uses OfHeader;
  std::map<StringRef, Uses> OfStandalone, ByName;
  std::map<std::pair<FileId, bool>, SupportParts> PartsUsed;
  for (const Edit &Change : Edits.All) {
    // Only the name that a mipmapped array's bind replaces tells it apart.
    SupportParts Parts =
        partsUsedBy(Change.Text + " " + Edits.Tree.text(Change.Where).str());
    const Site Where = Change.Where.Begin;
    if (Parts.contains(DriverHeaderName) ||
        (Change.NeedsHeader && needsOnlyHandles(Edits, Change))) {
      ByName[Change.NeedsHeader ? HandlesHeaderName : DriverHeaderName]
            [Where.File]
                .insert(Where.Offset);
      continue;
    }
    bool StandsAlone = false;
    for (const StringRef Name : StandaloneFiles)
      if (Parts.erase(Name)) {
        OfStandalone[Name][Where.File].insert(Where.Offset);
        StandsAlone = true;
      }
    if (!StandsAlone && Change.NeedsHeader)
      OfHeader[Where.File].insert(Where.Offset);
    if (!Parts.empty())
      PartsUsed[{Where.File, Change.NeedsHeader}].merge(Parts);
  }
  spareForwardDeclarers(Edits, OfHeader);
  const std::map<FileId, std::string> Copies =
      addIncludes(Edits, SupportHeaderName, OfHeader);
  for (const auto &[User, Parts] : PartsUsed)
    addParts(Edits, Copies, User.first, User.second, Parts);
  // Inside a namespace, a copy must find all its parts included already.
  for (const auto &[File, Copy] : Copies)
    if (llvm::any_of(Edits.Linked.Units.including(File), [&](UnitId Id) {
          return nestsAnyOf(Edits.Linked.Units[Id].Includes, File);
        }))
      addParts(Edits, Copies, File, /*FromOwnCopy=*/false,
               SupportParts(Edits.SupportFiles[Copy]));
  copyBesideLinks(Edits, Copies);
  for (auto &[Name, Needs] : ByName) {
    for (const auto &[File, Offsets] : Uses(Needs))
      if (Name == HandlesHeaderName && mayBeCompiledAsText(Edits, File)) {
        pasteInto(Edits, Name, {{File, Offsets}});
        Needs.erase(File);
      }
    if (!Needs.empty())
      copyBesideLinks(Edits, addIncludes(Edits, Name, Needs));
  }
  for (const auto &[Name, Needs] : OfStandalone)
    if (Edits.Options.Output == Style::Header)
      copyBesideLinks(Edits, addIncludes(Edits, Name, Needs));
    else
      pasteInto(Edits, Name, Needs);
}

} // namespace

const Rule IncludesRule{nullptr, finish};

} // namespace tex2obj
