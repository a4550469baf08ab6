// Which groups behave the same with plain cudaCreateTextureObject calls at
// their binds, and a wait for the device before each destroy.

#include "tool/edit/Layout.h"
#include "tool/plan/ObjectLifetime.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using Verdict = std::optional<Obstacle>;

class InlineProver {
public:
  explicit InlineProver(const Plan &Made)
      : Made(Made), Linked(Made.Linked), Tree(Linked.Tree), Lifetimes(Made) {
    for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
      for (const ApiCall &Each : Facts.ApiCalls)
        if (Each.Texture != None)
          Calls[Linked.slotOf(Parse, Each.Texture)].push_back(&Each);
      for (const SamplerWrite &Each : Facts.SamplerWrites)
        if (Each.Texture != None)
          Writes[Linked.slotOf(Parse, Each.Texture)].push_back(&Each);
    }
  }

  Verdict prove(SlotId Id) {
    if (Verdict Why = proveDeclaration(Id))
      return Why;
    const Texture &Declared = Linked.Slots[Id].first();
    for (const Ref<Mention> &Use : Linked.Slots[Id].Mentions)
      if (Verdict Why = proveMention(Declared, Use))
        return Why;
    for (const ApiCall *Each : Calls[Id])
      if (Verdict Why = proveCall(Declared, *Each))
        return Why;
    for (const SamplerWrite *Each : Writes[Id])
      if (Verdict Why = proveWrite(Declared, *Each))
        return Why;
    // Linear memory ignores the sampler.
    return Lifetimes.check(Id, llvm::any_of(Calls[Id], [](const ApiCall *Each) {
                             return Each->Api->binds() &&
                                    Each->Api->Name != "cudaBindTexture";
                           }));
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
    if (First.Kind != Texture::Global || Each.IsShared)
      return Obstacle{Where, "it is a member, a local or extern"};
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

  Verdict proveMention(const Texture &Declared, Ref<Mention> Use) const {
    if (Use->InDevice)
      return std::nullopt;
    const Span Name = Use->Name.Written;
    const SourceFile &File = Tree[Use->Name.Shown.File];
    if (Use->Use == Mention::Value || Name.Begin != Use->Name.Shown)
      return Obstacle{Use->Name.Shown, "it is used as a value, or in a macro"};
    const size_t Field = File.tokenAt(Name.Begin.Offset) + 2;
    if (Use->Use == Mention::Field &&
        (Declared.IsSurface ||
         (File.tokens()[Field] != "channelDesc" &&
          !findLegacyName(File.tokens()[Field].Text, LegacyName::Field))))
      return Obstacle{Name.Begin, "a descriptor has no such field"};
    return std::nullopt;
  }

  Verdict proveCall(const Texture &Declared, const ApiCall &Each) const {
    const Site Where = Each.Name.Shown, Written = Each.Name.Written.Begin;
    const StringRef Name = Each.Api->Name;
    if (!Each.Arguments || !Written.valid() || Tree.inMacroDefinition(Written))
      return Obstacle{Where, "this call is written in a macro"};
    const Statement Around = statementAround(Tree, Written);
    if (!Around.First.valid() || (Each.LastCondition.File == Written.File &&
                                  Each.LastCondition >= Around.First.Begin))
      return Obstacle{Where, "no statement can be put before this call"};
    if (Name == "cudaUnbindTexture")
      return std::nullopt;
    if (!Each.Api->binds() || Name == "cudaBindTextureToMipmappedArray")
      return Obstacle{Where, "this call has no one plain equivalent"};
    if (Declared.Arguments.size() > 2 &&
        Declared.Arguments[2] != "cudaReadModeElementType" &&
        mentionsHalves(Tree[Written.File]))
      return Obstacle{Where, "an object cannot normalize halves"};
    if (Each.Api->bindsArray())
      return std::nullopt;
    if (!llvm::is_contained({"0", "NULL", "nullptr"},
                            Tree.text(itemOf(Tree, *Each.Arguments, 0))))
      return Obstacle{Where,
                      "this bind may report an offset, which objects lack"};
    if (Name == "cudaBindTexture" && Each.Arguments->Size == 4 &&
        !Each.EndsWithSize && !Each.EndsWithFormat)
      return Obstacle{Where, "this bind may end with a size or a format"};
    return std::nullopt;
  }

  static bool mentionsHalves(const SourceFile &File) {
    return llvm::any_of(File.tokens(), [](const RawToken &Each) {
      return Each.Text.starts_with("cudaCreateChannelDescHalf");
    });
  }

  static Verdict proveWrite(const Texture &Declared, const SamplerWrite &Each) {
    if (Each.Object.empty())
      return Obstacle{Each.Field.Shown,
                      "a launch may see this write before the next bind"};
    const bool HasOneAxis =
        Declared.Arguments.size() < 2 ||
        llvm::is_contained({"1", "cudaTextureType1D"}, Declared.Arguments[1]);
    const auto MayBeBorder = [](double Mode) { return Mode > 2; };
    if (HasOneAxis && Each.Api->Name == "addressMode" && Each.Axis != 0U &&
        (Each.Values.empty() || llvm::any_of(Each.Values, MayBeBorder)))
      return Obstacle{Each.Field.Shown, "an object would apply a border on an "
                                        "axis that this texture lacks"};
    return std::nullopt;
  }

  const Plan &Made;
  const Program &Linked;
  const SourceTree &Tree;
  ObjectLifetimes Lifetimes;
  std::map<SlotId, std::vector<const ApiCall *>> Calls;
  std::map<SlotId, std::vector<const SamplerWrite *>> Writes;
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
