// How a holder's fields reach a launch.
#include "unittests/runtime/Fixture.h"

using namespace tex2obj;
using Sampler = HeaderTest;

TEST_F(Sampler, StartsFromClampAndPoint) {
  EXPECT_OK(Image.bind(makeArray()));
  const cudaTextureDesc Got = launch(Image).Sampler;
  for (cudaTextureAddressMode Mode : Got.addressMode)
    EXPECT_EQ(Mode, cudaAddressModeClamp);
  EXPECT_EQ(Got.filterMode, cudaFilterModePoint);
  EXPECT_EQ(Got.normalizedCoords, 0);
}

TEST_F(Sampler, ConstructorArgumentsAndReadModeReachTheObject) {
  const Texture<uchar4, 3, cudaReadModeNormalizedFloat> Volume(
      1, cudaFilterModeLinear, cudaAddressModeMirror,
      cudaCreateChannelDesc<ushort4>());
  EXPECT_OK(Volume.bind(makeArray(cudaCreateChannelDesc<ushort4>())));
  const cudaTextureDesc Got = launch(Volume).Sampler;
  EXPECT_EQ(Got.normalizedCoords, 1);
  EXPECT_EQ(Got.filterMode, cudaFilterModeLinear);
  EXPECT_EQ(Got.addressMode[2], cudaAddressModeMirror);
  EXPECT_EQ(Got.readMode, cudaReadModeNormalizedFloat);
}

TEST_F(Sampler, EveryFieldIsReadAtEachLaunch) {
  EXPECT_OK(Image.bind(makeMipmaps()));
#define EXPECT_FOLLOWS(Field, Copy, Value)                                     \
  Image.Field = Value;                                                         \
  EXPECT_EQ(launch(Image).Sampler.Copy, Value)
  EXPECT_FOLLOWS(normalized, normalizedCoords, 1);
  EXPECT_FOLLOWS(filterMode, filterMode, cudaFilterModeLinear);
  EXPECT_FOLLOWS(addressMode[0], addressMode[0], cudaAddressModeWrap);
  EXPECT_FOLLOWS(addressMode[1], addressMode[1], cudaAddressModeBorder);
  EXPECT_FOLLOWS(sRGB, sRGB, 1);
  EXPECT_FOLLOWS(maxAnisotropy, maxAnisotropy, 4u);
  EXPECT_FOLLOWS(mipmapFilterMode, mipmapFilterMode, cudaFilterModeLinear);
  EXPECT_FOLLOWS(mipmapLevelBias, mipmapLevelBias, 0.5f);
  EXPECT_FOLLOWS(minMipmapLevelClamp, minMipmapLevelClamp, 1.f);
  EXPECT_FOLLOWS(maxMipmapLevelClamp, maxMipmapLevelClamp, 2.f);
  EXPECT_FOLLOWS(disableTrilinearOptimization, disableTrilinearOptimization, 1);
}

TEST_F(Sampler, LinearMemoryIsDecodedAsSrgbToo) {
  Texture<uchar4, 1, cudaReadModeNormalizedFloat> Colours;
  EXPECT_OK(Colours.bind(nullptr, A));
  Colours.sRGB = 1;
  EXPECT_EQ(launch(Colours).Sampler.sRGB, 1);
}

TEST_F(Sampler, OneAxisHasNoBorderOnTheOthers) {
  const Texture<float> Curve(0, cudaFilterModeLinear, cudaAddressModeBorder);
  EXPECT_OK(Curve.bind(makeArray()));
  EXPECT_EQ(launch(Curve).Sampler.addressMode[0], cudaAddressModeBorder);
  EXPECT_EQ(launch(Curve).Sampler.addressMode[1], cudaAddressModeClamp);
}

TEST_F(Sampler, FilteringIntegersFailsEachLaunchAndNotTheBind) {
  Texture<int, 2> Labels(0, cudaFilterModeLinear);
  EXPECT_OK(Labels.bind2D(nullptr, A, 8, 8, 512));
  EXPECT_OK(cudaGetLastError());
  for (int Launch = 0; Launch < 2; ++Launch) {
    EXPECT_EQ(Labels.object(), 0u);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidFilterSetting);
  }
  Labels.filterMode = cudaFilterModePoint;
  EXPECT_EQ(reads(Labels), A);
}

TEST_F(Sampler, NormalizingWideIntegersFailsTheLaunchAndNotTheBind) {
  const Texture<int, 1, cudaReadModeNormalizedFloat> Wide;
  EXPECT_OK(Wide.bind(nullptr, A));
  EXPECT_EQ(Wide.object(), 0u);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidNormSetting);
}

TEST_F(Sampler, HalvesMayBeReadAsNormalizedShorts) {
  Texture<unsigned short, 1, cudaReadModeNormalizedFloat> Halves;
  Halves.channelDesc = cudaCreateChannelDescHalf();
  EXPECT_OK(Halves.bind(nullptr, A));
  EXPECT_EQ(reads(Halves), A);
}

TEST_F(Sampler, ACopyHasTheFieldsAndNoBinding) {
  Image.normalized = 1;
  EXPECT_OK(Image.bind2D(nullptr, A, 8, 8, 512));
  Reference Copy = Image;
  EXPECT_EQ(Copy.normalized, 1);
  EXPECT_EQ(Copy.object(), 0u);
  EXPECT_OK(Copy.bind2D(nullptr, B, 8, 8, 512));
  EXPECT_EQ(reads(Image), A);
}

TEST_F(Sampler, AssignmentChangesTheFieldsAndKeepsTheBinding) {
  EXPECT_OK(Image.bind2D(nullptr, A, 8, 8, 512));
  Image = Texture<float, 2>(1);
  EXPECT_EQ(reads(Image), A);
  EXPECT_EQ(launch(Image).Sampler.normalizedCoords, 1);
}
