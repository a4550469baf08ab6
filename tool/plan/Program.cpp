#include "tool/plan/Program.h"
#include "tool/plan/DisjointSets.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::enumerate;
using llvm::StringRef;

/// Names one declaration in every parse, and each of a macro's apart.
using TokenKey = std::tuple<Site, Site, StringRef>;
TokenKey keyOf(const Anchor &Name, StringRef Text) {
  return {Name.Written.Begin, Name.Shown, Text};
}

template <class Fact>
std::vector<unsigned> firstIndices(llvm::ArrayRef<UnitFacts> Parses,
                                   std::vector<Fact> UnitFacts::*Facts) {
  std::vector<unsigned> First{0};
  for (const UnitFacts &Each : Parses)
    First.push_back(First.back() + (Each.*Facts).size());
  return First;
}

} // namespace

StringRef Slot::spelledName() const {
  const StringRef Macro = first().MacroName;
  return !Macro.empty() && llvm::all_of(Declarations,
                                        [&](Ref<Texture> Other) {
                                          return Other->MacroName == Macro;
                                        })
             ? Macro
             : StringRef(first().Name);
}

bool Slot::isRead() const {
  return llvm::any_of(Mentions, [](auto Each) { return Each->InDevice; });
}

bool Slot::isUsedOnHost() const {
  return llvm::any_of(Mentions, [](auto Each) { return !Each->InDevice; });
}

bool Slot::escapes() const {
  return llvm::any_of(Mentions, [](auto Each) {
    return !Each->InDevice && Each->Use == Mention::Value;
  });
}

bool Routine::usesName(StringRef Name) const {
  const uint64_t Hash = hashName(Name);
  return llvm::any_of(Versions, [&](Ref<Function> Each) {
    return llvm::binary_search(Each->OtherNames, Hash);
  });
}

Program::Program(llvm::ArrayRef<UnitFacts> Parses, const SourceTree &Tree,
                 const UnitList &Units)
    : Parses(Parses), Tree(Tree), Units(Units),
      FirstTexture(firstIndices(Parses, &UnitFacts::Textures)),
      FirstFunction(firstIndices(Parses, &UnitFacts::Functions)) {
  linkTextures();
  linkFunctions();
  collectCalls();
}

std::vector<UnitId> Program::nearest(llvm::ArrayRef<UnitId> Among,
                                     UnitId From) const {
  if (llvm::is_contained(Among, From))
    return {From};
  const auto IsProgram = [&](UnitId Id) {
    return Tree[Units[Id].Main].Directives.DefinesMain;
  };
  std::vector<UnitId> Found;
  unsigned Best = 0;
  for (const UnitId Each : Among) {
    const unsigned Nearness =
        sharedFolders(Tree[Units[From].Main].Path, Tree[Units[Each].Main].Path);
    if (Nearness < Best || (IsProgram(From) && IsProgram(Each)))
      continue;
    if (Nearness > Best)
      Found.clear();
    Best = Nearness;
    if (!llvm::is_contained(Found, Each))
      Found.push_back(Each);
  }
  return Found;
}

std::vector<UnitId> Program::definersFor(RoutineId Callee, UnitId From) const {
  return nearest(Routines[Callee].Definers, From);
}

bool Program::mayBeMeantIn(SlotId Id, FileId File) const {
  return Units.including(File).empty() ||
         llvm::any_of(Units.including(File), [&](UnitId Here) {
           return llvm::any_of(Slots[Id].Declarations, [&](Ref<Texture> Each) {
             return Units.mayLink(Here, unitOf(Each.Parse));
           });
         });
}

void Program::linkTextures() {
  DisjointSets Same(FirstTexture.back());
  std::map<TokenKey, unsigned> ByToken;
  std::map<std::pair<UnitId, StringRef>, unsigned> InUnit;
  std::map<StringRef, std::vector<UnitId>> Definers;
  for (const auto &[Parse, Facts] : enumerate(Parses)) {
    for (const auto &[Index, Each] : enumerate(Facts.Textures)) {
      const unsigned Id = FirstTexture[Parse] + Index;
      Same.joinBy(ByToken, keyOf(Each.NameToken, Each.Qualified), Id);
      // One spelling serves, whatever name the macro makes in each parse.
      if (!Each.MacroName.empty())
        Same.joinBy(ByToken, {{}, Each.NameToken.Shown, Each.MacroName}, Id);
      if (Each.Kind == Texture::NeverWorked)
        continue;
      Same.joinBy(InUnit, {Facts.Unit, Each.Qualified}, Id);
      if (!Each.IsExtern && !Each.HasStorageClass)
        Definers[Each.Qualified].push_back(Facts.Unit);
    }
    // A header's function may read what each of its includers declares.
    for (const Mention &Each : Facts.Mentions)
      if (Each.InDevice)
        Same.joinBy(ByToken,
                    keyOf(Each.Name, Facts.Textures[Each.Texture].Qualified),
                    FirstTexture[Parse] + Each.Texture);
  }
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Each] : enumerate(Facts.Textures))
      if (Each.IsExtern)
        for (const UnitId Unit : nearest(Definers[Each.Qualified], Facts.Unit))
          Same.join(FirstTexture[Parse] + Index,
                    InUnit[{Unit, Each.Qualified}]);

  SlotIds = Same.number();
  for (const auto &[Index, Facts] : enumerate(Parses)) {
    const auto Parse = static_cast<unsigned>(Index);
    for (const auto &[Texture, Each] : enumerate(Facts.Textures)) {
      Slots.resize(std::max<size_t>(Slots.size(), slotOf(Parse, Texture) + 1));
      Slots[slotOf(Parse, Texture)].Declarations.push_back({Parse, &Each});
    }
    for (const Mention &Each : Facts.Mentions)
      Slots[slotOf(Parse, Each.Texture)].Mentions.push_back({Parse, &Each});
    for (const Alias &Each : Facts.Aliases)
      Aliases.try_emplace({Parse, Each.Context, slotOf(Parse, Each.Texture)},
                          Each.Text);
  }
  for (Slot &Each : Slots)
    decideSharing(Each);
}

std::set<UnitId> Program::bindersOf(const Slot &Each) const {
  std::set<UnitId> Binders;
  for (const auto &Use : Each.Mentions)
    if (!Use->InDevice && Use->Use != Mention::Field)
      Binders.insert(unitOf(Use.Parse));
  return Binders;
}

/// Without relocatable device code, nvcc takes `extern texture` for a static
/// definition, and so rejects a real one after it.
void Program::decideSharing(Slot &Each) const {
  std::set<unsigned> Declaring, Defining;
  std::optional<bool> Relocatable;
  for (const auto &Declaration : Each.Declarations) {
    (Declaration->IsExtern ? Declaring : Defining).insert(Declaration.Parse);
    const Unit &Owner = Units[unitOf(Declaration.Parse)];
    if (Owner.Flags.RelocatableDeviceCode || Owner.FromDatabase)
      Relocatable = Owner.Flags.RelocatableDeviceCode.value_or(false);
  }
  if (Declaring.empty() || Defining.empty())
    return;
  if (llvm::any_of(Declaring, [&](unsigned P) { return Defining.contains(P); }))
    Relocatable = true;
  Each.IsShared = Relocatable.value_or(true);
  Each.LinkageIsUnclear = !Relocatable && bindersOf(Each).size() > 1;
}

/// Joins the definitions of one function in the branches of an #if: namesakes
/// that no parse of their unit sees together.
void Program::joinAlternatives(DisjointSets &Same) const {
  std::map<std::tuple<UnitId, StringRef, unsigned>,
           std::map<size_t, std::vector<unsigned>>>
      Namesakes;
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Each] : enumerate(Facts.Functions))
      if (Each.Runs != Space::Host && !Each.IsPointerType && !Each.IsMethod)
        Namesakes[{Facts.Unit, Each.Qualified, Each.ParameterCount}][Parse]
            .push_back(FirstFunction[Parse] + Index);
  for (const auto &ByParse : llvm::make_second_range(Namesakes))
    if (llvm::all_of(ByParse,
                     [](const auto &Each) { return Each.second.size() == 1; }))
      for (const std::vector<unsigned> &Ids : llvm::make_second_range(ByParse))
        Same.join(ByParse.begin()->second.front(), Ids.front());
}

void Program::linkFunctions() {
  DisjointSets Same(FirstFunction.back());
  std::map<TokenKey, unsigned> ByToken;
  std::map<std::tuple<UnitId, StringRef, StringRef>, unsigned> InUnit;
  struct Definition {
    UnitId Unit;
    unsigned Id;
    const Function *It;
  };
  std::map<StringRef, std::vector<Definition>> Definitions;
  std::map<std::pair<StringRef, StringRef>, unsigned> Pointers;
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Each] : enumerate(Facts.Functions)) {
      const unsigned Id = FirstFunction[Parse] + Index;
      for (const Signature &Declared : Each.Signatures)
        Same.joinBy(ByToken, keyOf(Declared.Name, Each.Qualified), Id);
      // A table or getter may be declared again in another file.
      if (Each.IsPointerType)
        for (const std::string &Name : Each.Aliases)
          Same.joinBy(Pointers, {Name, Each.ParameterTypes}, Id);
      if (Each.Symbol.empty())
        continue;
      Same.joinBy(InUnit, {Facts.Unit, Each.Symbol, Each.ParameterTypes}, Id);
      if (Each.isDefined())
        Definitions[Each.Symbol].push_back({Facts.Unit, Id, &Each});
    }

  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Each] : enumerate(Facts.Functions)) {
      const auto Named = Definitions.find(Each.Symbol);
      if (Each.isDefined() || Named == Definitions.end())
        continue;
      // Types that did not parse, and C linkage, make the spelling unreliable.
      const auto Fits = [&](const Definition &Other) {
        return Other.It->ParameterTypes == Each.ParameterTypes ||
               (Other.Unit != Facts.Unit &&
                (Each.IsExternC ||
                 (!Facts.Errors.empty() &&
                  Other.It->ParameterCount == Each.ParameterCount)));
      };
      std::vector<UnitId> Candidates;
      for (const Definition &Other :
           llvm::make_filter_range(Named->second, Fits))
        Candidates.push_back(Other.Unit);
      Candidates = nearest(Candidates, Facts.Unit);
      for (const Definition &Other :
           llvm::make_filter_range(Named->second, Fits))
        if (llvm::is_contained(Candidates, Other.Unit))
          Same.join(FirstFunction[Parse] + Index, Other.Id);
    }

  joinAlternatives(Same);

  RoutineIds = Same.number();
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Each] : enumerate(Facts.Functions)) {
      const RoutineId Id = routineOf(Parse, Index);
      Routines.resize(std::max<size_t>(Routines.size(), Id + 1));
      Routine &Linked = Routines[Id];
      Linked.Versions.push_back({static_cast<unsigned>(Parse), &Each});
      if (Linked.Runs == Space::Host)
        Linked.Runs = Each.Runs;
      if ((Each.isDefined() || Each.IsPointerType) &&
          (Linked.Definers.empty() || Linked.Definers.back() != Facts.Unit))
        Linked.Definers.push_back(Facts.Unit);
    }
}

void Program::collectCalls() {
  const auto KeyOf = [](const Call &Each) {
    return keyOf(Each.Arguments ? Each.Arguments->Open : Each.At, "");
  };
  std::set<TokenKey> Settled;
  for (const UnitFacts &Facts : Parses)
    for (const Call &Each : Facts.Calls)
      if (!Each.Guessed && Each.InTemplate)
        Settled.insert(KeyOf(Each));
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const Call &Each : Facts.Calls)
      if (!Each.Callees.empty() &&
          !(Each.Opaque && Settled.contains(KeyOf(Each))))
        Calls.push_back({static_cast<unsigned>(Parse), &Each});
}

StringRef Program::aliasAt(unsigned Parse, const Anchor &At, SlotId Id) const {
  const auto Found = Aliases.find({Parse, At.Context, Id});
  const bool IsRepeated = Parses[Parse].Expansions.contains(At.Written.Begin);
  return Found != Aliases.end() && IsRepeated ? Found->second : "";
}

} // namespace tex2obj
