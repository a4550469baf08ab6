// When objects are kept, and when they are destroyed.
#include "unittests/runtime/Fixture.h"
#include "unittests/runtime/OtherLibrary.h"
#include <memory>
#include <optional>

using namespace tex2obj;
using Lifetime = HeaderTest;

static_assert(std::is_trivially_destructible_v<Texture<float>>,
              "the destructors of globals may still unbind");
static_assert(std::is_trivially_destructible_v<Surface<void>>);

TEST_F(Lifetime, RepeatedBindsCreateDestroyAndWaitForNothing) {
  cudaArray_t Arrays[] = {makeArray(), makeArray()};
  for (size_t I = 0; I < 5 * Generation; ++I) {
    EXPECT_OK(Line.bind(nullptr, I % 2 ? A : B, 40));
    EXPECT_OK(Image.bind(Arrays[I % 2]));
    ASSERT_EQ(reads(Line), I % 2 ? A : B);
    ASSERT_EQ(reads(Image), Arrays[I % 2]);
    EXPECT_OK(Line.unbind());
  }
  EXPECT_EQ(fake::calls("cudaCreateTextureObject"), 4);
  EXPECT_EQ(fake::liveObjects(), 4u);
  EXPECT_EQ(fake::waits(), 0);
}

TEST_F(Lifetime, AWholeGenerationOfRecipesIsReused) {
  for (int Round = 0; Round < 4; ++Round) {
    NewSize = 0;
    churn(Generation);
  }
  EXPECT_EQ(fake::calls("cudaCreateTextureObject"), int(Generation));
  EXPECT_EQ(fake::waits(), 0);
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
  EXPECT_OK(Line.bind(nullptr, A, 40));
  const cudaTextureObject_t Captured = Line.object();
  churn(4 * Generation - 8);
  EXPECT_OK(Line.unbind());
  churn(Generation);
  EXPECT_EQ(memoryOf(fake::launch(Captured)), A);
}

TEST_F(Lifetime, NothingIsDestroyedAfterAFailedWait) {
  EXPECT_OK(Line.unbind());
  fake::failNext("cudaFree", cudaErrorLaunchFailure);
  churn(2 * Generation + 8);
  EXPECT_EQ(cudaGetLastError(), cudaErrorLaunchFailure);
  EXPECT_EQ(fake::calls("cudaDestroyTextureObject"), 0);
  churn(2 * Generation);
  EXPECT_GT(fake::calls("cudaDestroyTextureObject"), int(Generation));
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
  EXPECT_OK(freeArray(First));
  for (int Round = 0; Round < 50; ++Round) {
    ASSERT_EQ(makeArray(), First);
    EXPECT_OK(Image.bind(First));
    EXPECT_OK(Canvas.bind(First));
    EXPECT_EQ(launch(Image).ArraySerial, fake::serialOf(First));
    EXPECT_EQ(launch(Canvas).ArraySerial, fake::serialOf(First));
    EXPECT_OK(freeArray(First));
  }
  EXPECT_EQ(fake::liveObjects(), 2u) << "those of the last array";
}

TEST_F(Lifetime, FreeingAnArrayUnbindsOnlyItsHolders) {
  cudaArray_t Freed = makeArray(), Other = makeArray();
  EXPECT_OK(Image.bind(Freed));
  EXPECT_OK(Canvas.bindForeign(Freed));
  EXPECT_OK(Line.bind(Other));
  EXPECT_OK(freeArray(Freed));
  EXPECT_OK(freeArray(nullptr));
  Image.filterMode = cudaFilterModeLinear;
  EXPECT_EQ(Image.object(), 0u);
  EXPECT_EQ(Canvas.object(), 0u);
  EXPECT_EQ(reads(Line), Other);
}

TEST_F(Lifetime, FreeingMipmapsCoversTheirLevels) {
  for (int Round = 0; Round < 2; ++Round) {
    cudaMipmappedArray_t Mipmaps = makeMipmaps();
    cudaArray_t Level = nullptr;
    EXPECT_OK(cudaGetMipmappedArrayLevel(&Level, Mipmaps, 2));
    EXPECT_OK(Image.bind(Mipmaps));
    EXPECT_OK(Canvas.bind(Level));
    EXPECT_EQ(launch(Image).ArraySerial, fake::serialOf(Mipmaps));
    EXPECT_EQ(launch(Canvas).ArraySerial, fake::serialOf(Level));
    EXPECT_OK(freeMipmappedArray(Mipmaps));
    EXPECT_EQ(Image.object() + Canvas.object(), 0u);
  }
}

TEST_F(Lifetime, AFailedFreeDestroysNothingUnderAKernel) {
  cudaArray_t Array = makeArray();
  EXPECT_OK(Image.bind(Array));
  launch(Image);
  fake::failNext("cudaFreeArray", cudaErrorNotPermitted);
  EXPECT_FAILS(freeArray(Array), cudaErrorNotPermitted);
  EXPECT_OK(freeArray(makeArray()));
  EXPECT_EQ(fake::calls("cudaDestroyTextureObject"), 0);
}

TEST_F(Lifetime, AnotherSharedLibraryMayFreeTheArray) {
  cudaArray_t Array = makeArray();
  EXPECT_OK(Image.bind(Array));
  EXPECT_OK(freeInOtherLibrary(Array));
  EXPECT_EQ(Image.object(), 0u);
}

TEST_F(Lifetime, ForeignArraysAreNeverReusedByHandle) {
  for (size_t Round = 0; Round < 2 * Generation; ++Round) {
    cudaArray_t Array = makeArray();
    EXPECT_OK(Image.bindForeign(Array));
    EXPECT_OK(Canvas.bindForeign(Array));
    ASSERT_EQ(launch(Image).ArraySerial, fake::serialOf(Array));
    ASSERT_EQ(launch(Canvas).ArraySerial, fake::serialOf(Array));
    EXPECT_OK(cudaFreeArray(Array));
  }
  EXPECT_LE(fake::liveObjects(), MostObjects);
}

TEST_F(Lifetime, AFreedForeignArrayMayStayBound) {
  cudaMipmappedArray_t Mipmaps = makeMipmaps();
  EXPECT_OK(Image.bindForeign(Mipmaps));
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

static size_t countBindings() {
  size_t Count = 0;
  for (detail::Context *C = detail::registry().contexts; C; C = C->next)
    C->forEachBinding([&](detail::Binding &) { ++Count; });
  return Count;
}

TEST_F(Lifetime, ResetsAndLocalHoldersLeaveNothingBehind) {
  const size_t Before = countBindings();
  std::optional<Texture<float>> Local;
  for (int Round = 0; Round < 100; ++Round) {
    Local.emplace();
    EXPECT_EQ(Local->object(), 0u) << "its predecessor's binding";
    EXPECT_OK(Local->bind(nullptr, A));
    if (Round % 2)
      EXPECT_OK(cudaDeviceReset());
  }
  EXPECT_LE(countBindings(), Before + 1);
}

TEST_F(Lifetime, ADeletedHolderIsNeverTouched) {
  cudaArray_t Array = makeArray();
  EXPECT_OK(std::make_unique<Texture<float>>()->bind(Array));
  churn(3 * Generation);
  EXPECT_OK(freeArray(Array));
}
