#include "unittests/verify/Simulation.h"
#include "tool/verify/common/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

class HostDevice final : public Device {
public:
  HostDevice(const std::optional<std::string> &Fault, uint64_t &DigestedBytes)
      : Fault(Fault), DigestedBytes(DigestedBytes) {}

  std::optional<std::string> finish() override { return Fault; }

  Error clear(const LiveRegion &Memory) override {
    std::fill_n(reinterpret_cast<char *>(Memory.Address), Memory.Bytes, 0);
    return Error::success();
  }

  Error select(ArrayRef<const LiveRegion *> Regions,
               ArrayRef<Span> Known) override {
    Selection = Regions;
    Spans = Known;
    return Error::success();
  }

  Expected<std::vector<Digest>> digest(size_t Count) override {
    std::vector<Digest> Digests;
    for (const LiveRegion *Memory : ArrayRef(Selection).take_front(Count))
      for (uint64_t Block = 0; Block < Memory->blockCount(); ++Block) {
        auto [Offset, Bytes] = Memory->block(Block);
        DigestedBytes += Bytes;
        Digests.push_back(digestWords({Memory->Address + Offset, Bytes}, 0, 1,
                                      Spans.data(), Spans.size()));
      }
    return Digests;
  }

  Expected<std::string> read(const LiveRegion &Memory,
                             uint32_t Block) override {
    auto [Offset, Bytes] = Memory.block(Block);
    return std::string(reinterpret_cast<char *>(Memory.Address + Offset),
                       Bytes);
  }

private:
  const std::optional<std::string> &Fault;
  uint64_t &DigestedBytes;
  std::vector<const LiveRegion *> Selection;
  std::vector<Span> Spans;
};

void save(const Twine &Path, StringRef Bytes) {
  std::ignore = sys::fs::create_directories(sys::path::parent_path(Path.str()));
  cantFail(writeToOutput(Path.str(), [&](raw_ostream &Out) {
    Out << Bytes;
    return Error::success();
  }));
}

} // namespace

SimulatedRun::SimulatedRun(Side Build, unsigned Number, const Plan &Orders,
                           std::string Folder)
    : Build(Build), Number(Number), IsSerialized(Orders.Every != UINT64_MAX),
      Folder(std::move(Folder)), Record(Orders, 0, TextStream, ValuesStream),
      Memory(std::make_unique<HostDevice>(Fault, DigestedBytes)) {}

SimulatedRun::~SimulatedRun() {
  if (RunsExitHandlers)
    Record.end();
  save(Folder + "/trace-0", Text);
  save(Folder + "/values-0", Values);
  save(Folder + "/stdout", Output);
  save(Folder + "/stderr", "");
  save(Folder + "/status", std::to_string(Status));
}

void *SimulatedRun::allocateBytes(size_t Bytes, StringRef Kind) {
  // Each run gets other addresses, and other leftovers in them.
  void *Address =
      &Allocations.emplace_back(Number + Bytes / 8 + 2, Number)[Number];
  auto Id = reinterpret_cast<uint64_t>(Address);
  Record.add(*Memory, Id, {{"", Kind.str(), Id, Bytes}},
             /*Clear=*/true);
  return Address;
}

void SimulatedRun::release(void *Address) {
  Record.remove(reinterpret_cast<uint64_t>(Address));
}

void SimulatedRun::launch(StringRef Symbol, const void *Output,
                          function_ref<void()> Kernel) {
  auto [Entry, IsNew] = Kernels.try_emplace(Symbol);
  if (IsNew)
    Entry->second = Record.addKernel({.Symbol = Symbol.str(),
                                      .References = References,
                                      .MayUseAtomics = UsesAtomics,
                                      .Geometry = Geometry});
  if (IsNew && References)
    Record.addReader(Symbol);
  if (!References && !Record.plan().watches(Symbol)) {
    Record.unwatchedLaunch(Entry->second);
    Record.memoryMayChange();
    return Kernel();
  }
  if (!IsBackToBack)
    Record.memoryMayChange();
  if (Record.beforeLaunch(*Memory))
    Record.describeLaunch({{0, reinterpret_cast<uint64_t>(Output)}},
                          {isMigrated() ? "argument 2: wrap" : "image: clamp"});
  Kernel();
  Record.afterLaunch({Entry->second, /*Started=*/true, OnStream});
}

void SimulatedRun::launchPlain(StringRef Symbol, const void *Output,
                               function_ref<void()> Kernel) {
  SaveAndRestore Plain(References, 0U);
  launch(Symbol, Output, Kernel);
}

void SimulatedRun::writeFile(StringRef Name, StringRef Bytes) {
  save(Folder + "/files/" + Name, Bytes);
}

Settings blurSettings() {
  return {.WhyNoCurrent = "no current", .TimeoutSeconds = 9};
}

Settings portSettings(bool AcrossToolkits) {
  Settings How = blurSettings();
  How.IsPort = true;
  How.AcrossToolkits = AcrossToolkits;
  return How;
}

std::string Judged::fact(StringRef Kind, StringRef Key) const {
  for (const json::Value &Each : *Json.getAsObject()->getArray("findings"))
    if (const json::Object &Found = *Each.getAsObject();
        Found.getString("kind") == Kind && Found.get(Key))
      return formatv("{0}", *Found.get(Key));
  return "";
}

Judged judgeRuns(Settings How, const Executor &Execute) {
  Judged Result;
  Verdict Found = cantFail(judge(How, [&](Side Build, const Plan &Orders) {
    ++Result.Runs;
    return Execute(Build, Orders);
  }));
  Found.Gpu = "a test";
  Result.Exit = static_cast<int>(Found.exitCode());
  std::string Json;
  for (std::string *Form : {&Result.Text, &Json}) {
    raw_string_ostream Out(*Form);
    How.Json = Form == &Json;
    Found.print(Out, How);
  }
  Result.Json = cantFail(json::parse(Json));
  return Result;
}

Judged simulate(const Program &Main, const Settings &How) {
  std::unique_ptr<Scratch> Work = cantFail(Scratch::create());
  unsigned Number = 0;
  return judgeRuns(How, [&](Side Build, const Plan &Orders) {
    std::string Folder = formatv("{0}/{1}", Work->path(), ++Number);
    SimulatedRun Run(Build, Number, Orders, Folder);
    Main(Run);
    return Folder;
  });
}

} // namespace tex2obj::verifier
