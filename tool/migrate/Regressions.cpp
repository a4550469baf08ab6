#include "tool/migrate/Regressions.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

StringRef firstQuoted(StringRef Message) {
  return Message.split('\'').second.split('\'').first;
}

bool saysUndeclared(StringRef Message) {
  return Message.contains("undeclared") || Message.contains("unknown type") ||
         Message.contains("no template named") ||
         Message.contains("no type named");
}

std::set<unsigned> suspectsFor(const Draft &Out, const UnitFacts &Before,
                               Site Where, StringRef Name = "") {
  const SourceFile &File = Out.Tree[Where.File];
  const Site Begin{File.Id, File.lineBegin(Where.Offset)};
  const Site End{File.Id, File.lineEnd(Where.Offset)};
  const auto IsOnLine = [&](Site Each) { return Begin <= Each && Each <= End; };
  std::set<unsigned> Near, All;
  const auto Parse = static_cast<unsigned>(&Before - Out.Linked.Parses.data());
  for (const Mention &Each : Before.Mentions)
    if (const SlotId Id = Out.Linked.slotOf(Parse, Each.Texture);
        IsOnLine(Each.Name.Shown) && Out.isMigrated(Id))
      Near.insert(Id);
  const auto Suspect = [&](unsigned Function) {
    for (const SlotId Id :
         llvm::make_first_range(Out.Planned.scopeOf(Parse, Function).Handles))
      if (Out.isMigrated(Id))
        Near.insert(Id);
  };
  for (const Call &Each : Before.Calls)
    if (!Each.Callees.empty() && IsOnLine(Each.At.Shown))
      Suspect(Each.Callees.front());
  for (const auto &[Index, Each] : llvm::enumerate(Before.Functions))
    if (Near.empty() && !Name.empty() && Each.Name == Name &&
        llvm::any_of(Before.Functions, [&](const Function &Namesake) {
          return Namesake.Qualified == Each.Qualified &&
                 llvm::any_of(Namesake.Signatures,
                              [&](const Signature &Declared) {
                                return IsOnLine(Declared.Name.Shown);
                              });
        }))
      Suspect(Index);
  for (const Edit &Each : Out.Edits) {
    if (Each.Owner == None ||
        !Before.Active.contains({Each.Where.Begin.File, 0}))
      continue;
    All.insert(Each.Owner);
    if (IsOnLine(Each.Where.Begin) || IsOnLine(Each.Origin.Shown))
      Near.insert(Each.Owner);
  }
  return Near.empty() ? All : Near;
}

} // namespace

std::vector<Regression> findRegressions(const Draft &Out,
                                        const UnitFacts &Before,
                                        const UnitFacts &After,
                                        const EditedFiles &Files) {
  // With more arguments, a bad call's error can move to another of its lines.
  const auto LineOf = [&](Site Where) {
    const SourceFile &File = Out.Tree[Where.File];
    const llvm::ArrayRef<RawToken> Tokens = File.tokens();
    size_t At = File.tokenAt(Where.Offset);
    if (At == Tokens.size() || Tokens[At].InDirective)
      return Site{File.Id, File.lineBegin(Where.Offset)};
    while (At > 0 && (Tokens[At].Depth > 0 || Tokens[At] == ")") &&
           !llvm::is_contained({";", "{", "}"}, Tokens[At - 1].Text))
      --At;
    return Site{File.Id, File.lineBegin(Tokens[At].Offset)};
  };
  std::set<Site> BrokenLines;
  std::set<StringRef> Undeclared;
  for (const ParseError &Each : Before.Errors) {
    BrokenLines.insert(LineOf(Each.Where));
    if (saysUndeclared(Each.Message))
      Undeclared.insert(firstQuoted(Each.Message));
  }
  std::vector<Regression> Found;
  const auto OriginOf = [&](Site Where) {
    const auto Edited = Files.find(Where.File);
    return Edited == Files.end()
               ? Where
               : Site{Where.File, Edited->second.originOf(Where.Offset)};
  };
  // With a handle for a parameter, an overload can come to suit another's call.
  for (const OverloadChoice &Each : After.Overloads) {
    const OverloadChoice Now{OriginOf(Each.Call), OriginOf(Each.Callee)};
    const auto Earlier = Before.Overloads.lower_bound({Now.Call, {0, 0}});
    if (Earlier != Before.Overloads.end() && Earlier->Call == Now.Call &&
        !Before.Overloads.contains(Now))
      Found.push_back({Now.Call, "the call would choose another overload",
                       suspectsFor(Out, Before, Now.Callee)});
  }
  for (const ParseError &Each : After.Errors) {
    const Site Where = OriginOf(Each.Where);
    // A type from a missing header is now written in more places.
    if (!BrokenLines.contains(LineOf(Where)) &&
        !(saysUndeclared(Each.Message) &&
          Undeclared.contains(firstQuoted(Each.Message))))
      Found.push_back(
          {Where, Each.Message,
           suspectsFor(Out, Before, Where, firstQuoted(Each.Message))});
  }
  return Found;
}

} // namespace tex2obj
