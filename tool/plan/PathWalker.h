// The one analysis of order in host code. It carries a state along every path,
// into the functions that are called, and a subclass says how each step changes
// that state. Conditions are not evaluated: both ways of an `if` are taken.

#ifndef TEX2OBJ_PLAN_PATHWALKER_H
#define TEX2OBJ_PLAN_PATHWALKER_H

#include "tool/plan/CallGraph.h"

namespace tex2obj {

class PathWalker {
public:
  using State = unsigned;
  using States = std::set<State>;

  explicit PathWalker(CallGraph &Calls) : Calls(Calls) {}
  virtual ~PathWalker() = default;

protected:
  /// The states after the step itself, or after the code outside the project
  /// that it calls, whose effect is \p Outside. None ends the path.
  virtual States apply(StepRef Step, CallEffect Outside, State Before) = 0;
  /// Whether paths go into the body of `if (status != cudaSuccess)`.
  virtual bool followsFailures() const { return true; }

  /// Calls \p Walk until recursive functions have shown all their states. Use
  /// the functions below only from there.
  States solve(llvm::function_ref<States()> Walk);
  /// The states after the step, and all that it calls.
  States afterStep(StepRef Step, State Before);
  /// The states in which the function returns.
  States afterCall(BodyRef Body, State Before);
  /// The same, from just after the node \p Start of its control flow.
  States afterNode(BodyRef Body, unsigned Start, State Before);

  CallGraph &Calls;

private:
  struct Summary {
    States After;
    unsigned Round = 0;
    bool IsOpen = false, WasReadOpen = false;
  };
  std::map<std::pair<const HostBody *, State>, Summary> Summaries;
  unsigned Round = 1;
  bool MustRepeat = false;
};

} // namespace tex2obj

#endif
