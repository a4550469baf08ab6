// What one parse of one unit, in one configuration, has to say. Plain data:
// indices point into the same UnitFacts, and sites merge across parses.

#ifndef TEX2OBJ_MODEL_FACTS_H
#define TEX2OBJ_MODEL_FACTS_H

#include "tool/model/CallFacts.h"
#include "tool/model/HostFacts.h"
#include "tool/model/MacroValues.h"
#include "tool/model/ReferenceFacts.h"
#include "tool/model/RemovedUse.h"
#include <map>

namespace tex2obj {

/// An identifier that error recovery dropped from the AST, such as the `image`
/// of `UNKNOWN_MACRO(int, image);`.
struct LostName {
  Site SpellingLoc, FileLoc;
  std::string Name;
};

struct ParseError {
  Site Where;
  std::string Message;
  /// Clang's number for the diagnostic, or for the first of its family.
  unsigned Kind = 0;
  /// The name that it is about, if any.
  std::string Subject;
  bool IsUndeclaredName = false, IsMissingHeader = false;
  TokenIndex Near = None;
};

/// Which of several device functions or kernels a call chose.
struct OverloadChoice {
  Site Call, Callee;
  auto operator<=>(const OverloadChoice &) const = default;
};

/// Which text a parse saw, and what went wrong in it.
struct ParseRecord {
  UnitId Unit;
  /// What this parse changed to turn branches on.
  MacroValues Overrides;
  /// Why the parse was given up, with no facts; empty if it was not.
  std::string Failure;
  std::vector<ParseError> Errors;
  std::vector<LostName> Lost;
  std::set<OverloadChoice> Overloads;
  /// Files and their branches that were on.
  std::set<Region> Active;
  /// The macros that the files' conditions name.
  MacroValues Macros;
  /// How often a token that is written once was seen, where that is in a
  /// macro's definition or more than once.
  std::map<Site, unsigned> Expansions;

  unsigned expansionsOf(Site Where) const {
    const auto Count = Expansions.find(Where);
    return Count == Expansions.end() ? 1 : Count->second;
  }
};

struct UnitFacts : ParseRecord, ReferenceFacts, CallFacts, HostFacts {
  std::vector<RemovedUse> RemovedUses;
};

} // namespace tex2obj

#endif
