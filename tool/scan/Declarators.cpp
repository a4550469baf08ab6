#include "tool/scan/Declarators.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::is_contained;
using llvm::StringRef;

/// An identifier, or a keyword that can be part of a type.
bool isWord(StringRef Token) {
  return !Token.empty() && !Token.ends_with("\"") &&
         (llvm::isAlpha(Token.front()) || Token.front() == '_') &&
         !is_contained({"return", "else", "do", "case", "goto", "new", "delete",
                        "throw", "sizeof", "and", "or", "not"},
                       Token);
}

bool isTypeKeyword(StringRef Word) {
  return is_contained({"void", "bool", "char", "short", "int", "long", "float",
                       "double", "signed", "unsigned", "const", "volatile",
                       "__restrict__", "__restrict"},
                      Word);
}

} // namespace

Truth isBeingDeclared(const NameInContext &Around) {
  const auto &[TwoBefore, Before, Name, After] = Around;
  if (Before == "define")
    return Truth::Yes;
  if (!isWord(Name) || isTypeKeyword(Name) || TwoBefore == "define" ||
      isWord(After) || is_contained({"*", "&", "::", ".", "->"}, After))
    return Truth::No;
  if (isWord(Before))
    return Before == Before.upper() &&
                   is_contained({";", "{", "}", ")", "else"}, TwoBefore)
               ? Truth::Unknown
               : Truth::Yes;
  return is_contained({"", "*", "&", ">"}, Before) ||
                 (Before == ")" && After == "(")
             ? Truth::Unknown
             : Truth::No;
}

Truth isBeingDeclared(llvm::ArrayRef<RawToken> Tokens, size_t At) {
  // What a directive's line holds says nothing of the code around it.
  const auto TextAt = [&](size_t Index) {
    return Index < Tokens.size() && !Tokens[Index].StartsDirective &&
                   Tokens[Index].InDirective == Tokens[At].InDirective
               ? Tokens[Index].Text
               : "";
  };
  return isBeingDeclared(
      {TextAt(At - 2), TextAt(At - 1), Tokens[At].Text, TextAt(At + 1)});
}

} // namespace tex2obj
