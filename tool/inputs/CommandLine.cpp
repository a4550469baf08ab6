#include "tool/inputs/CommandLine.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace tex2obj {

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::vector<std::string> splitWords(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::vector<std::string> splitList(StringRef Value) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  unsigned Parentheses = 0;
  for (size_t I = 0; I < Value.size(); ++I) {
    char C = Value[I];
    if (Value.substr(I).starts_with("\\,") ||
        Value.substr(I).starts_with("\\\"")) {
      // Within a string, an escaped quote is the string's own.
      if (Quoted && Value[I + 1] == '"')
        Items.back() += C;
      Items.back() += Value[++I];
      continue;
    }
    if (C == '"')
      Quoted = !Quoted;
    else if (!Quoted && C == '(')
      ++Parentheses;
    else if (!Quoted && C == ')' && Parentheses > 0)
      --Parentheses;
    if (C == ',' && !Quoted && Parentheses == 0)
      Items.emplace_back();
    else
      Items.back() += C;
  }
  std::erase(Items, "");
  return Items;
}

} // namespace tex2obj
