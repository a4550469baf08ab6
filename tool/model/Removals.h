// The rows of Removals.def, which explains each kind.

#ifndef TEX2OBJ_MODEL_REMOVALS_H
#define TEX2OBJ_MODEL_REMOVALS_H

#include "llvm/ADT/StringMap.h"
#include <array>

namespace tex2obj {

/// As in sm_75.
constexpr unsigned OldestArchitecture = 75;

struct Removal {
  enum Form {
    // Names that are rewritten.
    Renamed,
    Property,
    Intrinsic,
    Wrapped,
    FunctorBase,
    // Names that get advice.
    Gone,
    Family,
    Changed,
    Warp,
    NotOnDevice,
    // Not names.
    MovedHeader,
    Header,
    SampleHeader,
    Library,
    Option,
  };

  Form Kind;
  /// With its namespace; for a family, the start of the names.
  llvm::StringRef Name;
  /// What to write, or advice.
  llvm::StringRef Replacement;
  /// Of a call in the old form: how many arguments it has, and which differs.
  unsigned FewestArguments = 0, MostArguments = 0, Argument = 0;
  /// For a family: patterns of what follows Name, and of the exceptions.
  llvm::StringRef Pattern, Exceptions;

  bool isName() const { return Kind < MovedHeader; }
  bool isAdvice() const { return Kind >= Gone; }
  llvm::StringRef unqualified() const {
    return Name.substr(Name.rfind(':') + 1);
  }
};

inline constexpr std::array Removals = std::to_array<Removal>({
#define ROW(Kind, ...) {Removal::Kind, __VA_ARGS__},
#include "tool/model/Removals.def"
});

/// By its unqualified name. Families are not found.
inline const Removal *findRemoval(llvm::StringRef Name) {
  static const llvm::StringMap<const Removal *> Rows = [] {
    llvm::StringMap<const Removal *> ByName;
    for (const Removal &Row : Removals)
      if (Row.isName() && Row.Kind != Removal::Family)
        ByName[Row.unqualified()] = &Row;
    return ByName;
  }();
  return Rows.lookup(Name);
}

} // namespace tex2obj

#endif
