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
  EXPECT_THAT(Code.Kernels.at("compiledOut").References, IsEmpty());
  EXPECT_THAT(Code.Kernels.at("direct").References,
              ElementsAre("canvas", "image"));
  EXPECT_THAT(Code.Kernels.at("throughPointer").References,
              ElementsAre("table"));
  for (const auto &[Name, Kernel] : Code.Kernels) {
    EXPECT_EQ(Kernel.UsesHeap, Name == "allocates") << Name;
    // We cannot read the instructions of sm_60.
    EXPECT_EQ(Kernel.MayUseAtomics,
              Name.starts_with("atomic") || GetParam() == StringRef("sm_60"))
        << Name;
  }
  EXPECT_THAT(Code.Variables, ElementsAre("fetchers", "total"));
  EXPECT_THAT(Code.Handles, ElementsAre("image_object"));
}

INSTANTIATE_TEST_SUITE_P(Gpus, CubinFor,
                         testing::Values("sm_60", "sm_75", "sm_90"));

TEST(Cubin, AKernelReadsWhatTheKernelsThatItLaunchesRead) {
  if (!sys::fs::can_execute(LEGACY_NVCC))
    GTEST_SKIP() << "needs CUDA 11.8";
  std::unique_ptr<Scratch> Work = cantFail(Scratch::create());
  std::string Path = Work->path() + "/nested.cubin";
  ASSERT_EQ(
      cantFail(Work->run({{LEGACY_NVCC, "-w", "-dlink", "-rdc=true", "-cubin",
                           "-arch=sm_75", INPUTS "/nested.cu", "-o", Path}})),
      0);
  Cubin Code = cantFail(readCubin(cantFail(mapFile(Path))->getBuffer()));
  EXPECT_THAT(Code.Kernels.at("parent").References, testing::SizeIs(1));
}

TEST(Cubin, RefusesWhatIsNotOne) {
  EXPECT_TRUE(errorToBool(readCubin("not ELF").takeError()));
}

} // namespace
} // namespace tex2obj::verifier
