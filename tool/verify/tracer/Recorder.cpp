#include "tool/verify/tracer/Recorder.h"
#include "tool/verify/common/Records.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tex2obj::verifier {

Recorder::Recorder(Plan Orders, unsigned Process, raw_ostream &Text,
                   raw_ostream &Values)
    : Orders(std::move(Orders)), Process(Process), Text(Text), Values(Values) {
  writeRecord(Text, "tex2obj-trace", TraceVersion);
  flush();
}

/// The program may crash or hang at any time, and the trace must say where.
void Recorder::flush() {
  Values.flush();
  Text.flush();
  // The runner refuses such a trace, so there is no use in filling the disk.
  Stopped |= Text.tell() > MaxTraceBytes;
}

void Recorder::giveUp(Error Why) {
  if (!Why)
    return;
  writeRecord(Text, "problem", toString(std::move(Why)));
  Stopped = true;
  flush();
}

void Recorder::add(Device &Where, Key Id, LiveRegion Memory, bool Clear) {
  if (Stopped || Memory.Bytes == 0)
    return;
  if (Clear)
    giveUp(Where.clear(Memory));
  if (Memory.Name.empty())
    Unnamed.push_back({&Where, Id, std::move(Memory), AllLaunches});
  else
    track({&Where, Id, std::move(Memory), AllLaunches});
}

void Recorder::track(Tracked New) {
  LiveRegion &Memory = New.Memory;
  Memory.Index = RegionCount++;
  writeRecord(Text, "region", Memory.Name, Memory.Kind, Memory.Address,
              Memory.Bytes, Memory.RowBytes,
              Memory.Type ? Memory.Type->name() : "?");
  RegionsByKey.emplace(New.Id, Memory.Index);
  Selected.clear();
  Regions.emplace(RegionCount - 1, std::move(New));
}

void Recorder::remove(Key Id) {
  std::vector<Tracked *> Leaving;
  for (Tracked &Each : Unnamed)
    if (Each.Id == Id)
      Leaving.push_back(&Each);
  auto [Begin, End] = RegionsByKey.equal_range(Id);
  for (auto [_, Index] : make_range(Begin, End))
    if (auto Found = Regions.find(Index); Found != Regions.end()) {
      Leaving.push_back(&Found->second);
      if (Found->second.Memory.Writable)
        closeStep();
    }
  recordEndings(Leaving);

  erase_if(Unnamed, [&](const Tracked &Each) { return Each.Id == Id; });
  for (auto [_, Index] : make_range(Begin, End))
    if (Regions.erase(Index)) {
      writeRecord(Text, "freed", Index);
      Selected.clear();
    }
  RegionsByKey.erase(Begin, End);
}

void Recorder::end() {
  closeStep();
  std::vector<Tracked *> All;
  append_range(All, make_pointer_range(Unnamed));
  for (Tracked &Each : make_second_range(Regions))
    All.push_back(&Each);
  recordEndings(All);
}

void Recorder::setCapturing(bool Now) {
  closeStep();
  IsCapturing = Now;
}

/// Passes over those that no launch can have changed since they settled.
void Recorder::recordEndings(ArrayRef<Tracked *> Candidates) {
  MapVector<Device *, std::vector<Tracked *>> ByDevice;
  for (Tracked *Each : Candidates)
    if (Each->Memory.Writable && Each->SettledAt != AllLaunches)
      ByDevice[Each->Where].push_back(Each);
  for (auto &[Where, Which] : ByDevice)
    if (!Stopped && !IsCapturing && finish(*Where))
      giveUp(writeEndings(*Where, Which));
  flush();
}

Error Recorder::writeEndings(Device &Where, ArrayRef<Tracked *> Which) {
  Selected.erase(&Where);
  if (Error Failure = Where.select(
          map_to_vector(Which,
                        [](const Tracked *Each) { return &Each->Memory; }),
          Spans))
    return Failure;
  Expected<std::vector<Digest>> Blocks = Where.digest(Which.size());
  if (!Blocks)
    return Blocks.takeError();
  auto Next = Blocks->begin();
  for (Tracked *Each : Which) {
    const LiveRegion &Memory = Each->Memory;
    Digest Sum;
    for (uint64_t Index = 0; Index < Memory.blockCount(); ++Index)
      Sum += *Next++;
    if (Memory.Name.empty() && Each->UnwatchedName.empty())
      Each->UnwatchedName = (UnwatchedPrefix + Twine(++UnwatchedCount)).str();
    writeRecord(Text, "ended",
                Memory.Name.empty() ? Each->UnwatchedName : Memory.Name,
                Memory.Bytes, Sum.Raw, Sum.Relocated);
    Each->SettledAt = AllLaunches;
  }
  return Error::success();
}

void Recorder::forget(const Device &Where,
                      function_ref<bool(const LiveRegion &)> Which) {
  if (Open && Open->Where == &Where)
    Open.reset();
  Selected.clear();
  auto Goes = [&](const Tracked &Each) {
    return Each.Where == &Where && Which(Each.Memory);
  };
  erase_if(Unnamed, Goes);
  std::erase_if(Regions, [&](const auto &Entry) {
    if (!Goes(Entry.second))
      return false;
    writeRecord(Text, "freed", Entry.first);
    return true;
  });
}

const LiveRegion *
Recorder::find(function_ref<bool(const LiveRegion &)> Which) const {
  for (const Tracked &Each : make_second_range(Regions))
    if (Which(Each.Memory))
      return &Each.Memory;
  return nullptr;
}

void Recorder::addReader(StringRef Symbol) {
  writeRecord(Text, "reader", Symbol);
  flush();
}

uint32_t Recorder::addKernel(const Kernel &New) {
  writeRecord(Text, "kernel", New.Symbol, New.References, New.MayUseAtomics,
              New.Geometry);
  return KernelCount++;
}

void Recorder::unwatchedLaunch(uint32_t KernelIndex) {
  ++AllLaunches;
  writeRecord(Text, "unwatched", KernelIndex);
}

/// The next step's length. It doubles each time that digesting has cost a few
/// more seconds, counted in bytes so that every run has the same steps.
uint64_t Recorder::scheduleStep(const Device &Where) {
  constexpr uint64_t CostOfWaiting = uint64_t{128} << 20;
  constexpr uint64_t CostOfMappedByte = 64;
  constexpr uint64_t CostToDouble = uint64_t{2} << 40;
  if (Orders.Every)
    return Orders.Every;
  uint64_t Doublings = std::min<uint64_t>(CostSoFar / CostToDouble, 32);
  CostSoFar += CostOfWaiting;
  for (const Tracked &Each : make_second_range(Regions))
    if (Each.Where == &Where && Each.Memory.Writable)
      // Whole mebibytes, since a functor's new member must not shift the steps.
      CostSoFar += alignDown(Each.Memory.Bytes, 1 << 20) *
                   (Each.Memory.Kind == "mapped" ? CostOfMappedByte : 1);
  return uint64_t{1} << Doublings;
}

bool Recorder::beforeLaunch(Device &Where) {
  uint64_t Number = LaunchCount + 1;
  if (Open && (Open->Where != &Where || Orders.isSingle({Process, Number})))
    closeStep();
  if (Stopped)
    return false;
  for (Tracked &New : std::exchange(Unnamed, {})) {
    New.Memory.Name = "allocation " + std::to_string(++AllocationCount);
    track(std::move(New));
  }
  if (Number > ScheduledEnd)
    ScheduledEnd = SaturatingAdd(LaunchCount, scheduleStep(Where));
  if (!Open && finish(Where))
    giveUp(openStep(Where));
  return !Stopped && Orders.Keep.contains({Process, Open->Record.First});
}

void Recorder::describeLaunch(
    std::vector<std::pair<uint32_t, uint64_t>> Arguments,
    std::vector<std::string> Samplers) {
  Open->Record.Arguments = std::move(Arguments);
  Open->Record.Samplers = std::move(Samplers);
}

void Recorder::afterLaunch(Launch What) {
  if (Stopped)
    return;
  ++LaunchCount;
  ++AllLaunches;
  writeRecord(Text, "launch", What.KernelIndex, What.Started, What.OnStream);
  flush();
  if (LaunchCount == ScheduledEnd || Orders.isSingle({Process, LaunchCount}))
    closeStep();
}

void Recorder::closeStep() {
  std::optional<OpenStep> Closing = std::exchange(Open, std::nullopt);
  if (Closing && !Stopped && finish(*Closing->Where))
    giveUp(writeStep(*Closing));
  flush();
}

bool Recorder::finish(Device &Where) {
  if (std::optional<std::string> Fault = Where.finish()) {
    writeRecord(Text, "fault", *Fault);
    Stopped = true;
    flush();
  }
  return !Stopped;
}

Error Recorder::openStep(Device &Where) {
  Open = OpenStep{&Where, Step{.First = LaunchCount + 1}};
  if (Error Failure = digest(Where).moveInto(Open->Before))
    return Failure;
  writeInitialContents();
  for (Block Which : blocksToKeep(*Open))
    if (Error Failure = keep(Where, Which).moveInto(Open->KeptBefore[Which]))
      return Failure;
  return Error::success();
}

void Recorder::writeInitialContents() {
  std::map<uint32_t, uint64_t> Sums;
  for (auto [Which, Contents] : make_range(
           Open->Before.lower_bound({FirstUnseen, 0}), Open->Before.end()))
    Sums[Which.first] += Contents.Relocated;
  for (auto [Index, Sum] : Sums)
    writeRecord(Text, "initial", Index, Sum);
  FirstUnseen = RegionCount;
}

Error Recorder::writeStep(OpenStep &Closing) {
  Digests After;
  if (Error Failure = digest(*Closing.Where).moveInto(After))
    return Failure;
  for (Block Which : make_first_range(Closing.Before))
    After.try_emplace(Which);
  for (auto [Which, Now] : After)
    if (Digest Then = Closing.Before[Which]; Then.Raw != Now.Raw)
      writeRecord(Text, "changed", Which.first, Which.second, Then.Raw,
                  Then.Relocated, Now.Raw, Now.Relocated);
  Latest.emplace(Closing.Where, std::move(After));

  for (Block Which : blocksToKeep(Closing)) {
    // A region that is younger than the step began as zeros.
    auto [Before, IsYounger] =
        Closing.KeptBefore.try_emplace(Which, Values.tell());
    if (IsYounger)
      Values.write_zeros(
          Regions.at(Which.first).Memory.block(Which.second).Bytes);
    Expected<uint64_t> Offset = keep(*Closing.Where, Which);
    if (!Offset)
      return Offset.takeError();
    Values.flush();
    writeRecord(Text, "kept", Which.first, Which.second, Before->second,
                *Offset);
  }

  for (auto [Position, Value] : Closing.Record.Arguments)
    writeRecord(Text, "argument", Position, Value);
  for (const std::string &Sampler : Closing.Record.Samplers)
    writeRecord(Text, "sampler", Sampler);
  writeRecord(Text, "step", Closing.Record.First, LaunchCount);
  return Error::success();
}

Error Recorder::select(Device &Where) {
  std::vector<const LiveRegion *> &Selection = Selected[&Where];
  Spans.clear();
  for (const Tracked &Each : make_second_range(Regions)) {
    if ((Each.Where == &Where || Each.Memory.IsPortable) &&
        Each.Memory.Writable)
      Selection.push_back(&Each.Memory);
    if (Each.Memory.Address)
      Spans.push_back(Each.Memory.span());
  }
  std::ranges::stable_partition(Selection, &LiveRegion::isSharedWithHost);
  std::ranges::sort(Spans, {}, &Span::Begin);
  Latest.reset();
  return Where.select(Selection, Spans);
}

Expected<Recorder::Digests> Recorder::digest(Device &Where) {
  if (!Selected.contains(&Where))
    if (Error Failure = select(Where))
      return Failure;
  ArrayRef<const LiveRegion *> Unknown = Selected.at(&Where);
  Digests Result;
  if (auto Known = std::exchange(Latest, std::nullopt);
      Known && Known->first == &Where) {
    Result = std::move(Known->second);
    Unknown = Unknown.take_while(std::mem_fn(&LiveRegion::isSharedWithHost));
  }
  Expected<std::vector<Digest>> Fresh = Where.digest(Unknown.size());
  if (!Fresh)
    return Fresh.takeError();
  auto Next = Fresh->begin();
  for (const LiveRegion *Memory : Unknown)
    for (uint32_t Index = 0; Index < Memory->blockCount(); ++Index, ++Next)
      if (*Next == Digest{})
        Result.erase({Memory->Index, Index});
      else
        Result.insert_or_assign(Result.end(), {Memory->Index, Index}, *Next);
  return Result;
}

std::vector<Recorder::Block>
Recorder::blocksToKeep(const OpenStep &During) const {
  std::vector<Block> Blocks;
  auto Wanted = Orders.Keep.find({Process, During.Record.First});
  if (Wanted == Orders.Keep.end())
    return Blocks;
  for (const BlockId &Id : Wanted->second)
    for (const LiveRegion *Memory : Selected.at(During.Where))
      if (Memory->Name == Id.RegionName && Id.Index < Memory->blockCount())
        Blocks.emplace_back(Memory->Index, Id.Index);
  return Blocks;
}

Expected<uint64_t> Recorder::keep(Device &Where, Block Which) {
  Expected<std::string> Bytes =
      Where.read(Regions.at(Which.first).Memory, Which.second);
  if (!Bytes)
    return Bytes.takeError();
  for (uint64_t At = 0; At < Bytes->size(); At += 8)
    if (couldBeAddress(bitsAt(*Bytes, At, 8))) {
      writeMappings();
      break;
    }
  uint64_t Offset = Values.tell();
  Values << *Bytes;
  return Offset;
}

/// They tell a stored address from a number, where it leads to no region.
void Recorder::writeMappings() {
  auto Maps = MemoryBuffer::getFileAsStream("/proc/self/maps");
  if (!Maps)
    return;
  for (StringRef Line : split((*Maps)->getBuffer(), '\n')) {
    uint64_t Begin = 0, End = 0;
    if (!Line.consumeInteger(16, Begin) && Line.consume_front("-") &&
        !Line.consumeInteger(16, End) && Mappings.emplace(Begin, End).second)
      writeRecord(Text, "mapped", Begin, End - Begin);
  }
}

void Recorder::countObjects(uint64_t Alive) {
  if (Alive <= PeakObjects)
    return;
  PeakObjects = Alive;
  writeRecord(Text, "objects", Alive);
}

void Recorder::countUnobserved() {
  writeRecord(Text, "unobserved", ++Unobserved);
  flush();
}

void Recorder::addBlindSpot(const Twine &What) {
  if (!BlindSpots.insert(What.str()).second)
    return;
  writeRecord(Text, "blind", What.str());
  flush();
}

} // namespace tex2obj::verifier
