// The way into Clang: a unit and a configuration in, plain facts out. No AST
// outlives a call.

#ifndef TEX2OBJ_PARSE_PARSER_H
#define TEX2OBJ_PARSE_PARSER_H

#include "tool/parse/Prelude.h"
#include "tool/parse/ProjectFiles.h"
#include "tool/parse/TokenInfo.h"

namespace tex2obj {

/// The tree as it would be after the edits.
struct Revision {
  Replacements Texts;
  /// The names, in the new texts, of functions that will parse as they did.
  std::set<Site> Untouched;
};

/// Runs Clang on units, from any number of threads.
class Parser {
public:
  Parser(Prelude &Headers, SourceTree &Tree, const UnitList &Units)
      : Headers(Headers), Tree(Tree), Units(Units) {}

  UnitFacts parse(UnitId Unit, const MacroValues &Overrides) const;
  /// Repeats the parse behind \p Before on the \p Revised tree, for its errors
  /// and overload choices only. Their offsets are into the new texts.
  UnitFacts check(const UnitFacts &Before, const Revision &Revised) const;

private:
  UnitFacts run(UnitId Id, const MacroValues &Overrides,
                const Revision *Revised) const;

  Prelude &Headers;
  SourceTree &Tree;
  const UnitList &Units;
};

} // namespace tex2obj

#endif
