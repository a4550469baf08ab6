#ifndef TEX2OBJ_UNITTESTS_VERIFY_SIMULATION_H
#define TEX2OBJ_UNITTESTS_VERIFY_SIMULATION_H

#include "tool/verify/runner/Session.h"
#include "tool/verify/tracer/Recorder.h"
#include <deque>

namespace tex2obj::verifier {

/// One run of a pretend CUDA program: its kernels are functions and its device
/// memory is the host's. The real recorder writes its trace.
class SimulatedRun {
public:
  SimulatedRun(Side Build, unsigned Number, const Plan &Orders,
               std::string Folder);
  ~SimulatedRun();

  bool isMigrated() const { return Build != Side::Original; }

  template <typename T>
  T *allocate(size_t Count, llvm::StringRef Kind = "linear") {
    return static_cast<T *>(allocateBytes(Count * sizeof(T), Kind));
  }
  void release(void *Address);

  /// \p Output is the kernel's first argument.
  void launch(llvm::StringRef Symbol, const void *Output,
              llvm::function_ref<void()> Kernel);
  /// The same for a kernel that reads no reference on either side.
  void launchPlain(llvm::StringRef Symbol, const void *Output,
                   llvm::function_ref<void()> Kernel);
  void writeFile(llvm::StringRef Name, llvm::StringRef Bytes);

  const Side Build;
  /// Counts the runs of all sides, from 1.
  const unsigned Number;
  /// Whether the tracer waits after each launch.
  const bool IsSerialized;
  std::string Output;
  int Status = 0;
  /// False for a program that ends through _exit.
  bool RunsExitHandlers = true;
  /// These describe the launches that follow.
  unsigned References = isMigrated() ? 0 : 1;
  bool OnStream = false, UsesAtomics = false;
  uint64_t Geometry = 0;
  /// No copy or other kernel comes before them.
  bool IsBackToBack = false;
  std::optional<std::string> Fault;
  /// What the tracer has read so far.
  uint64_t DigestedBytes = 0;

  Recorder &recorder() { return Record; }

private:
  void *allocateBytes(size_t Bytes, llvm::StringRef Kind);

  std::string Folder, Text, Values;
  llvm::raw_string_ostream TextStream{Text}, ValuesStream{Values};
  Recorder Record;
  std::unique_ptr<Device> Memory;
  std::deque<std::vector<uint64_t>> Allocations;
  std::map<llvm::StringRef, uint32_t> Kernels;
};

using Program = std::function<void(SimulatedRun &)>;

/// `blur(float*)`
constexpr llvm::StringRef Blur = "_Z4blurPf";

Settings blurSettings();
/// Those of `--against`.
Settings portSettings(bool AcrossToolkits = false);

/// A verdict in both of its printed forms.
struct Judged {
  int Exit = 0;
  std::string Text;
  llvm::json::Value Json = nullptr;
  /// How often a program was run.
  unsigned Runs = 0;

  /// The member \p Key of the first finding of that kind, as JSON text; empty
  /// if there is none.
  std::string fact(llvm::StringRef Kind, llvm::StringRef Key) const;
};

Judged judgeRuns(Settings How, const Executor &Execute);
Judged simulate(const Program &Main, const Settings &How = blurSettings());

} // namespace tex2obj::verifier

#endif
