// The device memory of a run, and its trace: a line for each call and launch.
#pragma once
#include "Holders.cuh"
#include <cstdio>

#include <random>
#include <stdexcept>
#include <string>
#include <vector>

struct Holder {
  std::string Name, Fetches;
  Reference *Ref;
  int Shape;
  bool ReadsElements;
  cudaChannelFormatDesc Format;
  void (*Launch)(Point, Fetched *);
  bool HasLateValues;
  const void *Memory; // What it is bound to, if that can be freed.
  bool Dangling, OnArray;
  bool IsUnforeseen; // A field has been written since the bind that is not
                     // among them.

  bool isLinear() const { return Fetches == "BY_INDEX"; }
  // Reading an unbound reference mostly gives zeros, but sometimes faults.
  bool mayFetch() const { return Memory && !Dangling; }
  bool canFilter() const {
    return !ReadsElements || Format.f == cudaChannelFormatKindFloat;
  }
};

struct Array {
  cudaArray_t Plain; // Or else the first level.
  cudaMipmappedArray_t Mipmaps;
  cudaChannelFormatDesc Format;
  int Shape;
};

inline void require(cudaError_t Status) {
  if (Status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorName(Status));
}

inline std::string describe(const cudaChannelFormatDesc &F) {
  return std::to_string(F.x) + ',' + std::to_string(F.y) + ',' +
         std::to_string(F.z) + ',' + std::to_string(F.w) + "suf-"[F.f];
}

class World {
public:
  static constexpr size_t BufferBytes = 1 << 16, MostLaunches = 1 << 14;
  std::vector<Holder> Holders;

  explicit World(unsigned Seed) : Random(Seed) {
#define LIST_HOLDER(Name, Texel, Shape, Read, Fetches, Late)                   \
  Holders.push_back({#Name, #Fetches, &Name, cudaTextureType##Shape,           \
                     cudaReadMode##Read == cudaReadModeElementType,            \
                     cudaCreateChannelDesc<Texel>(), launch##Name,             \
                     sizeof #Late > 1});
    HOLDERS(LIST_HOLDER)
    LIST_HOLDER(Published, float, 2D, ElementType, BY_GATHER, LATE)
  }
  ~World() { print(); }

  unsigned below(size_t Limit) { return Random() % Limit; }
  float between(float Low, float High) {
    return Low + (High - Low) * below(1024) / 1024;
  }

  char *makeBuffer(size_t Bytes = BufferBytes) {
    void *Buffer = nullptr;
    require(cudaMalloc(&Buffer, Bytes));
    return fill(Buffer, Bytes);
  }

  char *fill(void *Buffer, size_t Bytes) {
    require(cudaMemcpy(Buffer, noise(Bytes).data(), Bytes, cudaMemcpyDefault));
    return static_cast<char *>(Buffer);
  }

  Array makeArray(cudaChannelFormatDesc Format, int Shape, bool Mipmapped,
                  unsigned Flags = cudaArraySurfaceLoadStore) {
    const size_t Width = 8 + 4 * below(3);
    cudaExtent Extent = {Width, Width, 0};
    if (Shape == cudaTextureType1D || Shape == cudaTextureType1DLayered)
      Extent.height = 0;
    if (Shape != cudaTextureType1D && Shape != cudaTextureType2D)
      Extent.depth = Shape == cudaTextureTypeCubemap ? 6 : 12;
    if (Shape == cudaTextureTypeCubemap ||
        Shape == cudaTextureTypeCubemapLayered)
      Flags |= cudaArrayCubemap;
    if (Shape > cudaTextureTypeCubemap)
      Flags |= cudaArrayLayered;

    Array Made = {nullptr, nullptr, Format, Shape};
    if (!Mipmapped) {
      require(cudaMalloc3DArray(&Made.Plain, &Format, Extent, Flags));
      fill(Made.Plain);
      return Made;
    }
    require(cudaMallocMipmappedArray(&Made.Mipmaps, &Format, Extent, 3, Flags));
    for (int Level = 2; Level >= 0; --Level) {
      require(cudaGetMipmappedArrayLevel(&Made.Plain, Made.Mipmaps, Level));
      fill(Made.Plain);
    }
    return Made;
  }

  void note(const std::string &Text) { Lines.push_back({Text, -1}); }

  // Notes what a call returned, and whether it left a last error.
  bool record(const std::string &Call, cudaError_t Status,
              const std::string &More = "") {
    cudaError_t Last = cudaGetLastError();
#ifdef REFERENCES // The accepted differences.
    if (Status == cudaErrorSymbolNotFound)
      Status = Last = cudaErrorInvalidValue;
    if (Last == cudaErrorInvalidTextureBinding ||
        Last == cudaErrorInvalidTexture)
      Last = cudaErrorInvalidValue;
#endif
    note(Call + " -> " + cudaGetErrorName(Status) + " " +
         (Status ? std::string("last ") + cudaGetErrorName(Last)
          : Last ? "left an error"
                 : More));
    return Status == cudaSuccess;
  }

  // Launches stay queued: their values are read by flush.
  void launch(const std::string &Name, void (*Launch)(Point, Fetched *),
              bool Fetch, bool Normalized) {
    if (Launches == MostLaunches)
      flush();
    if (!Results) {
      require(cudaMalloc(&Results, MostLaunches * sizeof(Fetched)));
      require(cudaMemset(Results, 0, MostLaunches * sizeof(Fetched)));
    }
    const float Span = Normalized ? 1 : 10;
    const Point P = {Fetch,
                     int(below(below(2) ? 24 : 600)) - 2,
                     int(below(2)),
                     between(-Span / 2, 2 * Span),
                     between(-Span / 4, Span),
                     between(-Span / 4, Span),
                     between(0, 3),
                     between(0, Span / 2)};
    Launch(P, Results + Launches);
    // A reference's failed launch did not run, and an object's fetches zeros.
    const cudaError_t Status = cudaGetLastError();
    Lines.push_back({Name + " launch -> " + cudaGetErrorName(Status),
                     Status ? -1 : int(Launches)});
    ++Launches;
  }
  void launch(const Holder &H, const std::string &Context = "") {
    launch(H.Name + Context, H.Launch, H.mayFetch(), H.Ref->normalized);
  }

  void flush() {
    require(print());
    require(cudaFree(Results));
    Results = nullptr;
  }

private:
  cudaError_t print() {
    std::vector<Fetched> Host(Launches);
    const cudaError_t Status =
        cudaMemcpy(Host.data(), Results, Launches * sizeof(Fetched),
                   cudaMemcpyDeviceToHost);
    for (const Line &Each : Lines) {
      std::printf("%s", Each.Text.c_str());
      for (unsigned I = 0; Each.Launch >= 0 && I < Host[Each.Launch].Count;
           ++I) {
        const auto &Value = Host[Each.Launch].Values[I];
        std::printf(" %u:%x,%x,%x,%x", Value.Size, Value.Words[0],
                    Value.Words[1], Value.Words[2], Value.Words[3]);
      }
      std::puts("");
    }
    std::fflush(stdout);
    Launches = 0;
    Lines.clear();
    return Status;
  }

  struct Line {
    std::string Text;
    int Launch;
  };
  std::mt19937 Random;
  std::vector<Line> Lines;
  Fetched *Results = nullptr;
  size_t Launches = 0;

  // Bytes that are finite as floats and as halves.
  std::vector<char> noise(size_t Size) {
    std::vector<char> Made(Size);
    for (char &Each : Made)
      Each = char(0x30 + below(0x20));
    return Made;
  }

  void fill(cudaArray_t Target) {
    cudaChannelFormatDesc F;
    cudaMemcpy3DParms Copy = {};
    unsigned Flags = 0;
    require(cudaArrayGetInfo(&F, &Copy.extent, &Flags, Target));
    cudaExtent &E = Copy.extent;
    E.height += !E.height;
    E.depth += !E.depth;
    const size_t Pitch = E.width * (F.x + F.y + F.z + F.w) / 8;
    std::vector<char> Data = noise(Pitch * E.height * E.depth);
    Copy.srcPtr = make_cudaPitchedPtr(Data.data(), Pitch, E.width, E.height);
    Copy.dstArray = Target;
    Copy.kind = cudaMemcpyHostToDevice;
    require(cudaMemcpy3D(&Copy));
  }
};
