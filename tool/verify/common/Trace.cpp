#include "tool/verify/common/Trace.h"
#include "tool/verify/common/Names.h"
#include "tool/verify/common/Records.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <numeric>

using namespace llvm;

namespace tex2obj::verifier {

uint64_t Region::blockBytes() const {
  uint64_t Wanted = std::clamp<uint64_t>(Bytes / 64, 1 << 20, 64 << 20);
  return alignTo(Wanted, Address ? 8 : std::lcm(std::max(RowBytes, 1UL), 8));
}

uint64_t Region::blockCount() const { return divideCeil(Bytes, blockBytes()); }

Extent Region::block(uint64_t Index) const {
  uint64_t Offset = Index * blockBytes();
  return {Offset, std::min(blockBytes(), Bytes - Offset)};
}

Span Region::span() const {
  return {Address, Address + Bytes, xxh3_64bits(Name)};
}

std::string Region::describe() const {
  return formatv("{0} ({1}{2}{3} bytes)", Name, Kind, Kind.empty() ? "" : ", ",
                 Bytes);
}

bool Trace::mayUseAtomics() const {
  return any_of(Kernels, std::mem_fn(&Kernel::MayUseAtomics));
}

const Step *Trace::stepFrom(uint64_t First) const {
  auto Found = std::ranges::lower_bound(Steps, First, {}, &Step::First);
  return Found != Steps.end() && Found->First == First ? &*Found : nullptr;
}

static auto regionsDuring(const Trace &Process, const Step &During) {
  size_t Index = &During - Process.Steps.data();
  return make_filter_range(Process.Regions, [Index](const TracedRegion &Each) {
    return Each.Born <= Index && Index < Each.Freed;
  });
}

std::vector<Span> Trace::spans(const Step &During) const {
  std::vector<Span> Spans;
  for (const Region &Each : regionsDuring(*this, During))
    if (Each.Address)
      Spans.push_back(Each.span());
  std::ranges::sort(Spans, {}, &Span::Begin);
  return Spans;
}

const Region *Trace::findRegion(StringRef Name, const Step &During) const {
  for (const Region &Each : regionsDuring(*this, During))
    if (Each.Name == Name)
      return &Each;
  return nullptr;
}

namespace {

/// A step's records come first and its `step` record last, so that a step which
/// a crash cut short is dropped.
class TraceParser {
public:
  explicit TraceParser(StringRef Values) : Values(Values) {}

  bool accept(Record &Line) {
    StringRef Keyword = Line.keyword();
    if (!Version)
      return Keyword == "tex2obj-trace" && Line.read(Version) &&
             Version == TraceVersion;
    if (Keyword == "launch")
      return launch(Line);
    if (Keyword == "unwatched")
      return Line.read(Result.Sequence.emplace_back()) &&
             Result.Sequence.back() < Result.Kernels.size();
    if (Keyword == "changed")
      return changed(Line);
    if (Keyword == "step")
      return step(Line);
    if (Keyword == "kept")
      return kept(Line);
    if (Keyword == "kernel")
      return kernel(Line);
    if (Keyword == "region")
      return region(Line);
    if (Keyword == "freed")
      return freed(Line);
    if (Keyword == "initial")
      return initial(Line);
    if (Keyword == "ended")
      return ended(Line);
    if (std::string Text; Keyword == "reader" && Line.read(Text)) {
      Result.Readers.insert(boundedName(Text));
      return true;
    }
    if (std::string Text; Keyword == "blind" && Line.read(Text)) {
      Result.BlindSpots.insert(Text);
      return true;
    }
    if (Keyword == "argument") {
      auto &[Position, Value] = Open.Arguments.emplace_back();
      return Line.read(Position, Value);
    }
    if (Keyword == "mapped") {
      auto &[Address, Bytes] = Result.Mappings.emplace_back();
      return Line.read(Address, Bytes);
    }
    return (Keyword == "sampler" && Line.read(Open.Samplers.emplace_back())) ||
           (Keyword == "objects" && Line.read(Result.PeakObjects)) ||
           (Keyword == "unobserved" && Line.read(Result.Unobserved)) ||
           (Keyword == "fault" && Line.read(Result.Fault)) ||
           (Keyword == "problem" && Line.read(Result.Problem));
  }

  Trace take() { return std::move(Result); }

private:
  /// The demangler recurses, so a long symbol could exhaust the stack.
  static std::string boundedName(std::string &Symbol) {
    constexpr size_t MaxSymbolBytes = 16 << 10;
    if (Symbol.size() > MaxSymbolBytes)
      Symbol = "(a kernel with a very long name)";
    return plainName(Symbol);
  }

  bool kernel(Record &Line) {
    Kernel &New = Result.Kernels.emplace_back();
    if (!Line.read(New.Symbol, New.References, New.MayUseAtomics, New.Geometry))
      return false;
    New.Role = New.Name = boundedName(New.Symbol);
    return true;
  }

  bool initial(Record &Line) {
    uint32_t Index = 0;
    uint64_t Contents = 0;
    if (!Line.read(Index, Contents) || Index >= Result.Regions.size())
      return false;
    Result.Regions[Index].Initial = Contents;
    return true;
  }

  bool ended(Record &Line) {
    std::string Name;
    Ending Last;
    if (!Line.read(Name, Last.Bytes, Last.Contents.Raw,
                   Last.Contents.Relocated))
      return false;
    Result.Endings[Name] = Last;
    return true;
  }

  bool region(Record &Line) {
    constexpr uint64_t MaxBytes = uint64_t{1} << 48;
    TracedRegion &New = Result.Regions.emplace_back();
    New.Born = Result.Steps.size();
    std::string Type;
    if (!Line.read(New.Name, New.Kind, New.Address, New.Bytes, New.RowBytes,
                   Type))
      return false;
    New.Type = Element::fromName(Type);
    return New.Bytes < MaxBytes && New.RowBytes <= New.Bytes;
  }

  bool freed(Record &Line) {
    uint32_t Index = 0;
    if (!Line.read(Index) || Index >= Result.Regions.size())
      return false;
    Result.Regions[Index].Freed = Result.Steps.size();
    return true;
  }

  bool launch(Record &Line) {
    Launch &New = Result.Launches.emplace_back();
    if (!Line.read(New.KernelIndex, New.Started, New.OnStream))
      return false;
    Result.Sequence.push_back(New.KernelIndex);
    return New.KernelIndex < Result.Kernels.size();
  }

  bool hasBlock(uint32_t RegionIndex, uint32_t Index) const {
    return RegionIndex < Result.Regions.size() &&
           Index < Result.Regions[RegionIndex].blockCount();
  }

  bool changed(Record &Line) {
    ChangedBlock &New = Open.Changed.emplace_back();
    return Line.read(New.RegionIndex, New.Index, New.Before.Raw,
                     New.Before.Relocated, New.After.Raw,
                     New.After.Relocated) &&
           hasBlock(New.RegionIndex, New.Index);
  }

  bool kept(Record &Line) {
    KeptBlock &New = Open.Kept.emplace_back();
    uint64_t Before = 0, After = 0;
    if (!Line.read(New.RegionIndex, New.Index, Before, After) ||
        !hasBlock(New.RegionIndex, New.Index))
      return false;
    uint64_t Bytes = Result.Regions[New.RegionIndex].block(New.Index).Bytes;
    New.Before = Values.substr(Before, Bytes);
    New.After = Values.substr(After, Bytes);
    return New.Before.size() == Bytes && New.After.size() == Bytes;
  }

  bool step(Record &Line) {
    uint64_t Previous = Result.Steps.empty() ? 0 : Result.Steps.back().Last;
    Step &New = Result.Steps.emplace_back(std::exchange(Open, {}));
    return Line.read(New.First, New.Last) && Previous < New.First &&
           New.First <= New.Last && New.Last <= Result.Launches.size();
  }

  StringRef Values;
  unsigned Version = 0;
  Trace Result;
  Step Open;
};

} // namespace

Expected<Trace> parseTrace(MemoryBufferRef Text, StringRef Values) {
  if (Text.getBufferSize() > MaxTraceBytes)
    return createStringError(
        formatv("the trace is larger than {0} MiB; compare less often with "
                "--every, or run a shorter test",
                MaxTraceBytes >> 20));
  TraceParser Parser(Values);
  if (Error Failure =
          readRecords(Text, [&](Record &Line) { return Parser.accept(Line); }))
    return Failure;
  return Parser.take();
}

} // namespace tex2obj::verifier
