#include "tool/report/References.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj {
namespace {

struct WayWords {
  StringRef Name, Phrase;
};

WayWords wordsFor(Way Route) {
  switch (Route) {
  case Way::Unread:
    return {"unread", "with no device code to change"};
  case Way::Parameter:
    return {"parameter", "by parameter"};
  case Way::Member:
    return {"member", "by member or capture"};
  case Way::DeviceVariable:
    return {"device-variable", "by device-side variable"};
  }
  llvm_unreachable("unknown way");
}

} // namespace

StringRef wayName(Way Route) { return wordsFor(Route).Name; }
StringRef wayPhrase(Way Route) { return wordsFor(Route).Phrase; }

StringRef kindName(const ReferenceReport &Reference) {
  return Reference.IsSurface ? "surface" : "texture";
}

std::string describe(const ReferenceReport &Reference) {
  std::string Subject =
      formatv("{0} reference '{1}'", kindName(Reference), Reference.Name);
  if (Reference.Refusal)
    return formatv("{0} cannot be migrated [{1}]", Subject,
                   codeInfo(*Reference.Refusal).Name);
  return formatv("{0} can be migrated {1}{2}", Subject,
                 wayPhrase(Reference.Route),
                 Reference.Inline ? ", without the support header" : "");
}

} // namespace tex2obj
