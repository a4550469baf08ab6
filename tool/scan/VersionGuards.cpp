#include "tool/scan/VersionGuards.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "tool/model/Removals.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

/// Past these, the answer is unknown.
constexpr unsigned MaxDepth = 8, MaxSteps = 2000;

std::optional<int64_t> versionMacro(StringRef Name, int64_t Version) {
  const int64_t Major = Version / 1000, Minor = Version % 1000 / 10;
  if (llvm::is_contained(
          {"CUDART_VERSION", "CUDA_VERSION", "__CUDART_API_VERSION"}, Name))
    return Version;
  if (Name == "__CUDACC_VER_MAJOR__" || Name == "__CUDA_API_VER_MAJOR__")
    return Major;
  if (Name == "__CUDACC_VER_MINOR__" || Name == "__CUDA_API_VER_MINOR__")
    return Minor;
  if (Name == "__CUDACC_VER__")
    return (Major * 10000) + (Minor * 100);
  return std::nullopt;
}

/// Whether a library's header of that name defines the version macro.
bool defines(StringRef Macro, StringRef Header) {
  if (Header.starts_with("cutil"))
    return true;
  return Macro == "CUDA_VERSION"
             ? Header == "cuda.h" || Header.starts_with("cupti")
             : Header.starts_with("cuda_runtime");
}

/// Whether every build of the unit has defined it by \p Where. nvcc includes
/// the runtime's header, but not the driver's.
bool isDefinedBy(Site Where, StringRef Macro, const Unit &Includer,
                 const SourceTree &Tree) {
  const auto Defines = [&](StringRef Header) { return defines(Macro, Header); };
  if ((Macro != "CUDA_VERSION" && Includer.Lang == Language::Cuda) ||
      llvm::any_of(Includer.Flags.ForcedIncludes, Defines))
    return true;
  if (llvm::none_of(Includer.Includes.LibraryHeaders, Defines))
    return false;
  const std::vector<std::string> Holding = Tree.conditionsAt(Where);
  const auto Precedes = [&](const IncludeDirective &Include, Site End) {
    return Include.Begin < End.Offset &&
           followFrom(Tree.conditionsAt({End.File, Include.Begin}), Holding);
  };
  constexpr uint32_t WholeFile = UINT32_MAX;
  std::set<Site> Seen;
  // Each entry stands for its file's text before it.
  for (llvm::SmallVector<Site> Pending{Where}; !Pending.empty();) {
    const Site End = Pending.pop_back_val();
    if (!Seen.insert(End).second)
      continue;
    for (const IncludeDirective &Include : Tree[End.File].Directives.Includes)
      if (Defines(Include.Name) && Precedes(Include, End))
        return true;
    for (const auto &[From, To, Directive] : Includer.Includes.Edges)
      if (From == End.File && Precedes(*Directive, End))
        Pending.push_back({To, WholeFile});
      else if (To == End.File && End.Offset != WholeFile)
        Pending.push_back({From, Directive->Begin});
  }
  return false;
}

} // namespace

VersionGuards::VersionGuards(const SourceTree &Tree, const UnitList &Units,
                             int Since)
    : Tree(Tree), Units(Units), Since(Since), Macros(Tree) {
  for (FileId Id = 0; Id < Tree.size(); ++Id)
    for (const StringRef Name :
         {"CUDART_VERSION", "CUDA_VERSION", "__CUDART_API_VERSION",
          "__CUDACC_VER_MAJOR__", "__CUDA_API_VER_MAJOR__", "__CUDACC_VER__"})
      TreeTestsVersions |= Tree[Id].mentions(Name);
}

bool VersionGuards::hides(Site Where) {
  if (!TreeTestsVersions || !Where.valid())
    return false;
  const auto [Entry, IsNew] = Hidden.try_emplace(Tree.regionOf(Where));
  if (!IsNew)
    return Entry->second;
  const auto IsOffIn = [&](int64_t MajorAndMinor) {
    Version = (MajorAndMinor / 10 * 1000) + (MajorAndMinor % 10 * 10);
    Steps = 0;
    return compiles(Where, 0) == Truth::No;
  };
  // Up to 14.9, and from 1.0.
  return Entry->second = llvm::all_of(llvm::seq(Since / 100, 150), IsOffIn) &&
                         !llvm::all_of(llvm::seq(10, Since / 100), IsOffIn);
}

bool VersionGuards::isForOldGpus(Site Where) {
  Version = Since;
  const bool IsOff =
      llvm::all_of(llvm::seq(OldestArchitecture, 130U), [&](unsigned Number) {
        Architecture = Number * 10;
        Steps = 0;
        return compiles(Where, 0) == Truth::No;
      });
  Architecture.reset();
  return IsOff;
}

Truth VersionGuards::compiles(Site Where, unsigned Depth) {
  if (Depth > MaxDepth || ++Steps > MaxSteps)
    return Truth::Unknown;
  const Outline &Directives = Tree[Where.File].Directives;
  Truth Result = Truth::Yes;
  for (unsigned Own = Directives.branchAt(Where.Offset); Own;
       Own = Directives.Branches[Own].Parent)
    for (unsigned Index = Own; Index;
         Index = Directives.Branches[Index].Previous) {
      const Branch &Conditional = Directives.Branches[Index];
      if (Conditional.IsIncludeGuard || Conditional.Condition.empty())
        continue;
      const std::optional<int64_t> Value =
          constantValue(expand(lexRaw(Conditional.Condition),
                               {Where.File, Conditional.Begin}, Depth));
      if (!Value)
        Result = Truth::Unknown;
      else if ((*Value != 0) != (Index == Own))
        return Truth::No;
    }
  return isNeverIncluded(Where.File, Depth) ? Truth::No : Result;
}

bool VersionGuards::isNeverIncluded(FileId File, unsigned Depth) {
  std::set<Site> Off;
  for (const UnitId Id : Units.including(File)) {
    if (Units[Id].Main == File)
      return false;
    for (const Closure::Edge &Inclusion : Units[Id].Includes.Edges)
      if (const Site Where{Inclusion.From, Inclusion.Directive->Begin};
          Inclusion.To == File && Off.insert(Where).second &&
          compiles(Where, Depth + 1) != Truth::No)
        return false;
  }
  return !Off.empty();
}

std::string VersionGuards::expand(ArrayRef<RawToken> Tokens, Site Where,
                                  unsigned Depth) {
  std::string Text;
  while (!Tokens.empty()) {
    const RawToken *Token = &Tokens.consume_front();
    const bool IsCalled = !Tokens.empty() && Tokens.front() == "(";
    const bool AsksDefined = *Token == "defined" && Tokens.size() > IsCalled;
    if (AsksDefined) {
      Token = &Tokens[IsCalled];
      Tokens =
          Tokens.drop_front(std::min<size_t>(IsCalled ? 3 : 1, Tokens.size()));
    }
    if (Token->Kind != RawToken::Identifier ||
        llvm::is_contained({"and", "or", "not", "true", "false"}, Token->Text))
      Text += Token->Text;
    else if (IsCalled && !AsksDefined)
      Text += expandCall(Token->Text, Tokens, Where, Depth);
    else if (const auto Value = valueOf(Token->Text, AsksDefined, Where, Depth))
      Text += std::to_string(*Value);
    else
      Text += "UNKNOWN";
    Text += ' ';
  }
  return Text;
}

/// `AT_LEAST(12, 0)`, if the macro has one definition.
std::string VersionGuards::expandCall(StringRef Name, ArrayRef<RawToken> &Rest,
                                      Site Where, unsigned Depth) {
  const std::vector<ArrayRef<RawToken>> Arguments = takeList(Rest);
  std::set<const MacroChange *> Definitions = definitionsAt(Name, Where, Depth);
  Definitions.erase(nullptr);
  if (Definitions.size() != 1 || Depth > MaxDepth || ++Steps > MaxSteps ||
      (*Definitions.begin())->Parameters.size() != Arguments.size())
    return "UNKNOWN";
  const MacroChange &Macro = **Definitions.begin();
  std::vector<RawToken> Body;
  for (const RawToken &Token : Macro.Body)
    if (const auto Parameter = llvm::find(Macro.Parameters, Token.Text);
        Parameter != Macro.Parameters.end())
      llvm::append_range(Body, Arguments[Parameter - Macro.Parameters.begin()]);
    else
      Body.push_back(Token);
  return expand(Body, Where, Depth + 1);
}

std::optional<int64_t> VersionGuards::toolkitValueOf(StringRef Name,
                                                     Site Where) {
  if (Name == "__CUDA_ARCH__")
    return Architecture;
  const ArrayRef<UnitId> Includers = Units.including(Where.File);
  if (Name.starts_with("__") && llvm::any_of(Includers, [&](UnitId Id) {
        return Units[Id].Lang != Language::Cuda;
      }))
    return std::nullopt;
  if (Name == "__CUDACC__" || Name == "__NVCC__")
    return 1;
  if (Name == "CUDA_VERSION" || Name == "CUDART_VERSION") {
    const auto [Entry, IsNew] =
        IsVersionDefined.try_emplace({Where, Name == "CUDA_VERSION"});
    if (IsNew)
      Entry->second = llvm::all_of(Includers, [&](UnitId Id) {
        return isDefinedBy(Where, Name, Units[Id], Tree);
      });
    if (!Entry->second)
      return std::nullopt;
  }
  const std::optional<int64_t> Value = versionMacro(Name, Version);
  VersionReads += Value.has_value();
  return Value;
}

std::optional<int64_t> VersionGuards::valueOf(StringRef Name,
                                              bool WhetherDefined, Site Where,
                                              unsigned Depth) {
  if (const std::optional<int64_t> Value = toolkitValueOf(Name, Where))
    return WhetherDefined ? 1 : Value;
  const ArrayRef<MacroChange> Changes = Macros.changesOf(Name);
  if (Changes.empty() || Depth > MaxDepth || ++Steps > MaxSteps)
    return std::nullopt;
  const unsigned VersionsBefore = VersionReads, DefaultsBefore = DefaultReads;
  // The test of `#ifndef X` around X's own definition.
  const bool GivesDefault = llvm::is_contained(Resolving, Name);
  Resolving.push_back(Name);
  const std::set<const MacroChange *> Definitions =
      definitionsAt(Name, Where, Depth);
  Resolving.pop_back();
  DefaultReads += GivesDefault;
  std::set<std::optional<int64_t>> Values;
  for (const MacroChange *Change : Definitions)
    if (!Change || WhetherDefined)
      Values.insert(Change != nullptr);
    else
      Values.insert(constantValue(expand(Change->Body, Where, Depth + 1)));
  // A switch that neither the toolkit nor the source decides is the build's.
  const bool IsDecided =
      GivesDefault || VersionReads != VersionsBefore ||
      (!Definitions.contains(nullptr) && DefaultReads == DefaultsBefore);
  return Values.size() == 1 && IsDecided && !buildMayDefine(Name)
             ? *Values.begin()
             : std::nullopt;
}

std::set<const MacroChange *>
VersionGuards::definitionsAt(StringRef Name, Site Where, unsigned Depth) {
  const ArrayRef<UnitId> Includers = Units.including(Where.File);
  std::map<FileId, std::set<const MacroChange *>> ByFile;
  bool MayBeRemoved = false;
  for (const MacroChange &Change : Macros.changesOf(Name)) {
    const FileId File = Change.Where.File;
    const size_t Sharing = llvm::count_if(Includers, [&](UnitId Id) {
      return Units[Id].Includes.contains(File);
    });
    if (File == Where.File ? Change.Where > Where : Sharing == 0)
      continue;
    const Truth Happens = compiles(Change.Where, Depth + 1);
    if (Happens == Truth::No)
      continue;
    const bool IsCertain = Happens == Truth::Yes && Sharing == Includers.size();
    std::set<const MacroChange *> &InForce =
        ByFile.try_emplace(File, std::set<const MacroChange *>{nullptr})
            .first->second;
    // Another file's #undef may come after the test, unless a test of its own
    // shows it to be a setting.
    if (IsCertain && (Change.Defines || File == Where.File ||
                      !Tree.conditionsAt(Change.Where).empty()))
      InForce.clear();
    InForce.insert(Change.Defines ? &Change : nullptr);
    MayBeRemoved |= !Change.Defines;
  }
  std::set<const MacroChange *> All;
  bool IsDefined = false;
  for (std::set<const MacroChange *> &InForce :
       llvm::make_second_range(ByFile)) {
    IsDefined |= !InForce.contains(nullptr);
    All.merge(InForce);
  }
  if (IsDefined && !MayBeRemoved)
    All.erase(nullptr);
  else if (All.empty())
    All.insert(nullptr);
  return All;
}

bool VersionGuards::buildMayDefine(StringRef Name) {
  if (!BuildText) {
    BuildText.emplace();
    std::set<StringRef> Flags;
    for (UnitId Id = 0; Id < Units.size(); ++Id)
      Flags.insert(Units[Id].Flags.Macros.begin(),
                   Units[Id].Flags.Macros.end());
    *BuildText = llvm::join(Flags, "\n");
    for (const std::string &Path : Units.project().BuildFiles)
      *BuildText += llvm::expectedToOptional(readFileUpTo(Path, MaxSourceBytes))
                        .value_or("");
  }
  return StringRef(*BuildText).contains(("-D" + Name).str());
}

} // namespace tex2obj
