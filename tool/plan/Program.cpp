#include "tool/plan/Program.h"
#include "tool/plan/DisjointSets.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::enumerate;
using llvm::StringRef;

/// Names one declaration in every parse, and each of a macro's apart.
using TokenKey = std::tuple<Site, Site, StringRef>;
TokenKey tokenKeyOf(const Anchor &Name, StringRef Text) {
  return {Name.SpellingLoc.Begin, Name.FileLoc, Text};
}

template <class Fact, class Part>
std::vector<unsigned> firstIndices(llvm::ArrayRef<UnitFacts> Parses,
                                   std::vector<Fact> Part::*Facts) {
  std::vector<unsigned> First{0};
  for (const UnitFacts &Parsed : Parses)
    First.push_back(First.back() + (Parsed.*Facts).size());
  return First;
}

} // namespace

StringRef Reference::spelledName() const {
  const StringRef Macro = first().MacroName;
  return !Macro.empty() && llvm::all_of(Declarations,
                                        [&](Ref<DeclaredReference> Other) {
                                          return Other->MacroName == Macro;
                                        })
             ? Macro
             : StringRef(first().Name);
}

bool Reference::isRead() const {
  return llvm::any_of(Mentions, [](auto Each) { return Each->InDevice; });
}

bool Reference::isUsedOnHost() const {
  return llvm::any_of(Mentions, [](auto Each) { return !Each->InDevice; });
}

bool Reference::escapes() const {
  return llvm::any_of(Mentions, [](auto Each) {
    return !Each->InDevice && Each->Use == Mention::Value;
  });
}

bool Function::usesName(StringRef Name) const {
  const uint64_t Hash = hashName(Name);
  return llvm::any_of(Versions, [&](Ref<DeclaredFunction> Declared) {
    return llvm::binary_search(Declared->OtherNames, Hash);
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

std::vector<Owner> Program::owners() const {
  std::vector<Owner> All;
  for (const ReferenceId Id : References.ids())
    All.emplace_back(Id);
  for (UnitId Id = 0; Id < Units.size(); ++Id)
    All.push_back(Owner::valuesOf(Id));
  return All;
}

OwnerKey Program::keyOf(Owner Named) const {
  if (Named.isValues())
    return {{Units[Named.unit()].Main, 0}, ""};
  const DeclaredReference &First = References[Named.reference()].first();
  return {First.NameToken.FileLoc, First.Name};
}

std::vector<UnitId> Program::nearest(llvm::ArrayRef<UnitId> Among,
                                     UnitId From) const {
  if (llvm::is_contained(Among, From))
    return {From};
  const auto IsProgram = [&](UnitId Id) {
    return Tree[Units[Id].Main].Directives.DefinesMain;
  };
  std::vector<UnitId> Nearest;
  unsigned Best = 0;
  for (const UnitId UnitNumber : Among) {
    const unsigned Nearness = sharedFolders(Tree[Units[From].Main].Path,
                                            Tree[Units[UnitNumber].Main].Path);
    if (Nearness < Best || (IsProgram(From) && IsProgram(UnitNumber)))
      continue;
    if (Nearness > Best)
      Nearest.clear();
    Best = Nearness;
    if (!llvm::is_contained(Nearest, UnitNumber))
      Nearest.push_back(UnitNumber);
  }
  return Nearest;
}

std::vector<UnitId> Program::definersFor(FunctionId Callee, UnitId From) const {
  return nearest(Functions[Callee].Definers, From);
}

bool Program::mayBeMeantIn(ReferenceId Id, FileId File) const {
  return Units.including(File).empty() ||
         llvm::any_of(Units.including(File), [&](UnitId Here) {
           return llvm::any_of(References[Id].Declarations,
                               [&](Ref<DeclaredReference> Declared) {
                                 return Units.mayLink(Here,
                                                      unitOf(Declared.Parse));
                               });
         });
}

void Program::linkTextures() {
  DisjointSets Same(FirstTexture.back());
  std::map<TokenKey, unsigned> ByToken;
  std::map<std::pair<UnitId, StringRef>, unsigned> InUnit;
  std::map<StringRef, std::vector<UnitId>> Definers;
  for (const auto &[Parse, Facts] : enumerate(Parses)) {
    for (const auto &[Index, Declared] : enumerate(Facts.Textures)) {
      const unsigned Id = FirstTexture[Parse] + Index;
      Same.joinBy(ByToken, tokenKeyOf(Declared.NameToken, Declared.Qualified),
                  Id);
      // One spelling serves, whatever name the macro makes in each parse.
      if (!Declared.MacroName.empty())
        Same.joinBy(ByToken,
                    {{}, Declared.NameToken.FileLoc, Declared.MacroName}, Id);
      if (Declared.Kind == DeclaredReference::NeverWorked)
        continue;
      Same.joinBy(InUnit, {Facts.Unit, Declared.Qualified}, Id);
      if (Declared.Links == DeclaredReference::Linkage::Unstated)
        Definers[Declared.Qualified].push_back(Facts.Unit);
    }
    // A header's function may read what each of its includers declares.
    for (const Mention &Use : Facts.Mentions)
      if (Use.InDevice)
        Same.joinBy(ByToken,
                    tokenKeyOf(Use.Name, Facts.Textures[Use.Texture].Qualified),
                    FirstTexture[Parse] + Use.Texture);
  }
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Declared] : enumerate(Facts.Textures))
      if (Declared.isExtern())
        for (const UnitId Unit :
             nearest(Definers[Declared.Qualified], Facts.Unit))
          Same.join(FirstTexture[Parse] + Index,
                    InUnit[{Unit, Declared.Qualified}]);

  ReferenceIds = Same.number();
  for (const auto &[Index, Facts] : enumerate(Parses)) {
    const auto Parse = static_cast<unsigned>(Index);
    for (const auto &[Texture, Declared] : enumerate(Facts.Textures)) {
      References.resize(
          std::max<size_t>(References.size(), referenceOf(Parse, Texture) + 1));
      References[referenceOf(Parse, Texture)].Declarations.push_back(
          {Parse, &Declared});
    }
    for (const Mention &Use : Facts.Mentions) {
      References[referenceOf(Parse, Use.Texture)].Mentions.push_back(
          {Parse, &Use});
      for (const unsigned One : Use.Namesakes)
        for (const unsigned Other : Use.Namesakes)
          References[referenceOf(Parse, One)].Namesakes.insert(
              referenceOf(Parse, Other));
    }
    for (const MacroSpelling &Spelled : Facts.MacroSpellings)
      MacroSpellings.try_emplace(
          {Parse, Spelled.Context, referenceOf(Parse, Spelled.Texture)},
          Spelled.Text);
  }
  // A unit's own fetch from what only others bind shows that it is relocatable.
  std::set<UnitId> Relocatable;
  for (Reference &Declared : References) {
    decideSharing(Declared);
    if (!Declared.IsShared)
      continue;
    const std::set<UnitId> Binders = bindersOf(Declared);
    for (const Ref<Mention> &Use : Declared.Mentions)
      if (const UnitId Reader = unitOf(Use.Parse);
          Use->InDevice && !Binders.empty() && !Binders.contains(Reader) &&
          Use->Name.FileLoc.File == Units[Reader].Main)
        Relocatable.insert(Reader);
  }
  for (Reference &Declared : References)
    Declared.LinkageIsUnclear &=
        llvm::none_of(Declared.Declarations, [&](Ref<DeclaredReference> Seen) {
          return Relocatable.contains(unitOf(Seen.Parse));
        });
}

std::set<UnitId> Program::bindersOf(const Reference &Declared) const {
  std::set<UnitId> Binders;
  for (const auto &Use : Declared.Mentions)
    if (!Use->InDevice && Use->Use != Mention::Field)
      Binders.insert(unitOf(Use.Parse));
  return Binders;
}

/// Without relocatable device code, nvcc takes `extern texture` for a static
/// definition, and so rejects a real one after it.
void Program::decideSharing(Reference &Declared) const {
  std::set<unsigned> Declaring, Defining;
  std::optional<bool> Relocatable;
  for (const auto &Declaration : Declared.Declarations) {
    (Declaration->isExtern() ? Declaring : Defining).insert(Declaration.Parse);
    const Unit &Owner = Units[unitOf(Declaration.Parse)];
    if (Owner.Flags.RelocatableDeviceCode || Owner.FromDatabase)
      Relocatable = Owner.Flags.RelocatableDeviceCode.value_or(false);
  }
  if (Declaring.empty() || Defining.empty())
    return;
  if (llvm::any_of(Declaring, [&](unsigned P) { return Defining.contains(P); }))
    Relocatable = true;
  Declared.IsShared = Relocatable.value_or(true);
  Declared.LinkageIsUnclear = !Relocatable && bindersOf(Declared).size() > 1;
}

/// Joins the definitions of one function in the branches of an #if: namesakes
/// that no parse of their unit sees together.
void Program::joinAlternatives(DisjointSets &Same) const {
  std::map<std::tuple<UnitId, StringRef, unsigned>,
           std::map<size_t, std::vector<unsigned>>>
      Namesakes;
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Declared] : enumerate(Facts.Functions))
      if (Declared.Runs != Space::Host && !Declared.IsPointerType &&
          !Declared.IsMethod)
        Namesakes[{Facts.Unit, Declared.Qualified, Declared.ParameterCount}]
                 [Parse]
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
    const DeclaredFunction *It;
  };
  std::map<StringRef, std::vector<Definition>> Definitions;
  std::map<std::pair<StringRef, StringRef>, unsigned> Pointers;
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Version] : enumerate(Facts.Functions)) {
      const unsigned Id = FirstFunction[Parse] + Index;
      for (const Signature &Declared : Version.Signatures)
        Same.joinBy(ByToken, tokenKeyOf(Declared.Name, Version.Qualified), Id);
      // A table or getter may be declared again in another file.
      if (Version.IsPointerType)
        for (const Signature &Declared : Version.Signatures)
          Same.joinBy(Pointers, {Declared.PointerName, Version.ParameterTypes},
                      Id);
      if (Version.Symbol.empty())
        continue;
      Same.joinBy(InUnit, {Facts.Unit, Version.Symbol, Version.ParameterTypes},
                  Id);
      if (Version.isDefined())
        Definitions[Version.Symbol].push_back({Facts.Unit, Id, &Version});
    }

  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Declared] : enumerate(Facts.Functions)) {
      const auto Named = Definitions.find(Declared.Symbol);
      if (Declared.isDefined() || Named == Definitions.end())
        continue;
      // Types that did not parse, and C linkage, make the spelling unreliable.
      const auto Fits = [&](const Definition &Other) {
        return Other.It->ParameterTypes == Declared.ParameterTypes ||
               (Other.Unit != Facts.Unit &&
                (Declared.IsExternC ||
                 (!Facts.Errors.empty() &&
                  Other.It->ParameterCount == Declared.ParameterCount)));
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

  FunctionIds = Same.number();
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const auto &[Index, Declared] : enumerate(Facts.Functions)) {
      const FunctionId Id = functionOf(Parse, Index);
      Functions.resize(std::max<size_t>(Functions.size(), Id + 1));
      Function &Linked = Functions[Id];
      Linked.Versions.push_back({static_cast<unsigned>(Parse), &Declared});
      if (Linked.Runs == Space::Host)
        Linked.Runs = Declared.Runs;
      if ((Declared.isDefined() || Declared.IsPointerType) &&
          (Linked.Definers.empty() || Linked.Definers.back() != Facts.Unit))
        Linked.Definers.push_back(Facts.Unit);
    }
}

void Program::collectCalls() {
  const auto KeyOf = [](const Call &Use) {
    return tokenKeyOf(Use.Arguments ? Use.Arguments->Open : Use.At, "");
  };
  std::set<TokenKey> Settled;
  for (const UnitFacts &Facts : Parses)
    for (const Call &Use : Facts.Calls)
      if (!Use.isGuessed() && Use.InTemplate)
        Settled.insert(KeyOf(Use));
  for (const auto &[Parse, Facts] : enumerate(Parses))
    for (const Call &Use : Facts.Calls)
      if (!Use.Callees.empty() &&
          !(Use.Known == Call::OnUnknownObject && Settled.contains(KeyOf(Use))))
        Calls.push_back({static_cast<unsigned>(Parse), &Use});
}

StringRef Program::macroSpellingAt(unsigned Parse, const Anchor &At,
                                   ReferenceId Id) const {
  const auto Entry = MacroSpellings.find({Parse, At.Context, Id});
  const bool IsRepeated =
      Parses[Parse].Expansions.contains(At.SpellingLoc.Begin);
  return Entry != MacroSpellings.end() && IsRepeated ? Entry->second : "";
}

} // namespace tex2obj
