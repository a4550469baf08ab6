#include "unittests/plan/Sketch.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Routes : public Sketch {
protected:
  Routes() {
    texture("a");
    texture("b");
  }

  /// A functor that a library calls, so that its parameters cannot change.
  Function &functorReading(const std::string &Name) {
    Function &Added = define("functor", Space::Device);
    Added.Fixed = Obstacle{nextToken().Shown, "a library calls it"};
    fetch("functor", Name);
    return Added;
  }
};

TEST_F(Routes, AFunctionGetsOnlyWhatItReaches) {
  for (const char *Name : {"leaf", "middle", "bystander"})
    define(Name, Space::Device);
  fetch("leaf", "b");
  call("middle", {"leaf"});
  kernel("top", {"a"});
  call("top", {"middle"});
  call("top", {"bystander"});
  launch("top");
  EXPECT_THAT(handlesOf("middle"), ElementsAre("b"));
  EXPECT_THAT(handlesOf("top"), ElementsAre("a", "b"));
  EXPECT_THAT(handlesOf("bystander"), IsEmpty());
  EXPECT_THAT(handlesOf("host"), IsEmpty());
}

TEST_F(Routes, NeedsGoRoundACycle) {
  define("even", Space::Device);
  define("odd", Space::Device);
  fetch("even", "a");
  fetch("odd", "b");
  call("even", {"odd"});
  call("odd", {"even"});
  EXPECT_THAT(handlesOf("even"), ElementsAre("a", "b"));
  EXPECT_THAT(handlesOf("odd"), ElementsAre("a", "b"));
}

TEST_F(Routes, TheCalleesOfOneCallShareAList) {
  define("reads", Space::Device);
  define("computes", Space::Device);
  fetch("reads", "a");
  kernel("generic");
  call("generic", {"reads", "computes"});
  EXPECT_THAT(handlesOf("computes"), ElementsAre("a"));
}

TEST_F(Routes, ABoundTextureThatNothingFetchesIsUnread) {
  bind("a");
  kernel("k", {"b"});
  EXPECT_EQ(routeOf(0), Way::Unread);
  EXPECT_EQ(routeOf(1), Way::Parameter);
}

TEST_F(Routes, HandlesGoBeforeTheFirstDefault) {
  kernel("defaulted", {"a"}).Signatures[0].Parameters->FirstVariable = 0;
  kernel("plain", {"a"});
  EXPECT_EQ(scopeOf("defaulted").Position, 0U);
  EXPECT_EQ(scopeOf("plain").Position, None);
}

TEST_F(Routes, AHandleAvoidsNamesInUse) {
  kernel("k", {"a", "b"}).OtherNames = {hashName("a")};
  EXPECT_THAT(handlesOf("k"), ElementsAre("aTex", "b"));
}

TEST_F(Routes, NamesakesTakeTheirNamespaces) {
  texture("image", "left");
  texture("image", "right");
  kernel("k", {"left::image", "right::image"});
  EXPECT_THAT(handlesOf("k"), ElementsAre("image_left", "image_right"));
}

TEST_F(Routes, AFreshFunctorHoldsItsHandle) {
  functorReading("a").Holds = Carrier{.Insertion = nextToken()};
  EXPECT_EQ(routeOf(0), Way::Member);
}

TEST_F(Routes, AFunctorAboveTheTextureCannotHoldIt) {
  const Anchor Early = nextToken();
  texture("late");
  functorReading("late").Holds = Carrier{.Insertion = Early};
  EXPECT_EQ(routeOf(2), Way::DeviceVariable);
}

TEST_F(Routes, AVariableReplacesThatTexturesParametersOnly) {
  functorReading("a");
  kernel("k", {"a", "b"});
  EXPECT_EQ(routeOf(0), Way::DeviceVariable);
  EXPECT_EQ(plan().Slots[0].Why.Reason, "a library calls it");
  EXPECT_THAT(handlesOf("k"), ElementsAre("b"));
}

TEST_F(Routes, OneLaunchThatCannotChangeDecides) {
  kernel("k", {"a"});
  launch("k");
  launch("k").Arguments.reset();
  EXPECT_EQ(routeOf(0), Way::DeviceVariable);
}

TEST_F(Routes, ABindAmongALaunchsArgumentsRulesOutAParameter) {
  kernel("around", {"a"});
  kernel("after", {"b"});
  List &Arguments = *launch("around").Arguments;
  bind("a");
  Arguments.Close = nextToken();
  bind("b");
  launch("after");
  EXPECT_EQ(routeOf(0), Way::DeviceVariable);
  EXPECT_EQ(routeOf(1), Way::Parameter);
}

TEST_F(Routes, EarlierAttemptsAreHeeded) {
  kernel("k", {"a", "b"});
  Learned.Variables[0] = {nextToken().Shown, "it did not parse"};
  Learned.Typed.insert(1);
  EXPECT_EQ(routeOf(0), Way::DeviceVariable);
  EXPECT_TRUE(plan().Slots[1].Typed);
}

TEST_F(Routes, OnlyAValueNeedsATypedHandle) {
  kernel("k", {"a"});
  fetch("k", "b").Use = Mention::Value;
  EXPECT_FALSE(plan().Slots[0].Typed);
  EXPECT_TRUE(plan().Slots[1].Typed);
}

} // namespace
} // namespace tex2obj
