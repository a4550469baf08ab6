// The half of TokenStream that reads brackets, names and lists.

#include "tool/parse/TokenStream.h"
#include "tool/scan/Declarators.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::is_contained;
using llvm::StringRef;

bool opens(StringRef Text) { return is_contained({"(", "[", "{"}, Text); }
bool closes(StringRef Text) { return is_contained({")", "]", "}"}, Text); }
int anglesClosedBy(StringRef Text) {
  return is_contained({">", ">>", ">>>"}, Text) ? static_cast<int>(Text.size())
                                                : 0;
}

} // namespace

void TokenStream::finish() {
  ByLocation.reserve(size());
  std::vector<TokenIndex> Open;
  for (TokenIndex At = 0; At < size(); ++At) {
    Entry &Token = Tokens[At];
    if (closes(Token.Text) && !Open.empty()) {
      Token.Partner = Open.back();
      Tokens[Open.back()].Partner = At;
      Open.pop_back();
    }
    Token.Enclosing = Open.empty() ? None : Open.back();
    if (opens(Token.Text))
      Open.push_back(At);
    ByLocation.try_emplace(Token.Location, At);
  }
}

TokenIndex TokenStream::skip(TokenIndex At) const {
  if (!opens((*this)[At]))
    return At < size() ? At + 1 : None;
  return partner(At) == None ? None : partner(At) + 1;
}

TokenIndex TokenStream::find(StringRef Text, TokenIndex At) const {
  for (; At < size() && !closes((*this)[At]); At = skip(At))
    if ((*this)[At] == Text)
      return At;
  return None;
}

TokenIndex TokenStream::closingAngle(TokenIndex Open) const {
  int Depth = 0;
  for (TokenIndex At = Open; At < size(); At = skip(At)) {
    const StringRef Text = (*this)[At];
    if (closes(Text) || Text == ";" || Text == "{")
      break;
    Depth += (Text == "<") - anglesClosedBy(Text);
    if (Depth <= 0)
      return At == Open ? None : At;
  }
  return None;
}

TokenIndex TokenStream::afterName(TokenIndex At) const {
  const TokenIndex Close = closingAngle(At + 1);
  return Close == None ? At + 1 : Close + 1;
}

TokenIndex TokenStream::nameBefore(TokenIndex At) const {
  int Depth = 0;
  while (At-- > 0) {
    const StringRef Text = (*this)[At];
    if (Depth == 0 && !anglesClosedBy(Text))
      return isIdentifier(At) ? At : None;
    if (opens(Text) || Text == ";")
      break;
    if (closes(Text))
      At = partner(At) == None ? 0 : partner(At);
    Depth += anglesClosedBy(Text) - (Text == "<");
  }
  return None;
}

TokenIndex TokenStream::qualifierOf(TokenIndex Name) const {
  while ((*this)[Name - 1] == "::") {
    const TokenIndex Scope = nameBefore(Name - 1);
    if (Scope == None)
      return Name - 1;
    Name = (*this)[Scope - 1] == "template" ? Scope - 1 : Scope;
  }
  return Name;
}

std::vector<TokenIndex> TokenStream::commas(TokenIndex Open, TokenIndex Close,
                                            bool OfDeclarations) const {
  std::vector<TokenIndex> Commas;
  bool InExpression = !OfDeclarations;
  for (TokenIndex At = Open + 1; At < Close; At = skip(At)) {
    const StringRef Text = (*this)[At];
    if (Text == ",") {
      Commas.push_back(At);
      InExpression = !OfDeclarations;
    } else if (Text == "=") {
      InExpression = true;
    } else if (const TokenIndex End = Text == "<" ? closingAngle(At) : None;
               End <= Close &&
               (!InExpression ||
                is_contained({"(", "::", "{", ",", ")"}, (*this)[End + 1]))) {
      At = End;
    }
  }
  return Commas;
}

std::optional<List> TokenStream::list(TokenIndex Open,
                                      bool OfDeclarations) const {
  const TokenIndex Close = partner(Open);
  if (!opens((*this)[Open]) || Close == None)
    return std::nullopt;
  List Result{anchor(Open), anchor(Close)};
  const std::vector<TokenIndex> Commas = commas(Open, Close, OfDeclarations);
  for (const TokenIndex Comma : Commas)
    Result.Commas.push_back(anchor(Comma));
  if (Close == Open + 2 && (*this)[Open + 1] == "void")
    Result.Void = anchor(Open + 1);
  else if (Close > Open + 1)
    Result.Size = Commas.size() + 1;
  for (TokenIndex At = Open + 1; At < Close; At = skip(At))
    if ((*this)[At] == "..." || (OfDeclarations && (*this)[At] == "=")) {
      Result.FirstVariable = llvm::lower_bound(Commas, At) - Commas.begin();
      break;
    }
  if (Result.Size > 0 && endsVariadicArguments(Close - 1, Result.Close))
    Result.VariadicEnd = anchor(Close - 1);
  else if (Close == Open + 1)
    Result.VariadicEnd = endOfEmptyVariadicArguments(Result.Close);
  return Result;
}

std::string TokenStream::spell(TokenIndex First, TokenIndex Last) const {
  const auto IsWordy = [](char Character) {
    return llvm::isAlnum(Character) || Character == '_';
  };
  std::string Text;
  for (TokenIndex At = First; At <= Last && At < size(); ++At) {
    const StringRef Next = (*this)[At];
    if (!Text.empty() && !Next.empty() &&
        (Text.back() == ',' || (IsWordy(Text.back()) && IsWordy(Next.front()))))
      Text += ' ';
    Text += Next;
  }
  return Text;
}

Truth TokenStream::isBeingDeclared(TokenIndex Name) const {
  const TokenStream &Text = *this;
  TokenIndex Before = qualifierOf(Name) - 1;
  Before -= Text[Before] == "&";
  return tex2obj::isBeingDeclared(
      {Text[Before - 1], Text[Before], Text[Name], Text[Name + 1]});
}

} // namespace tex2obj
