// Where each launch gets its handles. A kernel reads the textures of the unit
// that defines the fetch, whatever the launching unit has by the same name.

#include "tool/plan/HandleTypes.h"
#include "tool/plan/Placeholders.h"
#include "tool/plan/Spread.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using Node = std::pair<UnitId, FunctionId>;
/// One unit's copy of a texture.
using Instance = std::pair<ReferenceId, UnitId>;

std::map<Node, std::set<Instance>> findReads(const Program &Linked) {
  Spread<Node, Instance> Reads;
  const auto NodeOf = [&](unsigned Parse, unsigned Function) {
    return Node(Linked.unitOf(Parse), Linked.functionOf(Parse, Function));
  };
  for (const Ref<Call> &Use : Linked.Calls)
    if (Use->Caller != None &&
        Linked.Parses[Use.Parse].Functions[Use->Caller].Runs != Space::Host)
      for (const unsigned Callee : Use->Callees)
        Reads.connect(NodeOf(Use.Parse, Callee),
                      NodeOf(Use.Parse, Use->Caller));
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses))
    for (const auto &[A, B] : Facts.Ties) {
      Reads.connect(NodeOf(Parse, A), NodeOf(Parse, B));
      Reads.connect(NodeOf(Parse, B), NodeOf(Parse, A));
    }
  for (const auto &[Id, Declared] : Linked.Functions.withIds())
    for (const Ref<DeclaredFunction> &Version : Declared.Versions) {
      const UnitId From = Linked.unitOf(Version.Parse);
      if (Declared.Runs == Space::Host || Version->isDefined())
        continue;
      // A pointer may come from any unit that has its type.
      for (const UnitId Definer : Version->IsPointerType
                                      ? Declared.Definers
                                      : Linked.definersFor(Id, From))
        Reads.connect({Definer, Id}, {From, Id});
    }
  for (const auto &[Id, Declared] : Linked.References.withIds())
    for (const Ref<Mention> &Use : Declared.Mentions)
      if (Use->InDevice && Use->Function != None)
        Reads.add(NodeOf(Use.Parse, Use->Function),
                  {Id, Linked.unitOf(Use.Parse)});
  Reads.run();
  return std::move(Reads.Values);
}

class ArgumentFinder {
public:
  explicit ArgumentFinder(Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree),
        Reads(findReads(Linked)) {}

  void run() {
    for (const Ref<Call> &Use : Linked.Calls)
      for (const MemberHolder &Member : Use->Members)
        narrowSpellings(Use, Member);
    for (const Ref<Call> &Use : Linked.Calls) {
      if (Use->Kind == Call::Plain || Planned.calleeOf(Use).Frozen ||
          Planned.spaceOf(Use.Parse, Use->Caller) != Space::Host)
        continue;
      for (const ReferenceId Id :
           llvm::make_first_range(Planned.calleeOf(Use).Handles))
        if (Planned.References[Id].Passing != HandlePassing::DeviceVariable)
          if (const StringRef Why = find(Use, Id); !Why.empty())
            Planned.useVariable(Id, {Use->At.FileLoc, Why.str()});
    }
  }

private:
  void narrowSpellings(Ref<Call> Launch, const MemberHolder &Member) {
    const ReferenceId Id = Linked.referenceOf(Launch.Parse, Member.Texture);
    std::vector<std::string> &Left =
        Spellings.try_emplace({Id, Launch->At.FileLoc}, Member.Spellings)
            .first->second;
    std::erase_if(Left, [&](const std::string &Text) {
      return !llvm::is_contained(Member.Spellings, Text);
    });
    // Code outside the tree may instantiate a header's template otherwise.
    if (Launch->InTemplate && !Member.Spellings.empty() &&
        Launch->At.FileLoc.File !=
            Linked.Units[Linked.unitOf(Launch.Parse)].Main)
      std::erase(Left, Member.Spellings.back());
  }

  StringRef findMember(Ref<Call> Launch, ReferenceId Id) {
    const std::vector<std::string> &Left = Spellings[{Id, Launch->At.FileLoc}];
    if (Left.empty())
      return "no one spelling names the specialization that this launch reads";
    Planned.LaunchArguments[Launch.It][Id].Holder = Left.front();
    return "";
  }

  /// Why there is no source; empty if there is.
  StringRef find(Ref<Call> Launch, ReferenceId Id) {
    const Reference &Needed = Linked.References[Id];
    if (Needed.first().Kind == DeclaredReference::TemplateMember)
      return findMember(Launch, Id);
    const UnitId Here = Linked.unitOf(Launch.Parse);
    std::set<UnitId> Owners;
    for (const unsigned Callee : Launch->Callees)
      for (const auto &[Read, Owner] :
           Reads[{Here, Linked.functionOf(Launch.Parse, Callee)}])
        if (Read == Id)
          Owners.insert(Owner);
    // A kernel that only shares its parameters with the reader may get any.
    const bool AnyWillDo = Owners.empty() || Needed.IsShared;
    if ((AnyWillDo || Owners == std::set{Here}) && isVisible(Launch, Needed)) {
      if (!AnyWillDo)
        noteIfBoundElsewhere(Launch, Id);
      Planned.LaunchArguments[Launch.It][Id].Holder =
          spellHolder(Needed, Launch);
      return addPlaceholders(Planned, Id, Here, conditionsFor(Launch));
    }
    if (Owners.empty())
      for (const Ref<DeclaredReference> &Declared : Needed.Declarations)
        Owners.insert(Linked.unitOf(Declared.Parse));
    if (Owners.size() > 1 && !Needed.IsShared)
      return "this launch reaches the copies of several units";
    return addAccessor(Launch, Id, *Owners.begin());
  }

  /// Each unit that includes a header has its own copy of the texture.
  void noteIfBoundElsewhere(Ref<Call> Launch, ReferenceId Id) {
    const auto [Entry, IsNew] = Binders.try_emplace(Id);
    if (IsNew)
      Entry->second = Linked.bindersOf(Linked.References[Id]);
    const UnitId Here = Linked.unitOf(Launch.Parse);
    if (Entry->second.empty() || Entry->second.contains(Here) ||
        Launch->isGuessed() || !Linked.Parses[Launch.Parse].Overrides.empty() ||
        Linked.Units[Here].IsOrphan)
      return;
    const std::string Copy =
        "the " + inQuotes(Linked.References[Id].first().Name) + " of " +
        llvm::sys::path::filename(Tree[Linked.Units[Here].Main].Path).str();
    const DeclaredFunction &Kernel =
        Linked.Parses[Launch.Parse].Functions[Launch->Callees.front()];
    const FunctionId Own =
        Linked.functionOf(Launch.Parse, Launch->Callees.front());
    // A template's copies in several units share one symbol. With CUDA 11.8,
    // what it read varied with the order of linking, loading and binding.
    if (Kernel.IsTemplate && !Kernel.Symbol.empty() &&
        llvm::any_of(Linked.Calls, [&](Ref<Call> Other) {
          return !Other->isGuessed() &&
                 Entry->second.contains(Linked.unitOf(Other.Parse)) &&
                 Linked.Units.mayLink(Here, Linked.unitOf(Other.Parse)) &&
                 Linked.functionOf(Other.Parse, Other->Callees.front()) == Own;
        }))
      Planned.Findings.push_back(
          {{Id},
           Code::UnclearLinkage,
           Launch->At.FileLoc,
           "link order decides whether this launch reads " + Copy +
               ", which is never bound, or another file's"});
    else
      Planned.Findings.push_back(
          {{},
           Code::NeverBound,
           Launch->At.FileLoc,
           "this launch reads " + Copy + ", and only other files bind theirs",
           Id});
  }

  bool isVisible(Ref<Call> Launch, const Reference &Needed) const {
    bool InOtherBranch = false, Later = false;
    for (const Ref<DeclaredReference> &Declared : Needed.Declarations) {
      if (Declared.Parse == Launch.Parse &&
          Declared->NameToken.Token < Launch->At.Token)
        return true;
      Later |= Declared.Parse == Launch.Parse ||
               (Declared->NameToken.FileLoc.File == Launch->At.FileLoc.File &&
                Declared->NameToken.FileLoc > Launch->At.FileLoc);
      InOtherBranch |=
          Linked.unitOf(Declared.Parse) == Linked.unitOf(Launch.Parse);
    }
    return InOtherBranch && !Later;
  }

  std::string spellHolder(const Reference &Needed, Ref<Call> Launch) const {
    const DeclaredReference &First = Needed.first();
    if (Launch->Caller == None ||
        llvm::any_of(Needed.Declarations,
                     [](Ref<DeclaredReference> Declared) {
                       return Declared->NameIsShared;
                     }) ||
        Linked.Functions[Linked.functionOf(Launch.Parse, Launch->Caller)]
            .usesName(First.Name))
      return First.Qualified;
    const StringRef Caller =
        Linked.Parses[Launch.Parse].Functions[Launch->Caller].Qualified;
    const StringRef Prefix =
        StringRef(First.Qualified).drop_back(First.Name.size());
    return Caller.starts_with(Prefix) ? First.Name : First.Qualified.substr(2);
  }

  /// What holds wherever the launch is compiled.
  std::vector<std::string> conditionsFor(Ref<Call> Launch) const {
    std::vector<std::string> Holding = Tree.conditionsAt(Launch->At.FileLoc);
    const Function &Kernel = Linked.Functions[Linked.functionOf(
        Launch.Parse, Launch->Callees.front())];
    std::set<Site> Definitions;
    for (const Ref<DeclaredFunction> &Version : Kernel.Versions)
      for (const Signature &Declared : Version->Signatures)
        if (Declared.IsDefinition)
          Definitions.insert(Declared.Name.FileLoc);
    if (Definitions.size() == 1 && Launch->Callees.size() == 1)
      llvm::append_range(Holding, Tree.conditionsAt(*Definitions.begin()));
    return Holding;
  }

  bool canFollow(const Extent &Where) const {
    return !Where.Nested && Planned.canEdit(Where.Last) &&
           !Tree.inMacroDefinition(Where.Last.SpellingLoc.Begin);
  }

  /// Beside the texture if it always exists there; otherwise after the kernel.
  Ref<Extent> placeDefinition(const Reference &Needed, FunctionId Kernel,
                              UnitId Owner, StringRef Namespace) const {
    const auto Suits = [&](unsigned Parse, const Extent &Where) {
      return Linked.unitOf(Parse) == Owner && canFollow(Where) &&
             Where.Namespace == Namespace &&
             Linked.Units.including(Where.Last.FileLoc.File).size() == 1;
    };
    for (const Ref<DeclaredReference> &Declared : Needed.Declarations)
      if (Suits(Declared.Parse, Declared->Where) &&
          Tree.conditionsAt(Declared->NameToken.FileLoc).empty())
        return {Declared.Parse, &Declared->Where};
    std::map<Site, Ref<Extent>> Definitions;
    for (const Ref<DeclaredFunction> &Version :
         Linked.Functions[Kernel].Versions)
      for (const Signature &Declared : Version->Signatures)
        if (Declared.IsDefinition && Suits(Version.Parse, Declared.Where))
          Definitions[Declared.Name.FileLoc] = {Version.Parse, &Declared.Where};
    return Definitions.size() == 1 ? Definitions.begin()->second
                                   : Ref<Extent>();
  }

  std::string nameAccessor(const Reference &Needed, UnitId Owner) {
    std::string Stem =
        llvm::sys::path::stem(Tree[Linked.Units[Owner].Main].Path).str();
    std::ranges::replace_if(Stem, std::not_fn(llvm::isAlnum), '_');
    Stem = (llvm::isAlpha(Stem.front()) ? "" : "in_") + Stem + "_" +
           Needed.first().Name;
    const auto IsTaken = [&](const std::string &Name) {
      return llvm::any_of(
                 Linked.Units[Owner].Includes.Files,
                 [&](FileId File) { return Tree[File].mentions(Name); }) ||
             llvm::any_of(AccessorOwners[Name], [&](UnitId Other) {
               return Linked.Units.mayLink(Owner, Other);
             });
    };
    std::string Name = Stem;
    for (unsigned Number = 2; IsTaken(Name); ++Number)
      Name = Stem + std::to_string(Number);
    AccessorOwners[Name].push_back(Owner);
    return Name;
  }

  StringRef addAccessor(Ref<Call> Launch, ReferenceId Id, UnitId Owner) {
    const StringRef Failure =
        "this launch cannot see the texture, and an accessor has no place";
    const Reference &Needed = Linked.References[Id];
    const DeclaredFunction &Kernel =
        Linked.Parses[Launch.Parse].Functions[Launch->Callees.front()];
    if (Kernel.Signatures.empty() || !canFollow(Kernel.Signatures[0].Where) ||
        (Planned.References[Id].Typed && !portableHandleType(Needed)))
      return Failure;
    const Extent &Prototype = Kernel.Signatures[0].Where;
    const Ref<Extent> Definition = placeDefinition(
        Needed, Linked.functionOf(Launch.Parse, Launch->Callees.front()), Owner,
        Prototype.Namespace);
    if (!Definition.It)
      return Failure;
    // One that follows a kernel under #if serves only that kernel's launches.
    const std::vector<std::string> Holding =
        Tree.conditionsAt(Definition->Last.FileLoc);
    const auto [Entry, IsNew] = AccessorIds.try_emplace(
        {Id, Owner, Prototype.Namespace, Prototype.InExternC, Holding},
        Planned.Accessors.size());
    if (IsNew)
      Planned.Accessors.push_back({Id, nameAccessor(Needed, Owner),
                                   Prototype.Namespace, Prototype.InExternC,
                                   Definition});
    Planned.Accessors[Entry->second].Declarations.push_back(
        {Launch.Parse, &Prototype});
    Planned.LaunchArguments[Launch.It][Id].Accessor = Entry->second;
    return addPlaceholders(Planned, Id, Owner, Holding);
  }

  Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  std::map<Node, std::set<Instance>> Reads;
  std::map<ReferenceId, std::set<UnitId>> Binders;
  /// Those that suit every instantiation of a launch.
  std::map<std::pair<ReferenceId, Site>, std::vector<std::string>> Spellings;
  std::map<std::tuple<ReferenceId, UnitId, std::string, bool,
                      std::vector<std::string>>,
           unsigned>
      AccessorIds;
  std::map<std::string, std::vector<UnitId>> AccessorOwners;
};

} // namespace

void findLaunchArguments(Plan &Planned) { ArgumentFinder(Planned).run(); }

} // namespace tex2obj
