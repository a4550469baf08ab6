// Finds the references that inline PTX names.

#ifndef TEX2OBJ_SCAN_ASSEMBLY_H
#define TEX2OBJ_SCAN_ASSEMBLY_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {

/// Each `image` of `[image, {x}]` or `txq.width.b32 %0, [image]` in the string
/// literal \p Text.
inline llvm::SmallVector<llvm::StringRef>
findTextureOperands(llvm::StringRef Text) {
  static const llvm::Regex Operand(
      "\\[ *([[:alpha:]_][[:alnum:]_]*) *(, *([{%]|\"$)|])");
  llvm::SmallVector<llvm::StringRef> Names, Match;
  for (llvm::StringRef Rest = Text;
       Rest.contains('[') && Operand.match(Rest, &Match);
       Rest = Rest.substr(Match[0].end() - Rest.begin()))
    if (Match[2] != "]" || Text.contains("txq.") || Text.contains("suq."))
      Names.push_back(Match[1]);
  return Names;
}

/// Whether the literal stops at the bracket, as in `"tex.1d ... [" #image`.
inline bool endsBeforeTextureOperand(llvm::StringRef Text) {
  static const llvm::Regex Open(
      "(tex|tld4|txq|suld|sust|sured|suq)\\.[^;]*\\[ *\"$");
  return Text.contains('[') && Open.match(Text);
}

} // namespace tex2obj

#endif
