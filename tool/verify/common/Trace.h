// What the tracer saw in one process. The runner treats its file as untrusted.

#ifndef TEX2OBJ_VERIFY_COMMON_TRACE_H
#define TEX2OBJ_VERIFY_COMMON_TRACE_H

#include "tool/verify/common/Digest.h"
#include "tool/verify/common/Element.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>
#include <set>
#include <vector>

namespace tex2obj::verifier {

constexpr unsigned TraceVersion = 1;
/// About six million changed blocks.
constexpr uint64_t MaxTraceBytes = uint64_t{512} << 20;

/// Whether \p Word is worth looking up in a process's mappings. Lower addresses
/// look too much like numbers.
constexpr bool couldBeAddress(uint64_t Word) {
  return Word >> 40 != 0 && Word >> 48 == 0;
}

/// An allocation, an array or a device variable.
struct Region {
  /// The same in every run, such as "allocation 3" or "variable total".
  std::string Name;
  /// Such as "pitched" or "managed"; may be empty.
  std::string Kind;
  /// 0 for an array.
  uint64_t Address = 0;
  uint64_t Bytes = 0;
  /// 0 unless it has rows.
  uint64_t RowBytes = 0;
  std::optional<Element> Type;

  /// Regions are compared in blocks, so that finding a difference in gigabytes
  /// means keeping megabytes. A block holds whole rows and whole words.
  uint64_t blockBytes() const;
  uint64_t blockCount() const;
  /// Relative to the region's start.
  Extent block(uint64_t Index) const;
  Span span() const;
  /// Such as "allocation 3 (pitched, 4096 bytes)".
  std::string describe() const;
};

struct TracedRegion : Region {
  /// It exists in the steps with indices from Born up to Freed.
  size_t Born = 0, Freed = SIZE_MAX;
  /// A digest of what it held when a step first saw it.
  uint64_t Initial = 0;
};

/// What a region held when it was freed, or the process ended.
struct Ending {
  uint64_t Bytes = 0;
  Digest Contents;
};

struct Kernel {
  std::string Symbol;
  /// As plainName gives it.
  std::string Name;
  /// How many texture and surface references its code reads on this GPU.
  unsigned References = 0;
  /// Its code has an atomic instruction, or is of a kind that we cannot read.
  bool MayUseAtomics = false;
  /// A hash of the grid and the block of its first launch.
  uint64_t Geometry = 0;
  /// The same for kernels that stand for each other in two builds. It is Name
  /// until the runner has paired them.
  std::string Role;
};

struct Launch {
  uint32_t KernelIndex = 0;
  /// The driver accepted it.
  bool Started = false;
  /// It did not go to the default stream.
  bool OnStream = false;
};

struct ChangedBlock {
  uint32_t RegionIndex = 0, Index = 0;
  Digest Before, After;
};

/// The bytes of a block that the plan asked for, changed or not.
struct KeptBlock {
  uint32_t RegionIndex = 0, Index = 0;
  llvm::StringRef Before, After;
};

/// What happened to memory from just before one launch to just after the same
/// or a later one. Launches count from 1.
struct Step {
  uint64_t First = 0, Last = 0;
  std::vector<ChangedBlock> Changed;

  // The rest is there only where the plan asked for blocks.
  std::vector<KeptBlock> Kept;
  /// Each pointer-sized argument of the last launch, by position from 0.
  std::vector<std::pair<uint32_t, uint64_t>> Arguments;
  std::vector<std::string> Samplers;
};

/// How the name of an allocation starts that no watched launch saw.
constexpr llvm::StringRef UnwatchedPrefix = "unwatched allocation ";

/// What one process did.
struct Trace {
  /// Those that were launched.
  std::vector<Kernel> Kernels;
  /// The plainName of each loaded kernel that reads a reference.
  std::set<std::string> Readers;
  /// The kernel of every launch, by its index.
  std::vector<uint32_t> Sequence;
  std::vector<TracedRegion> Regions;
  /// Those of watched kernels.
  std::vector<Launch> Launches;
  std::vector<Step> Steps;
  /// By the region's name.
  std::map<std::string, Ending> Endings;
  /// What the program used that the tracer cannot see into, such as "the device
  /// heap".
  std::set<std::string> BlindSpots;
  /// Address ranges that the process had mapped, host and device alike.
  std::vector<Extent> Mappings;
  /// The most texture and surface objects that were alive at once.
  uint64_t PeakObjects = 0;
  /// Launches that went into a CUDA graph, or ran while one was captured.
  uint64_t Unobserved = 0;
  /// The error with which a kernel stopped the device, which ends the trace.
  std::string Fault;
  /// Why the tracer itself gave up.
  std::string Problem;

  const Kernel &kernelOf(uint64_t LaunchNumber) const {
    return Kernels[Launches[LaunchNumber - 1].KernelIndex];
  }
  bool mayUseAtomics() const;
  /// The step that starts with launch \p First, if any.
  const Step *stepFrom(uint64_t First) const;
  /// The regions with addresses that exist during \p During, sorted.
  std::vector<Span> spans(const Step &During) const;
  /// The region of that name that exists during \p During, if any.
  const Region *findRegion(llvm::StringRef Name, const Step &During) const;
};

/// Every index and size in the result is in range, whatever the input. Kept
/// blocks point into \p Values.
llvm::Expected<Trace> parseTrace(llvm::MemoryBufferRef Text,
                                 llvm::StringRef Values);

} // namespace tex2obj::verifier

#endif
