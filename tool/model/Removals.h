// The rows of Removals.def.

#ifndef TEX2OBJ_MODEL_REMOVALS_H
#define TEX2OBJ_MODEL_REMOVALS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace tex2obj {

struct Removal {
  enum Form { Renamed, Property, Intrinsic, Gone, Changed };

  llvm::StringRef Name;
  Form Kind;
  /// The new name, the attribute, or advice.
  llvm::StringRef Replacement;

  bool isAdvice() const { return Kind == Gone || Kind == Changed; }
};

inline constexpr std::array Removals = std::to_array<Removal>({
#define RENAMED(Name, New) {#Name, Removal::Renamed, #New},
#define PROPERTY(Name, Attribute) {#Name, Removal::Property, #Attribute},
#define INTRINSIC(Name, New, ...) {#Name, Removal::Intrinsic, #New},
#define GONE(Name, Advice) {#Name, Removal::Gone, Advice},
#define CHANGED(Name, Advice) {#Name, Removal::Changed, Advice},
#include "tool/model/Removals.def"
});

inline const Removal *findRemoval(llvm::StringRef Name) {
  const auto *Entry = llvm::find_if(
      Removals, [&](const Removal &Row) { return Row.Name == Name; });
  return Entry == Removals.end() ? nullptr : Entry;
}

} // namespace tex2obj

#endif
