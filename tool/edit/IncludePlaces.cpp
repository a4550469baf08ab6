#include "tool/edit/IncludePlaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

/// Whether the macro sets up how the C library's or CUDA's headers are read.
bool setsUpLibraries(StringRef Macro) {
  return (Macro.starts_with("_") &&
          (Macro.ends_with("_SOURCE") || Macro.ends_with("_BITS") ||
           Macro.ends_with("_DEFINES") || Macro.ends_with("_MACROS") ||
           Macro.starts_with("_CRT_") || Macro.starts_with("_GLIBCXX_"))) ||
         Macro.starts_with("CUDA_API_");
}

bool definesSetUp(const SourceFile &File, uint32_t Begin, uint32_t End) {
  return llvm::any_of(File.Directives.Macros,
                      [&](const MacroDefinition &Macro) {
                        return Begin <= Macro.Begin && Macro.Begin < End &&
                               setsUpLibraries(Macro.Name);
                      });
}

/// Whether the include must stay ahead of ours: a precompiled or configuration
/// header, the file's own header, or one that has a set-up in it or after it.
bool mustLead(const SourceTree &Tree, const UnitList &Units,
              const SourceFile &File, const IncludeDirective &Directive,
              uint32_t FirstUse) {
  const std::string Stem = path::stem(Directive.Name).lower();
  if (llvm::is_contained({"stdafx", "pch", "precomp", "python"}, Stem) ||
      StringRef(Stem).ends_with("config"))
    return true;
  // nvcc has read the libraries' headers before the first line.
  if (Units.isOnlyCuda(File.Id) || Units.including(File.Id).empty())
    return false;
  const Unit &Includer = Units[Units.including(File.Id).front()];
  return Stem == path::stem(File.Path).lower() ||
         definesSetUp(File, Directive.End, FirstUse) ||
         llvm::any_of(Includer.Includes.Edges,
                      [&](const Closure::Edge &Inclusion) {
                        return Inclusion.Directive == &Directive &&
                               definesSetUp(Tree[Inclusion.To], 0, UINT32_MAX);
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

} // namespace

Placed placeInclude(const SourceTree &Tree, const UnitList &Units,
                    const SourceFile &File, const std::set<uint32_t> &Offsets,
                    std::string Line) {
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
  for (const IncludeDirective &Include : Directives.Includes)
    if (Include.Begin < FirstUse && Include.AtFileScope &&
        !isRemovedHeader(Include.Name) &&
        Directives.branchAt(Include.Begin) == Region) {
      Last = &Include;
      if (!First && !mustLead(Tree, Units, File, Include, FirstUse))
        First = &Include;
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

} // namespace tex2obj
