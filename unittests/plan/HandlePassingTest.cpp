#include "unittests/plan/Sketch.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Passing : public Sketch {
protected:
  Passing() {
    texture("a");
    texture("b");
  }

  /// A functor that a library calls, so that its parameters cannot change.
  DeclaredFunction &functorReading(const std::string &Name) {
    DeclaredFunction &Added = define("functor", Space::Device);
    Added.Frozen = Obstacle{nextToken().FileLoc, "a library calls it"};
    fetch("functor", Name);
    return Added;
  }
};

TEST_F(Passing, AFunctionGetsOnlyWhatItReaches) {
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

TEST_F(Passing, NeedsGoRoundACycle) {
  define("even", Space::Device);
  define("odd", Space::Device);
  fetch("even", "a");
  fetch("odd", "b");
  call("even", {"odd"});
  call("odd", {"even"});
  EXPECT_THAT(handlesOf("even"), ElementsAre("a", "b"));
  EXPECT_THAT(handlesOf("odd"), ElementsAre("a", "b"));
}

TEST_F(Passing, TheCalleesOfOneCallShareAList) {
  define("reads", Space::Device);
  define("computes", Space::Device);
  fetch("reads", "a");
  kernel("generic");
  call("generic", {"reads", "computes"});
  EXPECT_THAT(handlesOf("computes"), ElementsAre("a"));
}

TEST_F(Passing, ABoundTextureThatNothingFetchesIsUnread) {
  bind("a");
  kernel("k", {"b"});
  EXPECT_EQ(passingOf(0), HandlePassing::Unread);
  EXPECT_EQ(passingOf(1), HandlePassing::Parameter);
}

TEST_F(Passing, HandlesGoBeforeTheFirstDefault) {
  kernel("defaulted", {"a"}).Signatures[0].Parameters->FirstVariable = 0;
  kernel("plain", {"a"});
  EXPECT_EQ(signatureClassOf("defaulted").Position, 0U);
  EXPECT_EQ(signatureClassOf("plain").Position, None);
}

TEST_F(Passing, AHandleAvoidsNamesInUse) {
  kernel("k", {"a", "b"}).OtherNames = {hashName("a")};
  EXPECT_THAT(handlesOf("k"), ElementsAre("aTex", "b"));
}

TEST_F(Passing, NamesakesTakeTheirNamespaces) {
  texture("image", "left");
  texture("image", "right");
  kernel("k", {"left::image", "right::image"});
  EXPECT_THAT(handlesOf("k"), ElementsAre("image_left", "image_right"));
}

TEST_F(Passing, AFreshFunctorHoldsItsHandle) {
  functorReading("a").Capturing = CapturingCallable{.Insertion = nextToken()};
  EXPECT_EQ(passingOf(0), HandlePassing::Member);
}

TEST_F(Passing, AFunctorAboveTheTextureCannotHoldIt) {
  const Anchor Early = nextToken();
  texture("late");
  functorReading("late").Capturing = CapturingCallable{.Insertion = Early};
  EXPECT_EQ(passingOf(2), HandlePassing::DeviceVariable);
}

TEST_F(Passing, AVariableReplacesThatTexturesParametersOnly) {
  functorReading("a");
  kernel("k", {"a", "b"});
  EXPECT_EQ(passingOf(0), HandlePassing::DeviceVariable);
  EXPECT_EQ(plan().References[0].Why.Reason, "a library calls it");
  EXPECT_THAT(handlesOf("k"), ElementsAre("b"));
}

TEST_F(Passing, OneLaunchThatCannotChangeDecides) {
  kernel("k", {"a"});
  launch("k");
  launch("k").Arguments.reset();
  EXPECT_EQ(passingOf(0), HandlePassing::DeviceVariable);
}

TEST_F(Passing, EarlierAttemptsAreHeeded) {
  kernel("k", {"a", "b"});
  Learned.Variables[keyOf(0)] = {nextToken().FileLoc, "it did not parse"};
  Learned.Typed.insert(keyOf(1));
  EXPECT_EQ(passingOf(0), HandlePassing::DeviceVariable);
  EXPECT_TRUE(plan().References[1].Typed);
}

TEST_F(Passing, OnlyAValueNeedsATypedHandle) {
  kernel("k", {"a"});
  fetch("k", "b").Use = Mention::Value;
  EXPECT_FALSE(plan().References[0].Typed);
  EXPECT_TRUE(plan().References[1].Typed);
}

} // namespace
} // namespace tex2obj
