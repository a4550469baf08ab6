#ifndef TEX2OBJ_UNITTESTS_RUNTIME_FIXTURE_H
#define TEX2OBJ_UNITTESTS_RUNTIME_FIXTURE_H

#include "unittests/runtime/AllParts.h"
#include "unittests/runtime/FakeCuda.h"
#include <gtest/gtest.h>

#define EXPECT_OK(Call) EXPECT_EQ(Call, cudaSuccess)
/// The call returns the code, and leaves it for cudaGetLastError.
#define EXPECT_FAILS(Call, Code)                                               \
  do {                                                                         \
    EXPECT_EQ(Call, Code);                                                     \
    EXPECT_EQ(cudaGetLastError(), Code);                                       \
  } while (false)

/// Every test must end with no misuse of CUDA and no unexpected last error.
class HeaderTest : public testing::Test {
protected:
  static constexpr size_t BufferBytes = 1 << 20;
  /// The figures that docs/support-header.md promises.
  static constexpr size_t Recent = 251, Generation = 256;
  static constexpr size_t MostObjects = Recent + Generation;

  char *A = nullptr, *B = nullptr;
  tex2obj::Texture<float> Line, Churned;
  tex2obj::Texture<float, 2> Image;
  tex2obj::Surface<void, 2> Canvas;
  size_t Offset = 999, NewSize = 0;

  void SetUp() override {
    fake::restart();
    A = makeBuffer();
    B = makeBuffer();
  }
  void TearDown() override {
    EXPECT_EQ(fake::faults(), std::vector<std::string>());
    EXPECT_OK(cudaGetLastError());
  }

  static char *makeBuffer(size_t Bytes = BufferBytes) {
    char *Buffer = nullptr;
    EXPECT_OK(cudaMalloc(&Buffer, Bytes));
    return Buffer;
  }
  static cudaArray_t
  makeArray(cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>(),
            unsigned Flags = cudaArraySurfaceLoadStore) {
    cudaArray_t Array = nullptr;
    EXPECT_OK(cudaMallocArray(&Array, &Format, 8, 8, Flags));
    return Array;
  }
  static cudaMipmappedArray_t makeMipmaps() {
    const cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
    cudaMipmappedArray_t Mipmaps = nullptr;
    EXPECT_OK(cudaMallocMipmappedArray(&Mipmaps, &Format, {8, 8, 0}, 3,
                                       cudaArraySurfaceLoadStore));
    return Mipmaps;
  }

  template <class Holder> static fake::Object launch(const Holder &H) {
    return fake::launch(H.object());
  }
  /// The pointer or array that a launch reads.
  static void *memoryOf(const fake::Object &O) {
    return O.Resource.res.linear.devPtr;
  }
  template <class Holder> static void *reads(const Holder &H) {
    return memoryOf(launch(H));
  }

  /// Binds and launches with recipes that have not been seen before.
  void churn(size_t Binds) {
    while (Binds--) {
      ASSERT_EQ(Churned.bind(nullptr, B, NewSize += 4), cudaSuccess);
      ASSERT_EQ(launch(Churned).Resource.res.linear.sizeInBytes, NewSize);
    }
  }
};

#endif
