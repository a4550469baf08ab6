// A random sequence of binds, unbinds, field writes, launches, frees and
// resets.
#pragma once
#include "World.cuh"

class Sequence {
public:
  explicit Sequence(unsigned Seed) : W(Seed) {}

  void run(int Steps) {
    for (int Step = 0; Step < Steps; ++Step) {
      if (Step % 64 == 0)
        W.flush();
      Holder &H = W.Holders[W.below(W.Holders.size())];
      const unsigned Choice = W.below(1000);
      if (Step == Steps / 2)
        reset();
      else if (Step == Steps / 4)
        outgrowKeptObjects();
      else if (Choice < 400)
        W.launch(H);
      else if (Choice < 650)
        bind(H);
      else if (Choice < 850)
        writeField(H);
      else if (Choice < 880)
        bound(H, W.record(H.Name + " unbind", UNBIND(H.Ref)), nullptr);
      else if (Choice < 900)
        askOffset(H);
      else if (Choice < 930)
        freeArray();
      else if (Choice < 940)
        freeBuffer();
      else
        paintSurface();
    }
    W.flush();
  }

private:
  World W;
  std::vector<char *> Buffers;
  std::vector<Array> Arrays;
  const void *CanvasMemory = nullptr;

  static void bound(Holder &H, bool Succeeded, const void *Memory,
                    bool OnArray = false) {
    if (!Succeeded)
      return;
    H.Memory = Memory;
    H.OnArray = OnArray;
    H.Dangling = H.IsUnforeseen = false;
  }

  char *anyBuffer() {
    if (Buffers.size() < 3)
      Buffers.push_back(W.makeBuffer());
    return Buffers[W.below(Buffers.size())];
  }

  Array anyArray(const cudaChannelFormatDesc &Format, int Shape) {
    std::vector<Array> Fitting;
    for (const Array &Each : Arrays)
      if (Each.Shape == Shape && describe(Each.Format) == describe(Format))
        Fitting.push_back(Each);
    if (Fitting.size() >= 2)
      return Fitting[W.below(Fitting.size())];
    Arrays.push_back(W.makeArray(Format, Shape, !W.below(4)));
    return Arrays.back();
  }

  // Mostly the holder's own format, and sometimes one that may not fit.
  cudaChannelFormatDesc anyFormat(const Holder &H) {
    if (W.below(8))
      return H.Format;
    return W.below(2) ? cudaCreateChannelDescHalf()
                      : W.Holders[W.below(W.Holders.size())].Format;
  }

  void bind(Holder &H) {
    const cudaChannelFormatDesc Format = anyFormat(H);
    const std::string Call = H.Name + " bind " + describe(Format);
    if (H.isLinear() || (H.Shape == cudaTextureType2D && !W.below(3)))
      return bindMemory(H, Format, Call);
    const Array A = anyArray(Format, H.Shape);
    const bool Whole = A.Mipmaps && W.below(4);
    const cudaError_t Status = Whole ? BIND_MIPMAPS(H.Ref, A.Mipmaps, &Format)
                                     : BIND_ARRAY(H.Ref, A.Plain, &Format);
    bound(H, W.record(Call + (Whole ? " mipmaps" : " array"), Status), A.Plain,
          true);
  }

  void bindMemory(Holder &H, const cudaChannelFormatDesc &Format,
                  const std::string &Call) {
    char *const Buffer = anyBuffer();
    size_t Skip = W.below(2) ? 512 * W.below(3) : 16 * W.below(64);
    if (H.isLinear() && !W.below(4))
      Skip += World::BufferBytes - 1536;
    const size_t Sizes[] = {40, 42, 512, 4096, UINT_MAX};
    const size_t Size = Sizes[W.below(5)], Width = 4 + W.below(3);
    size_t Offset = 999;
    size_t *const Wanted = W.below(4) ? &Offset : nullptr;
    const cudaError_t Status =
        H.isLinear()
            ? BIND(Wanted, H.Ref, Buffer + Skip, &Format, Size)
            : BIND_2D(Wanted, H.Ref, Buffer + Skip, &Format, Width, 9, 1024);
    bound(H,
          W.record(Call + " memory+" + std::to_string(Skip), Status,
                   std::to_string(Offset)),
          Buffer);
  }

  void askOffset(Holder &H) {
    size_t Offset = 999;
    const cudaError_t Status = OFFSET_OF(&Offset, H.Ref);
    W.record(H.Name + " offset", Status, std::to_string(Offset));
  }

  void writeField(Holder &H) {
    Reference &R = *H.Ref;
    const unsigned Field = W.below(14), Value = W.below(4);
    // A stated limit: only what was foreseen may follow an array's free.
    H.IsUnforeseen |= (Field >= 4 || !H.HasLateValues) && !H.Dangling;
    if (H.Dangling && H.OnArray &&
        (H.IsUnforeseen || Field >= 4 || !H.HasLateValues))
      return;
    const auto Filter = cudaTextureFilterMode(H.canFilter() && Value % 2);
    if (Field < 2)
      R.normalized = Value;
    else if (Field < 4)
      R.filterMode = Filter;
    else if (Field < 7)
      R.addressMode[Field - 4] = cudaTextureAddressMode(Value);
    else if (Field == 7)
      R.sRGB = Value == 1;
    else if (Field == 8)
      R.maxAnisotropy = Value * Value;
    else if (Field == 9)
      R.mipmapFilterMode = Filter;
    else if (Field == 10)
      R.mipmapLevelBias = Value / 2.f - .5f;
    else if (Field == 11)
      R.minMipmapLevelClamp = Value / 3.f;
    else if (Field == 12)
      R.maxMipmapLevelClamp = Value;
    else
      R.disableTrilinearOptimization = Value % 2;
    W.record(H.Name + " field " + std::to_string(Field) + " = " +
                 std::to_string(Value),
             EITHER(cudaSuccess, R.publish()));
  }

  void freed(const void *Memory) {
    for (Holder &Each : W.Holders)
      Each.Dangling |= Each.Memory == Memory;
    if (CanvasMemory == Memory)
      CanvasMemory = nullptr;
  }

  void freeArray() {
    if (Arrays.empty())
      return;
    const auto A = Arrays.begin() + W.below(Arrays.size());
    for (const Holder &Each : W.Holders) // Settles its fields; see writeField.
      if (Each.IsUnforeseen && Each.Memory == A->Plain && !Each.Dangling)
        W.launch(Each);
    W.record("free array", A->Mipmaps ? cudaFreeMipmappedArray(A->Mipmaps)
                                      : cudaFreeArray(A->Plain));
    freed(A->Plain);
    Arrays.erase(A);
  }

  void freeBuffer() {
    if (Buffers.empty())
      return;
    W.record("free buffer", cudaFree(Buffers.back()));
    freed(Buffers.back());
    Buffers.pop_back();
  }

  void paintSurface() {
    if (!CanvasMemory || !W.below(3)) {
      const Array A = anyArray(Image.channelDesc, cudaTextureType2D);
      if (W.record("Canvas bind", BIND_SURFACE(Canvas, A.Plain)))
        CanvasMemory = A.Plain;
    }
    W.launch("Canvas", launchCanvas, true, false);
  }

  // Makes the header retire objects while the other holders stay bound.
  void outgrowKeptObjects() {
    Holder &H = W.Holders.front();
    char *const Buffer = anyBuffer();
    bound(H, true, Buffer);
    for (size_t Size = 4; Size <= 4 * 2000; Size += 4) {
      require(BIND(nullptr, H.Ref, Buffer, &H.Format, Size));
      if (Size % 256 == 0)
        W.launch(H);
    }
  }

  void reset() {
    W.flush();
    for (const Array &Each : Arrays) // See MipmapsAcrossReset.cu.
      if (Each.Mipmaps)
        require(cudaFreeMipmappedArray(Each.Mipmaps));
    W.record("reset", cudaDeviceReset());
    Buffers.clear();
    Arrays.clear();
    CanvasMemory = nullptr;
    for (Holder &Each : W.Holders)
      bound(Each, true, nullptr);
  }
};
