// Follows whole programs from `main`, to tell whether one object, made at each
// bind and destroyed at the next, can stand for a reference.

#ifndef TEX2OBJ_PLAN_OBJECTLIFETIME_H
#define TEX2OBJ_PLAN_OBJECTLIFETIME_H

#include "tool/plan/CallGraph.h"
#include "tool/plan/Plan.h"

namespace tex2obj {

/// All that one `main` can come to run.
struct Execution {
  BodyRef Main;
  /// The initializers of variables, which run before it.
  std::vector<BodyRef> Initializers;
  /// What may run at the process's exit, in its event loop, in any code outside
  /// the project, and between any two steps.
  std::vector<BodyRef> AtExit, InEventLoop, Callbacks, Unnamed;
  std::set<const HostBody *> Reached;
  std::set<UnitId> Units;
  /// The first step that has each effect.
  std::map<CallEffect, Site> Effects;
  /// Where a function that resets or chooses a device is named and not called.
  Site HiddenChange;
  /// The #include of a header that was not found.
  Site MissingHeader;
};

class ObjectLifetimes {
public:
  explicit ObjectLifetimes(const Plan &Planned);

  /// Why it cannot. With \p HasSampler, no launch may come between a sampler
  /// write and the next bind.
  std::optional<Obstacle> check(ReferenceId Id, bool HasSampler);

private:
  Execution explore(UnitId Unit, BodyRef Main);
  std::optional<Obstacle> checkUnreached(ReferenceId Id, bool HasSampler);

  const Plan &Made;
  CallGraph Calls;
  std::vector<Execution> Executions;
};

} // namespace tex2obj

#endif
