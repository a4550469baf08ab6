#include "tool/verify/common/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <memory>

using namespace llvm;

namespace tex2obj::verifier {

/// Separate compilation turns a local `X` into `__nv_static_N_<N bytes>_X`.
static std::string withoutStaticPrefix(StringRef Symbol) {
  StringRef Rest = Symbol;
  unsigned Length = 0;
  if (Rest.consume_front("__nv_static_") && !Rest.consumeInteger(10, Length))
    return Rest.substr(size_t{Length} + 2).str();
  return Symbol.str();
}

static std::string takeString(char *Allocated) {
  std::unique_ptr<char, decltype(&free)> Owner(Allocated, free);
  return Allocated ? Allocated : "";
}

/// Splits at each \p Separator outside brackets.
static SmallVector<StringRef> splitOutsideBrackets(StringRef Text,
                                                   StringRef Separator) {
  SmallVector<StringRef> Parts;
  size_t Start = 0;
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    Depth += StringRef("<({").contains(Text[At]);
    Depth -= StringRef(">)}").contains(Text[At]);
    if (Depth == 0 && At >= Start && Text.substr(At).starts_with(Separator)) {
      Parts.push_back(Text.slice(Start, At));
      Start = At + Separator.size();
    }
  }
  Parts.push_back(Text.substr(Start));
  return Parts;
}

static SmallVector<StringRef> namedScopes(StringRef Qualified) {
  SmallVector<StringRef> Names;
  for (StringRef Scope : splitOutsideBrackets(Qualified, "::")) {
    StringRef Name = Scope.substr(0, Scope.find_first_of("<("));
    if (!Name.empty() && !Name.starts_with("_INTERNAL_"))
      Names.push_back(Name);
  }
  return Names;
}

std::string plainName(StringRef Symbol) {
  std::string Mangled = withoutStaticPrefix(Symbol);
  ItaniumPartialDemangler Demangler;
  // Without the prefix, a kernel named `f` would be read as the type `float`.
  if (!Mangled.starts_with("_Z") || Demangler.partialDemangle(Mangled.c_str()))
    return Mangled;
  std::string Name = takeString(
      Demangler.isFunction() ? Demangler.getFunctionName(nullptr, nullptr)
                             : Demangler.finishDemangle(nullptr, nullptr));
  return join(namedScopes(Name), "::");
}

std::vector<std::string> parameterTypes(StringRef Symbol) {
  std::string Mangled = withoutStaticPrefix(Symbol);
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()) || !Demangler.isFunction())
    return {};
  std::string List =
      takeString(Demangler.getFunctionParameters(nullptr, nullptr));
  SmallVector<StringRef> Types =
      splitOutsideBrackets(StringRef(List).slice(1, List.size() - 1), ", ");
  return {Types.begin(), Types.end()};
}

} // namespace tex2obj::verifier
