#include "unittests/plan/Sketch.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using LaunchArguments = Sketch;

TEST_F(LaunchArguments, ALaunchNamesItsOwnUnitsHolders) {
  texture("plain");
  texture("nested", "space");
  texture("hidden").NameIsShared = true;
  kernel("k", {"plain", "space::nested", "hidden"});
  launch("k");
  EXPECT_THAT(arguments(), ElementsAre("plain", "space::nested", "::hidden"));
}

TEST_F(LaunchArguments, AnotherUnitUsesAnAccessorAndNotItsNamesake) {
  texture("mask");
  kernel("k", {"mask"});
  unit("/app/b.cu");
  texture("mask");
  declare("k", Space::Kernel);
  launch("k");
  launch("k");
  EXPECT_THAT(handlesOf("k"), ElementsAre("mask"));
  EXPECT_THAT(arguments(), ElementsAre("a_mask()"));
  ASSERT_EQ(plan().Accessors.size(), 1U);
  EXPECT_EQ(plan().Accessors[0].Texture, 0U);
}

TEST_F(LaunchArguments, ALaunchAboveTheDeclarationUsesAnAccessor) {
  kernel("k");
  launch("k");
  texture("late");
  fetch("k", "late");
  EXPECT_THAT(arguments(), ElementsAre("a_late()"));
}

TEST_F(LaunchArguments, AccessorsOfLikeNamedFilesDiffer) {
  texture("t");
  kernel("first", {"t"});
  unit("/app/other/a.cu");
  texture("t");
  kernel("second", {"t"});
  unit("/app/main.cu");
  declare("first", Space::Kernel);
  declare("second", Space::Kernel);
  call("host", {"first", "second"}).Kind = Call::Launch;
  EXPECT_THAT(arguments(), ElementsAre("a_t()", "a_t2()"));
}

TEST_F(LaunchArguments, APrototypeMeansTheNearestDefinition) {
  texture("t");
  kernel("k", {"t"});
  unit("/other/kernel.cu");
  kernel("k");
  unit("/other/main.cu");
  declare("k", Space::Kernel);
  launch("k");
  EXPECT_THAT(handlesOf("k"), IsEmpty());
}

TEST_F(LaunchArguments, AnOverloadIsAnotherKernel) {
  texture("t");
  kernel("k", {"t"}).ParameterTypes = "float *";
  unit("/app/b.cu");
  declare("k", Space::Kernel).ParameterTypes = "int *";
  EXPECT_THAT(handlesOf("k"), IsEmpty());
}

TEST_F(LaunchArguments, ASharedExternNeedsNoAccessor) {
  texture("t");
  kernel("k", {"t"});
  unit("/app/b.cu").Flags.RelocatableDeviceCode = true;
  texture("t").Links = DeclaredReference::Linkage::Extern;
  declare("k", Space::Kernel);
  launch("k");
  EXPECT_THAT(arguments(), ElementsAre("t"));
}

TEST_F(LaunchArguments, AnAccessorWithNoPlaceGivesWayToAVariable) {
  texture("t");
  kernel("k", {"t"});
  unit("/app/b.cu");
  declare("k", Space::Kernel).Signatures[0].Where.Nested = true;
  launch("k");
  EXPECT_EQ(passingOf(0), HandlePassing::DeviceVariable);
}

} // namespace
} // namespace tex2obj
