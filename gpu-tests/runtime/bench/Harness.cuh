// Inputs and timing for the rebind loops. Each prints "name<TAB>microseconds".
#pragma once
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

inline void require(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorName(Status));
  std::exit(1);
}

inline float *makeBuffer(size_t Floats) {
  float *Buffer = nullptr;
  require(cudaMalloc(&Buffer, Floats * sizeof(float)));
  require(cudaMemset(Buffer, 0, Floats * sizeof(float)));
  return Buffer;
}

inline cudaArray_t makeArray(size_t Side) {
  const cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaArray_t Array = nullptr;
  require(cudaMallocArray(&Array, &Format, Side, Side));
  return Array;
}

// So many arrays that none is in any cache when it comes round again.
class ArrayPool {
public:
  ArrayPool() {
    for (cudaArray_t &Each : Arrays)
      Each = makeArray(8);
  }
  cudaArray_t next() { return Arrays[Taken++ % Size]; }

private:
  static constexpr size_t Size = 2048;
  cudaArray_t Arrays[Size];
  size_t Taken = 0;
};

__device__ inline void spin(long long Cycles) {
  for (const long long Start = clock64(); clock64() - Start < Cycles;) {
  }
}

// Prints the mean of each round, after one round to warm up.
template <class Step>
void measure(const std::string &Name, int Rounds, int Steps, Step Run) {
  for (int Round = 0; Round <= Rounds; ++Round) {
    const auto Start = std::chrono::steady_clock::now();
    for (int I = 0; I < Steps; ++I)
      Run(I & 1);
    require(cudaDeviceSynchronize());
    const std::chrono::duration<double, std::micro> Took =
        std::chrono::steady_clock::now() - Start;
    if (Round)
      std::printf("%s\t%.4f\n", Name.c_str(), Took.count() / Steps);
  }
  require(cudaGetLastError());
}

// How long each kernel spins, and what the loops are called then.
struct Pace {
  long long Cycles;
  const char *Suffix;

  // A round is long enough for the header to retire objects in it twice.
  template <class Step> void loop(const char *Name, Step Run) const {
    measure(std::string(Name) + Suffix, Cycles ? 1 : 3, 1024, Run);
  }
};

// They take turns, so that a slow spell of the machine spares some rounds.
inline std::vector<Pace> paces() {
  int Kilohertz = 0;
  require(cudaDeviceGetAttribute(&Kilohertz, cudaDevAttrClockRate, 0));
  const Pace Empty = {0, ""}, Slow = {Kilohertz / 50, ", 20 us kernel"};
  return {Empty, Slow, Empty, Empty, Slow, Empty, Empty};
}
