#include "tool/plan/PathWalker.h"

namespace tex2obj {

PathWalker::States PathWalker::solve(llvm::function_ref<States()> Walk) {
  for (;; ++Round) {
    MustRepeat = false;
    if (States After = Walk(); !MustRepeat)
      return After;
  }
}

PathWalker::States PathWalker::afterStep(StepRef Step, State Before) {
  const Callees &Called = Calls.calleesOf(Step);
  States After;
  if (Called.Outside)
    After = apply(Step, *Called.Outside, Before);
  if (Called.Outside == CallEffect::Exits ||
      Called.Outside == CallEffect::Aborts)
    After.clear();
  for (const BodyRef Body : Called.Bodies)
    After.merge(afterCall(Body, Before));
  return After;
}

PathWalker::States PathWalker::afterCall(BodyRef Body, State Before) {
  Summary &Known = Summaries[{Body.It, Before}];
  Known.WasReadOpen |= Known.IsOpen;
  if (std::exchange(Known.Round, Round) == Round)
    return Known.After;
  Known.IsOpen = true;
  const size_t Size = Known.After.size();
  Known.After.merge(afterNode(Body, Body->Order.Entry, Before));
  Known.IsOpen = false;
  MustRepeat |= Known.WasReadOpen && Known.After.size() > Size;
  return Known.After;
}

PathWalker::States PathWalker::afterNode(BodyRef Body, unsigned Start,
                                         State Before) {
  const ControlFlow &Order = Body->Order;
  std::set<std::pair<unsigned, State>> Reached;
  std::vector<std::pair<unsigned, State>> Pending;
  const auto Leave = [&](unsigned Node, State With) {
    for (const unsigned Next : Order.Successors[Node])
      if (Reached.emplace(Next, With).second)
        Pending.emplace_back(Next, With);
  };
  States AtExit;
  for (Leave(Start, Before); !Pending.empty();) {
    const auto [Node, Now] = Pending.back();
    Pending.pop_back();
    if (Node == Order.Exit)
      AtExit.insert(Now);
    else if (Node < Body->Steps.size())
      for (const State After : afterStep({Body.Parse, &Body->Steps[Node]}, Now))
        Leave(Node, After);
    else if (followsFailures() || !llvm::binary_search(Order.Failures, Node))
      Leave(Node, Now);
  }
  return AtExit;
}

} // namespace tex2obj
