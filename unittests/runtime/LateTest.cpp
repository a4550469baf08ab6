// Sampler fields that change after their array is freed.
#include "unittests/runtime/Fixture.h"

using namespace tex2obj;
using LateValues = HeaderTest;

TEST_F(LateValues, EveryCombinationOutlivesTheArray) {
  Texture<float, 2> Holder({{Late::filterMode, cudaFilterModePoint},
                            {Late::filterMode, cudaFilterModeLinear},
                            {Late::addressMode1, cudaAddressModeWrap},
                            {Late::addressMode1, cudaAddressModeBorder},
                            {Late::normalized, 1}});
  cudaArray_t Array = makeArray();
  EXPECT_OK(Holder.bind(Array));
  EXPECT_EQ(fake::calls("cudaCreateTextureObject"), 2 * 3 * 2);
  EXPECT_OK(cudaFreeArray(Array));
  for (const int Normalized : {0, 4})
    for (const auto Filter : {cudaFilterModeLinear, cudaFilterModePoint})
      for (const auto Mode :
           {cudaAddressModeBorder, cudaAddressModeWrap, cudaAddressModeClamp}) {
        Holder.normalized = Normalized;
        Holder.filterMode = Filter;
        Holder.addressMode[1] = Mode;
        const cudaTextureDesc Got = launch(Holder).Sampler;
        EXPECT_EQ(std::tuple(Got.normalizedCoords, Got.filterMode,
                             Got.addressMode[1]),
                  std::tuple(int(Normalized != 0), Filter, Mode));
      }
}

TEST_F(LateValues, EachNameIsItsOwnField) {
#define EXPECT_FORESEEN(Name, Field, Value)                                    \
  do {                                                                         \
    Texture<float, 3> Holder({{Late::Name, Value}});                           \
    cudaArray_t Array = makeArray();                                           \
    EXPECT_OK(Holder.bind(Array));                                             \
    EXPECT_OK(cudaFreeArray(Array));                                           \
    Holder.Field = Value;                                                      \
    EXPECT_NE(Holder.object(), 0u);                                            \
  } while (false)
  EXPECT_FORESEEN(addressMode0, addressMode[0], cudaAddressModeWrap);
  EXPECT_FORESEEN(addressMode1, addressMode[1], cudaAddressModeWrap);
  EXPECT_FORESEEN(addressMode2, addressMode[2], cudaAddressModeWrap);
  EXPECT_FORESEEN(filterMode, filterMode, cudaFilterModeLinear);
  EXPECT_FORESEEN(sRGB, sRGB, 1);
  EXPECT_FORESEEN(normalized, normalized, 1);
  EXPECT_FORESEEN(maxAnisotropy, maxAnisotropy, 4);
  EXPECT_FORESEEN(mipmapFilterMode, mipmapFilterMode, cudaFilterModeLinear);
  EXPECT_FORESEEN(mipmapLevelBias, mipmapLevelBias, 0.5f);
  EXPECT_FORESEEN(minMipmapLevelClamp, minMipmapLevelClamp, 1.f);
  EXPECT_FORESEEN(maxMipmapLevelClamp, maxMipmapLevelClamp, 2.f);
  EXPECT_FORESEEN(disableTrilinearOptimization, disableTrilinearOptimization,
                  1);
}

TEST_F(LateValues, FollowTheConstructorsOwnArguments) {
  const Texture<float, 2> Holder({{Late::sRGB, 1}}, 1, cudaFilterModeLinear);
  EXPECT_EQ(Holder.normalized, 1);
  EXPECT_EQ(Holder.filterMode, cudaFilterModeLinear);
}

TEST_F(LateValues, MemoryNeedsNone) {
  const Texture<float> Holder({{Late::sRGB, 1}});
  EXPECT_OK(Holder.bind(nullptr, A));
  EXPECT_EQ(fake::liveObjects(), 1u);
}

TEST_F(LateValues, AnUnforeseenValueIsMadeAtTheLaunch) {
  Texture<float, 2> Holder({{Late::sRGB, 1}});
  EXPECT_OK(Holder.bind(makeArray()));
  Holder.mipmapLevelBias = 3;
  EXPECT_EQ(launch(Holder).Sampler.mipmapLevelBias, 3);
}

TEST_F(LateValues, AnInvalidFilterIsOnlyALaunchsError) {
  Texture<int, 2> Labels({{Late::filterMode, cudaFilterModeLinear}});
  EXPECT_OK(Labels.bind(makeArray(Labels.channelDesc)));
  EXPECT_OK(cudaGetLastError());
  Labels.filterMode = cudaFilterModeLinear;
  EXPECT_EQ(Labels.object(), 0u);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidFilterSetting);
}

TEST_F(LateValues, AFailedBindKeepsThem) {
  Texture<float, 2> Holder({{Late::normalized, 1}});
  cudaArray_t Kept = makeArray();
  EXPECT_OK(Holder.bind(Kept));
  cudaArray_t Wrong = makeArray(cudaCreateChannelDesc<int>());
  EXPECT_OK(cudaFreeArray(Kept));
  EXPECT_FAILS(Holder.bind(Wrong), cudaErrorInvalidValue);
  Holder.normalized = 1;
  EXPECT_EQ(reads(Holder), Kept);
}

TEST_F(LateValues, AreMadeAnewAtEachBindAndBounded) {
  Texture<float, 2> Holder({{Late::normalized, 0}, {Late::normalized, 1}});
  for (size_t Round = 0; Round < 2 * Generation; ++Round) {
    cudaArray_t Array = makeArray();
    EXPECT_OK(Holder.bind(Array));
    Holder.normalized = Round % 2;
    ASSERT_EQ(launch(Holder).ArraySerial, fake::serialOf(Array));
    EXPECT_OK(cudaFreeArray(Array));
  }
  EXPECT_LE(fake::liveObjects(), Generation + 2);
}
