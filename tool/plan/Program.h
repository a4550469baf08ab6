#ifndef TEX2OBJ_PLAN_PROGRAM_H
#define TEX2OBJ_PLAN_PROGRAM_H

#include "tool/facts/Facts.h"
#include "tool/plan/DisjointSets.h"

namespace tex2obj {

/// One fact of one parse.
template <class Fact> struct Ref {
  unsigned Parse = None;
  const Fact *It = nullptr;

  const Fact *operator->() const { return It; }
  const Fact &operator*() const { return *It; }
};

using SlotId = unsigned;
using RoutineId = unsigned;

/// A texture as the source has it, and so one parameter: its declarations in
/// every branch, and in every unit that includes them. At run time each unit
/// still has its own, unless it is shared.
struct Slot {
  std::vector<Ref<Texture>> Declarations;
  std::vector<Ref<Mention>> Mentions;
  /// One variable for all units, through `extern`.
  bool IsShared = false;
  /// Declared `extern`, and it is unknown whether that took effect.
  bool LinkageIsUnclear = false;

  const Texture &first() const { return *Declarations.front(); }
  /// Its name as the source has it, which may be a macro's use.
  llvm::StringRef spelledName() const;
  bool isRead() const;
  bool isUsedOnHost() const;
  /// Used on the host other than by its name, so that any holder could be it.
  bool escapes() const;
};

/// A function as the linker has it: its declarations in all parses.
struct Routine {
  std::vector<Ref<Function>> Versions;
  std::vector<UnitId> Definers;
  Space Runs = Space::Host;

  const Function &first() const { return *Versions.front(); }
  /// Whether it has that name for anything but a texture.
  bool usesName(llvm::StringRef Name) const;
};

/// All parses, linked.
class Program {
public:
  Program(llvm::ArrayRef<UnitFacts> Parses, const SourceTree &Tree,
          const UnitList &Units);

  const llvm::ArrayRef<UnitFacts> Parses;
  const SourceTree &Tree;
  const UnitList &Units;
  std::vector<Slot> Slots;
  std::vector<Routine> Routines;
  /// Those with a callee, without the guesses that another parse settles.
  std::vector<Ref<Call>> Calls;

  SlotId slotOf(unsigned Parse, unsigned Texture) const {
    return SlotIds[FirstTexture[Parse] + Texture];
  }
  RoutineId routineOf(unsigned Parse, unsigned Function) const {
    return Function == None ? None
                            : RoutineIds[FirstFunction[Parse] + Function];
  }
  UnitId unitOf(unsigned Parse) const { return Parses[Parse].Unit; }
  /// Whether no parse defines the function that it goes to.
  bool leadsOutside(unsigned Parse, const Handover &Each) const {
    return Each.Function == None ||
           Routines[routineOf(Parse, Each.Function)].Definers.empty();
  }
  /// False where \p File belongs to other programs than the texture does.
  bool mayBeMeantIn(SlotId Id, FileId File) const;
  /// The units whose host code may bind it.
  std::set<UnitId> bindersOf(const Slot &Each) const;
  /// The units whose definition a call from \p From reaches.
  std::vector<UnitId> definersFor(RoutineId Callee, UnitId From) const;
  /// How the macro expansion or inclusion around \p At names the texture; empty
  /// if it has no name of its own for it.
  llvm::StringRef aliasAt(unsigned Parse, const Anchor &At, SlotId Id) const;

private:
  void linkTextures();
  void decideSharing(Slot &Each) const;
  void linkFunctions();
  void joinAlternatives(DisjointSets &Same) const;
  void collectCalls();
  std::vector<UnitId> nearest(llvm::ArrayRef<UnitId> Among, UnitId From) const;

  std::vector<unsigned> FirstTexture, FirstFunction, SlotIds, RoutineIds;
  std::map<std::tuple<unsigned, unsigned, SlotId>, llvm::StringRef> Aliases;
};

} // namespace tex2obj

#endif
