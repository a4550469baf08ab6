// A file's directives: its branches, includes and macros.

#ifndef TEX2OBJ_SCAN_OUTLINE_H
#define TEX2OBJ_SCAN_OUTLINE_H

#include "tool/scan/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"

namespace tex2obj {

/// The text under one #if, #elif or #else. Branch 0 is the whole file.
struct Branch {
  /// Where its directive starts and ends, and where the next one starts.
  uint32_t Begin = 0, BodyBegin = 0, End = UINT32_MAX;
  /// Indices of branches; 0 for none.
  unsigned Parent = 0, Previous = 0, Next = 0;
  /// As an #if would spell it; empty for #else.
  std::string Condition;
  bool IsIncludeGuard = false;
  /// Its directive stands between declarations, outside any namespace.
  bool AtFileScope = true;
};

struct IncludeDirective {
  uint32_t Begin = 0, End = 0;
  std::string Name;
  bool Angled = false;
  bool AtFileScope = true;
  /// The name comes from a macro, and may start with another: any file whose
  /// path ends as the rest of it does may be meant.
  bool IsComputed = false;
};

struct MacroDefinition {
  uint32_t Begin = 0, End = 0;
  llvm::StringRef Name;
};

/// A file's directives, each list in the order written.
struct Outline {
  std::vector<Branch> Branches{Branch()};
  std::vector<IncludeDirective> Includes;
  std::vector<MacroDefinition> Macros;
  bool DefinesMain = false;

  /// The innermost branch around \p Offset.
  unsigned branchAt(uint32_t Offset) const;
  /// Whether \p Inner is \p Outer or lies in it.
  bool encloses(unsigned Outer, unsigned Inner) const;
  /// What must hold for the branch to be on, outermost first. Include guards
  /// are left out.
  std::vector<std::string> conditionsOf(unsigned Index) const;
  /// Whether a branch starts or ends between the offsets.
  bool hasBranchBetween(uint32_t Begin, uint32_t End) const;
  const MacroDefinition *macroAt(uint32_t Offset) const;
};

Outline outline(llvm::ArrayRef<RawToken> Tokens);

} // namespace tex2obj

#endif
