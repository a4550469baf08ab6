// One fact for each of tool/parse's passes. A test's name starts with its
// pass's.

#include "unittests/snippet/Snippet.h"

namespace tex2obj {
namespace {

using testing::HasSubstr;
using Facts = Snippet;

TEST_F(Facts, TextureTableQualifiesAName) {
  EXPECT_THAT(facts("namespace n { extern texture<int, 2> t; }"),
              HasSubstr("a.cu:1:38 texture ::n::t <int, 2>: global extern\n"));
}

TEST_F(Facts, TextureTableFollowsATypedef) {
  EXPECT_THAT(facts("typedef texture<float> T; "
                    "T t;"),
              HasSubstr("texture ::t <float>: global by T\n"));
}

TEST_F(Facts, TextureTableKnowsALocalNeverWorked) {
  EXPECT_THAT(facts("void f() { texture<float> t; }"),
              HasSubstr("<float>: never-worked\n"));
}

TEST_F(Facts, TypeUsesTellDeviceCode) {
  EXPECT_THAT(facts("__device__ void f(texture<float> v) {}"),
              HasSubstr("type texture<float> in ::f on-device\n"));
}

TEST_F(Facts, MentionsFindAFetch) {
  EXPECT_THAT(facts("texture<float> t; "
                    "__global__ void k(float *o) { *o = tex1Dfetch(t, 0); } "),
              HasSubstr("mention ::t in ::k: fetched on-device\n"));
}

TEST_F(Facts, MentionsSurviveAnError) {
  EXPECT_THAT(
      facts("texture<float> t; "
            "__global__ void k(Unknown u) { u.x = tex1Dfetch(t, u.i); }"),
      HasSubstr("mention ::t in ::k: fetched on-device\n"));
}

TEST_F(Facts, MentionsTellAValue) {
  EXPECT_THAT(facts("texture<float> t; "
                    "const textureReference *p = &t;"),
              HasSubstr("mention ::t in no function: value\n"));
}

TEST_F(Facts, CallsFindALaunch) {
  EXPECT_THAT(facts("__global__ void k() {} "
                    "void f() { k<<<1, 1>>>(); }"),
              HasSubstr("launch ::k in ::f\n"));
}

TEST_F(Facts, CallsFindAnArgumentArray) {
  EXPECT_THAT(facts("__global__ void k() {} "
                    "void f() { cudaLaunchKernel((void *)k, 1, 1, 0); }"),
              HasSubstr("array-launch ::k in ::f\n"));
}

TEST_F(Facts, CallsFreezeAnUntypedAddress) {
  EXPECT_THAT(
      facts("__global__ void k() {} "
            "void *p = (void *)k;"),
      HasSubstr(
          "::k: kernel defined frozen (a kernel's address loses its type"));
}

TEST_F(Facts, FunctionTableTiesOverriders) {
  EXPECT_THAT(facts("struct A { __device__ virtual void f(); "
                    "}; "
                    "struct B : A { __device__ void f(); "
                    "};"),
              HasSubstr("tie ::B::f and ::A::f\n"));
}

TEST_F(Facts, ApiCallsSeeAPastedName) {
  EXPECT_THAT(facts("texture<float> t; "
                    "\n"
                    "#define cuda(call) cuda##call\n"
                    "void f() { cuda(UnbindTexture(&t)); }"),
              HasSubstr("api cudaUnbindTexture of ::t by-pointer pasted\n"));
}

TEST_F(Facts, SamplerWritesListTheirValues) {
  EXPECT_THAT(facts("texture<float> t; "
                    "void f() { t.addressMode[0] = cudaAddressModeBorder; }"),
              HasSubstr("write addressMode of ::t 3\n"));
}

TEST_F(Facts, EscapesNameTheCallee) {
  EXPECT_THAT(facts("texture<float> t; "
                    "void library(textureReference *); "
                    "void f() { library(&t); }"),
              HasSubstr("escape to library\n"));
}

TEST_F(Facts, RemovedUsesTellANamesake) {
  EXPECT_THAT(facts("__device__ int saturate(int); "
                    "__device__ int f() { return saturate(1); }"),
              HasSubstr("a.cu:1:59 removed-name the project's\n"));
}

} // namespace
} // namespace tex2obj
