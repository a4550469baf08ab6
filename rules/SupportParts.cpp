#include "rules/SupportParts.h"
#include "tool/model/DriverCalls.h"
#include "tool/scan/RawTokens.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr StringRef HeaderText =
#include "tex2obj.h.inc"
    ;

struct Part {
  StringRef Name, Text;
};

constexpr std::array AllParts{
    Part{
        "tex2obj_arguments.h",
#include "tex2obj_arguments.h.inc"
    },
    Part{
        "tex2obj_calls.h",
#include "tex2obj_calls.h.inc"
    },
    Part{
        "tex2obj.py",
#include "tex2obj.py.inc"
    },
    Part{
        "tex2obj_driver.h",
#include "tex2obj_driver.h.inc"
    },
    Part{
        "tex2obj_handles.h",
#include "tex2obj_handles.h.inc"
    },
    Part{
        "tex2obj_late.h",
#include "tex2obj_late.h.inc"
    },
    Part{
        "tex2obj_mipmaps.h",
#include "tex2obj_mipmaps.h.inc"
    },
    Part{
        "tex2obj_properties.h",
#include "tex2obj_properties.h.inc"
    },
    Part{
        "tex2obj_surfaces.h",
#include "tex2obj_surfaces.h.inc"
    },
    Part{
        "tex2obj_variables.h",
#include "tex2obj_variables.h.inc"
    },
};

/// A name that a support file defines.
struct SupportName {
  enum Place { InNamespace, AsMember, Anywhere, WithinName };

  Place Counts;
  StringRef Name, File;
};

constexpr auto SupportNames = std::to_array<SupportName>({
    {SupportName::WithinName, "TEX2OBJ_LOCATION", "tex2obj_arguments.h"},
    {SupportName::Anywhere, "TEX2OBJ_NULL_AND", "tex2obj_arguments.h"},
    {SupportName::InNamespace, "call", "tex2obj_calls.h"},
    {SupportName::InNamespace, "getReference", "tex2obj_calls.h"},
    {SupportName::AsMember, "alignmentOffset", "tex2obj_calls.h"},
    {SupportName::AsMember, "Handle", "tex2obj_handles.h"},
    {SupportName::AsMember, "SurfaceHandle", "tex2obj_handles.h"},
    {SupportName::AsMember, "handle", "tex2obj_handles.h"},
    {SupportName::Anywhere, "TEX2OBJ_ON_HOST", "tex2obj_handles.h"},
    {SupportName::Anywhere, "TEX2OBJ_ON_DEVICE", "tex2obj_handles.h"},
    {SupportName::InNamespace, "Late", "tex2obj_late.h"},
    {SupportName::WithinName, "MipmappedArray", "tex2obj_mipmaps.h"},
    {SupportName::InNamespace, "deviceAttribute", "tex2obj_properties.h"},
    {SupportName::InNamespace, "Surface", "tex2obj_surfaces.h"},
    {SupportName::InNamespace, "SurfaceHandle", "tex2obj_surfaces.h"},
    {SupportName::InNamespace, "SurfaceReference", "tex2obj_surfaces.h"},
    {SupportName::InNamespace, "Publisher", "tex2obj_variables.h"},
    {SupportName::Anywhere, "TEX2OBJ_ON_HOST", "tex2obj_variables.h"},
    {SupportName::Anywhere, "TEX2OBJ_ON_DEVICE", "tex2obj_variables.h"},
    {SupportName::Anywhere, "TEX2OBJ_PASTE", "tex2obj_variables.h"},
});

bool isInSupportNamespace(llvm::ArrayRef<RawToken> Tokens, size_t At) {
  return At >= 2 && Tokens[At - 2] == "tex2obj" && Tokens[At - 1] == "::";
}

bool isUsedAt(const SupportName &Row, llvm::ArrayRef<RawToken> Tokens,
              size_t At) {
  if (Row.Counts == SupportName::WithinName)
    return Tokens[At].Text.contains(Row.Name);
  if (Tokens[At] != Row.Name)
    return false;
  if (Row.Counts == SupportName::AsMember)
    return At > 0 && llvm::is_contained({".", "->", "::"}, Tokens[At - 1].Text);
  return Row.Counts == SupportName::Anywhere ||
         isInSupportNamespace(Tokens, At);
}

std::string includeOf(StringRef Part) {
  return ("#include \"" + Part + "\"\n").str();
}

} // namespace

bool needsSupportFile(const std::string &Code) {
  const std::vector<RawToken> Tokens = lexRaw(Code);
  return llvm::any_of(llvm::seq(Tokens.size()), [&](size_t At) {
    return isInSupportNamespace(Tokens, At) ||
           Tokens[At].Text.starts_with("TEX2OBJ_");
  });
}

SupportParts partsUsedBy(const std::string &Code) {
  const std::vector<RawToken> Tokens = lexRaw(Code);
  SupportParts Used;
  for (const RawToken &Token : Tokens)
    if (StringRef Name = Token.Text;
        Name.consume_front(SupportPrefix) &&
        classifyDriverCall((DriverPrefix + Name).str()) !=
            DriverCall::Unrelated)
      return {DriverHeaderName};
  for (size_t At = 0; At < Tokens.size(); ++At)
    for (const SupportName &Row : SupportNames)
      if (isUsedAt(Row, Tokens, At))
        Used.insert(Row.File);
  return Used;
}

std::string supportText(StringRef Name, const SupportParts &Parts) {
  for (const Part &Candidate : AllParts)
    if (Candidate.Name == Name)
      return Candidate.Text.str();
  assert(Name == SupportHeaderName);
  return HeaderText.str() + llvm::join(llvm::map_range(Parts, includeOf), "");
}

std::optional<SupportParts> recognizeSupportFile(StringRef Name,
                                                 std::string Text) {
  std::erase(Text, '\r');
  SupportParts Included;
  for (const Part &Candidate : AllParts)
    if (StringRef(Text).contains(includeOf(Candidate.Name)))
      Included.insert(Candidate.Name);
  if (Text != supportText(Name, Included))
    return std::nullopt;
  return Included;
}

bool isOldHeader(StringRef Text) {
  return Text.contains("TEX2OBJ_H") && Text.contains("bindForeign");
}

bool isUneditedOldHeader(std::string Text) {
  std::erase(Text, '\r');
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(Text))) ==
         "F810DBC53C7A1EB79F4BF76CAA86669FECB33A591216FA4BF7A2911579A297EF";
}

} // namespace tex2obj
