#include "tool/verify/common/Names.h"
#include "tool/verify/common/Plan.h"
#include "tool/verify/common/Settings.h"
#include "tool/verify/common/Trace.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string Awkward = "a b%20\n$(x) '\xE9";

template <typename T> T roundTrip(const T &Value) {
  std::string Text;
  raw_string_ostream Out(Text);
  Value.write(Out);
  return cantFail(T::parse({Text, "test"}));
}

TEST(Settings, KeepAnyBytes) {
  Settings How{Awkward, true,          true,       2,       Awkward,
               "",      {Awkward, ""}, 0.1,        7,       3,
               true,    {{4, {1, 2}}}, {{5, {2}}}, "legacy"};
  EXPECT_EQ(roundTrip(How), How);
}

TEST(Settings, RefuseNonsense) {
  auto Trying = [](StringRef Name, StringRef Value) {
    Settings How{.TimeoutSeconds = 1};
    Error Failure = How.set(Name, Value);
    return toString(Failure ? std::move(Failure) : How.check());
  };
  EXPECT_EQ(Trying("tolerance", "1e-6"), "");
  EXPECT_THAT(Trying("tolerance", "nan"), HasSubstr("--tolerance"));
  EXPECT_THAT(Trying("timeout", "0"), HasSubstr("--timeout"));
  EXPECT_THAT(Trying("every", "-1"), HasSubstr("not a value"));
  EXPECT_THAT(Trying("ignore", "("), HasSubstr("not balanced"));
  EXPECT_THAT(Trying("colour", ""), HasSubstr("unknown option"));
}

TEST(Plan, SurvivesItsFile) {
  Plan Orders{Awkward, {"blur"},      true,
              9,       {{{1, 5}, 8}}, {{{0, 3}, {{"variable x #2", 4}}}}};
  EXPECT_EQ(roundTrip(Orders), Orders);
}

std::string traceError(const std::string &Records) {
  std::string Text = "tex2obj-trace 1\nkernel k 1 0 0\nregion a  8 16 0 ?\n"
                     "launch 0 1 0\n" +
                     Records;
  return toString(parseTrace({Text, "t"}, std::string(32, 'x')).takeError());
}

TEST(Trace, RefusesWhatIsOutOfRange) {
  EXPECT_EQ(traceError("changed 0 0 1 2 3 4\nkept 0 0 0 16\nstep 1 1\n"), "");
  for (const char *Line :
       {"launch 1 1 0", "changed 1 0 1 2 3 4", "changed 0 1 1 2 3 4",
        "kept 0 0 0 17", "kept 0 0 18446744073709551615 0", "step 1 2",
        "step 0 1", "freed 1", "unwatched 1", "initial 1 0", "launch 0 2 0",
        "freed 4294967296", "region a  8 16 17 ?",
        "region a  8 18446744073709551615 0 ?", "fault %4", "objects 1 2", ""})
    EXPECT_EQ(traceError(Line + std::string("\n")),
              "'t': line 5: malformed record")
        << Line;
}

TEST(Trace, RefusesAnotherVersionAndLongLines) {
  EXPECT_THAT(toString(parseTrace({"tex2obj-trace 2\n", "t"}, "").takeError()),
              HasSubstr("line 1"));
  EXPECT_THAT(traceError("sampler " + std::string(2 << 20, 'x') + "\n"),
              HasSubstr("line 5"));
}

TEST(Trace, DropsALineThatWasCutShort) {
  EXPECT_EQ(traceError("changed 0"), "");
}

TEST(Names, LoseWhatAMigrationChanges) {
  EXPECT_EQ(plainName("_Z4blurPfy"), "blur");
  EXPECT_EQ(plainName("f"), "f");
  EXPECT_EQ(plainName("_ZN2cv4blurIfLi3EEEvPT_"), "cv::blur");
  EXPECT_EQ(plainName("_ZN31_GLOBAL__N__b064a055_4_a_cu_img6hiddenEPf"),
            "hidden");
  EXPECT_EQ(plainName("__nv_static_20__b064a055_4_a_cu_img__Z4callPfi"),
            "call");
  EXPECT_EQ(plainName("__nv_static_20__b064a055_4_a_cu_img_counter"),
            "counter");
  EXPECT_EQ(plainName("_ZN29_INTERNAL_b064a055_4_a_cu_img4anonE"), "anon");
  EXPECT_EQ(plainName("_ZZ4usesPfyE3loc"), "uses::loc");
}

TEST(Names, GiveParameterTypes) {
  EXPECT_THAT(parameterTypes("_Z1kIdEvPT_4PairIiiEPK6float4"),
              ElementsAre("double*", "Pair<int, int>", "float4 const*"));
}

TEST(Element, ComesFromAPointerType) {
  auto NameOf = [](StringRef Type) {
    std::optional<Element> Found = Element::fromPointerType(Type);
    return Found ? Found->name() : "none";
  };
  EXPECT_EQ(NameOf("float4 const*"), "f32");
  EXPECT_EQ(NameOf("uchar4*"), "u8");
  EXPECT_EQ(NameOf("__half2*"), "f16");
  EXPECT_EQ(NameOf("float**"), "none");
  EXPECT_EQ(NameOf("float"), "none");
}

TEST(Element, IsGuessedFromValues) {
  auto Guess = [](auto Step) {
    std::vector<decltype(Step)> Values(100);
    for (auto [Index, Value] : enumerate(Values))
      Value = Step * Index;
    return Element::guess({reinterpret_cast<char *>(Values.data()),
                           Values.size() * sizeof Step})
        .name();
  };
  EXPECT_EQ(Guess(0.37F), "f32");
  EXPECT_EQ(Guess(0.37), "f64");
  EXPECT_EQ(Guess(37), "i32");
}

} // namespace
} // namespace tex2obj::verifier
