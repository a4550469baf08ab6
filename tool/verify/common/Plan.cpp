#include "tool/verify/common/Plan.h"
#include "tool/verify/common/Names.h"
#include "tool/verify/common/Records.h"

using namespace llvm;

namespace tex2obj::verifier {

bool Plan::watches(StringRef Symbol) const {
  return WatchAll || Kernels.contains(Symbol.str()) ||
         (!Kernels.empty() && Kernels.contains(plainName(Symbol)));
}

bool Plan::isSingle(LaunchId Id) const {
  auto After = Singly.upper_bound(Id);
  if (After == Singly.begin())
    return false;
  auto [First, Last] = *std::prev(After);
  return First.Process == Id.Process && Id.Number <= Last;
}

void Plan::write(raw_ostream &Out) const {
  writeRecord(Out, "tracer", CuptiPath, WatchAll, Every);
  for (const std::string &Name : Kernels)
    writeRecord(Out, "watch", Name);
  for (auto [First, Last] : Singly)
    writeRecord(Out, "singly", First.Process, First.Number, Last);
  for (const auto &[First, Blocks] : Keep)
    for (const BlockId &Block : Blocks)
      writeRecord(Out, "keep", First.Process, First.Number, Block.RegionName,
                  Block.Index);
}

Expected<Plan> Plan::parse(MemoryBufferRef Text) {
  Plan Result;
  auto Accept = [&](Record &Line) {
    LaunchId First;
    uint64_t Number = 0;
    BlockId Block;
    std::string Kernel;
    if (Line.keyword() == "tracer" &&
        Line.read(Result.CuptiPath, Number, Result.Every))
      Result.WatchAll = Number != 0;
    else if (Line.keyword() == "singly" &&
             Line.read(First.Process, First.Number, Number))
      Result.Singly[First] = Number;
    else if (Line.keyword() == "keep" &&
             Line.read(First.Process, First.Number, Block.RegionName,
                       Block.Index))
      Result.Keep[First].insert(Block);
    else if (Line.keyword() == "watch" && Line.read(Kernel))
      Result.Kernels.insert(Kernel);
    else
      return false;
    return true;
  };
  if (Error Failure = readRecords(Text, Accept))
    return Failure;
  return Result;
}

} // namespace tex2obj::verifier
