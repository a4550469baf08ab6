// Clang compiles this file to PTX, which the driver compiles for any GPU.
#include "tool/verify/common/Digest.h"

using namespace tex2obj::verifier;

/// Leaves the warp's sum in its first thread.
static uint64_t sumOverWarp(uint64_t Value) {
  for (int Distance = 16; Distance > 0; Distance /= 2) {
    auto Fetch = [&](uint32_t Half) -> uint64_t {
      return static_cast<uint32_t>(
          __nvvm_shfl_sync_down_i32(~0U, Half, Distance, 31));
    };
    uint64_t Low = Fetch(Value), High = Fetch(Value >> 32);
    Value += High << 32 | Low;
  }
  return Value;
}

/// Adds the digest of Blocks[blockIdx.x] to Sums[blockIdx.x].
extern "C" [[clang::nvptx_kernel]] void digestBlocks(const Extent *Blocks,
                                                     Digest *Sums,
                                                     const Span *Spans,
                                                     uint64_t SpanCount) {
  unsigned Block = __nvvm_read_ptx_sreg_ctaid_x();
  uint64_t Threads = __nvvm_read_ptx_sreg_ntid_x();
  Digest Sum = digestWords(
      Blocks[Block],
      __nvvm_read_ptx_sreg_ctaid_y() * Threads + __nvvm_read_ptx_sreg_tid_x(),
      __nvvm_read_ptx_sreg_nctaid_y() * Threads, Spans, SpanCount);
  Sum = {sumOverWarp(Sum.Raw), sumOverWarp(Sum.Relocated)};
  if (__nvvm_read_ptx_sreg_laneid() != 0 || Sum == Digest{})
    return;
  __atomic_fetch_add(&Sums[Block].Raw, Sum.Raw, __ATOMIC_RELAXED);
  __atomic_fetch_add(&Sums[Block].Relocated, Sum.Relocated, __ATOMIC_RELAXED);
}
