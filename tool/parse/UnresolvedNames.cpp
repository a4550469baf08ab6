// A name that the AST does not resolve may still be a function's, in a place
// where another signature compiles too:
//
//   REGISTER(blur);                            with the macro's header missing
//   check<float (T::*)(int), &T::sample>       a test of what T has

#include "tool/parse/Extractors.h"

namespace tex2obj {

const ParseError *errorInStatementAt(const ParsedUnit &Unit, TokenIndex At) {
  const TokenStream &Tokens = Unit.Tokens;
  const auto Divides = [&](TokenIndex Token) {
    return Token >= Tokens.size() ||
           llvm::is_contained({";", "{", "}"}, Tokens[Token]);
  };
  TokenIndex First = At, Last = At;
  while (!Divides(First - 1))
    --First;
  while (!Divides(Last))
    ++Last;
  // A missing `;` is reported between tokens.
  const Site Begin = Tokens.anchor(First).FileLoc,
             End = Tokens.anchor(Last).FileLoc;
  for (const ParseError &Error : Unit.Facts.Errors)
    if (Error.Near != None ? First <= Error.Near && Error.Near <= Last
                           : Begin.File == End.File && Begin <= Error.Where &&
                                 Error.Where <= End)
      return &Error;
  return nullptr;
}

/// `LAUNCH(relax, ...)` may paste `relax_kernel`, if the macro is unknown.
static void distrustPieces(Extraction &From, TokenIndex Macro) {
  constexpr size_t MinPiece = 3;
  const TokenStream &Tokens = From.Unit.Tokens;
  const TokenIndex Open = Macro + 1;
  if (Tokens[Open] != "(" || Tokens.partner(Open) == None ||
      !Tokens.isIdentifier(Macro) || From.Unit.Info.Project[Macro] ||
      effectOfCall(Tokens[Macro]) != CallEffect::Unknown ||
      !errorInStatementAt(From.Unit, Macro))
    return;
  for (TokenIndex At = Open + 1; At < Tokens.partner(Open);
       At = Tokens.skip(At)) {
    const llvm::StringRef Piece = Tokens[At];
    if (Piece.size() < MinPiece || !Tokens.isIdentifier(At) ||
        !llvm::is_contained({"(", ","}, Tokens[At - 1]) ||
        !llvm::is_contained({")", ","}, Tokens[At + 1]) ||
        (From.Unit.Info.Explained[At] && From.Functions.named(Piece).empty()))
      continue;
    for (const auto &[Id, Kernel] : llvm::enumerate(From.Unit.Facts.Functions))
      if (Kernel.Runs == Space::Kernel &&
          (Kernel.Name.starts_with(Piece) || Kernel.Name.ends_with(Piece)))
        From.Functions.freezeSignature(
            Id, At, "an unknown macro may paste its name from this");
  }
}

void distrustUnresolvedNames(Extraction &From) {
  const TokenStream &Tokens = From.Unit.Tokens;
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!llvm::is_contained({",", ")", ">", ";"}, Tokens[At + 1]) ||
        !Tokens.isIdentifier(At) || From.SettledNames.contains(At))
      continue;
    for (const unsigned Id : From.Functions.named(Tokens[At])) {
      const DeclaredFunction &Named = From.Unit.Facts.Functions[Id];
      const TokenIndex First = Tokens.qualifierOf(At);
      if (Named.IsMethod && Named.Runs != Space::Host && First != At &&
          Tokens[First - 1] == "&")
        From.Functions.freezeSignature(Id, At, "its address is taken here");
      if (Named.Runs != Space::Kernel ||
          !llvm::is_contained({"(", ",", "&"}, Tokens[First - 1]))
        continue;
      if (const ParseError *Error = errorInStatementAt(From.Unit, At))
        From.Functions.freezeSignature(
            Id, At,
            "it is named in a statement that does not parse: " +
                Error->Message);
    }
  }
  for (TokenIndex At = 0; At < Tokens.size() && !From.Unit.Facts.Errors.empty();
       ++At)
    distrustPieces(From, At);
}

} // namespace tex2obj
