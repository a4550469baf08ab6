// Verdicts on runs of gpu-tests/verify that `run --keep` recorded on an H100.
#include "unittests/verify/Simulation.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

namespace tex2obj::verifier {
namespace {

using testing::StartsWith;

/// Fails if the session asks for a run that was not recorded.
Judged replay(llvm::StringRef Name) {
  unsigned Number = 0;
  return judgeRuns(blurSettings(), [&](Side Build, const Plan &) {
    return llvm::formatv("{0}/recorded/{1}/{2}-{3}", INPUTS, Name, ++Number,
                         folderOf(Build))
        .str();
  });
}

TEST(Recorded, WrapForClampIsExplained) {
  Judged Result = replay("wrap-for-clamp");
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_THAT(
      Result.Text,
      StartsWith(
          "difference: memory differs after launch 3 (resample)\n"
          "  allocation 1 (linear, 4096 bytes): 512 of 1024 f32 values, "
          "largest "
          "error 63\n"
          "  first at byte 64 (value 16): original 64, migrated 1\n"
          "  original image: array 1, linear filter, clamp/clamp/clamp, "
          "normalized coordinates, read as float\n"
          "  migrated argument 3: array 1, linear filter, wrap/clamp/clamp, "
          "normalized coordinates, read as float\n"));
}

TEST(Recorded, StoredPointersAndPaddingAreEquivalent) {
  EXPECT_EQ(replay("pointers").Exit, 0);
}

TEST(Recorded, AClockIsNondeterministic) {
  Judged Result = replay("clocks");
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_EQ(Result.fact("nondeterministic", "count"), "1");
}

} // namespace
} // namespace tex2obj::verifier
