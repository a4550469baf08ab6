#include "tool/verify/tracer/Cubin.h"
#include "tool/verify/common/Process.h"
#include "tool/verify/common/Records.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class CubinFor : public testing::TestWithParam<const char *> {};

TEST_P(CubinFor, TellsWhichKernelsReadReferences) {
  if (!sys::fs::can_execute(LEGACY_NVCC))
    GTEST_SKIP() << "needs CUDA 11.8";
  std::unique_ptr<Scratch> Work = cantFail(Scratch::create());
  std::string Path = Work->path() + "/kernels.cubin";
  ASSERT_EQ(
      cantFail(Work->run({{LEGACY_NVCC, "-w", "-cubin", "-arch", GetParam(),
                           INPUTS "/kernels.cu", "-o", Path}})),
      0);
  Cubin Code = cantFail(readCubin(cantFail(mapFile(Path))->getBuffer()));
  EXPECT_THAT(Code.Kernels,
              ElementsAre(Pair("compiledOut", IsEmpty()),
                          Pair("direct", ElementsAre("canvas", "image")),
                          Pair("throughPointer", ElementsAre("table"))));
  EXPECT_THAT(Code.Variables, ElementsAre("fetchers", "total"));
  EXPECT_THAT(Code.Handles, ElementsAre("image_object"));
}

INSTANTIATE_TEST_SUITE_P(Gpus, CubinFor, testing::Values("sm_60", "sm_90"));

TEST(Cubin, RefusesWhatIsNotOne) {
  EXPECT_TRUE(errorToBool(readCubin("not ELF").takeError()));
}

} // namespace
} // namespace tex2obj::verifier
