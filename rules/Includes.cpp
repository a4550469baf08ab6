// #include "tex2obj.h", by a relative path, in each file that names it: at file
// scope, ahead of the user's macros, and under the #if that all its uses share.

#include "rules/Rule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

using Uses = std::map<FileId, std::set<uint32_t>>;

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
        if (Each.To != File || !Out.Tree[Each.From].Editable)
          continue;
        if (!Each.Directive->AtFileScope)
          Needs[Each.From].insert(Each.Directive->Begin);
        if (Seen.insert(Each.From).second)
          Pending.push_back(Each.From);
      }
  }
}

/// Whether the macro sets up how the C library's or CUDA's headers are read.
bool setsUpLibraries(StringRef Macro) {
  return (Macro.starts_with("_") &&
          (Macro.ends_with("_SOURCE") || Macro.ends_with("_BITS") ||
           Macro.ends_with("_DEFINES") || Macro.ends_with("_MACROS") ||
           Macro.starts_with("_CRT_") || Macro.starts_with("_GLIBCXX_"))) ||
         Macro.starts_with("CUDA_API_");
}

bool definesSetUp(const SourceFile &File, uint32_t Begin, uint32_t End) {
  return llvm::any_of(File.Directives.Macros, [&](const MacroDefinition &Each) {
    return Begin <= Each.Begin && Each.Begin < End &&
           setsUpLibraries(Each.Name);
  });
}

/// Whether the include must stay ahead of ours: a precompiled or configuration
/// header, the file's own header, or one that has a set-up in it or after it.
bool mustLead(const Draft &Out, const SourceFile &File,
              const IncludeDirective &Directive, uint32_t FirstUse) {
  const std::string Stem = path::stem(Directive.Name).lower();
  if (llvm::is_contained({"stdafx", "pch", "precomp", "python"}, Stem) ||
      StringRef(Stem).ends_with("config"))
    return true;
  // nvcc has read the libraries' headers before the first line.
  if (Out.Linked.Units.isOnlyCuda(File.Id) ||
      Out.Linked.Units.including(File.Id).empty())
    return false;
  const Unit &Includer =
      Out.Linked.Units[Out.Linked.Units.including(File.Id).front()];
  return Stem == path::stem(File.Path).lower() ||
         definesSetUp(File, Directive.End, FirstUse) ||
         llvm::any_of(Includer.Includes.Edges, [&](const Closure::Edge &Each) {
           return Each.Directive == &Directive &&
                  definesSetUp(Out.Tree[Each.To], 0, UINT32_MAX);
         });
}

/// Where the comment starts that is attached to the line at \p Line, unless it
/// opens the file.
uint32_t aboveComment(const SourceFile &File, uint32_t Line) {
  const StringRef Lead = StringRef(File.Text).take_front(Line);
  const size_t Blank =
      std::max(Lead.rfind("\n\n") + 1, Lead.rfind("\n\r\n") + 1);
  if (Blank == 0)
    return Line;
  const size_t Start = Lead.find('\n', Blank) + 1;
  const StringRef Above = Lead.take_front(Start);
  const bool IsInComment = Above.rfind("/*") + 1 > Above.rfind("*/") + 1;
  return IsInComment ? Line : Start;
}

/// The start of the first line of code, or of the comment attached to it.
uint32_t startOfBranch(const SourceFile &File, const Branch &Region) {
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  size_t At = File.tokenAt(Region.BodyBegin);
  if (Region.IsIncludeGuard ||
      (At + 2 < Tokens.size() && Tokens[At] == "#" && Tokens[At + 2] == "once"))
    for (++At; Tokens[At].InDirective && !Tokens[At].StartsDirective;)
      ++At;
  const auto NextLine = [&](uint32_t Offset) {
    return static_cast<uint32_t>(File.Text.find('\n', Offset) + 1);
  };
  const uint32_t Code = File.lineBegin(Tokens[At].Offset);
  if (At > 0) {
    const uint32_t End = Tokens[At - 1].end();
    const StringRef Rest = StringRef(File.Text).slice(End, File.lineEnd(End));
    return Rest.contains("/*") && !Rest.contains("*/") ? Code : NextLine(End);
  }
  const StringRef Lead = StringRef(File.Text).slice(Code, Tokens[At].Offset);
  return Lead.trim().empty() ? aboveComment(File, Code) : File.lineBegin(0);
}

Placed placeInclude(const Draft &Out, const SourceFile &File,
                    const std::set<uint32_t> &Offsets, std::string Line) {
  const Outline &Directives = File.Directives;
  const uint32_t FirstUse = *Offsets.begin();
  unsigned Shared = Directives.branchAt(FirstUse);
  for (const uint32_t Offset : Offsets)
    while (!Directives.encloses(Shared, Directives.branchAt(Offset)))
      Shared = Directives.Branches[Shared].Parent;
  unsigned Region = Shared;
  while (!Directives.Branches[Region].AtFileScope)
    Region = Directives.Branches[Region].Parent;

  const IncludeDirective *First = nullptr, *Last = nullptr;
  for (const IncludeDirective &Each : Directives.Includes)
    if (Each.Begin < FirstUse && Each.AtFileScope &&
        !isRemovedHeader(Each.Name) &&
        Directives.branchAt(Each.Begin) == Region) {
      Last = &Each;
      if (!First && !mustLead(Out, File, Each, FirstUse))
        First = &Each;
    }
  // A build without CUDA must not see it, and the macros that say so may come
  // from any header.
  const std::vector<std::string> Inner = Directives.conditionsOf(Shared);
  const size_t Outer = Directives.conditionsOf(Region).size();
  if (Inner.size() > Outer && path::extension(File.Path) != ".cu") {
    std::vector<std::string> Tests(
        Inner.begin() + static_cast<ptrdiff_t>(Outer), Inner.end());
    Line = "#if " +
           (Tests.size() == 1 ? Tests[0]
                              : "(" + llvm::join(Tests, ") && (") + ")") +
           "\n" + Line + "\n#endif";
    First = nullptr;
  }
  if (First)
    return {{{File.Id, File.lineBegin(First->Begin)}},
            File.indentation(First->Begin).str() + Line + "\n"};
  if (Last)
    return {{{File.Id, File.lineEnd(Last->End)}}, "\n" + Line};
  return {{{File.Id, startOfBranch(File, Directives.Branches[Region])}},
          Line + "\n"};
}

bool includesAlready(const SourceFile &File, uint32_t FirstUse) {
  const Outline &Directives = File.Directives;
  return llvm::any_of(Directives.Includes, [&](const IncludeDirective &Each) {
    return path::filename(Each.Name) == "tex2obj.h" && Each.Begin < FirstUse &&
           Directives.encloses(Directives.branchAt(Each.Begin),
                               Directives.branchAt(FirstUse));
  });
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

void finish(Draft &Out) {
  Uses Needs;
  for (const Edit &Each : Out.Edits)
    if (Each.NeedsHeader)
      Needs[Each.Where.Begin.File].insert(Each.Where.Begin.Offset);
  spareForwardDeclarers(Out, Needs);
  if (Needs.empty())
    return;
  liftToFileScope(Out, Needs);
  const std::map<FileId, std::string> Headers = placeSupportHeaders(
      Out.Linked, llvm::to_vector(llvm::make_first_range(Needs)));
  for (const auto &[Id, Offsets] : Needs) {
    const SourceFile &File = Out.Tree[Id];
    Out.HeaderPaths.insert(Headers.at(Id));
    if (includesAlready(File, *Offsets.begin()))
      continue;
    const std::string Relative =
        std::filesystem::path(Headers.at(Id))
            .lexically_relative(path::parent_path(File.Path).str());
    Out.add(placeInclude(Out, File, Offsets, "#include \"" + Relative + "\""),
            None)
        .Order = -100;
  }
}

} // namespace

const Rule IncludesRule{nullptr, nullptr, finish};

} // namespace tex2obj
