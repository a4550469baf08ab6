#include "tool/migrate/ParsePool.h"
#include "llvm/ADT/Sequence.h"

namespace tex2obj {

void ParsePool::inParallel(
    llvm::StringRef Stage, llvm::ArrayRef<const Unit *> Parsed,
    llvm::function_ref<void(const Parser &, size_t)> Work) {
  if (Parsed.empty())
    return;
  // The slow units go first, so that no core is left waiting for one. But while
  // the first of them builds Thrust's layer, the others could only wait.
  auto Order = llvm::to_vector(llvm::seq(Parsed.size()));
  const auto Quick = std::ranges::stable_partition(Order, [&](size_t Index) {
    return Prelude::bestLayerFor(*Parsed[Index]) == Prelude::Thrust;
  });
  if (Quick.size() < Order.size() && !std::exchange(HasThrustLayer, true))
    std::rotate(Order.begin() + 1, Quick.begin(), Order.end());

  const Parser Clang(*Headers, Tree, Units);
  std::mutex Mutex;
  size_t Done = 0;
  Options.Progress(Stage, 0, Order.size());
  for (const size_t Index : Order)
    Pool.async([&, Index] {
      Work(Clang, Index);
      const std::scoped_lock Lock(Mutex);
      Options.Progress(Stage, ++Done, Order.size());
    });
  Pool.wait();
}

llvm::Error ParsePool::parse(llvm::ArrayRef<ParseJob> Jobs,
                             std::vector<UnitFacts> &Parses) {
  std::vector<const Unit *> Parsed;
  for (const ParseJob &Job : Jobs)
    Parsed.push_back(&Units[Job.Unit]);
  if (!Headers && !Jobs.empty()) {
    Options.Progress("Reading CUDA's headers", 0, 0);
    if (llvm::Error Failure = Prelude::create(Units.project().Cuda, Tree,
                                              Parsed, Options.Shortcuts)
                                  .moveInto(Headers))
      return Failure;
  }
  const size_t First = Parses.size();
  Parses.resize(First + Jobs.size());
  inParallel("Parsing", Parsed, [&](const Parser &Clang, size_t Index) {
    Parses[First + Index] =
        Clang.parse(Jobs[Index].Unit, Jobs[Index].Overrides);
  });
  llvm::sort(Parses, [](const UnitFacts &A, const UnitFacts &B) {
    return std::tie(A.Unit, A.Overrides) < std::tie(B.Unit, B.Overrides);
  });
  return llvm::Error::success();
}

std::vector<UnitFacts> ParsePool::check(llvm::ArrayRef<const UnitFacts *> Batch,
                                        const Revision &Revised) {
  std::vector<const Unit *> Parsed;
  for (const UnitFacts *Facts : Batch)
    Parsed.push_back(&Units[Facts->Unit]);
  std::vector<UnitFacts> Results(Batch.size());
  inParallel("Checking the result", Parsed,
             [&](const Parser &Clang, size_t Index) {
               Results[Index] = Clang.check(*Batch[Index], Revised);
             });
  return Results;
}

} // namespace tex2obj
