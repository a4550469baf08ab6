// Lexes text without preprocessing it, so that every branch is seen.

#ifndef TEX2OBJ_SCAN_RAWTOKENS_H
#define TEX2OBJ_SCAN_RAWTOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace tex2obj {

/// A token as written: no macro is expanded, and no branch is left out.
struct RawToken {
  enum Category : uint8_t { Identifier, Number, String, Other };

  llvm::StringRef Text;
  uint32_t Offset = 0;
  /// The parentheses that enclose it, outside directives.
  uint16_t Depth = 0;
  Category Kind = Other;
  bool InDirective : 1 = false;
  bool StartsDirective : 1 = false;

  uint32_t end() const { return Offset + Text.size(); }
  bool operator==(llvm::StringRef Spelling) const { return Text == Spelling; }
};

/// The tokens point into \p Original.
std::vector<RawToken> lexRaw(const std::string &Original);

/// \p Text with launch brackets such as `<< <` closed up, as nvcc reads them.
/// Every other token keeps its offset.
std::string joinLaunchBrackets(const std::string &Text);

/// The items of the list that \p Rest starts with, whose `(` or `{` is its
/// first token. Drops the list from \p Rest.
std::vector<llvm::ArrayRef<RawToken>> takeList(llvm::ArrayRef<RawToken> &Rest);

/// Stands for a name in sets that would be too large as strings.
uint64_t hashName(llvm::StringRef Name);

} // namespace tex2obj

#endif
