// What binds accept, return and leave in force.
#include "unittests/runtime/Fixture.h"

using namespace tex2obj;
using Bind = HeaderTest;

static size_t bytesOf(const Reference &R) {
  return fake::launch(R.object()).Resource.res.linear.sizeInBytes;
}

TEST_F(Bind, UnboundIsHandleZero) {
  EXPECT_EQ(Line.object(), 0u);
  EXPECT_EQ(Reference().object(), 0u);
  EXPECT_EQ(Canvas.object(), 0u);
  EXPECT_OK(Line.bind(nullptr, A));
  EXPECT_NE(Line.handle().object, 0u);
  EXPECT_OK(Line.unbind());
  EXPECT_EQ(Line.object(), 0u);
  EXPECT_OK(Line.unbind());
}

TEST_F(Bind, TakesFormatsByReferenceOrPointerAndLiteralZeroSizes) {
  const cudaChannelFormatDesc Half = cudaCreateChannelDescHalf();
  EXPECT_OK(Line.bind(nullptr, A, Half, 40));
  EXPECT_EQ(launch(Line).Resource.res.linear.desc.x, 16);
  EXPECT_OK(Line.bind(nullptr, A, 0));
  EXPECT_EQ(launch(Line).Resource.res.linear.desc.x, 32);
  EXPECT_EQ(bytesOf(Line), 0u);
  EXPECT_OK(Line.bind(nullptr, A, &Half, 42));
  EXPECT_EQ(bytesOf(Line), 42u);
  EXPECT_OK(Image.bind2D(nullptr, A, &Half, 5, 6, 64));
  const auto Pitched = launch(Image).Resource.res.pitch2D;
  EXPECT_EQ(std::tuple(Pitched.desc.x, Pitched.width, Pitched.height,
                       Pitched.pitchInBytes),
            std::tuple(16, 5u, 6u, 64u));
}

TEST_F(Bind, LinearSizeEndsWithTheAllocation) {
  const Texture<unsigned char> Bytes; // UINT_MAX of these is too many.
  EXPECT_OK(Bytes.bind(nullptr, A));
  EXPECT_EQ(bytesOf(Bytes), BufferBytes);
  EXPECT_OK(Line.bind(&Offset, A + 524, SIZE_MAX));
  EXPECT_EQ(bytesOf(Line), BufferBytes - 512);

  EXPECT_OK(cudaFree(A));
  ASSERT_EQ(makeBuffer(100), A);
  EXPECT_OK(Bytes.bind(nullptr, A, BufferBytes));
  EXPECT_EQ(bytesOf(Bytes), 100u);
}

TEST_F(Bind, UnalignedLinearMemoryGrowsByTheOffset) {
  EXPECT_OK(Line.bind(&Offset, A + 524, 40));
  EXPECT_EQ(Offset, 12u);
  EXPECT_EQ(reads(Line), A + 512);
  EXPECT_EQ(bytesOf(Line), 52u);
}

TEST_F(Bind, UnalignedPitchedMemoryKeepsItsWidth) {
  EXPECT_OK(Image.bind2D(&Offset, A + 12, 16, 4, 512));
  EXPECT_EQ(Offset, 12u);
  EXPECT_EQ(reads(Image), A);
  EXPECT_EQ(launch(Image).Resource.res.pitch2D.width, 16u);
}

TEST_F(Bind, OnlyMemoryHasAnAlignmentOffset) {
  EXPECT_OK(Line.bind(&Offset, A + 12, 40));
  Offset = 0;
  EXPECT_OK(Line.alignmentOffset(&Offset));
  EXPECT_EQ(Offset, 12u);
  EXPECT_FAILS(Line.alignmentOffset(nullptr), cudaErrorInvalidValue);
  EXPECT_EQ(Image.alignmentOffset(&Offset), cudaErrorInvalidTextureBinding);
  EXPECT_OK(Image.bind(makeArray()));
  EXPECT_EQ(Image.alignmentOffset(&Offset), cudaErrorInvalidTextureBinding);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Bind, BadArgumentsKeepTheEarlierBinding) {
  const cudaChannelFormatDesc Ints = cudaCreateChannelDesc<int>();
  char Host[8] = {};
  EXPECT_OK(Image.bind2D(nullptr, A, 8, 8, 512));
  EXPECT_FAILS(Image.bind(nullptr, B + 12, 40), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(nullptr, nullptr, 40), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(&Offset, Host, 8), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(nullptr, B, Ints), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(nullptr, B, nullptr, 40), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind2D(nullptr, B, 0, 8, 512), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind2D(nullptr, B, 8, 0, 512), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind2D(nullptr, B, 8, 8, 36), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(makeArray(Ints)), cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(cudaArray_t()), cudaErrorInvalidResourceHandle);
  EXPECT_FAILS(Image.bind(cudaMipmappedArray_t()),
               cudaErrorInvalidResourceHandle);
  EXPECT_EQ(reads(Image), A);
}

TEST_F(Bind, MalformedFormatsHaveTheirOwnCode) {
  const cudaChannelFormatDesc Three = {32, 32, 32, 0,
                                       cudaChannelFormatKindFloat};
  EXPECT_OK(Line.bind(nullptr, A));
  EXPECT_FAILS(Line.bind(nullptr, B, Three), cudaErrorInvalidChannelDescriptor);
  Line.channelDesc = Three;
  EXPECT_FAILS(Line.bind(nullptr, B), cudaErrorInvalidChannelDescriptor);
  EXPECT_FAILS(Line.bind(makeArray()), cudaErrorInvalidChannelDescriptor);
  EXPECT_EQ(reads(Line), A);
}

TEST_F(Bind, ImpossibleSizesUnbind) {
  EXPECT_OK(Image.bind2D(nullptr, A, 8, 8, 32));
  EXPECT_FAILS(Image.bind2D(nullptr, A, 9, 8, 32), cudaErrorInvalidValue);
  EXPECT_EQ(Image.object(), 0u);
  EXPECT_OK(Line.bind(nullptr, A));
  EXPECT_FAILS(Line.bind(nullptr, makeBuffer(size_t(5) << 30), SIZE_MAX),
               cudaErrorInvalidValue);
  EXPECT_EQ(Line.object(), 0u);
}

TEST_F(Bind, ASingleRowMayHaveAnyPitch) {
  EXPECT_OK(Image.bind2D(nullptr, A, 9, 1, 36));
  EXPECT_EQ(launch(Image).Resource.res.pitch2D.width, 9u);
}

TEST_F(Bind, FormatMustFitTheFieldAndEqualTheArrays) {
  const cudaChannelFormatDesc Half = cudaCreateChannelDescHalf();
  EXPECT_OK(Image.bind(makeArray(Half), Half));
  EXPECT_FAILS(Image.bind(makeArray(Half), Image.channelDesc),
               cudaErrorInvalidValue);
  EXPECT_FAILS(Image.bind(makeArray(cudaCreateChannelDescHalf2())),
               cudaErrorInvalidValue);
  EXPECT_FAILS(Texture<int>().bind(nullptr, A, cudaCreateChannelDesc<short>()),
               cudaErrorInvalidValue);
  Image.channelDesc = Half;
  EXPECT_FAILS(Image.bind(makeArray()), cudaErrorInvalidValue);
}

TEST_F(Bind, FormatIsReadAtTheBindOnly) {
  EXPECT_OK(Line.bind(nullptr, A));
  Line.channelDesc = cudaCreateChannelDescHalf();
  Line.sRGB = 1;
  EXPECT_EQ(launch(Line).Resource.res.linear.desc.x, 32);
}

TEST_F(Bind, SuccessLeavesAPendingErrorAlone) {
  cudaGetDevice(nullptr);
  EXPECT_OK(Image.bind(makeMipmaps()));
  EXPECT_OK(cudaFreeMipmappedArray(makeMipmaps()));
  churn(3 * Generation);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Bind, AFailingCallIsReportedAndKeepsTheEarlierBinding) {
  EXPECT_OK(Image.bind2D(nullptr, A, 8, 8, 512));
  cudaMipmappedArray_t Mipmaps = makeMipmaps();
  for (const char *Function :
       {"cudaGetMipmappedArrayLevel", "cudaGetChannelDesc",
        "cudaCreateTextureObject"}) {
    fake::failNext(Function, cudaErrorMemoryAllocation);
    EXPECT_FAILS(Image.bind(Mipmaps), cudaErrorMemoryAllocation);
    EXPECT_EQ(reads(Image), A) << Function;
  }
  EXPECT_OK(Image.bind(Mipmaps));
  EXPECT_EQ(launch(Image).Resource.resType, cudaResourceTypeMipmappedArray);
}

TEST_F(Bind, AContextThatCannotStartIsReportedAndTriedAgain) {
  EXPECT_OK(cudaDeviceReset());
  fake::failNext("cudaFree", cudaErrorNoDevice);
  EXPECT_FAILS(Line.bind(nullptr, A), cudaErrorNoDevice);
  EXPECT_OK(Line.bind(nullptr, A));
  EXPECT_EQ(reads(Line), A);
}

TEST_F(Bind, SurfacesNeedAnArrayMadeForThem) {
  cudaArray_t Array = makeArray();
  EXPECT_OK(Canvas.bind(Array, cudaCreateChannelDesc<int>()));
  EXPECT_FAILS(Canvas.bind(makeArray(Image.channelDesc, 0)),
               cudaErrorInvalidValue);
  EXPECT_FAILS(Canvas.bind(nullptr), cudaErrorInvalidResourceHandle);
  EXPECT_OK(Image.bind(Array));
  EXPECT_TRUE(fake::launch(Canvas.handle()).IsSurface);
  EXPECT_FALSE(launch(Image).IsSurface);
  EXPECT_EQ(reads(Canvas), Array);
}

TEST_F(Bind, FreeFunctionsTakeHoldersByReferenceOrPointer) {
  const Reference *Pointer = &Image;
  cudaArray_t Array = makeArray();
  EXPECT_OK(call::bindTexture(&Offset, Line, A + 4, 40));
  EXPECT_OK(call::alignmentOffset(&Offset, &Line));
  EXPECT_EQ(Offset + bytesOf(Line), 4u + 44u);
  EXPECT_OK(
      call::bindTexture2D(nullptr, Pointer, B, &Image.channelDesc, 8, 8, 32));
  EXPECT_EQ(reads(Image), B);
  EXPECT_OK(call::bindArray(Pointer, Array));
  EXPECT_OK(call::bindArray(Canvas, Array, &Image.channelDesc));
  EXPECT_EQ(reads(Image), Array);
  EXPECT_EQ(reads(Canvas), Array);
  EXPECT_OK(call::unbindTexture(&Image));
  EXPECT_EQ(Image.object(), 0u);
}

TEST_F(Bind, ANullHolderIsAnError) {
  const Reference *Null = nullptr;
  for (const cudaError_t Status :
       {call::bindTexture(nullptr, Null, A, &Line.channelDesc, 40),
        call::bindTexture2D(nullptr, Null, A, &Line.channelDesc, 8, 8, 32),
        call::bindArray(Null, makeArray()), call::unbindTexture(Null),
        call::alignmentOffset(&Offset, Null)})
    EXPECT_EQ(Status, cudaErrorInvalidTexture);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Bind, ReferencesAreFoundByAddressAndNotByName) {
  const Reference *AsTexture = nullptr;
  const SurfaceReference *AsSurface = nullptr;
  EXPECT_OK(tex2obj::getReference(&AsTexture, &Image));
  EXPECT_OK(tex2obj::getReference(&AsSurface, &Canvas));
  for (const void *Wrong :
       std::initializer_list<const void *>{"Image", "", nullptr, &Canvas})
    EXPECT_EQ(tex2obj::getReference(&AsTexture, Wrong),
              cudaErrorInvalidTexture);
  EXPECT_EQ(tex2obj::getReference(&AsSurface, &Image), cudaErrorInvalidSurface);
  EXPECT_EQ(AsTexture, &Image);
  EXPECT_EQ(AsSurface, &Canvas);
}

TEST_F(Bind, DeviceAttributeFindsTheDeviceByItsProperties) {
  cudaDeviceProp Properties;
  EXPECT_OK(cudaGetDeviceProperties(&Properties, 2));
  EXPECT_EQ(deviceAttribute(Properties, cudaDevAttrClockRate),
            1000 * cudaDevAttrClockRate + 2);
  EXPECT_EQ(deviceAttribute(cudaDeviceProp(), cudaDevAttrClockRate), 0);
}
