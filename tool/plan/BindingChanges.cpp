#include "tool/plan/BindingChanges.h"
#include "tool/plan/Spread.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {

std::vector<std::set<TokenIndex>> findBindingChanges(const Program &Linked) {
  std::vector<std::set<TokenIndex>> Changes(Linked.Parses.size());
  Spread<RoutineId, bool> Changers;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    Changes[Parse].insert(Facts.Flow.HiddenCalls.begin(),
                          Facts.Flow.HiddenCalls.end());
    for (const ApiCall &Each : Facts.ApiCalls) {
      Changes[Parse].insert(Each.Name.Token);
      Changers.add(Linked.routineOf(Parse, Each.Function), true);
    }
    for (const SamplerWrite &Each : Facts.SamplerWrites) {
      Changes[Parse].insert(Each.Field.Token);
      Changers.add(Linked.routineOf(Parse, Each.Function), true);
    }
    for (const HostCall &Each : Facts.Flow.HostCalls)
      Changers.connect(Linked.routineOf(Parse, Each.Callee),
                       Linked.routineOf(Parse, Each.Caller));
    // A virtual call may reach any overrider.
    for (const auto &[Overrider, Base] : Facts.Ties)
      Changers.connect(Linked.routineOf(Parse, Overrider),
                       Linked.routineOf(Parse, Base));
  }
  Changers.run();
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses))
    for (const HostCall &Each : Facts.Flow.HostCalls)
      if (Changers.Values.contains(Linked.routineOf(Parse, Each.Callee)))
        Changes[Parse].insert(Each.At);
  return Changes;
}

} // namespace tex2obj
