// Binds with odd formats, sizes and sampler fields.
#pragma once
#include "World.cuh"
#include <functional>

inline std::vector<cudaChannelFormatDesc> storableFormats() {
  return {cudaCreateChannelDesc<float>(),  cudaCreateChannelDesc<float2>(),
          cudaCreateChannelDescHalf(),     cudaCreateChannelDescHalf2(),
          cudaCreateChannelDesc<int>(),    cudaCreateChannelDesc<int2>(),
          cudaCreateChannelDesc<short2>(), cudaCreateChannelDesc<uchar1>(),
          cudaCreateChannelDesc<uchar4>(), cudaCreateChannelDesc<uint4>()};
}

__device__ char GlobalMemory[8192];

// Tries one doubtful bind on top of a good one, and shows what is then bound.
class Edges {
public:
  explicit Edges(World &W, Holder &H)
      : W(W), H(H), Good(W.makeBuffer()), Other(W.makeBuffer()) {}

  void run(const std::string &Topic) {
    if (Topic == "formats")
      formats();
    else if (Topic == "extents")
      extents();
    else
      samplers();
  }

private:
  World &W;
  Holder &H;
  char *Good, *Other;
  size_t Offset = 0;

  cudaError_t bindMemory(const void *Memory,
                         const cudaChannelFormatDesc *Format,
                         size_t *Wanted = nullptr) {
    return H.isLinear() ? BIND(Wanted, H.Ref, Memory, Format, 4096)
                        : BIND_2D(Wanted, H.Ref, Memory, Format, 8, 8, 512);
  }

  void attempt(const std::string &Name,
               const std::function<cudaError_t()> &Bind, bool Readable = true) {
    const Reference Before = *H.Ref;
    require(bindMemory(Good, &H.Format));
    Offset = 999;
    const cudaError_t Status = Bind();
    const bool Bound =
        W.record(H.Name + " " + Name, Status, std::to_string(Offset));
    // Unbound 2D references have read zeros reliably; see mayFetch.
    const bool HasMemory = W.record("then offset", OFFSET_OF(&Offset, H.Ref));
    H.Memory = HasMemory || !H.isLinear() ? Good : nullptr;
    H.Dangling = Bound && !Readable;
    for (int Launch = 0; Launch < 3; ++Launch)
      W.launch(H, " " + Name);
    *H.Ref = Before;
    require(UNBIND(H.Ref));
    W.flush();
  }
#define ATTEMPT(Name, ...) attempt(Name, [&] { return __VA_ARGS__; })

  void formats() {
    std::vector<cudaChannelFormatDesc> Formats = storableFormats();
    const size_t Storable = Formats.size();
    Formats.push_back({32, 32, 32, 0, cudaChannelFormatKindFloat});
    Formats.push_back({8, 0, 0, 0, cudaChannelFormatKindFloat});
    Formats.push_back({64, 0, 0, 0, cudaChannelFormatKindFloat});
    Formats.push_back({8, 16, 0, 0, cudaChannelFormatKindSigned});
    Formats.push_back({0, 0, 0, 0, cudaChannelFormatKindNone});
    const Array Own = W.makeArray(H.Format, H.Shape, true);
    for (size_t I = 0; I < Formats.size(); ++I) {
      const cudaChannelFormatDesc &F = Formats[I];
      const std::string Name = describe(F);
      ATTEMPT("memory as " + Name, bindMemory(Other, &F));
      ATTEMPT("field and memory as " + Name, H.Ref->channelDesc = F,
              bindMemory(Other, &F));
      ATTEMPT("field as " + Name, H.Ref->channelDesc = F,
              bindMemory(Other, &H.Format));
      ATTEMPT("field after the bind as " + Name, H.Ref->channelDesc = F,
              cudaSuccess);
      if (H.isLinear())
        continue;
      ATTEMPT("own array as " + Name, BIND_ARRAY(H.Ref, Own.Plain, &F));
      ATTEMPT("own mipmaps as " + Name, BIND_MIPMAPS(H.Ref, Own.Mipmaps, &F));
      ATTEMPT("own array, field as " + Name, H.Ref->channelDesc = F,
              BIND_ARRAY(H.Ref, Own.Plain, &H.Format));
      if (I >= Storable)
        continue;
      const Array A = W.makeArray(F, H.Shape, false);
      ATTEMPT("array of " + Name, BIND_ARRAY(H.Ref, A.Plain, &F));
      ATTEMPT("array of " + Name + " as own",
              BIND_ARRAY(H.Ref, A.Plain, &H.Format));
      ATTEMPT("field and array of " + Name, H.Ref->channelDesc = F,
              BIND_ARRAY(H.Ref, A.Plain, &F));
    }
  }

  void extents() {
    const cudaChannelFormatDesc *F = &H.Format;
    ATTEMPT("null memory", bindMemory(nullptr, F));
    ATTEMPT("unaligned", bindMemory(Other + 48, F, &Offset));
    ATTEMPT("odd address", bindMemory(Other + 1, F, &Offset));
    ATTEMPT("unaligned without offset", bindMemory(Other + 48, F));
    ATTEMPT("offset into null", OFFSET_OF(nullptr, H.Ref));
    ATTEMPT("offset when unbound", UNBIND(H.Ref), OFFSET_OF(&Offset, H.Ref));
    std::vector<char> Host(8192);
    attempt(
        "host memory",
        [&] {
          size_t Skip;
          return bindMemory(Host.data(), F, &Skip);
        },
        false);
    otherMemory();
    if (H.isLinear()) {
      char *const Short = W.makeBuffer(102);
      W.makeBuffer(4096); // Its neighbour.
      void *Huge = nullptr;
      require(cudaMalloc(&Huge, size_t(5) << 30));
      W.fill(Huge, 4096);
      for (size_t Size : {size_t(0), size_t(1), size_t(42), size_t(1) << 26,
                          size_t(UINT_MAX), size_t(1) << 40, ~size_t(0)}) {
        const std::string Name = "size " + std::to_string(Size);
        ATTEMPT(Name, BIND(&Offset, H.Ref, Other, F, Size));
        ATTEMPT(Name + " unaligned", BIND(&Offset, H.Ref, Other + 48, F, Size));
        ATTEMPT(
            Name + " of little",
            BIND(&Offset, H.Ref, Short + (Size ? 16 : 0), F, Size ? Size : 8));
        ATTEMPT(Name + " of much", BIND(&Offset, H.Ref, Huge, F, Size));
        ATTEMPT(Name + " of null", BIND(&Offset, H.Ref, nullptr, F, Size));
      }
      return;
    }
    const size_t Extents[][3] = {
        {0, 8, 512},    {8, 0, 512},          {8, 8, 0},
        {8, 8, 36},     {8, 1, 36},           {8, 8, 32},
        {8, 1, 0},      {64, 8, 32},          {64, 1, 32},
        {8, 20000, 32}, {1 << 18, 2, 1 << 20}};
    for (const auto &E : Extents)
      attempt(
          "extent " + std::to_string(E[0]) + 'x' + std::to_string(E[1]) + '/' +
              std::to_string(E[2]),
          [&] { return BIND_2D(&Offset, H.Ref, Other, F, E[0], E[1], E[2]); },
          E[2] < 4096);
    ATTEMPT("null array", BIND_ARRAY(H.Ref, cudaArray_t(), F));
    ATTEMPT("null mipmaps", BIND_MIPMAPS(H.Ref, cudaMipmappedArray_t(), F));
  }

  void otherMemory() {
    void *Managed = nullptr, *Pinned = nullptr, *Pooled = nullptr,
         *Global = nullptr;
    require(cudaMallocManaged(&Managed, 4096));
    require(cudaHostAlloc(&Pinned, 4096, cudaHostAllocMapped));
    require(cudaMallocAsync(&Pooled, 4096, nullptr));
    require(cudaGetSymbolAddress(&Global, GlobalMemory));
    Global =
        static_cast<char *>(Global) + -reinterpret_cast<size_t>(Global) % 512;
    for (void *Memory : {Managed, Pinned, Pooled, Global})
      ATTEMPT("other memory",
              bindMemory(W.fill(Memory, 4096), &H.Format, &Offset));
  }

  void samplers() {
    const Array A = W.makeArray(H.Format, H.Shape, true);
    const std::pair<const char *, void (*)(Reference &)> Writes[] = {
        {"filter", [](Reference &R) { R.filterMode = cudaFilterModeLinear; }},
        {"mipmap filter",
         [](Reference &R) { R.mipmapFilterMode = cudaFilterModeLinear; }},
        {"sRGB", [](Reference &R) { R.sRGB = 1; }},
        {"anisotropy", [](Reference &R) { R.maxAnisotropy = 99; }},
        {"wrap", [](Reference &R) { R.addressMode[0] = cudaAddressModeWrap; }},
        {"levels", [](Reference &R) { R.maxMipmapLevelClamp = 2; }}};
    for (const auto &Write : Writes) {
      const std::string Name = Write.first;
      ATTEMPT(Name + " after the bind", Write.second(*H.Ref), cudaSuccess);
      ATTEMPT(Name + " before memory", Write.second(*H.Ref),
              bindMemory(Other, &H.Format));
      if (H.isLinear())
        continue;
      ATTEMPT(Name + " before array", Write.second(*H.Ref),
              BIND_ARRAY(H.Ref, A.Plain, &H.Format));
      ATTEMPT(Name + " before mipmaps", Write.second(*H.Ref),
              BIND_MIPMAPS(H.Ref, A.Mipmaps, &H.Format));
    }
  }
};
