#include "tool/scan/RemovalSearch.h"
#include "tool/model/LegacyApi.h"
#include "tool/model/PastedCalls.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/Declarators.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

bool isDeclaration(ArrayRef<RawToken> Tokens, size_t At) {
  return isBeingDeclared(Tokens, At) == Truth::Yes;
}

/// Whether it declares a macro, a function or a pointer that a call could mean.
bool declaresFunction(ArrayRef<RawToken> Tokens, size_t At) {
  return isDeclaration(Tokens, At) ||
         (Tokens[At - 1] == "*" && Tokens[At + 1] != "(");
}

/// The token before any subscripts that end at \p At.
size_t beforeSubscripts(ArrayRef<RawToken> Tokens, size_t At) {
  for (int Depth = 0; At > 1 && (Depth > 0 || Tokens[At] == "]"); --At)
    Depth += (Tokens[At] == "]") - (Tokens[At] == "[");
  return At;
}

/// Whether the branch is kept for toolkits that still have everything.
bool isForOldToolkits(ArrayRef<std::string> Conditions) {
  // Not CUDA_VERSION: it is undefined, and so old, without the driver's header.
  const MacroValues Current{{"CUDART_VERSION", 13000}};
  return llvm::any_of(Conditions, [&](const std::string &Text) {
    return llvm::all_of(
               macrosIn(Text),
               [&](StringRef Name) { return Current.contains(Name); }) &&
           evaluateCondition(Text, Current) == 0;
  });
}

class Searcher {
public:
  Searcher(const SourceTree &Tree, const UnitList &Units)
      : Tree(Tree), Units(Units) {}

  std::vector<RemovalCandidate> run() {
    for (const Removal &Row : Removals)
      for (FileId Id = 0; Id < Tree.size(); ++Id) {
        const SourceFile &File = Tree[Id];
        if (!File.Editable)
          continue;
        search(File, Row, Row.Name);
        if (const StringRef Rest = nameBeforePasting(Row.Name);
            !Rest.empty() && File.mentions(Rest) &&
            anyCompiledWith(File, [](const SourceFile &Other) {
              return Other.pastes(PastedPrefix);
            }))
          search(File, Row, Rest);
      }
    return std::move(Candidates);
  }

private:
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

  /// Whether the nearest declaration of the name at \p At gives it that type.
  bool isDeviceProperties(const SourceFile &File, size_t At) const {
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
        return TypeBefore(Tokens, Earlier) == "cudaDeviceProp";
    return anyCompiledWith(File, [&](const SourceFile &Other) {
      return anyUse(Other, Tokens[At].Text,
                    [&](ArrayRef<RawToken> All, size_t Name) {
                      return TypeBefore(All, Name) == "cudaDeviceProp";
                    });
    });
  }

  bool mayCallCudas(const SourceFile &File, StringRef Name) const {
    // OpenCL and shader code have functions of the intrinsics' names too.
    return !anyCompiledWith(File,
                            [&](const SourceFile &Other) {
                              return anyUse(Other, Name, declaresFunction);
                            }) &&
           (!findRemoval(Name) || Name.starts_with("cu") ||
            anyCompiledWith(File, [](const SourceFile &Other) {
              return Other.mentions("__device__") ||
                     Other.mentions("__global__");
            }));
  }

  /// Whether some build has a function or macro of this name that another
  /// lacks.
  bool mayBeDefinedByFlags(const SourceFile &File, StringRef Name) const {
    return anyCompiledWith(File, [&](const SourceFile &Other) {
      return anyUse(Other, Name, [&](ArrayRef<RawToken> Tokens, size_t At) {
        return isDeclaration(Tokens, At) &&
               (!Tree.conditionsAt({Other.Id, Tokens[At].Offset}).empty() ||
                (Other.Id != File.Id && Units.isOnlyInOrphans(Other.Id)));
      });
    });
  }

  void search(const SourceFile &File, const Removal &Row, StringRef Name) {
    if (!File.mentions(Name))
      return;
    const bool IsField = Row.Kind == Removal::Property;
    const bool MayCallCudas = !IsField && mayCallCudas(File, Name);
    const bool Varies =
        Row.Kind == Removal::Intrinsic && mayBeDefinedByFlags(File, Name);
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
      const Site Where{File.Id, Tokens[At].Offset};
      if (Tokens[At] != Name || isDead(Tree.conditionsAt(Where)) ||
          isForOldToolkits(Tree.conditionsAt(Where)))
        continue;
      const bool IsMember =
          At > 1 && (Tokens[At - 1] == "." || Tokens[At - 1] == "->");
      if (IsField ? !IsMember
                  : Row.Kind == Removal::Intrinsic &&
                        (IsMember || Tokens[At + 1] != "(" ||
                         isDeclaration(Tokens, At)))
        continue;
      Candidates.push_back(
          {&Row,
           {Where, static_cast<uint32_t>(Name.size())},
           IsField ? isDeviceProperties(File, beforeSubscripts(Tokens, At - 2))
                   : MayCallCudas,
           Varies});
    }
  }

  const SourceTree &Tree;
  const UnitList &Units;
  mutable std::map<FileId, std::set<FileId>> Together;
  std::vector<RemovalCandidate> Candidates;
};

} // namespace

std::vector<RemovalCandidate> findRemovalCandidates(const SourceTree &Tree,
                                                    const UnitList &Units) {
  return Searcher(Tree, Units).run();
}

} // namespace tex2obj
