#include "FakeDriver.h"
#include "tex2obj_driver.h"
#include <cassert>
#include <string>
#include <thread>
#include <vector>

extern "C" CUresult launch(CUfunction);

namespace {
const std::string Plain = ", modes 111, filter 0, flags 0";
const std::string Filtered = ", modes 111, filter 1, flags 0";
CUmodule Module;
CUtexref Image;

CUtexref find(const char *Name, CUmodule In = Module) {
  CUtexref Found;
  assert(!tex2objModuleGetTexRef(&Found, In, Name));
  return Found;
}
std::string fetch(const char *Name = "image", CUmodule In = Module) {
  assert(!launch(fakeKernel(In, Name)));
  return fakeFetched();
}
CUarray bindArray(int Content) {
  CUarray Array = fakeArray(Content, 0);
  assert(!tex2objTexRefSetArray(Image, Array, CU_TRSA_OVERRIDE_FORMAT));
  return Array;
}
void filter(bool IsOn) {
  assert(!tex2objTexRefSetFilterMode(Image, CUfilter_mode(IsOn)));
}

void lookupsTellKinds() {
  CUtexref Texture;
  CUsurfref Surface;
  assert(find("image") == Image && find("table") != Image);
  for (const char *Name : {"canvas", "pointer", "absent"})
    assert(tex2objModuleGetTexRef(&Texture, Module, Name) ==
           CUDA_ERROR_NOT_FOUND);
  assert(tex2objModuleGetSurfRef(&Surface, Module, "image") ==
         CUDA_ERROR_NOT_FOUND);
  assert(fetch() == "nothing");
}

void linearMemoryStartsAligned() {
  size_t Offset = 0;
  assert(!tex2objTexRefSetAddress(&Offset, Image, 1032, 16) && Offset == 8);
  assert(tex2objTexRefSetAddress(nullptr, Image, 2056, 16) ==
         CUDA_ERROR_INVALID_VALUE);
  assert(fetch() == "address 1024, format 32x1, size 24" + Plain);
  assert(!tex2objTexRefSetFormat(Image, CU_AD_FORMAT_SIGNED_INT8, 4));
  assert(!tex2objTexRefSetFlags(Image, CU_TRSF_READ_AS_INTEGER));
  assert(!tex2objTexRefSetAddressMode(Image, 2, CU_TR_ADDRESS_MODE_BORDER));
  assert(!tex2objLaunchGrid(fakeKernel(Module, "image"), 1, 1));
  assert(
      fakeFetched() ==
      std::string(
          "address 1024, format 8x4, size 24, modes 113, filter 0, flags 1"));
}

void rowsMustFitTheirPitch() {
  const std::pair<CUarray_format, size_t> Sizes[] = {
      {CU_AD_FORMAT_UNSIGNED_INT8, 1},  {CU_AD_FORMAT_UNSIGNED_INT16, 2},
      {CU_AD_FORMAT_UNSIGNED_INT32, 4}, {CU_AD_FORMAT_SIGNED_INT8, 1},
      {CU_AD_FORMAT_SIGNED_INT16, 2},   {CU_AD_FORMAT_SIGNED_INT32, 4},
      {CU_AD_FORMAT_HALF, 2},           {CU_AD_FORMAT_FLOAT, 4}};
  for (auto Size : Sizes) {
    const CUDA_ARRAY_DESCRIPTOR Shape = {32, 3, Size.first, 2};
    assert(!tex2objTexRefSetAddress2D(Image, &Shape, 512, 64 * Size.second));
    assert(
        tex2objTexRefSetAddress2D(Image, &Shape, 512, 64 * Size.second - 32));
    assert(tex2objTexRefSetAddress2D(Image, &Shape, 520, 256));
  }
  assert(fetch() == "address 512, format 32x2, size 32x3/256" + Plain);
}

void waitsOnlyForANewObject() {
  tex2objTexRefSetAddress(nullptr, Image, 512, 16);
  tex2objTexRefSetFormat(Image, CU_AD_FORMAT_FLOAT, 4);
  fetch();
  const int Waits = fakeWaits(), Creations = fakeCreations();
  tex2objTexRefSetAddress(nullptr, Image, 512, 16);
  filter(true), filter(false), fetch(), find("image"), fetch();
  assert(fakeWaits() == Waits && fakeCreations() == Creations);
  filter(true), fetch();
  assert(fakeWaits() == Waits + 1 && fakeCreations() == Creations + 1);
}

void anArrayHandleComesBack() {
  CUarray First = bindArray(1);
  assert(fetch() == "array 1" + Plain);
  cuArrayDestroy(First);
  assert(bindArray(2) == First && fetch() == "array 2" + Plain);
  cuArrayDestroy(First), filter(true);
  cuArrayDestroy(bindArray(3));
  assert(fetch("table") == "nothing" && fetch() == "array 3" + Filtered);
  tex2objArrayDestroy(bindArray(4)), filter(false);
  assert(fetch() == "nothing");
}

void failuresAreReported() {
  CUarray Array = bindArray(1);
  fakeFailNextCreation();
  assert(tex2objTexRefSetAddress(nullptr, Image, 512, 4) ==
         CUDA_ERROR_OUT_OF_MEMORY);
  assert(fetch() == "array 1" + Plain);
  filter(true), fakeFailNextCreation();
  assert(launch(fakeKernel(Module, "image")) == CUDA_ERROR_OUT_OF_MEMORY);
  assert(fetch() == "array 1" + Filtered);
  tex2objTexRefSetFormat(Image, CU_AD_FORMAT_FLOAT, 1);
  assert(launch(fakeKernel(Module, "image")) == CUDA_ERROR_NOT_SUPPORTED);
  cuArrayDestroy(Array);
}

void surfacesNeedWritableArrays() {
  CUsurfref Canvas;
  CUarray ReadOnly = fakeArray(1, 0),
          Writable = fakeArray(2, CUDA_ARRAY3D_SURFACE_LDST);
  assert(!tex2objModuleGetSurfRef(&Canvas, Module, "canvas"));
  for (int Round = 0; Round < 2; ++Round) {
    assert(!tex2objSurfRefSetArray(Canvas, Writable, 0));
    assert(tex2objSurfRefSetArray(Canvas, ReadOnly, 0) ==
           CUDA_ERROR_INVALID_VALUE);
    assert(fetch("canvas") == "array 2, surface");
  }
  cuArrayDestroy(ReadOnly), cuArrayDestroy(Writable);
}

void modulesShareNothing() {
  CUmodule Other = fakeLoad();
  tex2objTexRefSetAddress(nullptr, Image, 512, 4);
  tex2objTexRefSetAddress(nullptr, find("image", Other), 1024, 4);
  assert(fetch("image", Other) == "address 1024, format 32x1, size 4" + Plain);
  assert(fetch() == "address 512, format 32x1, size 4" + Plain);
}

void aReloadedModuleStartsAfresh() {
  for (int Round = 0; Round < 100; ++Round) {
    CUarray Array = bindArray(1);
    assert(fetch() == "array 1" + Plain);
    filter(true), cuArrayDestroy(Array), cuModuleUnload(Module);
    assert(fakeLoad() == Module && fetch() == "nothing");
    Image = find("image");
  }
  assert(CUDA_VERSION < 12000 || fakeLiveObjects() == 0);
}

void aNewContextKeepsItsObjects() {
  tex2objTexRefSetAddress(nullptr, Image, 512, 4), fetch();
  tex2objTexRefSetAddress(nullptr, find("table"), 512, 4), fetch();
  fakeReset(), fakeLoad();
  tex2objTexRefSetAddress(nullptr, find("image"), 1024, 4);
  find("table");
  assert(fetch() == "address 1024, format 32x1, size 4" + Plain);
}

void rebindingIsBounded() {
  for (CUdeviceptr Round = 1; Round < 1000; ++Round) {
    tex2objTexRefSetAddress(nullptr, Image, 512 * Round, 4);
    if (Round % 100 == 0)
      fetch();
    assert(fakeLiveObjects() <= 2);
  }
}

void aCaptureSurvives() {
  fakeCapture(1);
  tex2objTexRefSetAddress(nullptr, Image, 512, 4);
  fetch("pointer");
  fakeCapture(0);
  assert(fetch() == "address 512, format 32x1, size 4" + Plain);
}

void threadsKeepTheirBindings() {
  CUmodule Other = fakeLoad();
  std::vector<std::thread> Threads;
  for (CUmodule In : {Module, Other})
    for (const char *Name : {"image", "table"})
      Threads.emplace_back([=] {
        for (CUdeviceptr Address = 512; Address < 512 * 2000; Address += 512) {
          tex2objTexRefSetAddress(nullptr, find(Name, In), Address, 4);
          assert(fetch(Name, In) == "address " + std::to_string(Address) +
                                        ", format 32x1, size 4" + Plain);
        }
      });
  for (std::thread &Thread : Threads)
    Thread.join();
}
} // namespace

int main() {
  for (auto Test :
       {lookupsTellKinds, linearMemoryStartsAligned, rowsMustFitTheirPitch,
        waitsOnlyForANewObject, anArrayHandleComesBack, failuresAreReported,
        surfacesNeedWritableArrays, modulesShareNothing,
        aReloadedModuleStartsAfresh, aNewContextKeepsItsObjects,
        rebindingIsBounded, aCaptureSurvives, threadsKeepTheirBindings}) {
    fakeReset();
    Module = fakeLoad();
    Image = find("image");
    Test();
  }
}
