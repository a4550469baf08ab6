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
using Node = std::pair<UnitId, RoutineId>;
/// One unit's copy of a texture.
using Instance = std::pair<SlotId, UnitId>;

std::map<Node, std::set<Instance>> findReads(const Program &Linked) {
  Spread<Node, Instance> Reads;
  const auto NodeOf = [&](unsigned Parse, unsigned Function) {
    return Node(Linked.unitOf(Parse), Linked.routineOf(Parse, Function));
  };
  for (const Ref<Call> &Each : Linked.Calls)
    if (Each->Caller != None &&
        Linked.Parses[Each.Parse].Functions[Each->Caller].Runs != Space::Host)
      for (const unsigned Callee : Each->Callees)
        Reads.connect(NodeOf(Each.Parse, Callee),
                      NodeOf(Each.Parse, Each->Caller));
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses))
    for (const auto &[A, B] : Facts.Ties) {
      Reads.connect(NodeOf(Parse, A), NodeOf(Parse, B));
      Reads.connect(NodeOf(Parse, B), NodeOf(Parse, A));
    }
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Routines))
    for (const Ref<Function> &Version : Each.Versions) {
      const UnitId From = Linked.unitOf(Version.Parse);
      if (Each.Runs == Space::Host || Version->isDefined())
        continue;
      // A pointer may come from any unit that has its type.
      for (const UnitId Definer : Version->IsPointerType
                                      ? Each.Definers
                                      : Linked.definersFor(Id, From))
        Reads.connect({Definer, Id}, {From, Id});
    }
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
    for (const Ref<Mention> &Use : Each.Mentions)
      if (Use->InDevice && Use->Function != None)
        Reads.add(NodeOf(Use.Parse, Use->Function),
                  {Id, Linked.unitOf(Use.Parse)});
  Reads.run();
  return std::move(Reads.Values);
}

class SourceFinder {
public:
  explicit SourceFinder(Plan &Made)
      : Made(Made), Linked(Made.Linked), Tree(Linked.Tree),
        Reads(findReads(Linked)) {}

  void run() {
    for (const Ref<Call> &Each : Linked.Calls)
      for (const MemberHolder &Member : Each->Members)
        narrowSpellings(Each, Member);
    for (const Ref<Call> &Each : Linked.Calls) {
      if (Each->Kind == Call::Plain || Made.calleeOf(Each).Fixed ||
          Made.spaceOf(Each.Parse, Each->Caller) != Space::Host)
        continue;
      for (const SlotId Id :
           llvm::make_first_range(Made.calleeOf(Each).Handles))
        if (Made.Slots[Id].Route != Way::DeviceVariable)
          if (const StringRef Why = find(Each, Id); !Why.empty())
            Made.useVariable(Id, {Each->At.Shown, Why.str()});
    }
  }

private:
  void narrowSpellings(Ref<Call> Launch, const MemberHolder &Member) {
    const SlotId Id = Linked.slotOf(Launch.Parse, Member.Texture);
    std::vector<std::string> &Left =
        Spellings.try_emplace({Id, Launch->At.Shown}, Member.Spellings)
            .first->second;
    std::erase_if(Left, [&](const std::string &Each) {
      return !llvm::is_contained(Member.Spellings, Each);
    });
    // Code outside the tree may instantiate a header's template otherwise.
    if (Launch->InTemplate && !Member.Spellings.empty() &&
        Launch->At.Shown.File != Linked.Units[Linked.unitOf(Launch.Parse)].Main)
      std::erase(Left, Member.Spellings.back());
  }

  StringRef findMember(Ref<Call> Launch, SlotId Id) {
    const std::vector<std::string> &Left = Spellings[{Id, Launch->At.Shown}];
    if (Left.empty())
      return "no one spelling names the specialization that this launch reads";
    Made.Sources[Launch.It][Id].Holder = Left.front();
    return "";
  }

  /// Why there is no source; empty if there is.
  StringRef find(Ref<Call> Launch, SlotId Id) {
    const Slot &Needed = Linked.Slots[Id];
    if (Needed.first().Kind == Texture::TemplateMember)
      return findMember(Launch, Id);
    const UnitId Here = Linked.unitOf(Launch.Parse);
    std::set<UnitId> Owners;
    for (const unsigned Callee : Launch->Callees)
      for (const auto &[Read, Owner] :
           Reads[{Here, Linked.routineOf(Launch.Parse, Callee)}])
        if (Read == Id)
          Owners.insert(Owner);
    // A kernel that only shares its parameters with the reader may get any.
    const bool AnyWillDo = Owners.empty() || Needed.IsShared;
    if ((AnyWillDo || Owners == std::set{Here}) && isVisible(Launch, Needed)) {
      if (!AnyWillDo)
        noteIfBoundElsewhere(Launch, Id);
      Made.Sources[Launch.It][Id].Holder = spellHolder(Needed, Launch);
      return addPlaceholders(Made, Id, Here, conditionsFor(Launch));
    }
    if (Owners.empty())
      for (const Ref<Texture> &Each : Needed.Declarations)
        Owners.insert(Linked.unitOf(Each.Parse));
    if (Owners.size() > 1 && !Needed.IsShared)
      return "this launch reaches the copies of several units";
    return addAccessor(Launch, Id, *Owners.begin());
  }

  /// Each unit that includes a header has its own copy of the texture.
  void noteIfBoundElsewhere(Ref<Call> Launch, SlotId Id) {
    const auto [Entry, IsNew] = Binders.try_emplace(Id);
    if (IsNew)
      Entry->second = Linked.bindersOf(Linked.Slots[Id]);
    const UnitId Here = Linked.unitOf(Launch.Parse);
    if (Entry->second.empty() || Entry->second.contains(Here) ||
        Launch->Guessed || !Linked.Parses[Launch.Parse].Overrides.empty() ||
        Linked.Units[Here].IsOrphan)
      return;
    const std::string Copy =
        "the " + inQuotes(Linked.Slots[Id].first().Name) + " of " +
        llvm::sys::path::filename(Tree[Linked.Units[Here].Main].Path).str();
    const Function &Kernel =
        Linked.Parses[Launch.Parse].Functions[Launch->Callees.front()];
    const RoutineId Own =
        Linked.routineOf(Launch.Parse, Launch->Callees.front());
    // A template's copies in several units share one symbol. With CUDA 11.8,
    // what it read varied with the order of linking, loading and binding.
    if (Kernel.IsTemplate && !Kernel.Symbol.empty() &&
        llvm::any_of(Linked.Calls, [&](Ref<Call> Other) {
          return !Other->Guessed &&
                 Entry->second.contains(Linked.unitOf(Other.Parse)) &&
                 Linked.Units.mayLink(Here, Linked.unitOf(Other.Parse)) &&
                 Linked.routineOf(Other.Parse, Other->Callees.front()) == Own;
        }))
      Made.Findings.push_back(
          {{Id},
           Code::UnclearLinkage,
           Launch->At.Shown,
           "link order decides whether this launch reads " + Copy +
               ", which is never bound, or another file's"});
    else
      Made.Findings.push_back(
          {{},
           Code::NeverBound,
           Launch->At.Shown,
           "this launch reads " + Copy + ", and only other files bind theirs",
           Id});
  }

  bool isVisible(Ref<Call> Launch, const Slot &Needed) const {
    bool InOtherBranch = false, Later = false;
    for (const Ref<Texture> &Each : Needed.Declarations) {
      if (Each.Parse == Launch.Parse &&
          Each->NameToken.Token < Launch->At.Token)
        return true;
      Later |= Each.Parse == Launch.Parse ||
               (Each->NameToken.Shown.File == Launch->At.Shown.File &&
                Each->NameToken.Shown > Launch->At.Shown);
      InOtherBranch |= Linked.unitOf(Each.Parse) == Linked.unitOf(Launch.Parse);
    }
    return InOtherBranch && !Later;
  }

  std::string spellHolder(const Slot &Needed, Ref<Call> Launch) const {
    const Texture &First = Needed.first();
    if (Launch->Caller == None ||
        llvm::any_of(Needed.Declarations,
                     [](Ref<Texture> Each) { return Each->NameIsShared; }) ||
        Linked.Routines[Linked.routineOf(Launch.Parse, Launch->Caller)]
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
    std::vector<std::string> Holding = Tree.conditionsAt(Launch->At.Shown);
    const Routine &Kernel =
        Linked
            .Routines[Linked.routineOf(Launch.Parse, Launch->Callees.front())];
    std::set<Site> Definitions;
    for (const Ref<Function> &Version : Kernel.Versions)
      for (const Signature &Each : Version->Signatures)
        if (Each.IsDefinition)
          Definitions.insert(Each.Name.Shown);
    if (Definitions.size() == 1 && Launch->Callees.size() == 1)
      llvm::append_range(Holding, Tree.conditionsAt(*Definitions.begin()));
    return Holding;
  }

  bool canFollow(const Extent &Where) const {
    return !Where.Nested && Made.canEdit(Where.Last) &&
           !Tree.inMacroDefinition(Where.Last.Written.Begin);
  }

  /// Beside the texture if it always exists there; otherwise after the kernel.
  Ref<Extent> placeDefinition(const Slot &Needed, RoutineId Kernel,
                              UnitId Owner, StringRef Namespace) const {
    const auto Suits = [&](unsigned Parse, const Extent &Where) {
      return Linked.unitOf(Parse) == Owner && canFollow(Where) &&
             Where.Namespace == Namespace &&
             Linked.Units.including(Where.Last.Shown.File).size() == 1;
    };
    for (const Ref<Texture> &Each : Needed.Declarations)
      if (Suits(Each.Parse, Each->Where) &&
          Tree.conditionsAt(Each->NameToken.Shown).empty())
        return {Each.Parse, &Each->Where};
    std::map<Site, Ref<Extent>> Definitions;
    for (const Ref<Function> &Version : Linked.Routines[Kernel].Versions)
      for (const Signature &Each : Version->Signatures)
        if (Each.IsDefinition && Suits(Version.Parse, Each.Where))
          Definitions[Each.Name.Shown] = {Version.Parse, &Each.Where};
    return Definitions.size() == 1 ? Definitions.begin()->second
                                   : Ref<Extent>();
  }

  std::string nameAccessor(const Slot &Needed, UnitId Owner) {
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

  StringRef addAccessor(Ref<Call> Launch, SlotId Id, UnitId Owner) {
    const StringRef Failure =
        "this launch cannot see the texture, and an accessor has no place";
    const Slot &Needed = Linked.Slots[Id];
    const Function &Kernel =
        Linked.Parses[Launch.Parse].Functions[Launch->Callees.front()];
    if (Kernel.Signatures.empty() || !canFollow(Kernel.Signatures[0].Where) ||
        (Made.Slots[Id].Typed && !portableHandleType(Needed)))
      return Failure;
    const Extent &Prototype = Kernel.Signatures[0].Where;
    const Ref<Extent> Definition = placeDefinition(
        Needed, Linked.routineOf(Launch.Parse, Launch->Callees.front()), Owner,
        Prototype.Namespace);
    if (!Definition.It)
      return Failure;
    // One that follows a kernel under #if serves only that kernel's launches.
    const std::vector<std::string> Holding =
        Tree.conditionsAt(Definition->Last.Shown);
    const auto [Entry, IsNew] = AccessorIds.try_emplace(
        {Id, Owner, Prototype.Namespace, Prototype.InExternC, Holding},
        Made.Accessors.size());
    if (IsNew)
      Made.Accessors.push_back({Id, nameAccessor(Needed, Owner),
                                Prototype.Namespace, Prototype.InExternC,
                                Definition});
    Made.Accessors[Entry->second].Declarations.push_back(
        {Launch.Parse, &Prototype});
    Made.Sources[Launch.It][Id].Accessor = Entry->second;
    return addPlaceholders(Made, Id, Owner, Holding);
  }

  Plan &Made;
  const Program &Linked;
  const SourceTree &Tree;
  std::map<Node, std::set<Instance>> Reads;
  std::map<SlotId, std::set<UnitId>> Binders;
  /// Those that suit every instantiation of a launch.
  std::map<std::pair<SlotId, Site>, std::vector<std::string>> Spellings;
  std::map<
      std::tuple<SlotId, UnitId, std::string, bool, std::vector<std::string>>,
      unsigned>
      AccessorIds;
  std::map<std::string, std::vector<UnitId>> AccessorOwners;
};

} // namespace

void findSources(Plan &Made) { SourceFinder(Made).run(); }

} // namespace tex2obj
