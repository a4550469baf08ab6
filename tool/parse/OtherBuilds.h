// Finds the text that another build would add to a function: branches that are
// off, and other definitions of its macros.

#ifndef TEX2OBJ_PARSE_OTHERBUILDS_H
#define TEX2OBJ_PARSE_OTHERBUILDS_H

#include "tool/parse/TokenInfo.h"
#include "llvm/ADT/StringMap.h"

namespace tex2obj {

class OtherBuilds {
public:
  explicit OtherBuilds(const ParsedUnit &Unit);

  struct Text {
    Span Written;
    /// Where in the function it would be.
    uint32_t Offset = 0;
    /// It holds a `return` or another jump.
    bool MayJump = false;
    /// It is the arguments of a macro that some build defines to drop them.
    bool MayBeDropped = false;
  };
  /// In order, for the function that is written at \p Function.
  std::vector<Text> textsIn(Span Function);

private:
  bool isOn(Site Where) const;
  /// The definitions that are off, of the macro and of those that it uses.
  std::vector<Span> otherDefinitionsOf(llvm::StringRef Name);

  bool mayDropArguments(llvm::StringRef Name);

  const ParsedUnit &Unit;
  const SourceTree &Tree;
  struct Macro {
    std::vector<Site> Definitions;
    std::optional<std::vector<Span>> Others;
    std::optional<bool> Drops;
  };
  llvm::StringMap<Macro> Macros;
};

} // namespace tex2obj

#endif
