#include "unittests/plan/Sketch.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Groups : public Sketch {
protected:
  /// Two files that each bind one extern texture.
  void bindExternTwice(std::optional<bool> Relocatable) {
    texture("t");
    bind("t");
    unit("/app/b.cu").Flags.RelocatableDeviceCode = Relocatable;
    texture("t").Links = DeclaredReference::Linkage::Extern;
    bind("t");
  }
};

TEST_F(Groups, KernelsChainTheirTextures) {
  for (const char *Name : {"a", "b", "c", "apart"})
    texture(Name);
  kernel("first", {"a", "b"});
  kernel("second", {"b", "c"});
  kernel("third", {"apart"});
  EXPECT_TRUE(inOneGroup(0, 2));
  EXPECT_FALSE(inOneGroup(0, 3));
}

TEST_F(Groups, AnEscapeRefusesOnlyWhatIsUsedAsAValue) {
  texture("handed");
  texture("named");
  bind("handed").Use = Mention::Value;
  bind("named");
  facts().Escapes.push_back({nextToken().FileLoc, "library"});
  ASSERT_THAT(findings(), ElementsAre(Code::OutsideFunction));
  const Owner Refused = plan().Findings[0].Owners.at(0);
  EXPECT_TRUE(isInGroupOf(Refused, 0));
  EXPECT_FALSE(isInGroupOf(Refused, 1));
}

TEST_F(Groups, AnEscapeToAnotherUnitIsFine) {
  define("helper", Space::Host);
  unit("/app/b.cu");
  declare("helper", Space::Host);
  const unsigned Helper = facts().Functions.size() - 1;
  facts().Escapes.push_back({nextToken().FileLoc, "helper", Helper});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Groups, BindingANamesakeIsAWarning) {
  texture("t");
  kernel("k", {"t"});
  unit("/app/b.cu");
  texture("t");
  bind("t");
  ASSERT_THAT(findings(), ElementsAre(Code::NeverBound));
  EXPECT_THAT(plan().Findings[0].Owners, IsEmpty());
}

TEST_F(Groups, ALocalIsMigratedWithAWarning) {
  texture("t").Kind = DeclaredReference::NeverWorked;
  bind("t");
  EXPECT_THAT(findings(), ElementsAre(Code::NeverWorked));
}

TEST_F(Groups, ALocalThatIsFetchedHasNoRoute) {
  texture("t").Kind = DeclaredReference::NeverWorked;
  kernel("k", {"t"});
  EXPECT_THAT(findings(), ElementsAre(Code::NoRoute));
}

TEST_F(Groups, AnExternThatTwoFilesBindNeedsAFlag) {
  bindExternTwice(std::nullopt);
  EXPECT_THAT(findings(), ElementsAre(Code::UnclearLinkage));
}

TEST_F(Groups, WithoutRelocatableCodeAnExternIsNotShared) {
  bindExternTwice(false);
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_FALSE(plan().Linked.References.at(0).IsShared);
}

} // namespace
} // namespace tex2obj
