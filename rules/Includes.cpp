// #include "tex2obj.h", by a relative path, in each file that names it; and the
// parts that each copy of it must bring along.

#include "rules/IncludePlaces.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

using Uses = std::map<FileId, std::set<uint32_t>>;

/// A header may serve a build without CUDA too, with its uses under an #if.
bool mayCompileUses(const Draft &Out, const Unit &Includer, const Uses &Needs,
                    FileId File) {
  const auto Own = Needs.find(File);
  return Includer.Lang == Language::Cuda ||
         llvm::any_of(Includer.Includes.LibraryHeaders,
                      [](StringRef Name) { return Name.starts_with("cu"); }) ||
         (Own != Needs.end() && llvm::any_of(Own->second, [&](uint32_t Use) {
            return Out.Tree.conditionsAt({File, Use}).empty();
          }));
}

/// A file that is included inside a namespace or a function gets the header
/// from its includer.
void liftToFileScope(const Draft &Out, Uses &Needs) {
  std::vector<FileId> Pending;
  llvm::append_range(Pending, llvm::make_first_range(Needs));
  std::set<FileId> Seen(Pending.begin(), Pending.end());
  while (!Pending.empty()) {
    const FileId File = Pending.back();
    Pending.pop_back();
    for (const UnitId Id : Out.Linked.Units.including(File))
      for (const Closure::Edge &Each : Out.Linked.Units[Id].Includes.Edges) {
        if (Each.To != File || !Out.Tree[Each.From].Editable ||
            !mayCompileUses(Out, Out.Linked.Units[Id], Needs, File))
          continue;
        if (!Each.Directive->AtFileScope)
          Needs[Each.From].insert(Each.Directive->Begin);
        if (Seen.insert(Each.From).second)
          Pending.push_back(Each.From);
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
  for (const IncludeDirective &Each : Directives.Includes)
    if (path::filename(Each.Name) == Name &&
        comesBefore(Directives, Each, FirstUse))
      return (std::filesystem::path(File.Path).parent_path() / Each.Name)
          .lexically_normal();
  return std::nullopt;
}

/// A header that declares `struct textureReference;` for its pointers does so
/// to serve units that have no CUDA headers. Its users need ours instead.
void spareForwardDeclarers(const Draft &Out, Uses &Needs) {
  std::set<FileId> Declarers;
  std::set<Site> Pointers;
  Out.forEach(&UnitFacts::Types, [&](unsigned, const TypeUse &Each) {
    if (Each.ForwardKeyword.valid())
      Declarers.insert(Each.ForwardKeyword.Written.Begin.File);
    if (Each.ForwardKeyword.valid() || Each.IsBehindPointer)
      Pointers.insert(
          {Each.ForwardKeyword.Written.Begin, Each.Name.Written.Begin});
  });
  const size_t Spared = std::erase_if(Needs, [&](const auto &Need) {
    return Declarers.contains(Need.first) &&
           llvm::all_of(Need.second, [&](uint32_t Offset) {
             return Pointers.contains({Need.first, Offset});
           });
  });
  if (Spared == 0)
    return;
  for (const UnitFacts &Facts : Out.Linked.Parses)
    for (const Site Field : Facts.FieldsOfValues)
      if (Out.isMigrated(Out.Planned.valuesOf(Facts.Unit)) &&
          Out.Tree[Field.File].Editable)
        Needs[Field.File].insert(Field.Offset);
}

/// Whether the file includes, before its uses, a header that always includes
/// another copy than its own.
bool getsAnotherCopy(const Draft &Out, const Uses &Needs,
                     const std::map<FileId, std::string> &Copies, FileId File) {
  const Outline &Directives = Out.Tree[File].Directives;
  const auto Serves = [&](const Closure::Edge &Each) {
    const auto Other = Copies.find(Each.To);
    return Each.From == File && Other != Copies.end() &&
           Other->second != Copies.at(File) && Each.Directive->AtFileScope &&
           Out.Tree.conditionsAt({Each.To, *Needs.at(Each.To).begin()})
               .empty() &&
           llvm::all_of(Needs.at(File), [&](uint32_t Use) {
             return comesBefore(Directives, *Each.Directive, Use);
           });
  };
  const llvm::ArrayRef<UnitId> Units = Out.Linked.Units.including(File);
  return !Units.empty() && llvm::all_of(Units, [&](UnitId Id) {
    return llvm::any_of(Out.Linked.Units[Id].Includes.Edges, Serves);
  });
}

/// Sources need no copy beside an installed header's, if each includes that.
void dropNeedlessCopy(const Draft &Out, const Uses &Needs,
                      std::map<FileId, std::string> &Copies) {
  std::vector<FileId> Sources;
  for (const FileId File : llvm::make_first_range(Copies))
    if (!isInstalled(Out.Linked, File))
      Sources.push_back(File);
  if (llvm::all_of(Sources, [&](FileId File) {
        return getsAnotherCopy(Out, Needs, Copies, File);
      }))
    for (const FileId File : Sources)
      Copies.erase(File);
}

/// Returns the copy of \p Name that each file then includes.
std::map<FileId, std::string> addIncludes(Draft &Out, StringRef Name,
                                          Uses Needs) {
  liftToFileScope(Out, Needs);
  std::map<FileId, std::string> Copies = placeSupportFile(
      Out.Linked, Name, llvm::to_vector(llvm::make_first_range(Needs)));
  dropNeedlessCopy(Out, Needs, Copies);
  for (auto &[Id, Copy] : Copies) {
    const SourceFile &File = Out.Tree[Id];
    const std::optional<std::string> Included =
        includedAlready(File, Name, *Needs[Id].begin());
    if (Included && Out.Tree.find(*Included) != NoFile)
      Copy = *Included;
    Out.SupportFiles.try_emplace(Copy);
    if (Included)
      continue;
    const std::string Relative = std::filesystem::path(Copy).lexically_relative(
        path::parent_path(File.Path).str());
    Out.add(placeInclude(Out, File, Needs[Id], "#include \"" + Relative + "\""),
            None)
        .Order = -100;
  }
  return Copies;
}

/// A file that includes no copy of its own gets \p Parts from whichever its
/// units include.
void addParts(Draft &Out, const std::map<FileId, std::string> &Copies,
              FileId File, bool FromOwnCopy, const SupportParts &Parts) {
  std::set<FileId> Includers{File};
  if (!FromOwnCopy || !Copies.contains(File))
    for (const UnitId Id : Out.Linked.Units.including(File))
      Includers.insert(Out.Linked.Units[Id].Includes.Files.begin(),
                       Out.Linked.Units[Id].Includes.Files.end());
  for (const FileId Each : Includers)
    if (const auto Copy = Copies.find(Each); Copy != Copies.end())
      Out.SupportFiles[Copy->second].insert(Parts.begin(), Parts.end());
}

void finish(Draft &Out) {
  Uses OfHeader, OfProperties;
  std::map<std::pair<FileId, bool>, SupportParts> PartsUsed;
  for (const Edit &Each : Out.Edits) {
    // Only the name that a mipmapped array's bind replaces tells it apart.
    SupportParts Parts =
        partsUsedBy(Each.Text + Out.Tree.text(Each.Where).str());
    const Site Where = Each.Where.Begin;
    if (Parts.erase(PropertiesPartName))
      OfProperties[Where.File].insert(Where.Offset);
    else if (Each.NeedsHeader)
      OfHeader[Where.File].insert(Where.Offset);
    if (!Parts.empty())
      PartsUsed[{Where.File, Each.NeedsHeader}].merge(Parts);
  }
  spareForwardDeclarers(Out, OfHeader);
  const std::map<FileId, std::string> Copies =
      addIncludes(Out, SupportHeaderName, OfHeader);
  for (const auto &[User, Parts] : PartsUsed)
    addParts(Out, Copies, User.first, User.second, Parts);
  if (Out.Options.Output == Style::Header) {
    addIncludes(Out, PropertiesPartName, OfProperties);
    return;
  }
  // The inline style writes no file: each user gets the function itself.
  liftToFileScope(Out, OfProperties);
  const std::string Text = supportText(PropertiesPartName, {});
  for (const auto &[Id, Offsets] : OfProperties)
    if (!Out.Tree[Id].mentions("TEX2OBJ_PROPERTIES_H"))
      Out.add(placeInclude(Out, Out.Tree[Id], Offsets,
                           StringRef(Text).split('\n').second.rtrim().str()),
              None)
          .Order = -100;
}

} // namespace

const Rule IncludesRule{nullptr, nullptr, finish};

} // namespace tex2obj
