// A holder's sampler fields are plain fields, read at each launch, so writes
// stay as they are. But a device-side variable must follow them:
//
//   table.filterMode = mode;  ->  table.filterMode = mode;
//                                 table.publish();

#include "rules/Spelling.h"

namespace tex2obj {
namespace {

using llvm::is_contained;
using llvm::StringRef;

/// The start of the postfix expression that ends at \p Last.
TokenIndex startOfObject(const TokenStream &Tokens, TokenIndex Last) {
  for (;;) {
    while (is_contained({")", "]"}, Tokens[Last]) &&
           Tokens.partner(Last) != None) {
      const TokenIndex Open = Tokens.partner(Last);
      if (Tokens.nameBefore(Open) == None && Tokens[Open - 1] != "]")
        return Open;
      Last = Tokens[Open - 1] == "]" ? Open - 1 : Tokens.nameBefore(Open);
    }
    Last = Tokens.qualifierOf(Last);
    if (Tokens[Last - 1] != "." && Tokens[Last - 1] != "->")
      return Last;
    Last -= 2;
  }
}

bool isAssignment(StringRef Text) {
  return Text == "++" || Text == "--" ||
         (Text.ends_with("=") && !is_contained({"==", "!=", "<=", ">="}, Text));
}

/// Whether the same holder is bound or written again before anything that could
/// launch a kernel or take another path.
bool isSuperseded(const ParsedUnit &Unit, TokenIndex Semicolon,
                  StringRef Object) {
  const TokenStream &Tokens = Unit.Tokens;
  const Site Start = Tokens.anchor(Semicolon).Shown;
  const Outline &Directives = Tokens.tree()[Start.File].Directives;
  for (TokenIndex At = Semicolon + 1; At < Tokens.size(); ++At) {
    const StringRef Text = Tokens[At];
    const TokenIndex Callee =
        Text == ")" ? Tokens.nameBefore(Tokens.partner(At)) : None;
    if (is_contained({"}", "<<<", "if", "else", "for", "while", "switch", "?",
                      "&&", "||", "return", "break", "continue", "goto"},
                     Text) ||
        (Callee != None &&
         !Tokens[Callee].starts_with("cudaCreateChannelDesc") &&
         !Tokens[Callee].starts_with("cudaGetChannelDesc")))
      return false;
    TokenIndex Last = None;
    if (const LegacyName *Api = Unit.legacyAt(At); Api && Api->binds()) {
      const std::optional<List> Items = Tokens.list(At + 1, false);
      if (Items && Items->Size > Api->Position + 1)
        Last = Items->Commas[Api->Position].Token - 1;
    } else if (Unit.Names.ReferenceField[At] &&
               findLegacyName(Text, LegacyName::Field) &&
               isAssignment(Tokens[Tokens[At + 1] == "[" ? Tokens.skip(At + 1)
                                                         : At + 1])) {
      Last = At - 2;
    }
    if (Last == None ||
        Tokens.spell(startOfObject(Tokens, Last), Last) != Object)
      continue;
    const Site End = Tokens.anchor(At).Shown;
    return End.File == Start.File &&
           !Directives.hasBranchBetween(Start.Offset, End.Offset);
  }
  return false;
}

/// Whether a call put just before the semicolon would come too late for another
/// in the statement, or change what it returns.
bool spoilsStatement(const TokenStream &Tokens, TokenIndex Field,
                     TokenIndex Semicolon) {
  const TokenIndex Comma = Tokens.find(",", Field);
  if (Comma < Semicolon && Tokens.find("(", Comma) < Semicolon)
    return true;
  for (TokenIndex At = Field;
       At > 0 && !is_contained({";", "{", "}"}, Tokens[At]); --At)
    if (Tokens[At] == "return")
      return true;
  return false;
}

void describeWrite(const ParsedUnit &Unit, TokenIndex First,
                   SamplerWrite &Found) {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Field = Found.Field.Token;
  const TokenIndex Semicolon = Tokens.find(";", Field);
  const Anchor Dot = Tokens.anchor(Field - 1);
  if (Semicolon == None || Tokens[Tokens.enclosing(Field)] != "{" ||
      spoilsStatement(Tokens, Field, Semicolon))
    return;
  Found.Semicolon = Tokens.anchor(Semicolon);
  Found.IsWholeStatement = is_contained({";", "{", "}"}, Tokens[First - 1]);
  Found.Superseded =
      isSuperseded(Unit, Semicolon, Tokens.spell(First, Field - 2));
  // Its text is repeated at the semicolon, in the macro that they share.
  for (const Anchor &Start : Tokens.standIns(First))
    if (Start.Context == Dot.Context && Dot.Context == Found.Semicolon.Context)
      Found.Object =
          Tokens.tree()
              .text(Span::between(Start.Written.Begin, Dot.Written.end()))
              .str();
  if (Found.Object.empty() && Found.Texture != None)
    Found.Object = Tokens.spell(First, Field - 1);
}

void match(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  for (const TokenIndex At : Unit.Names.ReferenceField.set_bits()) {
    Unit.Names.Explained.set(At);
    if (!Unit.Names.Textures.contains(At - 2))
      Unit.Facts.FieldsOfValues.push_back(Tokens.anchor(At).Shown);
    if (!findLegacyName(Tokens[At], LegacyName::Field) || Unit.Names.Read[At])
      continue;
    const TokenIndex First = startOfObject(Tokens, At - 2);
    const bool IsIndexed = Tokens[At + 1] == "[";
    const TokenIndex After = IsIndexed ? Tokens.skip(At + 1) : At + 1;
    const bool Assigns = isAssignment(Tokens[After]) ||
                         is_contained({"++", "--"}, Tokens[First - 1]);
    // In code that does not parse, or is not instantiated, reads are unmarked.
    const bool Escapes = Tokens[First - 1] == "&" ||
                         (Tokens[At] == "addressMode" && !IsIndexed) ||
                         (Unit.Facts.Errors.empty() &&
                          is_contained({",", ")", ";"}, Tokens[After]));
    if (!Assigns && !Escapes)
      continue;
    SamplerWrite Found{Tokens.anchor(At),
                       Unit.Names.Textures.lookup_or(At - 2, None),
                       Unit.Names.Owner[At]};
    if (Assigns)
      describeWrite(Unit, First, Found);
    Unit.Facts.SamplerWrites.push_back(std::move(Found));
  }
}

void write(Draft &Out) {
  // A write through a pointer or a reference may be to any holder that escapes.
  std::set<unsigned> Watched;
  for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots))
    if (Out.Planned.Slots[Id].Route == Way::DeviceVariable && Each.escapes())
      Watched.insert(Id);
  std::map<std::pair<unsigned, TokenIndex>, int> InStatement;
  Out.forEach(&UnitFacts::SamplerWrites, [&](unsigned Parse,
                                             const SamplerWrite &Each) {
    const unsigned Owner = Out.Planned.ownerOf(Parse, Each.Texture);
    const bool Publishes =
        Each.Texture == None
            ? !Watched.empty()
            : Out.Planned.Slots[Owner].Route == Way::DeviceVariable;
    if (!Publishes || Each.Superseded || Each.Object.empty())
      return;
    const Span End = Each.Semicolon.Written;
    const std::string Publish = Each.Object + "publish()";
    // In a macro, one expansion's need is enough: for others it does nothing.
    Out.add(Each.IsWholeStatement ? linesAfter(Out.Tree, End, {Publish + ";"})
                                  : Placed{{End.Begin}, ", " + Publish},
            Owner)
        .Order = 7 + InStatement[{Parse, Each.Semicolon.Token}]++;
  });
}

} // namespace

const Rule SamplerWritesRule{match, write};

} // namespace tex2obj
