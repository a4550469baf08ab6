#include "tool/migrate/Regressions.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

Regression blame(const EditSet &Edits, const UnitFacts &Before, Site Where,
                 std::string Message, Site Cause, StringRef Name = "") {
  const SourceFile &File = Edits.Tree[Cause.File];
  const Site Begin{File.Id, File.lineBegin(Cause.Offset)};
  const Site End{File.Id, File.lineEnd(Cause.Offset)};
  const auto IsOnLine = [&](Site Place) {
    return Begin <= Place && Place <= End;
  };
  std::set<Owner> Near, All;
  const auto Parse =
      static_cast<unsigned>(&Before - Edits.Linked.Parses.data());
  for (const Mention &Use : Before.Mentions)
    if (const ReferenceId Id = Edits.Linked.referenceOf(Parse, Use.Texture);
        IsOnLine(Use.Name.FileLoc) && Edits.isMigrated(Id))
      Near.insert(Id);
  const auto Suspect = [&](unsigned Function) {
    for (const ReferenceId Id : llvm::make_first_range(
             Edits.Planned.signatureClassOf(Parse, Function).Handles))
      if (Edits.isMigrated(Id))
        Near.insert(Id);
  };
  for (const Call &Use : Before.Calls)
    if (!Use.Callees.empty() && IsOnLine(Use.At.FileLoc))
      Suspect(Use.Callees.front());
  for (const auto &[Index, Version] : llvm::enumerate(Before.Functions))
    if (Near.empty() && !Name.empty() && Version.Name == Name &&
        llvm::any_of(Before.Functions, [&](const DeclaredFunction &Namesake) {
          return Namesake.Qualified == Version.Qualified &&
                 llvm::any_of(Namesake.Signatures,
                              [&](const Signature &Declared) {
                                return IsOnLine(Declared.Name.FileLoc);
                              });
        }))
      Suspect(Index);
  std::set<Owner> NearFixes, FixesAbove, AllFixes;
  for (const Edit &Change : Edits.All) {
    if (!Before.Active.contains({Change.Where.Begin.File, 0}))
      continue;
    const bool IsNear =
        IsOnLine(Change.Where.Begin) || IsOnLine(Change.Origin.FileLoc);
    if (Change.OwnedBy.isFix() && Change.Where.Begin.File == File.Id &&
        Change.Where.Begin < Begin)
      FixesAbove.insert(Change.OwnedBy);
    if (Change.OwnedBy.isFix())
      (IsNear ? NearFixes : AllFixes).insert(Change.OwnedBy);
    else if (Change.OwnedBy.hasGroup())
      (IsNear ? Near : All).insert(Change.OwnedBy);
  }
  // The nearest first, and of those a fix, which is the cheaper to give up.
  for (std::set<Owner> *Suspects : {&NearFixes, &Near, &FixesAbove, &All})
    if (!Suspects->empty())
      return {Where, std::move(Message), std::move(*Suspects)};
  return {Where, std::move(Message), std::move(AllFixes)};
}

} // namespace

std::vector<Regression> findRegressions(const EditSet &Edits,
                                        const UnitFacts &Before,
                                        const UnitFacts &After,
                                        const EditedFiles &Files) {
  // With more arguments, a bad call's error can move to another of its lines.
  const auto LineOf = [&](Site Where) {
    const SourceFile &File = Edits.Tree[Where.File];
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
  for (const ParseError &Error : Before.Errors) {
    Original[{LineOf(Error.Where), Error.Kind}].insert(Error.Where);
    if (Error.IsUndeclaredName)
      Undeclared.insert(Error.Subject);
  }
  std::vector<Regression> Regressions;
  const auto OriginOf = [&](Site Where) {
    const auto Edited = Files.find(Where.File);
    return Edited == Files.end()
               ? Where
               : Site{Where.File, Edited->second.originOf(Where.Offset)};
  };
  // With a handle for a parameter, an overload can come to suit another's call.
  for (const OverloadChoice &Choice : After.Overloads) {
    const OverloadChoice Now{OriginOf(Choice.Call), OriginOf(Choice.Callee)};
    const auto Earlier = Before.Overloads.lower_bound({Now.Call, {0, 0}});
    if (Earlier != Before.Overloads.end() && Earlier->Call == Now.Call &&
        !Before.Overloads.contains(Now))
      Regressions.push_back(blame(Edits, Before, Now.Call,
                                  "the call would choose another overload",
                                  Now.Callee));
  }
  for (const ParseError &Error : After.Errors) {
    const Site Where = OriginOf(Error.Where);
    // A type from a missing header is now written in more places.
    if (Error.IsUndeclaredName && Undeclared.contains(Error.Subject))
      continue;
    const Fault Same{LineOf(Where), Error.Kind};
    if (Later[Same].insert(Error.Where).second &&
        Later[Same].size() > Original[Same].size())
      Regressions.push_back(
          blame(Edits, Before, Where, Error.Message, Where, Error.Subject));
  }
  return Regressions;
}

void learnFrom(const Regression &Regressed, const Plan &Failed,
               Constraints &Known) {
  const Obstacle Why{Regressed.Where, "with a parameter, " + Regressed.Message};
  bool Retries = false;
  for (const Owner Suspect : Regressed.Suspects) {
    if (Suspect.isValues())
      continue;
    if (Suspect.isFix())
      Known.DroppedFixes.insert(Suspect.fix());
    else if (Failed.References[Suspect.reference()].Inline)
      Known.NotInline.try_emplace(Failed.Linked.keyOf(Suspect), Why);
    else if (Failed.References[Suspect.reference()].changesFunctions())
      Known.Variables.try_emplace(Failed.Linked.keyOf(Suspect), Why);
    else if (Failed.References[Suspect.reference()].Passing ==
                 HandlePassing::DeviceVariable &&
             Failed.canKeepName(Suspect))
      Known.keepName(Failed.Linked.keyOf(Suspect),
                     Failed.References[Suspect.reference()].Why);
    else
      continue;
    Retries = true;
  }
  if (!Retries)
    for (const Owner Suspect : Regressed.Suspects)
      Known.Refused.try_emplace(
          Failed.Linked.keyOf(Suspect),
          Refusal{{},
                  Code::ResultDoesNotParse,
                  Regressed.Where,
                  "after migration: " + Regressed.Message});
}

} // namespace tex2obj
