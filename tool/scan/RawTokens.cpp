#include "tool/scan/RawTokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace tex2obj {
namespace {

RawToken::Category categoryOf(clang::tok::TokenKind Kind) {
  if (Kind == clang::tok::raw_identifier)
    return RawToken::Identifier;
  if (Kind == clang::tok::numeric_constant)
    return RawToken::Number;
  return clang::tok::isStringLiteral(Kind) ? RawToken::String : RawToken::Other;
}

/// One past the tokens from \p First that spell three \p Bracket characters, or
/// \p First if they do not.
size_t skipTriple(const std::vector<RawToken> &Tokens, size_t First,
                  char Bracket) {
  size_t Next = First, Count = 0;
  while (Count < 3 && Next < Tokens.size() &&
         Tokens[Next].Text.find_first_not_of(Bracket) == llvm::StringRef::npos)
    Count += Tokens[Next++].Text.size();
  return Count == 3 ? Next : First;
}

void closeUp(std::string &Text, const RawToken &First, const RawToken &Last) {
  // What stood between the brackets follows them, so that lines stay whole.
  const char Bracket = First.Text.front();
  std::string Joined(3, Bracket);
  for (uint32_t At = First.Offset; At < Last.end(); ++At)
    if (Text[At] != Bracket)
      Joined += Text[At];
  Joined.resize(Last.end() - First.Offset, ' ');
  Text.replace(First.Offset, Joined.size(), Joined);
}

/// In Shift-JIS and GBK a letter can end with the byte of a backslash. Blanks
/// it where it would swallow a string's end, or the line after a comment.
std::string blankFalseBackslashes(std::string Text) {
  for (size_t At = Text.find('\\', 1); At != std::string::npos;
       At = Text.find('\\', At + 1)) {
    if (static_cast<unsigned char>(Text[At - 1]) < 0x81)
      continue;
    const llvm::StringRef All = Text;
    const llvm::StringRef Before =
        All.slice(All.take_front(At).rfind('\n') + 1, At);
    const llvm::StringRef After = All.substr(At + 1).split('\n').first;
    const bool Swallows =
        After.starts_with("\"")
            ? (Before.count('"') + After.count('"')) % 2 == 0 &&
                  !After.drop_front().contains("\\\"") &&
                  !Before.contains("\\\"")
            : After.trim().empty() && Before.contains("//");
    if (Swallows && !llvm::json::isUTF8(Before))
      Text[At] = '_';
  }
  return Text;
}

} // namespace

std::vector<RawToken> lexRaw(const std::string &Original) {
  const std::string Text = blankFalseBackslashes(Original);
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  Language.DollarIdents = true;
  clang::Lexer Lexer({}, Language, Text.data(), Text.data(),
                     Text.data() + Text.size());
  std::vector<RawToken> Tokens;
  Tokens.reserve(Text.size() / 6);
  bool InDirective = false;
  uint16_t Depth = 0;
  for (clang::Token Lexed;
       Lexer.LexFromRawLexer(Lexed), Lexed.isNot(clang::tok::eof);) {
    llvm::StringRef Spelling(Lexer.getBufferLocation() - Lexed.getLength(),
                             Lexed.getLength());
    // A token that follows a line continuation directly starts with it.
    while (Spelling.consume_front("\\\n") || Spelling.consume_front("\\\r\n")) {
    }
    if (Lexed.isAtStartOfLine())
      InDirective = Lexed.is(clang::tok::hash);
    // Branches of an #if may each open a parenthesis that closes once.
    if (!InDirective && Depth > 0 && Lexed.is(clang::tok::r_paren))
      --Depth;
    const auto Offset = static_cast<uint32_t>(Spelling.data() - Text.data());
    Tokens.push_back({llvm::StringRef(Original).substr(Offset, Spelling.size()),
                      Offset, Depth, categoryOf(Lexed.getKind()), InDirective,
                      InDirective && Lexed.isAtStartOfLine()});
    if (!InDirective && Lexed.is(clang::tok::l_paren))
      ++Depth;
  }
  return Tokens;
}

std::string joinLaunchBrackets(const std::string &Text) {
  std::string Joined = blankFalseBackslashes(Text);
  const std::vector<RawToken> Tokens = lexRaw(Text);
  for (size_t Open = 1; Open < Tokens.size(); ++Open) {
    const size_t Inside = skipTriple(Tokens, Open, '<');
    if (Inside == Open || Tokens[Open - 1] == "operator")
      continue;
    for (size_t Close = Inside; Close < Tokens.size() && Tokens[Close] != ";";
         ++Close) {
      const size_t After = skipTriple(Tokens, Close, '>');
      if (After == Close || After == Tokens.size() ||
          (Tokens[After] != "(" && Tokens[After].Kind != RawToken::Identifier))
        continue;
      closeUp(Joined, Tokens[Open], Tokens[Inside - 1]);
      closeUp(Joined, Tokens[Close], Tokens[After - 1]);
      Open = After;
      break;
    }
  }
  return Joined;
}

std::vector<llvm::ArrayRef<RawToken>> takeList(llvm::ArrayRef<RawToken> &Rest) {
  assert(!Rest.empty() && (Rest.front() == "(" || Rest.front() == "{"));
  const llvm::StringRef Open = Rest.front().Text,
                        Close = Open == "(" ? ")" : "}";
  std::vector<llvm::ArrayRef<RawToken>> Items;
  const RawToken *First = Rest.begin() + 1;
  for (unsigned Depth = 0; !Rest.empty();) {
    const RawToken &Token = Rest.consume_front();
    Depth += Token == Open;
    Depth -= Token == Close;
    if ((Depth == 1 && Token == ",") || (Depth == 0 && First != &Token))
      Items.emplace_back(std::exchange(First, &Token + 1), &Token);
    if (Depth == 0)
      break;
  }
  return Items;
}

uint64_t hashName(llvm::StringRef Name) { return llvm::xxh3_64bits(Name); }

} // namespace tex2obj
