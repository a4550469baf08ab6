#include "tool/verify/tracer/CudaDevice.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

#define RETURN_IF_FAILED(Call)                                                 \
  if (CUresult Result = (Call))                                                \
  return Result

namespace tex2obj::verifier {
namespace {

constexpr char DigestKernelPtx[] =
#include "DigestKernel.ptx.inc"
    ;

class CudaDevice final : public Device {
public:
  CudaDevice(const Driver &Cuda, CUcontext Context)
      : Cuda(Cuda), Context(Context) {}

  std::optional<std::string> finish() override {
    if (CUresult Result = perform([&] { return Cuda.cuCtxSynchronize(); }))
      return Cuda.errorName(Result);
    return std::nullopt;
  }

  Error clear(const LiveRegion &Memory) override {
    return Cuda.check(perform([&] { return queueClear(Memory); }),
                      "zero new memory");
  }

  Error select(ArrayRef<const LiveRegion *> Regions,
               ArrayRef<Span> Spans) override {
    return Cuda.check(perform([&] { return upload(Regions, Spans); }),
                      "prepare to read device memory");
  }

  Expected<std::vector<Digest>> digest(size_t Count) override {
    auto Regions = ArrayRef(Selection).take_front(Count);
    std::vector<Digest> Digests;
    for (const LiveRegion *Memory : Regions)
      Digests.resize(Digests.size() + Memory->blockCount());
    if (Digests.empty())
      return Digests;
    if (Error Failure =
            Cuda.check(perform([&] { return queueDigest(Regions, Digests); }),
                       "digest memory"))
      return Failure;
    return Digests;
  }

  Expected<std::string> read(const LiveRegion &Memory,
                             uint32_t Block) override {
    Extent Part = Memory.block(Block);
    std::string Bytes(Part.Bytes, '\0');
    auto Queue = [&] {
      if (!Memory.Array)
        return copy(Bytes.data(), Memory.Address + Part.Address, Part.Bytes);
      RETURN_IF_FAILED(copyRows(Memory, Block, /*ToArray=*/false));
      return copy(Bytes.data(), Staging.Address, Part.Bytes);
    };
    if (Error Failure = Cuda.check(perform(Queue), "read " + Memory.describe()))
      return Failure;
    return Bytes;
  }

private:
  /// Runs \p Queue in this context, and waits for what it queued.
  CUresult perform(function_ref<CUresult()> Queue) {
    RETURN_IF_FAILED(Cuda.cuCtxPushCurrent(Context));
    scope_exit Restore([&] {
      CUcontext Popped = nullptr;
      Cuda.cuCtxPopCurrent(&Popped);
    });
    if (!Stream)
      RETURN_IF_FAILED(Cuda.cuStreamCreate(&Stream, CU_STREAM_NON_BLOCKING));
    RETURN_IF_FAILED(Queue());
    return Cuda.cuStreamSynchronize(Stream);
  }

  CUresult reserve(Extent &Buffer, uint64_t Bytes) {
    if (Bytes <= Buffer.Bytes)
      return CUDA_SUCCESS;
    if (Buffer.Address)
      RETURN_IF_FAILED(Cuda.cuMemFree(std::exchange(Buffer, {}).Address));
    uint64_t Capacity = PowerOf2Ceil(std::max<uint64_t>(Bytes, 64 << 10));
    CUdeviceptr Address = 0;
    RETURN_IF_FAILED(Cuda.cuMemAlloc(&Address, Capacity));
    Buffer = {Address, Capacity};
    return CUDA_SUCCESS;
  }

  CUresult copy(void *To, uint64_t From, uint64_t Bytes) {
    return Cuda.cuMemcpyAsync(reinterpret_cast<CUdeviceptr>(To), From, Bytes,
                              Stream);
  }

  template <typename T> CUresult send(Extent &Buffer, ArrayRef<T> Items) {
    if (Items.empty())
      return CUDA_SUCCESS;
    RETURN_IF_FAILED(reserve(Buffer, Items.size() * sizeof(T)));
    RETURN_IF_FAILED(Cuda.cuMemcpyAsync(
        Buffer.Address, reinterpret_cast<CUdeviceptr>(Items.data()),
        Items.size() * sizeof(T), Stream));
    return Cuda.cuStreamSynchronize(Stream);
  }

  /// Copies one block between an array and the staging buffer.
  CUresult copyRows(const LiveRegion &Memory, uint32_t Block, bool ToArray) {
    Extent Part = Memory.block(Block);
    uint64_t First = Part.Address / Memory.RowBytes;
    uint64_t End = First + Part.Bytes / Memory.RowBytes;
    for (uint64_t Row = First; Row < End;) {
      CUDA_MEMCPY3D Copy{.srcMemoryType = ToArray ? CU_MEMORYTYPE_DEVICE
                                                  : CU_MEMORYTYPE_ARRAY,
                         .dstMemoryType = ToArray ? CU_MEMORYTYPE_ARRAY
                                                  : CU_MEMORYTYPE_DEVICE};
      uint64_t Y = Row % Memory.Height, Z = Row / Memory.Height;
      Copy.WidthInBytes = Memory.RowBytes;
      Copy.Height = std::min(Memory.Height - Y, End - Row);
      Copy.Depth =
          Copy.Height == Memory.Height ? (End - Row) / Memory.Height : 1;
      Copy.srcPitch = Copy.dstPitch = Memory.RowBytes;
      Copy.srcHeight = Copy.dstHeight = Copy.Height;
      Copy.srcArray = Copy.dstArray = static_cast<CUarray>(Memory.Array);
      Copy.srcDevice = Copy.dstDevice =
          Staging.Address + (Row - First) * Memory.RowBytes;
      (ToArray ? Copy.dstY : Copy.srcY) = Y;
      (ToArray ? Copy.dstZ : Copy.srcZ) = Z;
      RETURN_IF_FAILED(Cuda.cuMemcpy3DAsync(&Copy, Stream));
      Row += Copy.Height * Copy.Depth;
    }
    return CUDA_SUCCESS;
  }

  CUresult queueClear(const LiveRegion &Memory) {
    if (!Memory.Array)
      return Cuda.cuMemsetD8Async(Memory.Address, 0, Memory.Bytes, Stream);
    uint64_t Bytes = Memory.block(0).Bytes;
    RETURN_IF_FAILED(reserve(Staging, Bytes));
    RETURN_IF_FAILED(Cuda.cuMemsetD8Async(Staging.Address, 0, Bytes, Stream));
    for (uint32_t Block = 0; Block < Memory.blockCount(); ++Block)
      RETURN_IF_FAILED(copyRows(Memory, Block, /*ToArray=*/true));
    return CUDA_SUCCESS;
  }

  CUresult upload(ArrayRef<const LiveRegion *> Regions, ArrayRef<Span> Spans) {
    if (!Kernel) {
      CUmodule Module = nullptr;
      RETURN_IF_FAILED(Cuda.cuModuleLoadData(&Module, DigestKernelPtx));
      RETURN_IF_FAILED(
          Cuda.cuModuleGetFunction(&Kernel, Module, "digestBlocks"));
    }
    Selection = Regions;
    std::vector<Extent> Blocks;
    for (const LiveRegion *Memory : Regions)
      if (Memory->Array)
        RETURN_IF_FAILED(reserve(Staging, Memory->block(0).Bytes));
    for (const LiveRegion *Memory : Regions)
      for (uint32_t Block = 0; Block < Memory->blockCount(); ++Block) {
        Extent Part = Memory->block(Block);
        Blocks.push_back(
            {Memory->Array ? Staging.Address : Memory->Address + Part.Address,
             Part.Bytes});
      }
    SpanCount = Spans.size();
    RETURN_IF_FAILED(reserve(Sums, Blocks.size() * sizeof(Digest)));
    RETURN_IF_FAILED(send<Extent>(BlockTable, Blocks));
    return send(SpanTable, Spans);
  }

  CUresult launch(uint64_t Begin, uint64_t End) {
    constexpr unsigned GroupsForEachBlock = 32, Threads = 256;
    if (Begin == End)
      return CUDA_SUCCESS;
    uint64_t FirstBlock = BlockTable.Address + Begin * sizeof(Extent);
    uint64_t FirstSum = Sums.Address + Begin * sizeof(Digest);
    void *Arguments[] = {&FirstBlock, &FirstSum, &SpanTable.Address,
                         &SpanCount};
    return Cuda.cuLaunchKernel(Kernel, End - Begin, GroupsForEachBlock, 1,
                               Threads, 1, 1, 0, Stream, Arguments, nullptr);
  }

  /// One launch does a run of linear blocks. An array's blocks take turns in
  /// the staging buffer.
  CUresult queueDigest(ArrayRef<const LiveRegion *> Regions,
                       MutableArrayRef<Digest> Digests) {
    uint64_t Bytes = Digests.size() * sizeof(Digest), Done = 0, Next = 0;
    RETURN_IF_FAILED(Cuda.cuMemsetD8Async(Sums.Address, 0, Bytes, Stream));
    for (const LiveRegion *Memory : Regions)
      for (uint32_t Block = 0; Block < Memory->blockCount(); ++Block) {
        ++Next;
        if (!Memory->Array)
          continue;
        RETURN_IF_FAILED(copyRows(*Memory, Block, /*ToArray=*/false));
        RETURN_IF_FAILED(launch(std::exchange(Done, Next), Next));
      }
    RETURN_IF_FAILED(launch(Done, Next));
    return copy(Digests.data(), Sums.Address, Bytes);
  }

  const Driver &Cuda;
  CUcontext Context;
  CUstream Stream = nullptr;
  CUfunction Kernel = nullptr;
  Extent Staging{}, BlockTable{}, SpanTable{}, Sums{};
  std::vector<const LiveRegion *> Selection;
  uint64_t SpanCount = 0;
};

} // namespace

std::unique_ptr<Device> makeCudaDevice(const Driver &Cuda, CUcontext Context) {
  return std::make_unique<CudaDevice>(Cuda, Context);
}

} // namespace tex2obj::verifier
