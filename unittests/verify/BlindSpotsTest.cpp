#include "tool/verify/tracer/BlindSpots.h"
#include "tool/verify/common/Records.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::HasSubstr;

std::string spotOf(StringRef Function) {
  return blindSpotOf(Function).value_or("");
}

TEST(BlindSpots, AreNamed) {
  EXPECT_EQ(spotOf("cuMemMap"), "mapped virtual memory (cuMemMap)");
  for (auto [Function, What] :
       {std::pair("cuGraphicsMapResources_ptsz", "graphics interop"),
        {"cuIpcOpenMemHandle_v2", "another process's"},
        {"cuExternalMemoryGetMappedBuffer", "external memory"},
        {"cuLaunchCooperativeKernelMultiDevice", "multi-device"},
        {"cuLaunch", "old-style"},
        {"cuLaunchGridAsync", "old-style"},
        {"cuCtxEnablePeerAccess", "another GPU's"},
        {"cuGraphAddNode_v2", "graph node"}})
    EXPECT_THAT(spotOf(Function), HasSubstr(What));
}

TEST(BlindSpots, IncludeCallsOfNewerDrivers) {
  for (StringRef Function : {"cuLaunchKernel_v9", "cuMemAllocElsewhere"})
    EXPECT_THAT(spotOf(Function), HasSubstr("not known"));
}

TEST(BlindSpots, LeaveOutWhatIsFollowedOrHarmless) {
  for (StringRef Function :
       {"cuLaunchKernel_ptsz", "cuMemAllocAsync", "cuMipmappedArrayGetLevel",
        "cuTexRefSetMipmappedArray", "cuLaunchHostFunc", "cuMemcpyPeer",
        "cuGraphLaunch"})
    EXPECT_EQ(spotOf(Function), "") << Function.str();
}

/// A newer CUPTI fails this until its new calls have been looked at.
TEST(BlindSpots, CoverCuptisList) {
  std::unique_ptr<MemoryBuffer> Header = cantFail(mapFile(DRIVER_CALLS));
  unsigned Count = 0;
  for (StringRef Line : split(Header->getBuffer(), '\n')) {
    StringRef Function = Line.split("_CBID_").second.split(' ').first;
    Count += Function.starts_with("cu");
    EXPECT_THAT(spotOf(Function), testing::Not(HasSubstr("not known")));
  }
  EXPECT_GT(Count, 600U);
}

} // namespace
} // namespace tex2obj::verifier
