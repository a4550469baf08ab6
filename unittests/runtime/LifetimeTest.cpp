// When objects are kept, and when they are destroyed.
#include "unittests/runtime/Fixture.h"

using namespace tex2obj;
using Lifetime = HeaderTest;

static_assert(std::is_trivially_destructible_v<Texture<float>>,
              "the destructors of globals may still unbind");
static_assert(std::is_trivially_destructible_v<Surface<void>>);

TEST_F(Lifetime, RepeatedBindsOfMemoryCreateDestroyAndWaitForNothing) {
  for (size_t I = 0; I < 5 * Generation; ++I) {
    EXPECT_OK(Line.bind(nullptr, I % 2 ? A : B, 40));
    EXPECT_OK(Image.bind2D(nullptr, I % 2 ? B : A, 8, 8, 512));
    ASSERT_EQ(reads(Line), I % 2 ? A : B);
    ASSERT_EQ(reads(Image), I % 2 ? B : A);
    EXPECT_OK(Line.unbind());
  }
  EXPECT_EQ(fake::calls("cudaCreateTextureObject"), 4);
  EXPECT_EQ(fake::liveObjects(), 4u);
  EXPECT_EQ(fake::waits(), 0);
}

TEST_F(Lifetime, APoolOfBuffersIsReused) {
  for (size_t I = 0; I < 4 * Recent; ++I)
    EXPECT_OK(Line.bind(nullptr, A + I % Recent * 1024, 1024));
  EXPECT_EQ(fake::calls("cudaCreateTextureObject"), int(Recent));
}

TEST_F(Lifetime, LaunchesOfOneArrayBindShareItsObject) {
  EXPECT_OK(Image.bind(makeArray()));
  for (int Round = 0; Round < 10; ++Round) {
    Image.filterMode = cudaTextureFilterMode(Round % 2);
    launch(Image);
  }
  EXPECT_EQ(fake::calls("cudaCreateTextureObject"), 2);
}

TEST_F(Lifetime, NewRecipesKeepABoundedNumberOfObjectsAndWaitRarely) {
  for (int Round = 0; Round < 80; ++Round) {
    churn(Generation / 8);
    ASSERT_LE(fake::liveObjects(), MostObjects);
  }
  EXPECT_LE(fake::waits(), 10);
}

TEST_F(Lifetime, AGrowingWorkingSetIsBoundedToo) {
  for (size_t Round = 1; Round <= 8; ++Round) {
    NewSize = 0;
    churn(Round * Generation / 2);
    ASSERT_LE(fake::liveObjects(), MostObjects);
  }
}

TEST_F(Lifetime, AHandleLivesWhileBoundAndForAGenerationAfter) {
  churn(3 * Generation - 8);
  const cudaTextureObject_t Captured = Churned.object();
  const size_t Bytes = NewSize;
  churn(Generation);
  EXPECT_EQ(fake::launch(Captured).Resource.res.linear.sizeInBytes, Bytes);
}

TEST_F(Lifetime, TheBindsObjectIsNotUsedOnceOtherSamplersHaveRetiredIt) {
  EXPECT_OK(Image.bind2D(nullptr, A, 8, 8, 512));
  for (size_t Bias = 1; Bias < 3 * Generation; ++Bias) {
    Image.mipmapLevelBias = float(Bias);
    launch(Image);
  }
  Image.mipmapLevelBias = 0;
  EXPECT_EQ(launch(Image).Sampler.mipmapLevelBias, 0);
  EXPECT_LE(fake::liveObjects(), MostObjects);
}

TEST_F(Lifetime, NothingIsDestroyedAfterAFailedWait) {
  churn(MostObjects);
  fake::failNext("cudaFree", cudaErrorLaunchFailure);
  churn(1);
  EXPECT_EQ(cudaGetLastError(), cudaErrorLaunchFailure);
  EXPECT_EQ(fake::calls("cudaDestroyTextureObject"), 0);
  churn(8);
  EXPECT_EQ(fake::calls("cudaDestroyTextureObject"), 8);
}

TEST_F(Lifetime, AFullDeviceStillRetiresObjectsAndLeavesNoError) {
  fake::failNext("cudaMalloc", cudaErrorMemoryAllocation);
  churn(3 * Generation - 8);
  EXPECT_LE(fake::liveObjects(), MostObjects);
}

TEST_F(Lifetime, ACaptureSurvivesFirstUseAndRetirement) {
  fake::setCapturing(true);
  churn(3 * Generation);
  EXPECT_GT(fake::calls("cudaDestroyTextureObject"), 0);
  cudaStreamCaptureMode Mode = cudaStreamCaptureModeGlobal;
  cudaThreadExchangeStreamCaptureMode(&Mode);
  EXPECT_EQ(Mode, cudaStreamCaptureModeGlobal);
}

TEST_F(Lifetime, AReusedArrayHandleGetsANewObject) {
  cudaArray_t First = makeArray();
  EXPECT_OK(cudaFreeArray(First));
  for (size_t Round = 0; Round < 3 * Generation; ++Round) {
    ASSERT_EQ(makeArray(), First);
    EXPECT_OK(Image.bind(First));
    EXPECT_OK(Canvas.bind(First));
    ASSERT_EQ(launch(Image).ArraySerial, fake::serialOf(First));
    ASSERT_EQ(launch(Canvas).ArraySerial, fake::serialOf(First));
    EXPECT_OK(cudaFreeArray(First));
  }
  EXPECT_LE(fake::liveObjects(), 2 * MostObjects);
}

TEST_F(Lifetime, AFreedArrayMayStayBound) {
  cudaMipmappedArray_t Mipmaps = makeMipmaps();
  EXPECT_OK(Image.bind(Mipmaps));
  EXPECT_OK(cudaFreeMipmappedArray(Mipmaps));
  churn(3 * Generation);
  EXPECT_EQ(reads(Image), Mipmaps);
}

TEST_F(Lifetime, AResetDropsBindingsAndNeverDestroysOthersObjects) {
  EXPECT_OK(Line.bind(nullptr, A, 40));
  churn(2 * Generation + 8);
  EXPECT_OK(cudaDeviceReset());
  const cudaResourceDesc Resource = {cudaResourceTypeArray, {{makeArray()}}};
  cudaSurfaceObject_t Others = 0;
  EXPECT_OK(cudaCreateSurfaceObject(&Others, &Resource));

  EXPECT_EQ(Line.object(), 0u);
  EXPECT_OK(Line.bind(nullptr, A, 40));
  EXPECT_EQ(reads(Line), A);
  churn(3 * Generation);
  EXPECT_TRUE(fake::launch(Others).IsSurface);
}
