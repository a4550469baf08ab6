// Finds the code, added since a migration, that uses a migrated reference or
// function as it was before:
//
//   __device__ float at(int i, cudaTextureObject_t table);
//   float first = at(0);
//
// Tokens pick the suspects. A parse error at one confirms it.

#ifndef TEX2OBJ_MIGRATE_STALEUSES_H
#define TEX2OBJ_MIGRATE_STALEUSES_H

#include "tool/migrate/Audit.h"

namespace tex2obj {

class StaleUses {
public:
  StaleUses(const SourceTree &Tree, const UnitList &Units);

  /// What must be parsed to judge the suspects.
  std::vector<NameOccurrence> occurrences() const;
  std::vector<Refusal> confirm(llvm::ArrayRef<UnitFacts> Parses) const;

private:
  /// A declaration with a handle among its parameters.
  struct MigratedFunction {
    Site Name;
    llvm::StringRef Holder;
    /// Of that parameter; and how many have no default, and how many in all.
    size_t Position = 0, Required = 0, Total = 0;
  };
  struct Suspect {
    /// From the name to the end of the arguments.
    Span Call;
    llvm::StringRef Name, Holder;
    /// No error will show, as where a number has taken the handle's place.
    bool Compiles = false;
  };
  void findHolders(const SourceFile &File);
  void findFunctions(const SourceFile &File);

  void findSuspects(const SourceFile &File);
  void checkCall(const SourceFile &File, size_t At,
                 llvm::ArrayRef<llvm::ArrayRef<RawToken>> Arguments, Span Call);
  bool isNumber(llvm::ArrayRef<RawToken> Argument) const;

  const SourceTree &Tree;
  const UnitList &Units;
  llvm::StringSet<> Holders;
  /// Those of the inline style, which are plain objects that no old call takes.
  std::set<std::pair<FileId, llvm::StringRef>> Objects;
  /// Names that are declared somewhere as handles, and as arithmetic values.
  llvm::StringSet<> Handles, Numbers;
  llvm::StringMap<std::vector<MigratedFunction>> Functions;
  /// The names of the functions that are declared with no such parameter.
  llvm::StringSet<> Others;
  /// The macros that fetch, whose uses must be parsed.
  std::vector<NameOccurrence> MacroFetches;
  std::vector<Suspect> Suspects;
};

} // namespace tex2obj

#endif
