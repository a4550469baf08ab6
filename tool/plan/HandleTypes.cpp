// Whether a texture travels as a plain cudaTextureObject_t, with the type
// written at each fetch, or as a handle that remembers its type.

#include "tool/plan/HandleTypes.h"
#include "tool/plan/Plan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// One of CUDA's texel types, such as "ushort" and "4"; none for other names.
std::optional<std::pair<StringRef, StringRef>>
splitTexel(const ReferenceType &Declared) {
  const StringRef Type =
      Declared.PlainTexel.empty() ? Declared.Arguments[0] : Declared.PlainTexel;
  static const llvm::StringMap<StringRef> Scalars = {
      {"signed char", "char"},      {"unsigned char", "uchar"},
      {"unsigned short", "ushort"}, {"unsigned int", "uint"},
      {"unsigned", "uint"},         {"int8_t", "char"},
      {"uint8_t", "uchar"},         {"int16_t", "short"},
      {"uint16_t", "ushort"},       {"int32_t", "int"},
      {"uint32_t", "uint"}};
  if (Scalars.contains(Type))
    return {{Scalars.lookup(Type), ""}};
  const StringRef Channel = Type.rtrim("124");
  if (!llvm::is_contained(
          {"char", "uchar", "short", "ushort", "int", "uint", "float"},
          Channel))
    return std::nullopt;
  return {{Channel, Type.drop_front(Channel.size())}};
}

std::optional<std::string> resultOf(const DeclaredReference &Declared,
                                    bool Gathers) {
  if (Declared.Type.Arguments.empty())
    return std::nullopt;
  const StringRef Mode = Declared.Type.Arguments.size() > 2
                             ? StringRef(Declared.Type.Arguments[2])
                             : "cudaReadModeElementType";
  const bool Normalizes = Mode == "cudaReadModeNormalizedFloat";
  if (!Normalizes && Mode != "cudaReadModeElementType")
    return std::nullopt;
  if (!Normalizes && !Gathers)
    return Declared.Type.Arguments[0];
  const auto Texel = splitTexel(Declared.Type);
  if (!Texel)
    return std::nullopt;
  return ((Normalizes ? "float" : Texel->first) +
          (Gathers ? "4" : Texel->second))
      .str();
}

} // namespace

std::optional<std::string> fetchType(const Program &Linked, Ref<Mention> Use) {
  const DeclaredReference &Seen =
      Linked.Parses[Use.Parse].Textures[Use->Texture];
  const bool Gathers = Use->FetchApi->Name.ends_with("gather");
  std::optional<std::string> Type = resultOf(Seen, Gathers);
  if (!Type)
    return std::nullopt;
  // Asked for a channel that the texel lacks, only a reference gave the first.
  if (const auto Texel = splitTexel(Seen.Type);
      Texel &&
      Use->Channel >= (Texel->second.empty() ? 1U : Texel->second[0] - '0') &&
      Texel->second != "4")
    return std::nullopt;
  // A typedef under #if may have another definition that no parse has shown.
  const bool MayVary =
      !Seen.Type.Typedef.empty() ||
      llvm::any_of(
          Linked.References[Linked.referenceOf(Use.Parse, Use->Texture)]
              .Declarations,
          [&](Ref<DeclaredReference> Declared) {
            return resultOf(*Declared, Gathers) != Type;
          });
  if (MayVary && (!followFrom(Linked.Tree.conditionsAt(Seen.Type.Where),
                              Linked.Tree.conditionsAt(Use->Name.FileLoc)) ||
                  (Seen.Type.Typedef.empty() &&
                   Seen.Type.Where.File != Use->Name.FileLoc.File)))
    return std::nullopt;
  if (!Seen.Type.TexelNamespace.empty() && Type == Seen.Type.Arguments[0] &&
      Use->Function != None &&
      Linked.Parses[Use.Parse].Functions[Use->Function].Qualified.starts_with(
          Seen.Type.TexelNamespace + "::"))
    return StringRef(Seen.Type.Arguments[0]).rsplit("::").second.str();
  return Type;
}

std::optional<std::string> portableHandleType(const Reference &Subject) {
  const auto Spell =
      [](const DeclaredReference &Declared) -> std::optional<std::string> {
    if (!Declared.Type.Typedef.empty())
      return Declared.Type.Typedef + "::Handle";
    if (Declared.Type.Arguments.empty())
      return std::nullopt;
    return (Declared.IsSurface ? "tex2obj::SurfaceHandle<"
                               : "tex2obj::Handle<") +
           llvm::join(Declared.Type.Arguments, ", ") + ">";
  };
  std::optional<std::string> Type = Spell(Subject.first());
  if (llvm::any_of(Subject.Declarations, [&](Ref<DeclaredReference> Other) {
        return Spell(*Other) != Type;
      }))
    return std::nullopt;
  return Type;
}

/// A variable that is found by name takes the place of its declaration, whose
/// type may be a typedef, or serve other references too.
static void typeVariablesAlike(Plan &Planned) {
  std::set<Span> TypedTexts;
  for (const bool Spreads : {false, true})
    for (const auto &[Id, Subject] : Planned.Linked.References.withIds())
      for (const Ref<DeclaredReference> &Declared : Subject.Declarations) {
        ReferencePlan &Chosen = Planned.References[Id];
        if (!Chosen.IsFoundByName)
          continue;
        Chosen.Typed |= !Declared->Type.IsSpelled ||
                        !Declared->Type.Text.valid() ||
                        (Spreads && TypedTexts.contains(Declared->Type.Text));
        if (Chosen.Typed)
          TypedTexts.insert(Declared->Type.Text);
      }
}

void chooseHandleTypes(Plan &Planned) {
  for (const auto &[Id, Declared] : Planned.Linked.References.withIds()) {
    // Each mention of a template's member gives the handle its type itself.
    if (Declared.first().Kind == DeclaredReference::TemplateMember)
      continue;
    Planned.References[Id].Typed =
        Planned.Learned.Typed.contains(Planned.Linked.keyOf(Id)) ||
        (!Declared.Namesakes.empty() &&
         Planned.References[Id].Passing == HandlePassing::DeviceVariable) ||
        llvm::any_of(Declared.Mentions, [&](Ref<Mention> Use) {
          return Use->InDevice && Use->Use != Mention::InAssembly &&
                 (Use->Use != Mention::Fetched || Use->NeedsTypedHandle ||
                  (!Declared.first().IsSurface &&
                   !fetchType(Planned.Linked, Use)));
        });
  }
  typeVariablesAlike(Planned);
  for (const ReferenceId Id : Planned.References.ids())
    if (Planned.Learned.KeptNames.contains(Planned.Linked.keyOf(Id)))
      Planned.keepName(Id);
}

} // namespace tex2obj
