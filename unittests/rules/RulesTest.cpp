// What each rule writes for the least code that needs it. A test's name starts
// with its rule's.

#include "unittests/snippet/Snippet.h"

namespace tex2obj {

/// Compiled from docs/architecture.md.
extern const Rule MarksRule;

namespace {

using testing::HasSubstr;
using Rules = Snippet;

constexpr const char *OneKernel =
    "texture<float> t; "
    "__global__ void k(float *o) { *o = tex1Dfetch(t, 0); } "
    "void f(float *p) { cudaBindTexture(0, t, p, 4); k<<<1, 1>>>(p); }";

TEST_F(Rules, TypesGiveDeviceCodeAHandle) {
  EXPECT_THAT(migrated("__device__ void f(texture<float> v) {}"),
              HasSubstr("f(tex2obj::Handle<float> v)"));
}

TEST_F(Rules, DeclarationsMakeAHolderStatic) {
  EXPECT_THAT(migrated("texture<float> t; "),
              HasSubstr("static tex2obj::Texture<float> t;"));
}

TEST_F(Rules, FetchesGetTheirType) {
  EXPECT_THAT(migrated(OneKernel), HasSubstr("tex1Dfetch<float>(t, 0)"));
}

TEST_F(Rules, ParametersStayUnnamedInAPrototypeWithoutNames) {
  EXPECT_THAT(
      migrated("texture<float> t; "
               "__global__ void k(const float *const); "
               "__global__ void k(const float *p) { tex1Dfetch(t, 0); } "
               "void f() { k<<<1, 1>>>(0); }"),
      HasSubstr("k(const float *const, cudaTextureObject_t);"));
}

TEST_F(Rules, ArgumentsComeFromTheHolder) {
  EXPECT_THAT(migrated(OneKernel), HasSubstr("k<<<1, 1>>>(p, t.object());"));
}

TEST_F(Rules, HostCodeCallsTheHolder) {
  EXPECT_THAT(migrated(OneKernel), HasSubstr("t.bind(0, p, 4);"));
}

TEST_F(Rules, DeviceVariablesServeAFrozenKernel) {
  EXPECT_THAT(migrated("texture<float> t; "
                       "__global__ void k(float *o) { *o = tex1Dfetch(t, 0); } "
                       "void *p = (void *)k;"),
              HasSubstr("tex1Dfetch<float>(t_object, 0)"));
}

TEST_F(Rules, RemovedApisWaitForTheOption) {
  EXPECT_THAT(migrated("void f() { cudaThreadSynchronize(); }"),
              HasSubstr("cudaThreadSynchronize()"));
}

TEST_F(Rules, RemovedApisRename) {
  Options.FixRemovedApis = true;
  EXPECT_THAT(migrated("void f() { cudaThreadSynchronize(); }"),
              HasSubstr("cudaDeviceSynchronize()"));
}

TEST_F(Rules, IncludesComeFirst) {
  EXPECT_THAT(migrated("texture<float> t; "),
              HasSubstr("#include \"tex2obj.h\"\nstatic"));
}

TEST_F(Rules, TheManualsExampleMarksEachDeclaration) {
  EditSet &Edits = *attempt("texture<float> t;").Edits;
  MarksRule.Write(Edits);
  EXPECT_THAT(textAfter(Edits), HasSubstr("> t; /* migrated */"));
}

TEST(SupportParts, AreFoundByNameAndNotInText) {
  EXPECT_THAT(partsUsedBy("t.alignmentOffset"),
              testing::ElementsAre("tex2obj_calls.h"));
  EXPECT_THAT(partsUsedBy("Surface handle; // tex2obj::Late"),
              testing::IsEmpty());
  EXPECT_TRUE(needsSupportFile("tex2obj :: Reference"));
  EXPECT_FALSE(needsSupportFile("puts(\"tex2obj::Reference\")"));
}

} // namespace
} // namespace tex2obj
