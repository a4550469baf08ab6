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
std::optional<std::pair<StringRef, StringRef>> splitTexel(StringRef Type) {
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

std::optional<std::string> resultOf(const Texture &Declared, bool Gathers) {
  if (Declared.Arguments.empty())
    return std::nullopt;
  const StringRef Mode = Declared.Arguments.size() > 2
                             ? StringRef(Declared.Arguments[2])
                             : "cudaReadModeElementType";
  const bool Normalizes = Mode == "cudaReadModeNormalizedFloat";
  if (!Normalizes && Mode != "cudaReadModeElementType")
    return std::nullopt;
  if (!Normalizes && !Gathers)
    return Declared.Arguments[0];
  const auto Texel = splitTexel(Declared.Arguments[0]);
  if (!Texel)
    return std::nullopt;
  return ((Normalizes ? "float" : Texel->first) +
          (Gathers ? "4" : Texel->second))
      .str();
}

} // namespace

std::optional<std::string> fetchType(const Program &Linked, Ref<Mention> Use) {
  const Texture &Seen = Linked.Parses[Use.Parse].Textures[Use->Texture];
  const bool Gathers = Use->FetchApi->Name.ends_with("gather");
  std::optional<std::string> Type = resultOf(Seen, Gathers);
  if (!Type)
    return std::nullopt;
  // Asked for a channel that the texel lacks, only a reference gave the first.
  if (const auto Texel = splitTexel(Seen.Arguments[0]);
      Texel &&
      Use->Channel >= (Texel->second.empty() ? 1U : Texel->second[0] - '0') &&
      Texel->second != "4")
    return std::nullopt;
  // A typedef under #if may have another definition that no parse has shown.
  const bool MayVary =
      !Seen.Typedef.empty() ||
      llvm::any_of(
          Linked.Slots[Linked.slotOf(Use.Parse, Use->Texture)].Declarations,
          [&](Ref<Texture> Each) { return resultOf(*Each, Gathers) != Type; });
  if (MayVary &&
      (!followFrom(Linked.Tree.conditionsAt(Seen.TypeSite),
                   Linked.Tree.conditionsAt(Use->Name.Shown)) ||
       (Seen.Typedef.empty() && Seen.TypeSite.File != Use->Name.Shown.File)))
    return std::nullopt;
  if (!Seen.TexelNamespace.empty() && Type == Seen.Arguments[0] &&
      Use->Function != None &&
      Linked.Parses[Use.Parse].Functions[Use->Function].Qualified.starts_with(
          Seen.TexelNamespace + "::"))
    return StringRef(Seen.Arguments[0]).rsplit("::").second.str();
  return Type;
}

std::optional<std::string> portableHandleType(const Slot &Each) {
  const auto Spell = [](const Texture &Declared) -> std::optional<std::string> {
    if (!Declared.Typedef.empty())
      return Declared.Typedef + "::Handle";
    if (Declared.Arguments.empty())
      return std::nullopt;
    return (Declared.IsSurface ? "tex2obj::SurfaceHandle<"
                               : "tex2obj::Handle<") +
           llvm::join(Declared.Arguments, ", ") + ">";
  };
  std::optional<std::string> Type = Spell(Each.first());
  if (llvm::any_of(Each.Declarations,
                   [&](Ref<Texture> Other) { return Spell(*Other) != Type; }))
    return std::nullopt;
  return Type;
}

void chooseHandleTypes(Plan &Made) {
  for (const auto &[Id, Each] : llvm::enumerate(Made.Linked.Slots)) {
    // Each mention of a template's member gives the handle its type itself.
    if (Each.first().Kind == Texture::TemplateMember)
      continue;
    Made.Slots[Id].Typed =
        Made.Learned.Typed.contains(Id) ||
        llvm::any_of(Each.Mentions, [&](Ref<Mention> Use) {
          return Use->InDevice &&
                 (Use->Use != Mention::Fetched || Use->NeedsTypedHandle ||
                  (!Each.first().IsSurface && !fetchType(Made.Linked, Use)));
        });
  }
}

} // namespace tex2obj
