#include "tool/plan/BindingChanges.h"
#include "tool/plan/PathWalker.h"

namespace tex2obj {
namespace {

class ChangeFinder : PathWalker {
public:
  using PathWalker::PathWalker;

  bool mayChange(StepRef Step) {
    return solve([&] { return afterStep(Step, Unchanged); }).contains(Changed);
  }

private:
  enum : State { Unchanged, Changed };

  States apply(StepRef Step, CallEffect Outside, State Before) override {
    return {mayChangeBinding(*Step, Outside) ? Changed : Before};
  }
};

} // namespace

std::vector<std::set<TokenIndex>> findBindingChanges(const Program &Linked) {
  std::vector<std::set<TokenIndex>> Changes(Linked.Parses.size());
  CallGraph Calls(Linked);
  ChangeFinder Finder(Calls);
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    std::map<TokenIndex, TokenIndex> OpenByClose;
    for (const Call &Use : Facts.Calls)
      if (Use.Kind != Call::Plain && Use.Arguments)
        OpenByClose[Use.Arguments->Close.Token] = Use.Arguments->Open.Token;
    for (const DeclaredFunction &Version : Facts.Functions)
      for (const Signature &Declared : Version.Signatures)
        if (const std::optional<List> &Items = Declared.Parameters;
            Items && Version.Runs == Space::Kernel)
          OpenByClose[Items->Close.Token] = Items->Open.Token;
    for (const HostBody &Body : Facts.Flow.Bodies)
      for (const HostStep &Step : Body.Steps)
        if (const auto Around = OpenByClose.upper_bound(Step.At);
            Around != OpenByClose.end() && Around->second < Step.At &&
            Finder.mayChange({static_cast<unsigned>(Parse), &Step}))
          Changes[Parse].insert(Step.At);
  }
  return Changes;
}

} // namespace tex2obj
