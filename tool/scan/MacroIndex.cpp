#include "tool/scan/MacroIndex.h"

namespace tex2obj {

using llvm::ArrayRef;

static MacroChange readChange(const SourceFile &File, size_t NameAt) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  MacroChange Change{{File.Id, Tokens[NameAt].Offset},
                     Tokens[NameAt - 1] == "define"};
  ArrayRef<RawToken> Rest =
      Tokens.drop_front(NameAt + 1).take_while([](const RawToken &Token) {
        return Token.InDirective && !Token.StartsDirective;
      });
  Change.TakesArguments = !Rest.empty() && Rest.front() == "(" &&
                          Rest.front().Offset == Tokens[NameAt].end();
  while (Change.TakesArguments && !Rest.empty()) {
    const RawToken &Token = Rest.consume_front();
    if (Token == ")")
      break;
    if (Token.Kind == RawToken::Identifier)
      Change.Parameters.push_back(Token.Text);
  }
  Change.Body = Rest;
  return Change;
}

ArrayRef<MacroChange> MacroIndex::changesOf(llvm::StringRef Name) {
  const auto [Entry, IsNew] = Known.try_emplace(Name);
  for (FileId Id = 0; IsNew && Id < Tree.size(); ++Id) {
    if (!Tree[Id].mentions(Name))
      continue;
    const ArrayRef<RawToken> Tokens = Tree[Id].tokens();
    for (size_t At = 2; At < Tokens.size(); ++At)
      if (Tokens[At - 2].StartsDirective && Tokens[At] == Name &&
          (Tokens[At - 1] == "define" || Tokens[At - 1] == "undef"))
        Entry->second.push_back(readChange(Tree[Id], At));
  }
  return Entry->second;
}

} // namespace tex2obj
