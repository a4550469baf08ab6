// Chooses the units and configurations to parse. It never asks for one twice.

#ifndef TEX2OBJ_MIGRATE_SCHEDULE_H
#define TEX2OBJ_MIGRATE_SCHEDULE_H

#include "tool/migrate/Audit.h"
#include "tool/migrate/DistinctUnits.h"

namespace tex2obj {

struct ParseJob {
  UnitId Unit = 0;
  MacroValues Overrides;

  auto operator<=>(const ParseJob &) const = default;
};

/// Decides what to parse, and under which macros, so that every occurrence is
/// seen in some parse. Nothing else is parsed.
class Schedule {
public:
  /// Real units need a handful.
  static constexpr unsigned MaxConfigurations = 64;

  Schedule(const SourceTree &Tree, UnitList &Units, MacroIndex &Macros)
      : Tree(Tree), Units(Units), Macros(Macros), Distinct(Tree, Units) {}

  /// What is still to do, given what has been; empty once nothing more can be.
  std::vector<ParseJob> next(const ChangedNames &Changed,
                             llvm::ArrayRef<UnitFacts> Parses);

private:
  /// Branches that one new configuration of a parse is to turn on.
  struct Variant {
    unsigned Parse = 0;
    std::vector<std::string> Conditions;
    MacroValues Changes;
  };

  bool addUnit(UnitId Id);
  void pursue(Region Goal, std::optional<UnitId> Within, unsigned Depth);
  void addOrphans();
  std::vector<std::string> switchesOf(Region Goal, bool IsRetry);
  bool configure(Region Goal, std::optional<UnitId> Within, Region Also);
  void addIncluders(llvm::ArrayRef<NameOccurrence> Occurrences);

  const SourceTree &Tree;
  UnitList &Units;
  MacroIndex &Macros;
  DistinctUnits Distinct;
  std::set<ParseJob> Issued;
  std::set<FileId> Orphans;
  std::map<UnitId, unsigned> Configurations;
  std::map<std::tuple<Region, std::optional<UnitId>, Region>,
           std::set<ParseJob>>
      Tried;

  // The state of one call of next().
  llvm::ArrayRef<UnitFacts> Done;
  std::map<Region, std::vector<unsigned>> ActiveIn;
  std::set<std::pair<Region, std::optional<UnitId>>> Pursued;
  std::set<FileId> Unreached;
  std::vector<Variant> Variants;
  std::vector<ParseJob> Jobs;
};

} // namespace tex2obj

#endif
