// cudaBindTexture(0, table, data, bytes)  ->  table.bind(0, data, bytes)
//
// and likewise for the other removed host functions. Where the reference is
// given by a pointer, or a macro keeps it from moving, only the name changes,
// to one in tex2obj::call.

#include "rules/Spelling.h"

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

void describeReference(ParsedUnit &Unit, ApiCall &Found, const List &Items) {
  const TokenStream &Tokens = Unit.Tokens;
  const unsigned Position = Found.Api->Position;
  TokenIndex First =
      (Position == 0 ? Items.Open : Items.Commas[Position - 1]).Token + 1;
  TokenIndex Last =
      (Position < Items.Commas.size() ? Items.Commas[Position] : Items.Close)
          .Token -
      1;
  const bool TakesAddress = Tokens[First] == "&";
  const bool AddressIsWritten =
      TakesAddress && Tokens.anchor(First).Context == Items.Open.Context;
  Found.NeedsParentheses = !isPostfix(Tokens, First + AddressIsWritten, Last);
  if (Tokens[First].ends_with("\""))
    Unit.Facts.NameLookups.push_back(Found.Name.Shown);

  First += TakesAddress;
  while (Tokens[First] == "(" && Tokens.partner(First) == Last) {
    ++First;
    --Last;
  }
  if (Tokens.qualifierOf(Last) == First)
    Found.Texture = Unit.Names.Textures.lookup_or(Last, None);
  if (TakesAddress || Found.Texture != None)
    Found.IsPointer = TakesAddress;
  else
    Found.IsPointer = Unit.Names.TakesPointer.lookup(Found.Name.Token);
}

/// Moves a name that a macro makes as `cuda##name` to where the rest of it is
/// written, before its arguments.
void findPastedName(const TokenStream &Tokens, ApiCall &Found,
                    const Anchor &Open) {
  if (!Found.Name.Pasted || !Open.Written.valid())
    return;
  const SourceFile &File = Tokens.tree()[Open.Written.Begin.File];
  const RawToken &Rest =
      File.tokens()[File.tokenAt(Open.Written.Begin.Offset) - 1];
  if (Found.Api->Name != ("cuda" + Rest.Text).str())
    return;
  Found.Name.Written = spanOf(File.Id, Rest);
  Found.Name.Context = Open.Context;
}

void match(ParsedUnit &Unit) {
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
    Unit.Names.Explained.set(At);
    if (OwnNames.contains(Api->Name) && Tokens[At + 1] != "(")
      continue;
    ApiCall Found{Tokens.anchor(At), Api, Unit.Names.Owner[At]};
    Found.EndsWithSize = Unit.Names.EndsWithSize[At];
    const TokenIndex Open = Tokens.afterName(At);
    // The replacements deduce their template arguments.
    if (const Anchor Last = Tokens.anchor(Open - 1);
        Open > At + 1 && Last.Context == Found.Name.Context)
      Found.Name.Written =
          Span::between(Found.Name.Written.Begin, Last.Written.end());
    const std::optional<List> Items =
        Tokens[Open] == "(" ? Tokens.list(Open, false) : std::nullopt;
    if (Items && Items->Size > Api->Position) {
      findPastedName(Tokens, Found, Items->Open);
      describeReference(Unit, Found, *Items);
      // The format follows the reference and the memory.
      if (const unsigned Comma = Api->Position + 1;
          Comma < Items->Commas.size() &&
          Tokens[Items->Commas[Comma].Token + 1] == "{")
        Found.BracedFormat = Tokens.anchor(Items->Commas[Comma].Token + 1);
      if (isWrittenInOnePiece(*Items) &&
          Items->Open.Context == Found.Name.Context)
        Found.Arguments = Items;
    }
    Unit.Facts.ApiCalls.push_back(std::move(Found));
  }
}

/// Whether the text is the call alone, with no comment, directive or macro
/// argument boundary in the part that moves.
bool canMove(const Draft &Out, const ApiCall &Each) {
  if (!Each.Arguments || !Each.IsPointer || Each.Api->Replacement.empty() ||
      Out.Planned.Learned.UnmovableCalls.contains(Each.Name.Written.Begin))
    return false;
  const Site Name = Each.Name.Written.Begin;
  const SourceFile &File = Out.Tree[Name.File];
  const StringRef Whole =
      Out.Tree.text(Span::between(Name, Each.Arguments->Close.Written.Begin));
  // A pointer may be null, which must give an error and not a crash.
  if (*Each.IsPointer &&
      !Out.Tree.text(itemOf(Out.Tree, *Each.Arguments, Each.Api->Position))
           .starts_with("&"))
    return false;
  const unsigned Next =
      std::min(Each.Api->Position + 1, Each.Arguments->Size - 1);
  const StringRef Head = Out.Tree.text(
      Span::between(Name, itemOf(Out.Tree, *Each.Arguments, Next).Begin));
  return File.tokenAt(Each.Name.Written.end().Offset) ==
             File.tokenAt(Each.Arguments->Open.Written.Begin.Offset) &&
         !Head.contains("/*") && !Head.contains("//") &&
         !Whole.contains("#if") && !Whole.contains("__VA_ARGS__");
}

void writeMethodCall(Draft &Out, unsigned Parse, const ApiCall &Each,
                     const List &Items) {
  const unsigned Position = Each.Api->Position;
  const Span Argument = itemOf(Out.Tree, Items, Position);
  StringRef Reference = Out.Tree.text(Argument);
  if (Each.IsPointer == true)
    Reference.consume_front("&");
  const std::string Holder = Each.NeedsParentheses
                                 ? "(" + Reference.trim().str() + ")"
                                 : Reference.trim().str();
  // After the macro's `cuda`, this makes a cast that changes nothing.
  const std::string Callee = (Each.Name.Pasted ? "Error_t(" : "") + Holder +
                             "." + Each.Api->Replacement.str();

  Span Removed;
  if (Items.Size == 1)
    Removed =
        Span::between(Items.Open.Written.end(), Items.Close.Written.Begin);
  else if (Position == 0)
    Removed = Span::between(Argument.Begin, itemOf(Out.Tree, Items, 1).Begin);
  else
    Removed =
        Span::between(Items.Commas[Position - 1].Written.Begin, Argument.end());
  const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
  const SourceFile &File = Out.Tree[Argument.Begin.File];
  const RawToken &Before =
      File.tokens()[File.tokenAt(Each.Name.Written.Begin.Offset) - 1];
  const Span Name = Before == "::" ? Span::between({File.Id, Before.Offset},
                                                   Each.Name.Written.end())
                                   : Each.Name.Written;
  Out.add({Name, Callee}, Owner, Parse, Each.Name, Remedy::KeepArguments);
  Out.add({Removed, ""}, Owner, Parse, Each.Name, Remedy::KeepArguments, 1);
  if (Each.Name.Pasted)
    Out.add({{Items.Close.Written.end()}, ")"}, Owner, Parse, Each.Name,
            Remedy::KeepArguments, 2);
}

void write(Draft &Out) {
  Out.forEach(&UnitFacts::ApiCalls, [&](unsigned Parse, const ApiCall &Each) {
    const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
    if (Each.Texture != None
            ? Out.Planned.Slots[Owner].Inline
            : Out.isLibraryHelper(Parse, Each.Function, Each.Name))
      return;
    if (Each.BracedFormat.valid())
      Out.add({{Each.BracedFormat.Written.Begin}, "cudaChannelFormatDesc"},
              Owner);
    // Another rule wraps such a member's name where it stands.
    const bool IsWrapped =
        Each.Texture != None &&
        Out.Planned.Slots[Owner].Route == Way::DeviceVariable &&
        Out.Linked.Slots[Owner].first().Kind == Texture::TemplateMember;
    if (Each.Arguments && !IsWrapped && canMove(Out, Each))
      writeMethodCall(Out, Parse, Each, *Each.Arguments);
    else
      Out.add({Each.Name.Pasted ? Span() : Each.Name.Written,
               "tex2obj::" + Each.Api->Alternative.str()},
              Owner, Parse, Each.Name, Remedy::KeepArguments);
  });
}

} // namespace

const Rule BindsRule{match, write};

} // namespace tex2obj
