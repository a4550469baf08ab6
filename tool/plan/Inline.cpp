// Which groups behave the same with plain cudaCreateTextureObject calls at
// their binds, and a wait for the device before each destroy.

#include "tool/edit/Layout.h"
#include "tool/plan/ObjectLifetime.h"
#include "tool/scan/MacroArguments.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using Objection = std::optional<Obstacle>;

class InlineProver {
public:
  explicit InlineProver(const Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree),
        Lifetimes(Planned) {
    for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
      for (const ApiCall &Api : Facts.ApiCalls)
        if (Api.Texture != None)
          Calls[Linked.referenceOf(Parse, Api.Texture)].push_back(
              {static_cast<unsigned>(Parse), &Api});
      for (const SamplerWrite &Write : Facts.SamplerWrites)
        if (Write.Texture != None)
          Writes[Linked.referenceOf(Parse, Write.Texture)].push_back(&Write);
    }
  }

  Objection prove(ReferenceId Id) {
    if (Objection Why = proveDeclaration(Id))
      return Why;
    const DeclaredReference &Declared = Linked.References[Id].first();
    for (const Ref<Mention> &Use : Linked.References[Id].Mentions)
      if (Objection Why = proveMention(Declared, Use))
        return Why;
    for (const Ref<ApiCall> &Api : Calls[Id])
      if (Objection Why = proveCall(Declared, *Api, Api.Parse))
        return Why;
    for (const SamplerWrite *Write : Writes[Id])
      if (Objection Why = proveWrite(Declared, *Write))
        return Why;
    // Linear memory ignores the sampler.
    return Lifetimes.check(Id, llvm::any_of(Calls[Id], [](Ref<ApiCall> Api) {
                             return Api->Api->binds() &&
                                    Api->Api->Name != "cudaBindTexture";
                           }));
  }

private:
  Objection proveDeclaration(ReferenceId Id) const {
    const Reference &Declared = Linked.References[Id];
    const ReferencePlan &Chosen = Planned.References[Id];
    const DeclaredReference &First = Declared.first();
    const Site Where = First.NameToken.FileLoc;
    if (const auto Known = Planned.Learned.NotInline.find(Linked.keyOf(Id));
        Known != Planned.Learned.NotInline.end())
      return Known->second;
    if (First.Kind != DeclaredReference::Global || Declared.IsShared)
      return Obstacle{Where, "it is a member, a local or extern"};
    if (!Declared.Namesakes.empty())
      return Obstacle{Where,
                      "other flags could make a use of it mean its namesake"};
    if (Chosen.Typed || Chosen.Passing == HandlePassing::Member ||
        Chosen.Passing == HandlePassing::DeviceVariable)
      return Obstacle{Where, "no plain parameter carries it"};
    if (!First.Type.IsSpelled || First.HasInitializer ||
        First.Type.Arguments.empty() ||
        Tree.inMacroDefinition(First.NameToken.SpellingLoc.Begin) ||
        !Chosen.Placeholders.empty() ||
        llvm::any_of(Declared.Declarations, [&](Ref<DeclaredReference> Other) {
          return Other->NameToken.FileLoc != Where;
        }))
      return Obstacle{Where,
                      "its declaration depends on a typedef, a macro, an #if "
                      "or an initializer"};
    return std::nullopt;
  }

  Objection proveMention(const DeclaredReference &Declared,
                         Ref<Mention> Use) const {
    if (Use->InDevice)
      return std::nullopt;
    const Span Name = Use->Name.SpellingLoc;
    const SourceFile &File = Tree[Use->Name.FileLoc.File];
    if (Use->Use == Mention::Value || Name.Begin != Use->Name.FileLoc)
      return Obstacle{Use->Name.FileLoc,
                      "it is used as a value, or in a macro"};
    const size_t Field = File.tokenAt(Name.Begin.Offset) + 2;
    if (Use->Use == Mention::Field &&
        (Declared.IsSurface ||
         (File.tokens()[Field] != "channelDesc" &&
          !findLegacyName(File.tokens()[Field].Text, LegacyName::Field))))
      return Obstacle{Name.Begin, "a descriptor has no such field"};
    return std::nullopt;
  }

  bool macrosRunFirst(Site Statement, Site Call, unsigned Parse) {
    const SourceFile &File = Tree[Call.File];
    const UnitFacts &Facts = Linked.Parses[Parse];
    const size_t First = File.tokenAt(Statement.Offset);
    return runsFirst(
        File.tokens().drop_front(First), File.tokenAt(Call.Offset) - First,
        Macros, [&](StringRef Name) {
          return llvm::none_of(Facts.Errors, [&](const ParseError &Error) {
            return Error.IsUndeclaredName && Error.Subject == Name;
          });
        });
  }

  Objection proveCall(const DeclaredReference &Declared, const ApiCall &Api,
                      unsigned Parse) {
    const Site Where = Api.Name.FileLoc, Written = Api.Name.SpellingLoc.Begin;
    const StringRef Name = Api.Api->Name;
    if (!Api.Arguments || !Written.valid() || Tree.inMacroDefinition(Written))
      return Obstacle{Where, "this call is written in a macro"};
    const Statement Around = statementAround(Tree, Written);
    if (!Around.First.valid() || (Api.LastCondition.File == Written.File &&
                                  Api.LastCondition >= Around.First.Begin))
      return Obstacle{Where, "no statement can be put before this call"};
    if (!macrosRunFirst(Around.First.Begin, Written, Parse))
      return Obstacle{
          Where, "a macro around this call may skip it, or do something first"};
    if (Name == "cudaUnbindTexture")
      return std::nullopt;
    if (!Api.Api->binds() || Name == "cudaBindTextureToMipmappedArray")
      return Obstacle{Where, "this call has no one plain equivalent"};
    if (Declared.Type.Arguments.size() > 2 &&
        Declared.Type.Arguments[2] != "cudaReadModeElementType" &&
        mentionsHalves(Tree[Written.File]))
      return Obstacle{Where, "an object cannot normalize halves"};
    if (Api.Api->bindsArray())
      return std::nullopt;
    if (!llvm::is_contained({"0", "NULL", "nullptr"},
                            Tree.text(itemOf(Tree, *Api.Arguments, 0))))
      return Obstacle{Where,
                      "this bind may report an offset, which objects lack"};
    if (Name == "cudaBindTexture" && Api.Arguments->Size == 4 &&
        Api.EndsWith == ApiCall::Unknown)
      return Obstacle{Where, "this bind may end with a size or a format"};
    return std::nullopt;
  }

  static bool mentionsHalves(const SourceFile &File) {
    return llvm::any_of(File.tokens(), [](const RawToken &Token) {
      return Token.Text.starts_with("cudaCreateChannelDescHalf");
    });
  }

  static Objection proveWrite(const DeclaredReference &Declared,
                              const SamplerWrite &Write) {
    if (Write.Object.empty())
      return Obstacle{Write.Field.FileLoc,
                      "a launch may see this write before the next bind"};
    const bool HasOneAxis = Declared.Type.Arguments.size() < 2 ||
                            llvm::is_contained({"1", "cudaTextureType1D"},
                                               Declared.Type.Arguments[1]);
    const auto MayBeBorder = [](double Mode) { return Mode > 2; };
    if (HasOneAxis && Write.Api->Name == "addressMode" && Write.Axis != 0U &&
        (Write.Values.empty() || llvm::any_of(Write.Values, MayBeBorder)))
      return Obstacle{Write.Field.FileLoc,
                      "an object would apply a border on an "
                      "axis that this texture lacks"};
    return std::nullopt;
  }

  const Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  ObjectLifetimes Lifetimes;
  MacroIndex Macros{Tree};
  std::map<ReferenceId, std::vector<Ref<ApiCall>>> Calls;
  std::map<ReferenceId, std::vector<const SamplerWrite *>> Writes;
};

} // namespace

void chooseInline(Plan &Planned) {
  InlineProver Prover(Planned);
  std::map<GroupId, Obstacle> Kept;
  for (ReferenceId Id = 0; Id < Planned.References.size(); ++Id)
    if (const Objection Why = Prover.prove(Id)) {
      Planned.References[Id].WhyHeader = *Why;
      Kept.try_emplace(Planned.Groups.find(Id), *Why);
    }
  for (ReferenceId Id = 0; Id < Planned.References.size(); ++Id) {
    ReferencePlan &Chosen = Planned.References[Id];
    const auto Why = Kept.find(Planned.Groups.find(Id));
    Chosen.Inline = Why == Kept.end();
    if (!Chosen.Inline && !Chosen.WhyHeader.Where.valid())
      Chosen.WhyHeader = {Why->second.Where,
                          "another texture of its kernels does"};
  }
}

} // namespace tex2obj
