#include "tool/report/References.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj {
namespace {

struct WayWords {
  StringRef Name, Phrase;
};

WayWords wordsFor(HandlePassing Passing) {
  switch (Passing) {
  case HandlePassing::Unread:
    return {"unread", "with no device code to change"};
  case HandlePassing::Parameter:
    return {"parameter", "by parameter"};
  case HandlePassing::Member:
    return {"member", "by member or capture"};
  case HandlePassing::DeviceVariable:
    return {"device-variable", "by device-side variable"};
  }
  llvm_unreachable("unknown way");
}

} // namespace

StringRef wayName(HandlePassing Passing) { return wordsFor(Passing).Name; }
StringRef wayPhrase(HandlePassing Passing) { return wordsFor(Passing).Phrase; }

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
                 wayPhrase(Reference.Passing),
                 Reference.IsFoundByName ? ", found by its name"
                 : Reference.Inline      ? ", without the support header"
                                         : "");
}

} // namespace tex2obj
