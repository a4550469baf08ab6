#include "tool/scan/RemovalSearch.h"
#include "tool/model/PastedCalls.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/Declarators.h"
#include "tool/scan/Definitions.h"
#include "tool/scan/VersionGuards.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

bool isDeclaration(ArrayRef<RawToken> Tokens, size_t At) {
  return isBeingDeclared(Tokens, At) == Truth::Yes;
}

/// Whether it declares a macro, a function, a pointer or an enumerator.
bool declaresName(ArrayRef<RawToken> Tokens, size_t At) {
  return isDeclaration(Tokens, At) || Tokens[At + 1] == "=" ||
         (Tokens[At - 1] == "*" && Tokens[At + 1] != "(");
}

/// As a project's own copy of Thrust or CUB does.
bool definesClass(ArrayRef<RawToken> Tokens, size_t At) {
  return (Tokens[At - 1] == "struct" || Tokens[At - 1] == "class") &&
         llvm::any_of(Tokens.slice(1, At - 1), [](const RawToken &Token) {
           return ((Token == "thrust" || Token == "cub") &&
                   (&Token)[-1] == "namespace" && (&Token)[1] == "{") ||
                  Token.Text.ends_with("_NAMESPACE_BEGIN");
         });
}

bool usesNamespace(const SourceFile &File, StringRef Name) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 2; At < Tokens.size(); ++At)
    if (Tokens[At] == Name && Tokens[At - 1] == "namespace" &&
        Tokens[At - 2] == "using")
      return true;
  return false;
}

/// The token before any subscripts that end at \p At.
size_t beforeSubscripts(ArrayRef<RawToken> Tokens, size_t At) {
  for (int Depth = 0; At > 1 && (Depth > 0 || Tokens[At] == "]"); --At)
    Depth += (Tokens[At] == "]") - (Tokens[At] == "[");
  return At;
}

class Searcher {
public:
  Searcher(const SourceTree &Tree, const UnitList &Units)
      : Tree(Tree), Units(Units), Guards(Tree, Units, 13000) {
    for (const Removal &Row : Removals)
      if (Row.Kind == Removal::Family) {
        Families.push_back({&Row,
                            llvm::Regex(("^(" + Row.Pattern + ")$").str()),
                            llvm::Regex(("^(" + Row.Exceptions + ")$").str())});
      } else if (Row.isName()) {
        Hashes.push_back(hashName(Row.unqualified()));
        if (const StringRef Rest = nameBeforePasting(Row.Name); !Rest.empty())
          Hashes.push_back(hashName(Rest));
      }
  }

  std::vector<RemovalCandidate> run() {
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (const SourceFile &File = Tree[Id];
          File.Editable && !isSupportFile(File.Path) && mayHoldAny(File))
        for (size_t At = 0; At + 1 < File.tokens().size(); ++At)
          if (File.tokens()[At].Kind == RawToken::Identifier)
            if (const Removal *Row = rowOf(File, File.tokens()[At].Text))
              consider(File, At, *Row);
    return std::move(Candidates);
  }

private:
  bool mayHoldAny(const SourceFile &File) const {
    return llvm::any_of(Hashes,
                        [&](uint64_t Hash) {
                          return llvm::binary_search(File.names(), Hash);
                        }) ||
           llvm::any_of(Families, [&](const Family &Names) {
             return StringRef(File.Text).contains(Names.Row->Name);
           });
  }

  const Removal *rowOf(const SourceFile &File, StringRef Name) {
    if (const Removal *Row = findRemoval(Name))
      return Row;
    if (llvm::isUpper(Name.front()))
      if (const Removal *Row = findRemoval(nameAfterPasting(Name));
          Row && anyCompiledWith(File, [](const SourceFile &Other) {
            return Other.pastes(PastedPrefix);
          }))
        return Row;
    const auto [Entry, IsNew] = FamilyOf.try_emplace(Name);
    for (const auto &[Row, Pattern, Exceptions] : Families)
      if (StringRef Rest = Name;
          IsNew && Rest.consume_front(Row->Name) && Pattern.match(Rest) &&
          (Row->Exceptions.empty() || !Exceptions.match(Rest)))
        return Entry->second = Row;
    return Entry->second;
  }

  /// Whether \p Test holds for the file or any that is compiled with it.
  bool
  anyCompiledWith(const SourceFile &File,
                  llvm::function_ref<bool(const SourceFile &)> Test) const {
    const auto [Entry, IsNew] =
        Together.try_emplace(File.Id, std::set{File.Id});
    if (IsNew)
      for (const UnitId Id : Units.including(File.Id)) {
        Entry->second.insert(Units[Id].Includes.Files.begin(),
                             Units[Id].Includes.Files.end());
        for (const FileId StandIn : Units.standInsFor(Id))
          Entry->second.insert(StandIn);
      }
    return llvm::any_of(Entry->second,
                        [&](FileId File) { return Test(Tree[File]); });
  }

  static bool
  anyUse(const SourceFile &File, StringRef Name,
         llvm::function_ref<bool(ArrayRef<RawToken>, size_t)> Test) {
    if (!File.mentions(Name))
      return false;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 1; At + 1 < Tokens.size(); ++At)
      if (Tokens[At] == Name && Test(Tokens, At))
        return true;
    return false;
  }

  /// Whether the nearest declaration of the name at \p At gives it the type \p
  /// Wanted.
  bool hasType(const SourceFile &File, size_t At, StringRef Wanted) const {
    const auto TypeBefore = [](ArrayRef<RawToken> Tokens, size_t Name) {
      size_t Type = Name - 1;
      while (Type > 1 &&
             llvm::is_contained({"*", "&", "const"}, Tokens[Type].Text))
        --Type;
      return isBeingDeclared({"", Tokens[Type].Text, Tokens[Name].Text,
                              Tokens[Name + 1].Text}) == Truth::Yes
                 ? Tokens[Type].Text
                 : "";
    };
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t Earlier = At - 1; Earlier > 0; --Earlier)
      if (Tokens[Earlier] == Tokens[At].Text &&
          !TypeBefore(Tokens, Earlier).empty())
        return TypeBefore(Tokens, Earlier) == Wanted;
    return anyCompiledWith(File, [&](const SourceFile &Other) {
      return anyUse(Other, Tokens[At].Text,
                    [&](ArrayRef<RawToken> All, size_t Name) {
                      return TypeBefore(All, Name) == Wanted;
                    });
    });
  }

  /// Whether some build has a function or macro of this name that another
  /// lacks, or may have in a header that was not found.
  bool mayBeDefinedByFlags(const SourceFile &File, StringRef Name) const {
    for (const UnitId Id : Units.including(File.Id))
      if (!llvm::all_of(Units[Id].Includes.Missing,
                        std::mem_fn(&Closure::MissingHeader::Angled)))
        return true;
    return anyCompiledWith(File, [&](const SourceFile &Other) {
      return anyUse(Other, Name, [&](ArrayRef<RawToken> Tokens, size_t At) {
        return isDeclaration(Tokens, At) &&
               (!Tree.conditionsAt({Other.Id, Tokens[At].Offset}).empty() ||
                (Other.Id != File.Id && Units.isOnlyInOrphans(Other.Id)));
      });
    });
  }

  /// Anywhere in the tree: only the build's -I shows that its copy is the one
  /// used.
  bool hasOwnClass(StringRef Name) {
    const auto [Entry, IsNew] = OwnClasses.try_emplace(Name);
    for (FileId Id = 0; IsNew && !Entry->second && Id < Tree.size(); ++Id)
      Entry->second = anyUse(Tree[Id], Name, definesClass);
    return Entry->second;
  }

  /// Of what the whole file tells about a name: LooksLikeCudas and
  /// MayBeDefinedByFlags.
  std::pair<bool, bool> judgeName(const SourceFile &File, StringRef Name,
                                  const Removal &Row) {
    const auto [Entry, IsNew] = Judged.try_emplace({File.Id, Name});
    if (!IsNew)
      return Entry->second;
    const bool IsDeviceFunction =
        Row.Kind == Removal::Intrinsic || Row.Kind == Removal::Warp;
    // OpenCL and shader code have functions of the intrinsics' names too.
    const bool IsCuda =
        !IsDeviceFunction || anyCompiledWith(File, [](const SourceFile &Other) {
          return Other.mentions("__device__") || Other.mentions("__global__");
        });
    const bool IsOwn =
        Row.Name.contains(':')
            ? hasOwnClass(Name)
            : anyCompiledWith(File, [&](const SourceFile &Other) {
                return anyUse(Other, Name, declaresName);
              });
    return Entry->second = {IsCuda && !IsOwn,
                            Row.Kind == Removal::Intrinsic &&
                                mayBeDefinedByFlags(File, Name)};
  }

  bool isInOldForm(const SourceFile &File, const Removal &Row,
                   ArrayRef<ArrayRef<RawToken>> Arguments) const {
    if (Arguments.size() < Row.FewestArguments ||
        Arguments.size() > Row.MostArguments || Arguments[Row.Argument].empty())
      return false;
    const ArrayRef<RawToken> Changed = Arguments[Row.Argument];
    if (Changed.front().Text.starts_with("TEX2OBJ_") ||
        Changed.front() == "{" ||
        (Row.Argument + 2 == Arguments.size() &&
         Row.FewestArguments < Row.MostArguments &&
         llvm::is_contained({"NULL", "nullptr"}, Changed.front().Text)))
      return false;
    return llvm::none_of(
        std::array<StringRef, 2>{"cudaMemLocation", "CUmemLocation"},
        [&](StringRef Type) {
          return llvm::any_of(Changed, [&](const RawToken &Token) {
            return Token == Type ||
                   (Token.Kind == RawToken::Identifier &&
                    Token.Depth == Changed.front().Depth &&
                    hasType(File, &Token - File.tokens().data(), Type) &&
                    !llvm::is_contained(Changed, "."));
          });
        });
  }

  /// Whether the tokens around the name suit the row.
  bool suits(const SourceFile &File, size_t At, const Removal &Row,
             ArrayRef<ArrayRef<RawToken>> Arguments) {
    const ArrayRef<RawToken> Tokens = File.tokens();
    const bool IsMember =
        At > 1 && (Tokens[At - 1] == "." || Tokens[At - 1] == "->");
    if (const auto [Space, Rest] = Row.Name.split("::"); !Rest.empty())
      return At > 1 && Tokens[At - 1] == "::"
                 ? Tokens[At - 2] == Space
                 : Row.Kind == Removal::FunctorBase &&
                       usesNamespace(File, Space) &&
                       !usesNamespace(File, "std");
    if (Row.Kind == Removal::Property)
      return IsMember;
    if (Row.Kind == Removal::Intrinsic || Row.Kind == Removal::Warp)
      return !IsMember && Tokens[At + 1] == "(" && !isDeclaration(Tokens, At);
    if (Row.Kind == Removal::Wrapped || Row.Kind == Removal::Changed)
      return !IsMember && !isDeclaration(Tokens, At) &&
             isInOldForm(File, Row, Arguments);
    if (Row.Kind != Removal::NotOnDevice)
      return !Tokens[At].InDirective ||
             File.Directives.macroAt(Tokens[At].Offset);
    if (!Functions.contains(File.Id) &&
        (File.mentions("__global__") || File.mentions("__device__")))
      Functions[File.Id] = findFunctions(File);
    return llvm::any_of(Functions[File.Id], [&](const RawFunction &Around) {
      return Around.IsDeviceOnly &&
             Around.Text.Begin.Offset < Tokens[At].Offset &&
             Tokens[At].Offset < Around.Text.end().Offset;
    });
  }

  void consider(const SourceFile &File, size_t At, const Removal &Row) {
    const ArrayRef<RawToken> Tokens = File.tokens();
    const Site Where{File.Id, Tokens[At].Offset};
    std::vector<ArrayRef<RawToken>> Arguments;
    if (ArrayRef<RawToken> Rest = Tokens.drop_front(At + 1);
        Rest.front() == "(")
      Arguments = takeList(Rest);
    if (!suits(File, At, Row, Arguments) || isDead(Tree.conditionsAt(Where)) ||
        Guards.hides(Where) ||
        (Row.Kind == Removal::Warp && Guards.isForOldGpus(Where)))
      return;
    RemovalCandidate Use{
        &Row, {Where, static_cast<uint32_t>(Tokens[At].Text.size())}};
    for (const ArrayRef<RawToken> Argument : Arguments)
      if (!Argument.empty())
        Use.Arguments.push_back(
            Span::between({File.Id, Argument.front().Offset},
                          {File.Id, Argument.back().end()}));
    if (Row.Kind == Removal::Property)
      Use.LooksLikeCudas =
          hasType(File, beforeSubscripts(Tokens, At - 2), "cudaDeviceProp");
    else
      std::tie(Use.LooksLikeCudas, Use.MayBeDefinedByFlags) =
          judgeName(File, Tokens[At].Text, Row);
    Candidates.push_back(std::move(Use));
  }

  struct Family {
    const Removal *Row;
    llvm::Regex Pattern, Exceptions;
  };

  const SourceTree &Tree;
  const UnitList &Units;
  VersionGuards Guards;
  std::vector<uint64_t> Hashes;
  std::vector<Family> Families;
  llvm::StringMap<const Removal *> FamilyOf;
  llvm::StringMap<bool> OwnClasses;
  std::map<std::pair<FileId, StringRef>, std::pair<bool, bool>> Judged;
  std::map<FileId, std::vector<RawFunction>> Functions;
  mutable std::map<FileId, std::set<FileId>> Together;
  std::vector<RemovalCandidate> Candidates;
};

} // namespace

std::vector<RemovalCandidate> findRemovalCandidates(const SourceTree &Tree,
                                                    const UnitList &Units) {
  return Searcher(Tree, Units).run();
}

} // namespace tex2obj
