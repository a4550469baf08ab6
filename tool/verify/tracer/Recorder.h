#ifndef TEX2OBJ_VERIFY_TRACER_RECORDER_H
#define TEX2OBJ_VERIFY_TRACER_RECORDER_H

#include "tool/verify/common/Plan.h"
#include "tool/verify/tracer/Device.h"

namespace tex2obj::verifier {

/// Writes one process's trace. It knows nothing of CUDA, and is not
/// thread-safe. After a fault or a problem it records nothing more.
class Recorder {
public:
  /// Stands for a region until it is freed: an address or a handle.
  using Key = uint64_t;

  Recorder(Plan Orders, unsigned Process, llvm::raw_ostream &Text,
           llvm::raw_ostream &Values);

  const Plan &plan() const { return Orders; }
  bool stopped() const { return Stopped; }
  void giveUp(llvm::Error Why);

  /// \p Clear zeroes it, so that what was never written is the same in each
  /// run. Several regions may share a key. One without a name becomes
  /// "allocation N" if it is still there at the next launch: the support
  /// header's passing allocations must not shift the numbers, nor end a step.
  void add(Device &Where, Key Id, LiveRegion Memory, bool Clear);
  /// Call it while the memory is still there.
  void remove(Key Id);
  /// Drops regions without touching the device, which may be gone.
  void forget(const Device &Where,
              llvm::function_ref<bool(const LiveRegion &)> Which);
  const LiveRegion *
  find(llvm::function_ref<bool(const LiveRegion &)> Which) const;

  uint32_t addKernel(llvm::StringRef Symbol, unsigned References);
  /// Returns whether the plan wants the launch's arguments and samplers.
  bool beforeLaunch(Device &Where);
  void describeLaunch(std::vector<std::pair<uint32_t, uint64_t>> Arguments,
                      std::vector<std::string> Samplers);
  void afterLaunch(Launch What);
  /// Something other than a recorded launch may write to device memory. Until
  /// then, a step starts from the digests with which the last one ended.
  void memoryMayChange() { Latest.reset(); }
  /// Ends the open step early, since memory is about to go away.
  void closeStep();

  void countObjects(uint64_t Alive);
  void countUnobserved();

private:
  struct Tracked {
    Device *Where;
    Key Id;
    LiveRegion Memory;
  };
  /// A region's index and a block's.
  using Block = std::pair<uint32_t, uint32_t>;
  /// A block that is left out is all zeros.
  using Digests = std::map<Block, Digest>;
  struct OpenStep {
    Device *Where;
    Step Record;
    Digests Before;
    /// Offsets into the values file.
    std::map<Block, uint64_t> KeptBefore;
  };

  void track(Tracked New);
  llvm::Error openStep(Device &Where);
  llvm::Error writeStep(OpenStep &Ending);
  bool finish(Device &Where);
  llvm::Error select(Device &Where);
  llvm::Expected<Digests> digest(Device &Where);
  std::vector<Block> blocksToKeep(const OpenStep &During) const;
  llvm::Expected<uint64_t> keep(Device &Where, Block Which);
  uint64_t scheduleStep(const Device &Where);
  void writeMappings();
  void flush();

  Plan Orders;
  unsigned Process;
  llvm::raw_ostream &Text, &Values;
  bool Stopped = false;

  std::vector<Tracked> Unnamed;
  std::map<uint32_t, Tracked> Regions;
  std::multimap<Key, uint32_t> RegionsByKey;
  /// Devices whose selection is up to date, with that selection. What is
  /// shared with the host comes first.
  std::map<const Device *, std::vector<const LiveRegion *>> Selected;
  uint32_t RegionCount = 0, AllocationCount = 0, KernelCount = 0;

  std::optional<OpenStep> Open;
  /// How the last step ended, while only the host can have changed that.
  std::optional<std::pair<const Device *, Digests>> Latest;
  uint64_t LaunchCount = 0, ScheduledEnd = 0, CostSoFar = 0;
  uint64_t PeakObjects = 0, Unobserved = 0;
  std::set<std::pair<uint64_t, uint64_t>> Mappings;
};

} // namespace tex2obj::verifier

#endif
