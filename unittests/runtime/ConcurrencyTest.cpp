// Several devices and threads.
#include "unittests/runtime/Fixture.h"
#include <thread>

using namespace tex2obj;
using Concurrency = HeaderTest;

/// Runs `Work(Index)` on `Count` threads at once.
template <class Body> static void inParallel(int Count, Body Work) {
  std::vector<std::jthread> Threads;
  Threads.reserve(Count);
  for (int Index = 0; Index < Count; ++Index)
    Threads.emplace_back(Work, Index);
}

TEST_F(Concurrency, EachDeviceHasItsOwnBindingAndReset) {
  EXPECT_OK(Line.bind(nullptr, A));
  EXPECT_OK(cudaSetDevice(1));
  EXPECT_EQ(Line.object(), 0u);
  EXPECT_OK(Line.bind(nullptr, B));
  EXPECT_EQ(reads(Line), B);
  EXPECT_OK(cudaDeviceReset());
  EXPECT_OK(Line.unbind());
  EXPECT_OK(cudaSetDevice(0));
  EXPECT_EQ(reads(Line), A);
}

TEST_F(Concurrency, AnotherThreadSeesTheBinding) {
  EXPECT_OK(Line.bind(nullptr, A));
  inParallel(2, [&](int) { EXPECT_EQ(reads(Line), A); });
}

TEST_F(Concurrency, AThreadForEachDeviceSharesOneHolder) {
  inParallel(fake::DeviceCount, [&](int Device) {
    EXPECT_OK(cudaSetDevice(Device));
    char *Own = makeBuffer();
    for (size_t Size = 4; Size < 12 * Generation; Size += 4) {
      EXPECT_OK(Line.bind(nullptr, Own, Size));
      ASSERT_EQ(reads(Line), Own);
    }
    EXPECT_LE(fake::liveObjects(), MostObjects);
  });
}

TEST_F(Concurrency, ThreadsBindFreeAndRetireOnSharedDevices) {
  static Texture<float, 2> Holders[4];
  inParallel(4, [&](int Index) {
    EXPECT_OK(cudaSetDevice(Index % 2));
    char *Own = makeBuffer();
    Texture<float, 2> &Holder = Holders[Index];
    for (size_t Round = 1; Round < Generation; ++Round) {
      EXPECT_OK(Holder.bind(nullptr, Own, 4 * Round));
      ASSERT_EQ(reads(Holder), Own);
      cudaArray_t Array = makeArray();
      EXPECT_OK(Holder.bind(Array));
      Holder.normalized = Round % 2;
      ASSERT_EQ(launch(Holder).ArraySerial, fake::serialOf(Array));
      EXPECT_OK(cudaFreeArray(Array));
    }
  });
}

TEST_F(Concurrency, ThreadsThatStartTogetherShareOneBinding) {
  static Texture<float> Holders[100];
  for (const Texture<float> &Holder : Holders) {
    inParallel(2, [&](int Index) {
      if (Index)
        EXPECT_OK(Holder.bind(nullptr, A));
      else
        Holder.object();
    });
    ASSERT_EQ(reads(Holder), A);
  }
}

TEST_F(Concurrency, TheLastOfTwoBindsIsPublished) {
  static const Texture<float> Shared;
  static const cudaTextureObject_t Variable = 0;
  static const Publisher SharedPublisher(Shared, Variable);
  for (int Round = 0; Round < 100; ++Round) {
    EXPECT_OK(Shared.unbind());
    inParallel(
        2, [&](int Index) { EXPECT_OK(Shared.bind(nullptr, Index ? A : B)); });
    ASSERT_EQ(memoryOf(fake::launchWithVariable(&Variable)), reads(Shared));
  }
}
