// Device-side variables that follow a holder.
#include "unittests/runtime/Fixture.h"

using namespace tex2obj;

namespace {

/// Holders and their variables.
struct Globals {
  Texture<float, 2> Floats;
  Texture<int, 2> Labels;
  Surface<void, 2> Paper;
  Handle<float, 2> FloatsObject{};
  cudaTextureObject_t OtherUnitsObject = 0, LabelsObject = 0;
  cudaSurfaceObject_t PaperObject = 0;
  Publisher Publishers[4] = {{Floats, FloatsObject},
                             {Floats, OtherUnitsObject},
                             {Labels, LabelsObject},
                             {Paper, PaperObject}};
};

class Publish : public HeaderTest {
protected:
  Globals G;

  fake::Object launchFloats() const {
    return fake::launchWithVariable(&G.FloatsObject);
  }
};

TEST_F(Publish, FollowsBindsAndUnbinds) {
  cudaArray_t Array = makeArray();
  EXPECT_OK(G.Floats.bind2D(nullptr, A, 8, 8, 512));
  EXPECT_EQ(memoryOf(launchFloats()), A);
  EXPECT_OK(G.Floats.unbind());
  EXPECT_EQ(memoryOf(launchFloats()), nullptr);
  EXPECT_OK(G.Floats.bind(Array));
  EXPECT_OK(G.Paper.bind(Array));
  EXPECT_EQ(memoryOf(launchFloats()), Array);
  EXPECT_EQ(memoryOf(fake::launchWithVariable(&G.OtherUnitsObject)), Array);
  EXPECT_TRUE(fake::launchWithVariable(&G.PaperObject).IsSurface);
}

TEST_F(Publish, AFailedBindPublishesTheWriteBeforeIt) {
  EXPECT_OK(G.Floats.bind(makeArray()));
  G.Floats.filterMode = cudaFilterModeLinear;
  EXPECT_FAILS(G.Floats.bind(cudaArray_t()), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(launchFloats().Sampler.filterMode, cudaFilterModeLinear);
}

TEST_F(Publish, AWriteStartsNoContext) {
  EXPECT_OK(cudaDeviceReset());
  G.Labels.normalized = 1;
  EXPECT_OK(G.Labels.publish());
  EXPECT_EQ(fake::calls("cudaFree"), 0);
}

TEST_F(Publish, WaitsOnlyWhenTheObjectChanges) {
  EXPECT_OK(G.Floats.publish());
  EXPECT_OK(Line.bind(nullptr, A));
  EXPECT_OK(Line.publish());
  EXPECT_EQ(fake::waits(), 0);
  EXPECT_OK(G.Floats.bind(nullptr, A));
  const int Waits = fake::waits();
  EXPECT_OK(G.Floats.bind(nullptr, A));
  EXPECT_OK(G.Floats.publish());
  EXPECT_EQ(fake::waits(), Waits);
}

TEST_F(Publish, ASamplerWriteReachesEveryDevice) {
  for (int Device : {0, 2}) {
    EXPECT_OK(cudaSetDevice(Device));
    EXPECT_OK(G.Floats.bind(makeArray()));
    launchFloats();
  }
  EXPECT_OK(cudaSetDevice(1));
  G.Floats.normalized = 1;
  EXPECT_OK(G.Floats.publish());
  int Current = -1;
  EXPECT_OK(cudaGetDevice(&Current));
  EXPECT_EQ(Current, 1);
  for (int Device : {0, 2}) {
    EXPECT_OK(cudaSetDevice(Device));
    EXPECT_EQ(launchFloats().Sampler.normalizedCoords, 1);
  }
}

TEST_F(Publish, ATransientlyInvalidFilterLeavesNoError) {
  EXPECT_OK(G.Labels.bind2D(nullptr, A, 8, 8, 512));
  G.Labels.filterMode = cudaFilterModeLinear;
  EXPECT_OK(G.Labels.publish());
  EXPECT_OK(cudaGetLastError());
  EXPECT_EQ(memoryOf(fake::launchWithVariable(&G.LabelsObject)), nullptr);
  G.Labels.filterMode = cudaFilterModePoint;
  EXPECT_OK(G.Labels.publish());
  EXPECT_EQ(memoryOf(fake::launchWithVariable(&G.LabelsObject)), A);
}

TEST_F(Publish, TheSameHandleNumberIsStoredAgainAfterAReset) {
  for (int Round = 0; Round < 2; ++Round) {
    EXPECT_OK(G.Floats.bind(nullptr, A));
    EXPECT_EQ(memoryOf(launchFloats()), A);
    EXPECT_OK(cudaDeviceReset());
  }
}

TEST_F(Publish, AFailureIsReportedAndMadeUpForLater) {
  for (const char *Function : {"cudaDeviceSynchronize", "cudaMemcpyToSymbol"})
    for (int Skip : {0, 1}) {
      EXPECT_OK(G.Floats.bind(nullptr, B));
      fake::failNext(Function, cudaErrorLaunchFailure, Skip);
      EXPECT_FAILS(G.Floats.bind(nullptr, A), cudaErrorLaunchFailure);
      EXPECT_OK(G.Floats.bind(nullptr, B));
      EXPECT_EQ(memoryOf(launchFloats()), B);
      EXPECT_EQ(memoryOf(fake::launchWithVariable(&G.OtherUnitsObject)), B);
    }
}

} // namespace
