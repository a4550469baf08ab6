#include "tool/scan/MacroArguments.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

/// Whether the statements that end in \p Text do more than declare.
bool hasEffects(ArrayRef<RawToken> Text) {
  while (!Text.empty() && Text.back() != ";")
    Text = Text.drop_back();
  return llvm::any_of(Text, [](const RawToken &Token) {
    return Token.Text.ends_with("=") ||
           llvm::is_contained({"(", "++", "--"}, Token.Text);
  });
}

/// Where the macro first evaluates that argument; past its body if never.
size_t firstUseOf(const MacroChange &Macro, size_t Argument) {
  const StringRef Name =
      Argument < Macro.Parameters.size() ? Macro.Parameters[Argument] : "";
  for (const auto &[At, Token] : llvm::enumerate(Macro.Body))
    if ((Token == Name || Token == "__VA_ARGS__") &&
        (At == 0 || Macro.Body[At - 1] != "#"))
      return At;
  return Macro.Body.size();
}

} // namespace

bool runsFirst(ArrayRef<RawToken> Text, size_t At, MacroIndex &Macros,
               llvm::function_ref<bool(StringRef)> IsFunction, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  if (At >= Text.size() || Depth > MaxDepth || hasEffects(Text.take_front(At)))
    return false;
  const auto PassesOn = [&](StringRef Name, size_t Argument) {
    auto Definitions = llvm::make_filter_range(
        Macros.changesOf(Name), std::mem_fn(&MacroChange::Defines));
    if (Definitions.empty())
      return llvm::is_contained({"if", "switch", "return"}, Name) ||
             (Name != "assert" && Name != "sizeof" && IsFunction(Name));
    return llvm::all_of(Definitions, [&](const MacroChange &Macro) {
      if (Macro.TakesArguments)
        return runsFirst(Macro.Body, firstUseOf(Macro, Argument), Macros,
                         IsFunction, Depth + 1);
      // Another name for a macro or a function.
      std::vector<RawToken> Call(Macro.Body.begin(), Macro.Body.end());
      Call.push_back({"("});
      Call.resize(Call.size() + Argument, {","});
      Call.emplace_back();
      return runsFirst(Call, Call.size() - 1, Macros, IsFunction, Depth + 1);
    });
  };
  for (size_t Closed = 0, Argument = 0; At > 0 && Text[At - 1] != ";"; --At) {
    const RawToken &Token = Text[At - 1];
    if (Token == ")") {
      ++Closed;
    } else if (Closed > 0) {
      Closed -= Token == "(";
      if (Depth > 0 && Closed == 0 && At > 1 &&
          llvm::is_contained({"if", "for", "while"}, Text[At - 2].Text))
        return false;
    } else if (Depth > 0 &&
               llvm::is_contained({"&&", "||", "?", "else"}, Token.Text)) {
      return false;
    } else if (Token == "(") {
      if (At > 1 && Text[At - 2].Kind == RawToken::Identifier &&
          !PassesOn(Text[At - 2].Text, Argument))
        return false;
      Argument = 0;
    } else {
      Argument += Token == ",";
    }
  }
  return true;
}

} // namespace tex2obj
