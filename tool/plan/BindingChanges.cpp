#include "tool/plan/BindingChanges.h"
#include "tool/plan/PathWalker.h"

namespace tex2obj {
namespace {

class ChangeFinder : PathWalker {
public:
  using PathWalker::PathWalker;

  bool mayChange(StepRef Each) {
    return solve([&] { return afterStep(Each, Unchanged); }).contains(Changed);
  }

private:
  enum : State { Unchanged, Changed };

  States apply(StepRef Each, CallEffect Outside, State Before) override {
    return {mayChangeBinding(*Each, Outside) ? Changed : Before};
  }
};

} // namespace

std::vector<std::set<TokenIndex>> findBindingChanges(const Program &Linked) {
  std::vector<std::set<TokenIndex>> Changes(Linked.Parses.size());
  CallGraph Calls(Linked);
  ChangeFinder Finder(Calls);
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    std::map<TokenIndex, TokenIndex> OpenByClose;
    for (const Call &Each : Facts.Calls)
      if (Each.Kind != Call::Plain && Each.Arguments)
        OpenByClose[Each.Arguments->Close.Token] = Each.Arguments->Open.Token;
    for (const Function &Each : Facts.Functions)
      for (const Signature &Declared : Each.Signatures)
        if (const std::optional<List> &Items = Declared.Parameters;
            Items && Each.Runs == Space::Kernel)
          OpenByClose[Items->Close.Token] = Items->Open.Token;
    for (const HostBody &Body : Facts.Flow.Bodies)
      for (const HostStep &Each : Body.Steps)
        if (const auto Around = OpenByClose.upper_bound(Each.At);
            Around != OpenByClose.end() && Around->second < Each.At &&
            Finder.mayChange({static_cast<unsigned>(Parse), &Each}))
          Changes[Parse].insert(Each.At);
  }
  return Changes;
}

} // namespace tex2obj
