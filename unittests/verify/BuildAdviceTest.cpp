#include "tool/verify/BuildAdvice.h"
#include "tool/verify/common/Process.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"
#include <fstream>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Advising : public testing::Test {
protected:
  void SetUp() override {
    for (const char *Folder : {"/app", "/common", "/cuda/lib64"})
      ASSERT_FALSE(sys::fs::create_directories(Top + Folder));
    std::ofstream(Top + "/app/Makefile")
        << "include ../common/config\n# OLD = -arch=sm_13\nUNUSED = "
           "-arch=sm_13\nFLAGS = -O2 -arch=sm_20\n"
           "all:\n\t$(CUDA_TOP)/bin/nvcc $(FLAGS) main.cu\n";
    std::ofstream(Top + "/common/config")
        << "CUDA_TOP = /usr/local/cuda-7.5\nCUDA_PATH ?= /opt/cuda\nOPENCL_DIR "
           "= /usr/local/cuda\n";
  }

  std::vector<std::string> advise(StringRef Folder, StringRef Command,
                                  StringRef Log = "") {
    return adviceFor({Log,
                      Command,
                      Top + Folder.str(),
                      Top + Folder.str(),
                      {.Root = Top + "/cuda", .Version = 11080}})
        .Lines;
  }

  std::unique_ptr<Scratch> Work = cantFail(Scratch::create());
  std::string Top = Work->path();
};

TEST_F(Advising, GivesEveryHintAtOnce) {
  EXPECT_THAT(
      advise("/app", "make"),
      ElementsAre(HasSubstr("`cd app &&`"),
                  "../common/config:1 names a fixed toolkit: give make "
                  "CUDA_TOP=\"$CUDA_PATH\"",
                  HasSubstr("Makefile:4 asks for an architecture that CUDA "
                            "11.8 lacks: give make FLAGS='-O2 -arch=sm_75'")));
  EXPECT_EQ(advise("/app", "").size(), 4U);
}

TEST_F(Advising, GivesNoneThatIsDealtWith) {
  EXPECT_THAT(advise("", "cd app && make CUDA_TOP=$CUDA_PATH FLAGS=",
                     "main.cu: error: no texture file"),
              IsEmpty());
  EXPECT_THAT(advise("", "make -C app FLAGS="),
              ElementsAre(HasSubstr("CUDA_TOP")));
}

TEST_F(Advising, ReadsTheMakefileThatConfigureWrote) {
  std::ofstream(Top + "/common/Makefile")
      << "GPUS = -g -gencode arch=compute_30,code=sm_30 "
         "-gencode=arch=compute_50,code=sm_50\nall:\n\tnvcc ${GPUS}\n";
  EXPECT_THAT(
      adviceFor({"", "./configure && make", Top + "/cuda", Top + "/common", {}})
          .Lines,
      ElementsAre(HasSubstr("give make GPUS='-g -arch=sm_75'")));
}

TEST_F(Advising, KeepsWhatLaterLinesAddAndTakesItsOwnToolkitAsRight) {
  std::ofstream(Top + "/common/Makefile")
      << "CUDA_TOP = " + Top +
             "/cuda\nF = -arch=sm_20\nF = -arch=sm_20 -Ia\nF += "
             "-Ib\nall:\n\tnvcc $(F)\n";
  EXPECT_THAT(advise("/common", "make"),
              ElementsAre(HasSubstr("F='-arch=sm_75 -Ia -Ib'")));
}

TEST_F(Advising, AsksForLibrariesOnlyIfTheyAreMissing) {
  StringRef Log = "checking for cufftPlan1d in -lcufft... no";
  EXPECT_THAT(advise("", "./configure", Log),
              ElementsAre(HasSubstr("--libraries")));
  std::ofstream(Top + "/cuda/lib64/libcufft.so") << "";
  EXPECT_THAT(advise("", "./configure", Log), IsEmpty());
}

} // namespace
} // namespace tex2obj::verifier
