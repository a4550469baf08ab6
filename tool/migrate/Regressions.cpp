#include "tool/migrate/Regressions.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

Regression blame(const Draft &Out, const UnitFacts &Before, Site Where,
                 std::string Message, Site Cause, StringRef Name = "") {
  const SourceFile &File = Out.Tree[Cause.File];
  const Site Begin{File.Id, File.lineBegin(Cause.Offset)};
  const Site End{File.Id, File.lineEnd(Cause.Offset)};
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
  std::set<Site> NearFixes, AllFixes;
  for (const Edit &Each : Out.Edits) {
    if (!Before.Active.contains({Each.Where.Begin.File, 0}))
      continue;
    const bool IsNear =
        IsOnLine(Each.Where.Begin) || IsOnLine(Each.Origin.Shown);
    if (Each.Fix.valid())
      (IsNear ? NearFixes : AllFixes).insert(Each.Fix);
    else if (Each.Owner != None)
      (IsNear ? Near : All).insert(Each.Owner);
  }
  // A fix is the cheaper to give up.
  if (!NearFixes.empty() || (Near.empty() && All.empty()))
    return {Where,
            std::move(Message),
            {},
            NearFixes.empty() ? AllFixes : NearFixes};
  return {Where, std::move(Message), Near.empty() ? All : Near};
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
  // Each instantiation repeats its template's errors, so places are counted.
  using Fault = std::pair<Site, unsigned>;
  std::map<Fault, std::set<Site>> Original, Later;
  std::set<StringRef> Undeclared;
  for (const ParseError &Each : Before.Errors) {
    Original[{LineOf(Each.Where), Each.Kind}].insert(Each.Where);
    if (Each.IsUndeclaredName)
      Undeclared.insert(Each.Subject);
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
      Found.push_back(blame(Out, Before, Now.Call,
                            "the call would choose another overload",
                            Now.Callee));
  }
  for (const ParseError &Each : After.Errors) {
    const Site Where = OriginOf(Each.Where);
    // A type from a missing header is now written in more places.
    if (Each.IsUndeclaredName && Undeclared.contains(Each.Subject))
      continue;
    const Fault Same{LineOf(Where), Each.Kind};
    if (Later[Same].insert(Each.Where).second &&
        Later[Same].size() > Original[Same].size())
      Found.push_back(
          blame(Out, Before, Where, Each.Message, Where, Each.Subject));
  }
  return Found;
}

} // namespace tex2obj
