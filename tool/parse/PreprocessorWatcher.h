// The part of a parse that follows the preprocessor.

#ifndef TEX2OBJ_PARSE_PREPROCESSORWATCHER_H
#define TEX2OBJ_PARSE_PREPROCESSORWATCHER_H

#include "tool/parse/TokenStream.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/StringSet.h"

namespace tex2obj {

/// Holds a configuration's overrides in force, even against the source's own
/// #define and #undef, and notes which branches are on.
class PreprocessorWatcher : public clang::PPCallbacks {
public:
  PreprocessorWatcher(clang::Preprocessor &Preprocessor,
                      const TokenStream &Tokens, UnitFacts &Facts)
      : Preprocessor(Preprocessor), Tokens(Tokens), Facts(Facts) {}

  /// Fills in UnitFacts::Active and UnitFacts::Macros.
  void finish();
  /// Call at each token, also of a directive. Clang has no hook that follows an
  /// #undef.
  void restoreUndefined();

  const llvm::StringSet<> &changingMacros() const { return Changing; }

  void LexedFileChanged(clang::FileID Entered, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;

private:
  struct Inclusion {
    FileId File = NoFile;
    std::vector<std::pair<uint32_t, uint32_t>> Skipped;
  };
  std::optional<int64_t> valueOf(const std::string &Name, unsigned Depth) const;

  clang::Preprocessor &Preprocessor;
  const TokenStream &Tokens;
  UnitFacts &Facts;
  llvm::DenseMap<clang::FileID, Inclusion> Inclusions;
  llvm::StringMap<clang::MacroInfo *> Forced;
  llvm::StringSet<> Defined, Changing;
  /// Of a forced macro that is being undefined.
  std::optional<clang::Token> Undefined;
};

} // namespace tex2obj

#endif
