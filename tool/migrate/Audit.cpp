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
  explicit Auditor(const Draft &Out)
      : Out(Out), Linked(Out.Linked), Tree(Out.Tree) {
    for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
      for (const auto &Branch : Facts.Active)
        ActiveIn[Branch].push_back(Parse);
      for (const LostName &Each : Facts.Lost) {
        LostIn[{Each.Where, Each.Name}][Each.Shown].insert(Parse);
        // A pasted name is sighted where its macro is used.
        LostIn[{Each.Shown, Each.Name}][Each.Shown].insert(Parse);
      }
      for (const Site Where : llvm::make_first_range(Facts.Expansions))
        Expanded.insert(Where);
      if (!Facts.Failure.empty())
        Failures.emplace(Facts.Unit, Facts.Failure);
    }
  }

  AuditResult run(ArrayRef<Sighting> Sightings) {
    for (const auto &[Id, Failure] : Failures)
      Found.push_back(
          {{}, Code::ParserCrash, {Linked.Units[Id].Main, 0}, Failure});
    for (const Sighting &Each : Sightings)
      if (Each.Owner != None || isRemovedName(Each.Name))
        checkSighting(Each);
    return {std::move(Found), std::move(Variables)};
  }

private:
  ArrayRef<unsigned> parsesOf(Site Where) const {
    const auto Parses = ActiveIn.find(
        {Where.File, Tree[Where.File].Directives.branchAt(Where.Offset)});
    if (Parses == ActiveIn.end())
      return {};
    return Parses->second;
  }

  void refuse(const Sighting &Each, Code Id, Site Where, std::string Message) {
    std::vector<unsigned> Owners{Each.Owner};
    if (Each.Owner == None) {
      Owners.clear();
      for (const UnitId Unit : Linked.Units.including(Where.File))
        Owners.push_back(Out.Planned.valuesOf(Unit));
    } else if (Each.Owner < Linked.Slots.size() &&
               !Linked.mayBeMeantIn(Each.Owner, Where.File)) {
      return;
    }
    if (Each.Scope == None)
      return Found.push_back(
          {std::move(Owners), Id, Where, std::move(Message)});
    for (const SlotId Passed :
         llvm::make_first_range(Out.Planned.Scopes[Each.Scope].Handles))
      Variables.try_emplace(Passed, Obstacle{Where, Message});
  }

  std::string errorBefore(unsigned Parse, Site Where) const {
    const std::vector<ParseError> &Errors = Linked.Parses[Parse].Errors;
    const ParseError *Nearest = &Errors.front();
    const uint32_t End = Tree[Where.File].lineEnd(Where.Offset);
    for (const ParseError &Each : Errors)
      if (Each.Where.File == Where.File && Each.Where.Offset <= End)
        Nearest = &Each;
    return Nearest->Message;
  }

  void checkSighting(const Sighting &Each) {
    const MacroDefinition *Macro =
        Tree[Each.Where.File].Directives.macroAt(Each.Where.Offset);
    for (const UnitId Id : Linked.Units.including(Each.Where.File))
      if (Failures.contains(Id))
        return refuse(Each, Code::ParserCrash, {Linked.Units[Id].Main, 0},
                      Failures[Id]);
    if (parsesOf(Each.Where).empty())
      return refuse(
          Each, Code::UnreachedBranch, Each.Where,
          inQuotes(Each.Name) +
              " is named in a branch that no "
              "configuration turned on (at most 64 are tried for a unit)");
    if (Macro && Each.Owner == None && !Expanded.contains(Each.Where) &&
        Unused.insert(Macro).second)
      Found.push_back(
          {{},
           Code::UnusedMacro,
           Each.Where,
           inQuotes(Each.Name) + " is left in a macro that nothing expands"});
    const auto Lost = LostIn.find({Each.Where, Each.Name});
    if (Lost == LostIn.end())
      return;
    for (const auto &[Shown, Parses] : Lost->second)
      if (Parses.size() >= parsesOf(Shown).size())
        refuse(Each, Code::UnparsedMention, Shown,
               inQuotes(Each.Name) + " is named in code that does not parse: " +
                   errorBefore(*Parses.begin(), Shown));
  }

  const Draft &Out;
  const Program &Linked;
  const SourceTree &Tree;
  std::map<std::pair<FileId, unsigned>, std::vector<unsigned>> ActiveIn;
  std::map<std::pair<Site, StringRef>, std::map<Site, std::set<unsigned>>>
      LostIn;
  std::set<Site> Expanded;
  std::set<const MacroDefinition *> Unused;
  std::map<UnitId, std::string> Failures;
  std::vector<Refusal> Found;
  std::map<SlotId, Obstacle> Variables;
};

} // namespace

void AuditResult::avoidEdit(const Plan &Planned, unsigned Owner, Code Id,
                            const Obstacle &Why) {
  if (Owner < Planned.Slots.size() &&
      !Planned.Learned.Variables.contains(Owner) &&
      llvm::is_contained({Way::Parameter, Way::Member},
                         Planned.Slots[Owner].Route))
    Variables.try_emplace(Owner, Why);
  else
    Refusals.push_back({{Owner}, Id, Why.Where, Why.Reason});
}

AuditResult audit(const Draft &Out, ArrayRef<Sighting> Sightings) {
  return Auditor(Out).run(Sightings);
}

} // namespace tex2obj
