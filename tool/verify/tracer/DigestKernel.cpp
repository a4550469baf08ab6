// Clang compiles this file to PTX, which the driver compiles for any GPU.
#include "tool/verify/common/Digest.h"

using namespace tex2obj::verifier;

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
  if (Sum == Digest{})
    return;
  __atomic_fetch_add(&Sums[Block].Raw, Sum.Raw, __ATOMIC_RELAXED);
  __atomic_fetch_add(&Sums[Block].Relocated, Sum.Relocated, __ATOMIC_RELAXED);
}
