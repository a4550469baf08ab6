// Prints a trace that must be the same with references and with the header.
// `run` lists the arguments.
#include "Edges.cuh"
#include "Sequence.cuh"
#include <thread>

// A reference ignores the address modes of axes that its shape lacks.
static void addressModes(World &W) {
  for (Holder &H : W.Holders) {
    if (H.isLinear())
      continue;
    std::vector<Array> Arrays = {W.makeArray(H.Format, H.Shape, false)};
    if (H.Shape == cudaTextureType1D)
      Arrays.push_back(W.makeArray(H.Format, cudaTextureType2D, false));
    H.Ref->filterMode = cudaTextureFilterMode(H.canFilter());
    for (const Array &A : Arrays)
      for (int Modes = 0; Modes < 128; ++Modes) {
        for (int Axis = 0; Axis < 3; ++Axis)
          H.Ref->addressMode[Axis] =
              cudaTextureAddressMode(Modes >> 2 * Axis & 3);
        H.Ref->normalized = Modes >> 6;
        require(BIND_ARRAY(H.Ref, A.Plain, &H.Format));
        H.Memory = A.Plain;
        W.launch(H, " modes " + std::to_string(Modes));
      }
  }
}

static void surfaceEdges(World &W) {
  const cudaChannelFormatDesc Own = cudaCreateChannelDesc<float>();
  const Array Good = W.makeArray(Own, cudaTextureType2D, false);
  const Array Plain = W.makeArray(Own, cudaTextureType2D, false, 0);
  for (const cudaChannelFormatDesc &F : storableFormats())
    W.record("Canvas as " + describe(F), BIND_SURFACE(Canvas, Good.Plain, F));
  W.record("Canvas", BIND_SURFACE(Canvas, Good.Plain));
  W.record("Canvas null array", BIND_SURFACE(Canvas, cudaArray_t()));
  W.record("Canvas array without the flag", BIND_SURFACE(Canvas, Plain.Plain));
  W.launch("Canvas", launchCanvas, true, false);
}

static void lookUps(World &W) {
  const Reference *Texture = nullptr;
  const SurfaceReference *Surface = nullptr;
  const void *const Symbols[] = {&Image, &Canvas, "Image", "", nullptr};
  for (const void *Symbol : Symbols) {
    cudaError_t Status = GET_TEXTURE(&Texture, Symbol);
    W.record("get texture", Status, Texture == &Image ? "same" : "other");
    Status = GET_SURFACE(&Surface, Symbol);
    W.record("get surface", Status, Surface == &Canvas ? "same" : "other");
  }
  const Reference *const Null = nullptr;
  const cudaChannelFormatDesc F = cudaCreateChannelDesc<float>();
  size_t Offset = 0;
  W.record("bind null", BIND(nullptr, Null, W.makeBuffer(), &F, 40));
  W.record("bind null 2D",
           BIND_2D(nullptr, Null, W.makeBuffer(), &F, 8, 8, 512));
  W.record(
      "bind null array",
      BIND_ARRAY(Null, W.makeArray(F, cudaTextureType2D, false).Plain, &F));
  W.record("unbind null", UNBIND(Null));
  W.record("offset of null", OFFSET_OF(&Offset, Null));
}

// Each way of binding 256 MiB and freeing it must give the memory back.
static void memory(World &W) {
  const cudaChannelFormatDesc F = cudaCreateChannelDesc<float>();
  for (const std::string Way :
       {"warm-up", "array", "surface", "mipmaps", "memory"}) {
    size_t Before = 0, After = 0, Total = 0;
    require(cudaMemGetInfo(&Before, &Total));
    for (int Round = 0; Round < 4; ++Round) {
      if (Way == "memory") {
        void *Buffer = nullptr;
        require(cudaMalloc(&Buffer, 256 << 20));
        require(BIND_2D(nullptr, Image, Buffer, 8192, 8192, 32768));
        W.launch(Way, launchImage, false, false);
        require(cudaFree(Buffer));
      } else if (Way == "mipmaps") {
        cudaMipmappedArray_t Mipmaps = nullptr;
        require(cudaMallocMipmappedArray(&Mipmaps, &F, {8192, 8192, 0}, 3));
        require(BIND_MIPMAPS(Image, Mipmaps));
        W.launch(Way, launchImage, false, false);
        require(cudaFreeMipmappedArray(Mipmaps));
      } else {
        cudaArray_t A = nullptr;
        require(cudaMallocArray(&A, &F, 8192, 8192, cudaArraySurfaceLoadStore));
        require(Way == "surface" ? BIND_SURFACE(Canvas, A)
                                 : BIND_ARRAY(Image, A));
        W.launch(Way, launchImage, false, false);
        require(cudaFreeArray(A));
      }
    }
    W.flush();
    require(cudaMemGetInfo(&After, &Total));
    if (Way != "warm-up")
      W.note(Way + (After + (64 << 20) > Before ? " came back" : " is held"));
  }
}

__global__ void nothing() {}

__global__ void lateFetch(float *Out PARAMETER(Floats)) {
  for (const long long Start = clock64(); clock64() - Start < 400000000;) {
  }
  *Out = tex1Dfetch(Floats, 1);
}

// A slow kernel keeps its binding while enough new binds retire its object.
static void inFlight(World &W) {
  char *const Buffers[] = {W.makeBuffer(), W.makeBuffer()};
  float *const Out = reinterpret_cast<float *>(W.makeBuffer());
  cudaStream_t Stream = nullptr;
  require(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  require(cudaDeviceSynchronize());
  require(BIND(nullptr, Floats, Buffers[0], 40));
  lateFetch<<<1, 1, 0, Stream>>>(Out ARGUMENT(Floats));
  for (size_t Size = 4; Size <= 4 * 2000; Size += 4)
    require(BIND(nullptr, Floats, Buffers[1], Size));
  W.record("ended before its object",
           EITHER(cudaSuccess, cudaStreamQuery(Stream)));
  float Value = 0;
  require(cudaStreamSynchronize(Stream));
  require(cudaMemcpy(&Value, Out, sizeof Value, cudaMemcpyDeviceToHost));
  W.note("fetched " + std::to_string(Value * 1e6));
}

// Enough new binds to retire objects, while a stream is being captured.
static void capture(World &W) {
  char *const Buffer = W.makeBuffer();
  size_t Size = 0;
  for (unsigned Flags : {cudaStreamDefault, cudaStreamNonBlocking})
    for (bool SameThread : {true, false}) {
      cudaStream_t Stream = nullptr;
      cudaGraph_t Graph = nullptr;
      require(cudaStreamCreateWithFlags(&Stream, Flags));
      require(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
      nothing<<<1, 1, 0, Stream>>>();
      const auto Churn = [&] {
        // Only the header retires anything.
        for (int I = 0; I < EITHER(0, 2000); ++I)
          require(BIND(nullptr, Floats, Buffer, Size += 4));
        W.record("binds", cudaPeekAtLastError());
      };
      if (SameThread)
        Churn();
      else
        std::thread(Churn).join();
      W.record("capture", cudaStreamEndCapture(Stream, &Graph));
    }
}

static void trace(const std::string &Topic, const std::string &Subject) {
  if (Topic == "seed")
    return Sequence(std::stoul(Subject)).run(4000);
  World W(0);
  if (Topic == "memory")
    memory(W);
  else if (Topic == "capture")
    capture(W);
  else if (Topic == "in-flight")
    inFlight(W);
  else if (Topic == "address-modes")
    addressModes(W);
  else if (Topic == "surfaces")
    surfaceEdges(W);
  else if (Topic == "look-ups")
    lookUps(W);
  for (Holder &H : W.Holders)
    if (H.Name == Subject)
      Edges(W, H).run(Topic);
  W.flush();
}

int main(int Count, char **Arguments) try {
  trace(Count > 1 ? Arguments[1] : "", Count > 2 ? Arguments[2] : "");
} catch (const std::exception &Error) {
  std::printf("the test itself failed: %s\n", Error.what());
  return 1;
}
