#include "unittests/plan/Sketch.h"

namespace tex2obj {
namespace {

/// Begins a unit without a `main`, whose clients may be anywhere.
class UnseenUses : public Sketch {
protected:
  UnseenUses() {
    unit("/app/library.cu");
    texture("a");
    texture("b");
  }
};

TEST_F(UnseenUses, AKernelWithNoLaunchKeepsItsParameters) {
  kernel("exported", {"a"});
  kernel("internal", {"b"}).Symbol.clear();
  EXPECT_EQ(passingOf(0), HandlePassing::DeviceVariable);
  EXPECT_EQ(passingOf(1), HandlePassing::Parameter);
}

TEST_F(UnseenUses, AKernelAmongLaunchedOnesIsTakenForDead) {
  kernel("dead", {"a"});
  kernel("live", {"b"});
  launch("live");
  EXPECT_EQ(passingOf(0), HandlePassing::Parameter);
}

TEST_F(UnseenUses, AnExternCKernelBoundForOthersKeepsItsParameters) {
  kernel("unmangled", {"a"}).IsExternC = true;
  kernel("driven", {"b"}).IsExternC = true;
  define("load", Space::Host);
  bind("a").Function = facts().Functions.size() - 1;
  bind("b");
  launch("unmangled");
  launch("driven");
  EXPECT_EQ(passingOf(0), HandlePassing::DeviceVariable);
  EXPECT_EQ(passingOf(1), HandlePassing::Parameter);
}

TEST_F(UnseenUses, AHandleBeforeADefaultIsTyped) {
  kernel("defaulted", {"a"}).Signatures[0].Parameters->FirstVariable = 0;
  kernel("plain", {"b"});
  launch("defaulted");
  EXPECT_TRUE(plan().References[0].Typed);
  EXPECT_FALSE(plan().References[1].Typed);
}

} // namespace
} // namespace tex2obj
