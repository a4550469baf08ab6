// A library's header with a texture in it may be included by hundreds of units,
// of which few use that part of it. This tells them apart by their raw tokens.

#ifndef TEX2OBJ_MIGRATE_DISTINCTUNITS_H
#define TEX2OBJ_MIGRATE_DISTINCTUNITS_H

#include "tool/scan/TopLevel.h"
#include "tool/scan/Units.h"

namespace tex2obj {

class DistinctUnits {
public:
  DistinctUnits(const SourceTree &Tree, const UnitList &Units)
      : Tree(Tree), Units(Units) {}

  /// Those of \p Candidates that can make something else of the code at
  /// \p Places than the \p Parsed units and each other do: they name a
  /// declaration that leads there, or define a word of it in another file.
  std::vector<UnitId> among(const std::set<UnitId> &Candidates,
                            const std::set<UnitId> &Parsed,
                            const std::set<Site> &Places);

private:
  const SourceTree &Tree;
  const UnitList &Units;
  std::map<FileId, std::vector<TopLevelItem>> KnownItems;
};

} // namespace tex2obj

#endif
