#include "rules/SupportParts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SHA256.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr StringRef HeaderText =
#include "tex2obj.h.inc"
    ;

struct Part {
  StringRef Name;
  /// Matches the code that needs it.
  llvm::Regex Use;
  StringRef Text;
};

llvm::ArrayRef<Part> allParts() {
  static const std::array Parts{
      Part{
          "tex2obj_calls.h",
          llvm::Regex("tex2obj::(call::|getReference)|[.>]alignmentOffset"),
#include "tex2obj_calls.h.inc"
      },
      Part{
          "tex2obj_handles.h",
          llvm::Regex("::(Surface)?Handle|\\.handle\\(\\)|TEX2OBJ_ON_"),
#include "tex2obj_handles.h.inc"
      },
      Part{
          "tex2obj_late.h",
          llvm::Regex("tex2obj::Late"),
#include "tex2obj_late.h.inc"
      },
      Part{
          "tex2obj_mipmaps.h",
          llvm::Regex("MipmappedArray"),
#include "tex2obj_mipmaps.h.inc"
      },
      Part{
          "tex2obj_properties.h",
          llvm::Regex("tex2obj::deviceAttribute"),
#include "tex2obj_properties.h.inc"
      },
      Part{
          "tex2obj_surfaces.h",
          llvm::Regex("tex2obj::Surface"),
#include "tex2obj_surfaces.h.inc"
      },
      Part{
          "tex2obj_variables.h",
          llvm::Regex("tex2obj::Publisher|TEX2OBJ_"),
#include "tex2obj_variables.h.inc"
      },
  };
  return Parts;
}

std::string includeOf(StringRef Part) {
  return ("#include \"" + Part + "\"\n").str();
}

} // namespace

SupportParts partsUsedBy(StringRef Code) {
  SupportParts Used;
  for (const Part &Each : allParts())
    if (Each.Use.match(Code))
      Used.insert(Each.Name);
  return Used;
}

std::string supportText(StringRef Name, const SupportParts &Parts) {
  for (const Part &Each : allParts())
    if (Each.Name == Name)
      return Each.Text.str();
  assert(Name == SupportHeaderName);
  return HeaderText.str() + llvm::join(llvm::map_range(Parts, includeOf), "");
}

std::optional<SupportParts> recognizeSupportFile(StringRef Name,
                                                 std::string Text) {
  std::erase(Text, '\r');
  SupportParts Included;
  for (const Part &Each : allParts())
    if (StringRef(Text).contains(includeOf(Each.Name)))
      Included.insert(Each.Name);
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
