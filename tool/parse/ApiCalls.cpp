// Finds the calls of cudaBindTexture and the other removed host functions.

#include "tool/model/Lists.h"
#include "tool/model/PastedCalls.h"
#include "tool/parse/HostCode.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// Whether `.` or `->` may follow these tokens as they are.
bool isPostfix(const TokenStream &Tokens, TokenIndex First, TokenIndex Last) {
  if (Tokens[First] == "(" && Tokens.isIdentifier(Tokens.skip(First)))
    return false;
  for (TokenIndex At = First; At <= Last;
       At = Tokens.isIdentifier(At) ? Tokens.afterName(At) : Tokens.skip(At))
    if (!Tokens.isIdentifier(At) &&
        !llvm::is_contained({"::", ".", "->", "(", "[", "this"}, Tokens[At]))
      return false;
  return true;
}

void describeReference(ParsedUnit &Unit, ApiCall &Api, const List &Items) {
  const TokenStream &Tokens = Unit.Tokens;
  const unsigned Position = Api.Api->Position;
  TokenIndex First =
      (Position == 0 ? Items.Open : Items.Commas[Position - 1]).Token + 1;
  TokenIndex Last =
      (Position < Items.Commas.size() ? Items.Commas[Position] : Items.Close)
          .Token -
      1;
  const bool TakesAddress = Tokens[First] == "&";
  const bool AddressIsWritten =
      TakesAddress && Tokens.anchor(First).Context == Items.Open.Context;
  Api.NeedsParentheses = !isPostfix(Tokens, First + AddressIsWritten, Last);
  if (Tokens[First].ends_with("\""))
    Unit.Facts.NameLookups.push_back(Api.Name.FileLoc);

  First += TakesAddress;
  while (Tokens[First] == "(" && Tokens.partner(First) == Last) {
    ++First;
    --Last;
  }
  if (Tokens.qualifierOf(Last) == First)
    Api.Texture = Unit.Info.Textures.lookup_or(Last, None);
  if (TakesAddress || Api.Texture != None)
    Api.IsPointer = TakesAddress;
  else
    Api.IsPointer = Unit.Info.TakesPointer.lookup(Api.Name.Token);
}

/// Moves a name that a macro makes as `cuda##name` to where the rest of it is
/// written, before its arguments.
void findPastedName(const TokenStream &Tokens, ApiCall &Api,
                    const Anchor &Open) {
  if (!Api.Name.Pasted || !Open.SpellingLoc.valid())
    return;
  const SourceFile &File = Tokens.tree()[Open.SpellingLoc.Begin.File];
  const RawToken &Rest =
      File.tokens()[File.tokenAt(Open.SpellingLoc.Begin.Offset) - 1];
  if (Api.Api->Name != nameAfterPasting(Rest.Text))
    return;
  Api.Name.SpellingLoc =
      Span::between({File.Id, Rest.Offset}, {File.Id, Rest.end()});
  Api.Name.Context = Open.Context;
}

Site lastConditionBefore(const ParsedUnit &Unit, TokenIndex Name) {
  const TokenStream &Tokens = Unit.Tokens;
  for (TokenIndex At = Name - 1;
       At != None && Unit.Info.FunctionAt[At] == Unit.Info.FunctionAt[Name];
       --At)
    if (llvm::is_contained({"&&", "||", "?", "else", "for", "while", "case"},
                           Tokens[At]) ||
        (Tokens[At] == ")" && Tokens[Tokens.partner(At) - 1] == "if"))
      return Tokens.anchor(At).FileLoc;
  return {};
}

} // namespace

void extractApiCalls(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  // A program that loads CUDA at run time has pointers of its own by these
  // names.
  std::set<StringRef> OwnNames;
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens[At - 1] == "*" && Tokens[At + 1] != "(" &&
        findLegacyName(Tokens[At], LegacyName::Host))
      OwnNames.insert(Tokens[At]);
    const LegacyName *Api = Unit.legacyAt(At);
    if (!Api || Api->Kind != LegacyName::Host)
      continue;
    Unit.Info.Explained.set(At);
    if (OwnNames.contains(Api->Name) && Tokens[At + 1] != "(")
      continue;
    ApiCall ApiUse{Tokens.anchor(At), Api, Unit.Info.FunctionAt[At]};
    if (Unit.Info.EndsWithSize[At])
      ApiUse.EndsWith = ApiCall::Size;
    ApiUse.LastCondition = lastConditionBefore(Unit, At);
    const TokenIndex Open = Tokens.afterName(At);
    // The replacements deduce their template arguments.
    if (const Anchor Last = Tokens.anchor(Open - 1);
        Open > At + 1 && Last.Context == ApiUse.Name.Context)
      ApiUse.Name.SpellingLoc =
          Span::between(ApiUse.Name.SpellingLoc.Begin, Last.SpellingLoc.end());
    const std::optional<List> Items =
        Tokens[Open] == "(" ? Tokens.list(Open, false) : std::nullopt;
    if (Items && Items->Size > Api->Position) {
      findPastedName(Tokens, ApiUse, Items->Open);
      describeReference(Unit, ApiUse, *Items);
      // The format follows the reference and the memory.
      if (const unsigned Comma = Api->Position + 1;
          Comma < Items->Commas.size() &&
          Tokens[Items->Commas[Comma].Token + 1] == "{")
        ApiUse.BracedFormat = Tokens.anchor(Items->Commas[Comma].Token + 1);
      if (isWrittenInOnePiece(*Items) &&
          Items->Open.Context == ApiUse.Name.Context)
        ApiUse.Arguments = Items;
    }
    Unit.Facts.ApiCalls.push_back(std::move(ApiUse));
  }
}

} // namespace tex2obj
