// One build against the original under one kind of plan: runs rounds until
// memory, output and exit status are settled.
#ifndef TEX2OBJ_VERIFY_RUNNER_COMPARISON_H
#define TEX2OBJ_VERIFY_RUNNER_COMPARISON_H

#include "tool/verify/runner/MemoryComparer.h"
#include "tool/verify/runner/Pairing.h"

namespace tex2obj::verifier {

class Comparison {
public:
  Comparison(const Settings &How, const Executor &Execute, Side Build,
             Plan Start, MemoryRules Rules, Pairing Pairs = {})
      : How(How), Execute(Execute), Build(Build),
        AcrossToolkits(Rules.AcrossToolkits), IsPaired(Rules.WholeStepsOf),
        Pairs(std::move(Pairs)), Memory(std::move(Start), std::move(Rules)) {}

  /// Runs of the original that \p Earlier made are used again where they
  /// followed the same plan.
  llvm::Expected<std::vector<Finding>> run(const Comparison *Earlier = nullptr);

  /// Null if the last round did not run to its end.
  const Round *lastRound() const { return Failure ? nullptr : &Latest; }
  const Pairing &pairing() const { return Pairs; }
  bool hasExcused() const { return Memory.hasExcused(); }

private:
  llvm::Error runOnce(Side Which, Run &Result);
  llvm::Error runAndPair();
  llvm::Error runRound();
  std::vector<Finding> health();

  const Settings &How;
  const Executor &Execute;
  Side Build;
  bool AcrossToolkits;
  /// Whole steps show too little to pair regions by, so they are given pairs.
  bool IsPaired;
  Pairing Pairs;
  MemoryComparer Memory;
  /// The folders of all runs so far.
  std::vector<std::string> Originals, Candidates;
  /// Runs of the original with their plans: this one's, and those to use again.
  std::vector<std::pair<Plan, std::string>> Made, Spare;
  std::set<std::tuple<int, int, int>> Statuses;
  Round Latest;
  std::optional<Finding> Failure;
};

} // namespace tex2obj::verifier

#endif
