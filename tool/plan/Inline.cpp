// Which groups behave the same with plain cudaCreateTextureObject calls at
// their binds, and a wait for the device before each destroy.

#include "tool/edit/Layout.h"
#include "tool/plan/Plan.h"
#include "tool/plan/Spread.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using Verdict = std::optional<Obstacle>;

/// Names that show a program to need more than one object and a blocking
/// destroy.
struct Hazard {
  StringRef Name, Reason;
};
constexpr StringRef Resets = "a reset would leave the object dangling";
constexpr StringRef Devices = "each device needs an object of its own";
constexpr StringRef Overlaps =
    "waiting to destroy the object would stall other work";
constexpr std::array Hazards =
    std::to_array<Hazard>({{"cudaDeviceReset", Resets},
                           {"cudaThreadExit", Resets},
                           {"cudaSetDevice", Devices},
                           {"cuCtxSetCurrent", Devices},
                           {"cuCtxPushCurrent", Devices},
                           {"cudaStreamCreate", Overlaps},
                           {"cudaStreamCreateWithFlags", Overlaps},
                           {"cudaStreamCreateWithPriority", Overlaps},
                           {"cudaStreamBeginCapture", Overlaps},
                           {"cudaHostAlloc", Overlaps},
                           {"cudaHostRegister", Overlaps},
                           {"cudaHostGetDevicePointer", Overlaps}});

class InlineProver {
public:
  explicit InlineProver(const Plan &Made)
      : Made(Made), Linked(Made.Linked), Tree(Linked.Tree) {
    for (const Ref<Call> &Each : Linked.Calls)
      if (Each->Kind != Call::Plain)
        Launchers.add(Linked.routineOf(Each.Parse, Each->Caller), true);
    for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
      for (const HostCall &Each : Facts.Flow.HostCalls)
        Launchers.connect(Linked.routineOf(Parse, Each.Callee),
                          Linked.routineOf(Parse, Each.Caller));
      for (const ApiCall &Each : Facts.ApiCalls)
        if (Each.Texture != None)
          Calls[Linked.slotOf(Parse, Each.Texture)].push_back(
              {static_cast<unsigned>(Parse), &Each});
    }
    Launchers.run();
    for (FileId File = 0; File < Tree.size(); ++File)
      for (const Hazard &Each : Hazards)
        if (Tree[File].mentions(Each.Name))
          Found.emplace_back(File, &Each);
  }

  Verdict prove(SlotId Id) {
    if (Verdict Why = proveDeclaration(Id))
      return Why;
    for (const Ref<Mention> &Use : Linked.Slots[Id].Mentions)
      if (Verdict Why = proveMention(Use))
        return Why;
    for (const Ref<ApiCall> &Each : Calls[Id])
      if (Verdict Why = proveCall(*Each))
        return Why;
    for (const Ref<Texture> &Declared : Linked.Slots[Id].Declarations) {
      for (const SamplerWrite &Each :
           Linked.Parses[Declared.Parse].SamplerWrites)
        if (Each.Texture != None &&
            Linked.slotOf(Declared.Parse, Each.Texture) == Id &&
            !isBoundAtOnce(Id, {Declared.Parse, &Each}))
          return Obstacle{Each.Field.Shown,
                          "a launch may see this write before the next bind"};
      if (Verdict Why = proveProgram(Linked.unitOf(Declared.Parse)))
        return Why;
    }
    return std::nullopt;
  }

private:
  Verdict proveDeclaration(SlotId Id) const {
    const Slot &Each = Linked.Slots[Id];
    const SlotPlan &Planned = Made.Slots[Id];
    const Texture &First = Each.first();
    const Site Where = First.NameToken.Shown;
    if (const auto Known = Made.Learned.NotInline.find(Id);
        Known != Made.Learned.NotInline.end())
      return Known->second;
    if (First.IsSurface || First.Kind != Texture::Global || Each.IsShared)
      return Obstacle{Where, "it is a surface, a member, a local or extern"};
    if (Planned.Typed || Planned.Route == Way::Member ||
        Planned.Route == Way::DeviceVariable)
      return Obstacle{Where, "no plain parameter carries it"};
    if (!First.SpellsType || First.HasInitializer || First.Arguments.empty() ||
        Tree.inMacroDefinition(First.NameToken.Written.Begin) ||
        !Planned.Placeholders.empty() ||
        llvm::any_of(Each.Declarations, [&](Ref<Texture> Other) {
          return Other->NameToken.Shown != Where;
        }))
      return Obstacle{Where,
                      "its declaration depends on a typedef, a macro, an #if "
                      "or an initializer"};
    return std::nullopt;
  }

  Verdict proveMention(Ref<Mention> Use) const {
    if (Use->InDevice)
      return std::nullopt;
    const Span Name = Use->Name.Written;
    const SourceFile &File = Tree[Use->Name.Shown.File];
    if (Use->Use == Mention::Value || Name.Begin != Use->Name.Shown)
      return Obstacle{Use->Name.Shown, "it is used as a value, or in a macro"};
    const size_t Field = File.tokenAt(Name.Begin.Offset) + 2;
    if (Use->Use == Mention::Field &&
        !findLegacyName(File.tokens()[Field].Text, LegacyName::Field))
      return Obstacle{Name.Begin, "a descriptor has no such field"};
    return std::nullopt;
  }

  Verdict proveCall(const ApiCall &Each) const {
    const Site Where = Each.Name.Shown;
    const StringRef Name = Each.Api->Name;
    const Span Statement = plainStatementAround(Tree, Where);
    if (!Each.Arguments || Each.Name.Written.Begin != Where ||
        Each.Name.Pasted || !Statement.valid())
      return Obstacle{Where, "no statement can be put before this call"};
    if (Name == "cudaUnbindTexture")
      return semicolonAfter(Tree, Each.Arguments->Close.Written.Begin)
                         .valid() &&
                     Tree.text(Statement) != "return"
                 ? Verdict()
                 : Obstacle{Where, "no statement can be put after this call"};
    if (Name == "cudaBindTextureToArray")
      return std::nullopt;
    if (Name != "cudaBindTexture" && Name != "cudaBindTexture2D")
      return Obstacle{Where, "this call has no one plain equivalent"};
    if (!llvm::is_contained({"0", "NULL", "nullptr"},
                            Tree.text(itemOf(Tree, *Each.Arguments, 0))))
      return Obstacle{Where,
                      "this bind may report an offset, which objects lack"};
    if (Name == "cudaBindTexture" && Each.Arguments->Size < 5 &&
        (Each.Arguments->Size < 4 || !Each.EndsWithSize))
      return Obstacle{Where, "this bind gives no size"};
    return std::nullopt;
  }

  /// Whether the write's own block goes on to a bind with no launch between.
  bool isBoundAtOnce(SlotId Id, Ref<SamplerWrite> Write) {
    const auto Next = llvm::find_if(Calls[Id], [&](Ref<ApiCall> Each) {
      return Each.Parse == Write.Parse && Each->Api->binds() &&
             Each->Name.Token > Write->Field.Token;
    });
    const Site From = Write->Field.Shown;
    if (Write->Object.empty() || Next == Calls[Id].end() ||
        (*Next)->Name.Shown.File != From.File)
      return false;
    const SourceFile &File = Tree[From.File];
    const uint32_t To = (*Next)->Name.Shown.Offset;
    int Depth = 0;
    for (size_t At = File.tokenAt(From.Offset); At < File.tokenAt(To); ++At) {
      const StringRef Text = File.tokens()[At].Text;
      Depth += (Text == "{") - (Text == "}");
      if (Depth < 0 ||
          llvm::is_contained({"return", "break", "continue", "goto"}, Text))
        return false;
    }
    const auto IsBetween = [&](TokenIndex At) {
      return Write->Field.Token < At && At < (*Next)->Name.Token;
    };
    const UnitFacts &Facts = Linked.Parses[Write.Parse];
    return Depth == 0 && !File.Directives.hasBranchBetween(From.Offset, To) &&
           llvm::none_of(
               Facts.Calls,
               [&](const Call &Each) { return IsBetween(Each.At.Token); }) &&
           llvm::none_of(Facts.Flow.HostCalls, [&](const HostCall &Each) {
             const RoutineId Callee =
                 Linked.routineOf(Write.Parse, Each.Callee);
             return IsBetween(Each.At) &&
                    (Launchers.Values.contains(Callee) ||
                     Linked.Routines[Callee].Definers.empty());
           });
  }

  Verdict proveProgram(UnitId Own) const {
    for (const auto &[Id, Each] : Found)
      if (llvm::any_of(Linked.Units.including(Id), [&](UnitId Other) {
            return Linked.Units.mayLink(Own, Other);
          }))
        return Obstacle{{Id, llvm::find(Tree[Id].tokens(), Each->Name)->Offset},
                        Each->Reason.str()};
    if (Linked.Units[Own].ProgramFolder.empty())
      return Obstacle{
          {Linked.Units[Own].Main, 0},
          "this is a library, whose callers may use several devices"};
    return std::nullopt;
  }

  const Plan &Made;
  const Program &Linked;
  const SourceTree &Tree;
  Spread<RoutineId, bool> Launchers;
  std::map<SlotId, std::vector<Ref<ApiCall>>> Calls;
  std::vector<std::pair<FileId, const Hazard *>> Found;
};

} // namespace

void chooseInline(Plan &Made) {
  InlineProver Prover(Made);
  std::map<unsigned, Obstacle> Kept;
  for (SlotId Id = 0; Id < Made.Slots.size(); ++Id)
    if (const Verdict Why = Prover.prove(Id)) {
      Made.Slots[Id].WhyHeader = *Why;
      Kept.try_emplace(Made.Groups.find(Id), *Why);
    }
  for (SlotId Id = 0; Id < Made.Slots.size(); ++Id) {
    SlotPlan &Planned = Made.Slots[Id];
    const auto Why = Kept.find(Made.Groups.find(Id));
    Planned.Inline = Why == Kept.end();
    if (!Planned.Inline && !Planned.WhyHeader.Where.valid())
      Planned.WhyHeader = {Why->second.Where,
                           "another texture of its kernels does"};
  }
}

} // namespace tex2obj
