// Digests the live regions around each watched launch.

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
  /// Records what it ends up holding, so call it while it is still there.
  void remove(Key Id);
  /// Drops regions without touching the device, which may be gone.
  void forget(const Device &Where,
              llvm::function_ref<bool(const LiveRegion &)> Which);
  const LiveRegion *
  find(llvm::function_ref<bool(const LiveRegion &)> Which) const;

  /// A kernel that was loaded and reads a reference.
  void addReader(llvm::StringRef Symbol);
  /// A kernel that is about to be launched for the first time.
  uint32_t addKernel(const Kernel &New);
  void unwatchedLaunch(uint32_t KernelIndex);
  /// Returns whether the plan wants the launch's arguments and samplers.
  bool beforeLaunch(Device &Where);
  void describeLaunch(std::vector<std::pair<uint32_t, uint64_t>> Arguments,
                      std::vector<std::string> Samplers);
  void afterLaunch(Launch What);
  /// Something other than a recorded launch may write to device memory. Until
  /// then, a step starts from the digests with which the last one ended.
  void memoryMayChange() { Latest.reset(); }
  /// Any memory may be about to go away: records what all of it holds.
  void end();
  /// While a graph is captured, the recorder never waits for the device.
  void setCapturing(bool Now);

  void countObjects(uint64_t Alive);
  void countUnobserved();
  /// See Trace::BlindSpots.
  void addBlindSpot(const llvm::Twine &What);

private:
  struct Tracked {
    Device *Where;
    Key Id;
    LiveRegion Memory;
    /// AllLaunches when it was made, or when its ending was last recorded.
    uint64_t SettledAt = 0;
    /// The name under which it ends, if it has no other.
    std::string UnwatchedName;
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
  void closeStep();
  void recordEndings(llvm::ArrayRef<Tracked *> Candidates);
  llvm::Error writeEndings(Device &Where, llvm::ArrayRef<Tracked *> Which);
  void writeInitialContents();
  llvm::Error openStep(Device &Where);
  llvm::Error writeStep(OpenStep &Closing);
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
  bool Stopped = false, IsCapturing = false;

  std::vector<Tracked> Unnamed;
  std::map<uint32_t, Tracked> Regions;
  std::multimap<Key, uint32_t> RegionsByKey;
  /// Devices whose selection is up to date, with that selection. What is
  /// shared with the host comes first.
  std::map<const Device *, std::vector<const LiveRegion *>> Selected;
  /// As of the last selection.
  std::vector<Span> Spans;
  uint32_t RegionCount = 0, AllocationCount = 0, UnwatchedCount = 0;
  /// Regions from this index on have not been seen by a step.
  uint32_t FirstUnseen = 0;
  uint32_t KernelCount = 0;
  uint64_t AllLaunches = 0;
  std::set<std::string> BlindSpots;

  std::optional<OpenStep> Open;
  /// How the last step ended, while only the host can have changed that.
  std::optional<std::pair<const Device *, Digests>> Latest;
  uint64_t LaunchCount = 0, ScheduledEnd = 0, CostSoFar = 0;
  uint64_t PeakObjects = 0, Unobserved = 0;
  std::set<std::pair<uint64_t, uint64_t>> Mappings;
};

} // namespace tex2obj::verifier

#endif
