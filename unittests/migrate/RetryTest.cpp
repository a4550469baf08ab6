// What an attempt learns from conflicts, and the check from errors.

#include "tool/migrate/Checker.h"
#include "tool/migrate/DistinctHandles.h"
#include "tool/plan/PlanPrinter.h"
#include "unittests/snippet/Snippet.h"

namespace tex2obj {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr llvm::StringRef TwoTextures = R"(texture<float> a;
texture<float> b;
__global__ void k(float *o) { *o = tex1Dfetch(a, 0) - tex1Dfetch(b, 0); }
void f(float *o) { k<<<1, 1>>>(o); }
)";

class Retry : public Snippet {
protected:
  std::vector<Regression> check(const EditSet &Edits) {
    const FileChange Header{path("tex2obj.h"), std::nullopt,
                            supportText(SupportHeaderName, {})};
    return Checker(*Pool).checkText(Edits, {}, {Header},
                                    [](unsigned) { return true; });
  }

  /// \p Edits as if a rule had passed the launch's two handles the wrong way
  /// round.
  static EditSet swapArguments(EditSet Edits) {
    for (Edit &Change : Edits.All)
      if (llvm::StringRef(Change.Text).contains(".object()")) {
        const auto [First, Second] =
            llvm::StringRef(Change.Text).drop_front().split(',');
        Change.Text = ("," + Second + "," + First).str();
      }
    return Edits;
  }
};

TEST_F(Retry, AMacroThatServesTwoTypesGetsTypedHandles) {
  const Attempt &Tried = attempt(R"(texture<float> a; texture<int> b;
#define READ(t) tex1Dfetch(t, 0)
__global__ void k(float *o) { *o = READ(a) + READ(b); })");
  EXPECT_THAT(Tried.Learned.Typed, SizeIs(2));
  EXPECT_THAT(textAfter(*Tried.Edits), HasSubstr("READ(t) tex1Dfetch(t, 0)"));
}

TEST_F(Retry, TheCheckSeesSwappedHandlesOnlyWithDistinctTypes) {
  const EditSet &Real = *attempt(TwoTextures).Edits;
  const DistinctHandles Distinct(Real);
  EXPECT_THAT(check(Distinct.edits()), IsEmpty());
  EXPECT_THAT(check(swapArguments(Real)), IsEmpty());
  const std::vector<Regression> Regressions =
      check(swapArguments(Distinct.edits()));
  ASSERT_THAT(Regressions, SizeIs(1));
  EXPECT_EQ(Tree.locate(Regressions[0].Where).Line, 4U);
  EXPECT_THAT(Regressions[0].Suspects,
              ElementsAre(ReferenceId(0), ReferenceId(1)));
}

TEST_F(Retry, ARegressionCostsTheParameterTheNameAndThenTheReference) {
  const Plan &First = *attempt(TwoTextures).Planned;
  const Regression Regressed{{0, 0}, "broken", {ReferenceId(1)}};
  learnFrom(Regressed, First, Known);
  const Plan Second(First.Linked, Known, Style::Header);
  std::string Dump;
  llvm::raw_string_ostream OS(Dump);
  printPlan(OS, Second);
  EXPECT_THAT(Dump,
              testing::StartsWith(R"(a.cu:1:16 reference ::a: parameter, group 0
a.cu:2:16 reference ::b: device-variable, group 1
  variable forced by a.cu:1:1: with a parameter, broken
signatures ::k: a
a.cu:4:20 launch passes a
)"));
  learnFrom(Regressed, Second, Known);
  EXPECT_THAT(Known.refusalsIn(First.Linked), IsEmpty());
  const Plan Third(First.Linked, Known, Style::Header);
  EXPECT_TRUE(Third.References[ReferenceId(1)].VariableKeepsName);
  learnFrom(Regressed, Third, Known);
  const std::vector<Refusal> Refusals = Known.refusalsIn(First.Linked);
  ASSERT_THAT(Refusals, SizeIs(1));
  EXPECT_EQ(Refusals[0].Id, Code::ResultDoesNotParse);
  EXPECT_THAT(Refusals[0].Owners, ElementsAre(ReferenceId(1)));
}

TEST_F(Retry, ABadFixIsDroppedAndBlamesNoReference) {
  const Site Repaired{0, 3};
  learnFrom({Repaired, "broken", {Owner::fixAt(Repaired)}},
            *attempt(TwoTextures).Planned, Known);
  EXPECT_THAT(Known.DroppedFixes, ElementsAre(Repaired));
  EXPECT_EQ(Known.count(), 1U);
}

} // namespace
} // namespace tex2obj
