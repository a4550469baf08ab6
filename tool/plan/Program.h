// Links the facts of all parses, as a linker would link the units. It points
// into the parses, which must outlive it.

#ifndef TEX2OBJ_PLAN_PROGRAM_H
#define TEX2OBJ_PLAN_PROGRAM_H

#include "tool/model/Facts.h"
#include "tool/model/Owner.h"
#include "tool/plan/DisjointSets.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/Units.h"

namespace tex2obj {

/// One fact of one parse.
template <class Fact> struct Ref {
  unsigned Parse = None;
  const Fact *It = nullptr;

  const Fact *operator->() const { return It; }
  const Fact &operator*() const { return *It; }
};

/// A texture as the source has it, and so one parameter: its declarations in
/// every branch, and in every unit that includes them. At run time each unit
/// still has its own, unless it is shared.
struct Reference {
  std::vector<Ref<DeclaredReference>> Declarations;
  std::vector<Ref<Mention>> Mentions;
  /// Those that one of its mentions could mean under other flags, itself
  /// included.
  std::set<ReferenceId> Namesakes;
  /// One variable for all units, through `extern`.
  bool IsShared = false;
  /// Declared `extern`, and it is unknown whether that took effect.
  bool LinkageIsUnclear = false;

  const DeclaredReference &first() const { return *Declarations.front(); }
  /// Its name as the source has it, which may be a macro's use.
  llvm::StringRef spelledName() const;
  bool isRead() const;
  bool isUsedOnHost() const;
  /// Used on the host other than by its name, so that any holder could be it.
  bool escapes() const;
};

/// A function as the linker has it: its declarations in all parses.
struct Function {
  std::vector<Ref<DeclaredFunction>> Versions;
  std::vector<UnitId> Definers;
  Space Runs = Space::Host;

  const DeclaredFunction &first() const { return *Versions.front(); }
  /// Whether it has that name for anything but a texture.
  bool usesName(llvm::StringRef Name) const;
};

/// Names an owner in every Program of a run. Ids change with each new parse.
using OwnerKey = std::pair<Site, std::string>;

/// All parses, linked.
class Program {
public:
  Program(llvm::ArrayRef<UnitFacts> Parses, const SourceTree &Tree,
          const UnitList &Units);

  const llvm::ArrayRef<UnitFacts> Parses;
  const SourceTree &Tree;
  const UnitList &Units;
  IdVector<ReferenceId, Reference> References;
  IdVector<FunctionId, Function> Functions;
  /// Those with a callee, without the guesses that another parse settles.
  std::vector<Ref<Call>> Calls;

  ReferenceId referenceOf(unsigned Parse, unsigned Texture) const {
    return ReferenceIds[FirstTexture[Parse] + Texture];
  }
  FunctionId functionOf(unsigned Parse, unsigned Function) const {
    return Function == None ? None
                            : FunctionIds[FirstFunction[Parse] + Function];
  }
  UnitId unitOf(unsigned Parse) const { return Parses[Parse].Unit; }
  /// The reference, or with None, the values of the parse's unit.
  Owner ownerOf(unsigned Parse, unsigned Texture) const {
    return Texture == None ? Owner::valuesOf(unitOf(Parse))
                           : Owner(referenceOf(Parse, Texture));
  }
  /// All that have a group.
  std::vector<Owner> owners() const;
  OwnerKey keyOf(Owner Named) const;
  /// Whether no parse defines the function that it goes to.
  bool leadsOutside(unsigned Parse, const Escape &Escaping) const {
    return Escaping.Function == None ||
           Functions[functionOf(Parse, Escaping.Function)].Definers.empty();
  }
  /// False where \p File belongs to other programs than the texture does.
  bool mayBeMeantIn(ReferenceId Id, FileId File) const;
  /// The units whose host code may bind it.
  std::set<UnitId> bindersOf(const Reference &Declared) const;
  /// The units whose definition a call from \p From reaches.
  std::vector<UnitId> definersFor(FunctionId Callee, UnitId From) const;
  /// How the macro expansion or inclusion around \p At names the texture; empty
  /// if it has no name of its own for it.
  llvm::StringRef macroSpellingAt(unsigned Parse, const Anchor &At,
                                  ReferenceId Id) const;

private:
  void linkTextures();
  void decideSharing(Reference &Declared) const;
  void linkFunctions();
  void joinAlternatives(DisjointSets &Same) const;
  void collectCalls();
  std::vector<UnitId> nearest(llvm::ArrayRef<UnitId> Among, UnitId From) const;

  std::vector<unsigned> FirstTexture, FirstFunction, ReferenceIds, FunctionIds;
  std::map<std::tuple<unsigned, unsigned, ReferenceId>, llvm::StringRef>
      MacroSpellings;
};

} // namespace tex2obj

#endif
