#include "tool/parse/PreprocessorWatcher.h"
#include "clang/Lex/Preprocessor.h"

namespace tex2obj {

using namespace clang;

void PreprocessorWatcher::LexedFileChanged(FileID Entered,
                                           LexedFileChangeReason Reason,
                                           SrcMgr::CharacteristicKind, FileID,
                                           SourceLocation) {
  if (Reason != LexedFileChangeReason::EnterFile)
    return;
  const Site Start = Tokens.siteOf(
      Preprocessor.getSourceManager().getLocForStartOfFile(Entered));
  if (Start.valid())
    Inclusions[Entered].File = Start.File;
}

void PreprocessorWatcher::SourceRangeSkipped(SourceRange Range,
                                             SourceLocation) {
  const SourceManager &Sources = Preprocessor.getSourceManager();
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  if (const auto Entry = Inclusions.find(File); Entry != Inclusions.end())
    Entry->second.Skipped.emplace_back(Begin,
                                       Sources.getFileOffset(Range.getEnd()));
}

void PreprocessorWatcher::MacroDefined(const Token &Name,
                                       const MacroDirective *Directive) {
  IdentifierInfo *Word = Name.getIdentifierInfo();
  const bool IsCalled = Directive->getMacroInfo()->isFunctionLike();
  const auto Override = Facts.Overrides.find(
      (Word->getName() + (IsCalled ? AnyArguments : "")).str());
  if (!Tokens.siteOf(Name.getLocation()).valid()) {
    // The unit's own definitions come last before its first line.
    if (Override != Facts.Overrides.end() && Inclusions.size() <= 1)
      Forced[Word->getName()] = Preprocessor.getMacroInfo(Word);
    return;
  }
  if (!Defined.insert(Word->getName()).second)
    Changing.insert(Word->getName());
  if (Override == Facts.Overrides.end())
    return;
  if (!Override->second && !IsCalled)
    Preprocessor.appendMacroDirective(
        Word, new (Preprocessor.getPreprocessorAllocator())
                  UndefMacroDirective(Directive->getLocation()));
  else if (MacroInfo *Wanted = Forced.lookup(Word->getName()))
    Preprocessor.appendDefMacroDirective(Word, Wanted, Name.getLocation());
}

void PreprocessorWatcher::MacroUndefined(const Token &Name,
                                         const clang::MacroDefinition &,
                                         const MacroDirective *) {
  if (Defined.contains(Name.getIdentifierInfo()->getName()))
    Changing.insert(Name.getIdentifierInfo()->getName());
  if (Forced.contains(Name.getIdentifierInfo()->getName()) &&
      Tokens.siteOf(Name.getLocation()).valid())
    Undefined = Name;
}

void PreprocessorWatcher::restoreUndefined() {
  if (const std::optional<Token> Name = std::exchange(Undefined, std::nullopt))
    Preprocessor.appendDefMacroDirective(
        Name->getIdentifierInfo(),
        Forced.lookup(Name->getIdentifierInfo()->getName()),
        Name->getLocation());
}

std::optional<int64_t> PreprocessorWatcher::valueOf(const std::string &Name,
                                                    unsigned Depth) const {
  const MacroInfo *Macro =
      Preprocessor.getMacroInfo(Preprocessor.getIdentifierInfo(Name));
  if (!Macro)
    return std::nullopt;
  std::string Body;
  for (const Token &Each : Macro->tokens())
    Body += Preprocessor.getSpelling(Each) + " ";
  MacroValues Inner;
  constexpr unsigned MaxDepth = 4;
  if (Depth < MaxDepth && Macro->isObjectLike())
    for (const std::string &Text : macrosIn(Body))
      Inner[Text] = valueOf(Text, Depth + 1);
  return evaluateCondition(Body, Inner).value_or(0);
}

void PreprocessorWatcher::finish() {
  for (const auto &[Id, Each] : Inclusions) {
    const std::vector<Branch> &Branches =
        Tokens.tree()[Each.File].Directives.Branches;
    for (const auto &[Index, Region] : llvm::enumerate(Branches)) {
      // A skipped range ends with the directive that opens the next branch.
      const auto After = llvm::partition_point(Each.Skipped, [&](auto Range) {
        return Range.first <= Region.Begin;
      });
      if (Index == 0 || After == Each.Skipped.begin() ||
          std::prev(After)->second < Region.End)
        Facts.Active.emplace(Each.File, Index);
      for (const std::string &Name : macrosIn(Region.Condition))
        if (!Facts.Macros.contains(Name))
          Facts.Macros[Name] = valueOf(Name, 0);
    }
  }
}

} // namespace tex2obj
