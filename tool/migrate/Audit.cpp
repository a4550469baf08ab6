#include "tool/migrate/Audit.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

/// Its own references must go, so what no parse explains is an error.
bool isRemovedName(StringRef Name) {
  const LegacyName *Api = findLegacyName(Name);
  return Api &&
         (Api->Kind == LegacyName::Type || Api->Kind == LegacyName::Host);
}

class Auditor {
public:
  explicit Auditor(const EditSet &Edits)
      : Edits(Edits), Linked(Edits.Linked), Tree(Edits.Tree) {
    for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
      for (const auto &Branch : Facts.Active)
        ActiveIn[Branch].push_back(Parse);
      for (const LostName &Lost : Facts.Lost) {
        LostIn[{Lost.SpellingLoc, Lost.Name}][Lost.FileLoc].insert(Parse);
        // A pasted name is found where its macro is used.
        LostIn[{Lost.FileLoc, Lost.Name}][Lost.FileLoc].insert(Parse);
      }
      for (const Site Where : llvm::make_first_range(Facts.Expansions))
        Expanded.insert(Where);
      if (!Facts.Failure.empty())
        Failures.emplace(Facts.Unit, Facts.Failure);
    }
  }

  AuditResult run(ArrayRef<NameOccurrence> Occurrences) {
    for (const auto &[Id, Failure] : Failures)
      Refusals.push_back(
          {{}, Code::ParserCrash, {Linked.Units[Id].Main, 0}, Failure});
    for (const NameOccurrence &Occurrence : Occurrences)
      if (Occurrence.OwnedBy.hasGroup() || isRemovedName(Occurrence.Name))
        checkOccurrence(Occurrence);
    return {std::move(Refusals), std::move(Variables), std::move(KeptNames)};
  }

private:
  ArrayRef<unsigned> parsesOf(Site Where) const {
    const auto Parses = ActiveIn.find(Tree.regionOf(Where));
    if (Parses == ActiveIn.end())
      return {};
    return Parses->second;
  }

  /// Whether it is the `image` of `tex2D(image,`.
  bool isFetched(const NameOccurrence &Occurrence) const {
    const SourceFile &File = Tree[Occurrence.Where.File];
    const ArrayRef<RawToken> Tokens = File.tokens();
    const size_t At = File.tokenAt(Occurrence.Where.Offset);
    return Occurrence.OwnedBy.isReference() && Occurrence.Class == None &&
           At > 1 && At + 1 < Tokens.size() && Tokens[At - 1] == "(" &&
           Tokens[At + 1] == "," &&
           findLegacyName(Tokens[At - 2].Text, LegacyName::Fetch) &&
           Linked.References[Occurrence.OwnedBy.reference()].first().Name ==
               Occurrence.Name;
  }

  void refuse(const NameOccurrence &Occurrence, Code Id, Site Where,
              std::string Message) {
    std::vector<Owner> Owners{Occurrence.OwnedBy};
    if (!Occurrence.OwnedBy.hasGroup()) {
      Owners.clear();
      for (const UnitId Unit : Linked.Units.including(Where.File))
        Owners.push_back(Owner::valuesOf(Unit));
    } else if (Occurrence.OwnedBy.isReference() &&
               !Linked.mayBeMeantIn(Occurrence.OwnedBy.reference(),
                                    Where.File)) {
      return;
    }
    if (Id != Code::ParserCrash && isFetched(Occurrence)) {
      const ReferenceId Read = Occurrence.OwnedBy.reference();
      if (Edits.Planned.References[Read].VariableKeepsName)
        return;
      if (Edits.Planned.canKeepName(Read)) {
        Variables.try_emplace(Read, Obstacle{Where, Message});
        KeptNames.insert(Read);
        return;
      }
    }
    if (Occurrence.Class == None)
      return Refusals.push_back(
          {std::move(Owners), Id, Where, std::move(Message)});
    for (const ReferenceId Passed : llvm::make_first_range(
             Edits.Planned.SignatureClasses[Occurrence.Class].Handles))
      Variables.try_emplace(Passed, Obstacle{Where, Message});
  }

  std::string errorBefore(unsigned Parse, Site Where) const {
    const std::vector<ParseError> &Errors = Linked.Parses[Parse].Errors;
    const ParseError *Nearest = &Errors.front();
    const uint32_t End = Tree[Where.File].lineEnd(Where.Offset);
    for (const ParseError &Error : Errors)
      if (Error.Where.File == Where.File && Error.Where.Offset <= End)
        Nearest = &Error;
    return Nearest->Message;
  }

  void checkOccurrence(const NameOccurrence &Occurrence) {
    const MacroDefinition *Macro =
        Tree[Occurrence.Where.File].Directives.macroAt(Occurrence.Where.Offset);
    for (const UnitId Id : Linked.Units.including(Occurrence.Where.File))
      if (Failures.contains(Id))
        return refuse(Occurrence, Code::ParserCrash, {Linked.Units[Id].Main, 0},
                      Failures[Id]);
    if (parsesOf(Occurrence.Where).empty())
      return refuse(
          Occurrence, Code::UnreachedBranch, Occurrence.Where,
          inQuotes(Occurrence.Name) +
              " is named in a branch that no "
              "configuration turned on (at most 64 are tried for a unit)");
    if (Macro && !Occurrence.OwnedBy.hasGroup() &&
        !Expanded.contains(Occurrence.Where) && Unused.insert(Macro).second)
      Refusals.push_back({{},
                          Code::UnusedMacro,
                          Occurrence.Where,
                          inQuotes(Occurrence.Name) +
                              " is left in a macro that nothing expands"});
    const auto Lost = LostIn.find({Occurrence.Where, Occurrence.Name});
    if (Lost == LostIn.end())
      return;
    for (const auto &[Shown, Parses] : Lost->second)
      if (Parses.size() >= parsesOf(Shown).size())
        refuse(Occurrence, Code::UnparsedMention, Shown,
               inQuotes(Occurrence.Name) +
                   " is named in code that does not parse: " +
                   errorBefore(*Parses.begin(), Shown));
  }

  const EditSet &Edits;
  const Program &Linked;
  const SourceTree &Tree;
  std::map<Region, std::vector<unsigned>> ActiveIn;
  std::map<std::pair<Site, StringRef>, std::map<Site, std::set<unsigned>>>
      LostIn;
  std::set<Site> Expanded;
  std::set<const MacroDefinition *> Unused;
  std::map<UnitId, std::string> Failures;
  std::vector<Refusal> Refusals;
  std::map<ReferenceId, Obstacle> Variables;
  std::set<ReferenceId> KeptNames;
};

} // namespace

void AuditResult::avoidEdit(const Plan &Planned, Owner Edited, Code Id,
                            const Obstacle &Why) {
  if (Edited.isReference() &&
      Planned.References[Edited.reference()].changesFunctions() &&
      !Planned.Learned.Variables.contains(Planned.Linked.keyOf(Edited)))
    Variables.try_emplace(Edited.reference(), Why);
  else
    Refusals.push_back({{Edited}, Id, Why.Where, Why.Reason});
}

AuditResult audit(const EditSet &Edits, ArrayRef<NameOccurrence> Occurrences) {
  return Auditor(Edits).run(Occurrences);
}

} // namespace tex2obj
