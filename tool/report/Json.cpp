#include "tool/report/Json.h"
#include "tool/report/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj {

json::Value jsonText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

void printJson(raw_ostream &OS, const json::Value &Document) {
  std::string Text = formatv("{0:2}\n", Document);
  for (StringRef Rest = Text; !Rest.empty();) {
    // LLVM leaves U+007F to U+009F as they are, and terminals obey some.
    StringRef Character = takeCharacter(Rest);
    if (Character >= "\x7F" && Character <= "\xC2\x9F")
      OS << "\\u00" << toHex(Character.take_back(), /*LowerCase=*/true);
    else
      OS << Character;
  }
}

} // namespace tex2obj
