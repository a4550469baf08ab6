#include "tool/verify/runner/Values.h"
#include "tool/verify/common/Names.h"
#include <cmath>

using namespace llvm;

namespace tex2obj::verifier {

RegionView::RegionView(const Trace &Process, const Step &During, StringRef Name)
    : Process(Process), During(During),
      Memory(Process.findRegion(Name, During)) {}

const KeptBlock *RegionView::kept(uint32_t Block) const {
  for (const KeptBlock &Each : During.Kept)
    if (&Process.Regions[Each.RegionIndex] == Memory && Each.Index == Block)
      return &Each;
  return nullptr;
}

Typing typeOf(const RegionView &View, uint32_t Block) {
  if (View.Memory->Type)
    return {*View.Memory->Type, false};
  std::vector<std::string> Types =
      parameterTypes(View.Process.kernelOf(View.During.Last).Symbol);
  std::vector<Element> Declared;
  for (auto [Position, Value] : View.During.Arguments)
    if (Position < Types.size() &&
        Value - View.Memory->Address < View.Memory->Bytes)
      if (auto Type = Element::fromPointerType(Types[Position]))
        Declared.push_back(*Type);
  // One allocation is sometimes carved into buffers of several types.
  if (!Declared.empty() && all_equal(Declared))
    return {Declared.front(), false};
  return {Element::guess(View.kept(Block)->After), true};
}

namespace {

/// Tells what a word in one run's memory points to.
class AddressSpace {
public:
  explicit AddressSpace(const RegionView &View)
      : Spans(View.Process.spans(View.During)),
        Mappings(View.Process.Mappings) {}

  uint64_t relocated(uint64_t Word) const {
    return relocate(Word, Spans.data(), Spans.size());
  }

  /// Into the host's memory or the device's heap, where all that can be said is
  /// that it is an address.
  bool isForeignAddress(uint64_t Word) const {
    return couldBeAddress(Word) && relocated(Word) == Word &&
           any_of(Mappings, [&](Extent Range) {
             return Word - Range.Address < Range.Bytes;
           });
  }

private:
  std::vector<Span> Spans;
  ArrayRef<Extent> Mappings;
};

bool differsByWriting(const KeptBlock &Left, const KeptBlock &Right,
                      uint64_t Offset, unsigned Bytes) {
  uint64_t End = std::min<uint64_t>(Offset + Bytes, Left.After.size());
  for (uint64_t At = Offset; At < End; ++At)
    if (Left.After[At] != Right.After[At] &&
        (Left.Before[At] != Left.After[At] ||
         Right.Before[At] != Right.After[At]))
      return true;
  return false;
}

struct WrittenValues {
  uint64_t Count = 0;
  double Typical = 0;
};

/// A value near the top, since a sum that cancels has the error of its terms.
/// Not the largest, and among distinct ones, since FLT_MAX must excuse nothing.
WrittenValues measureWritten(const RegionView &View, ArrayRef<uint32_t> Blocks,
                             Element Type) {
  constexpr uint64_t MaxSamples = 1 << 16;
  WrittenValues Result;
  std::vector<double> Sizes;
  for (uint32_t Block : Blocks) {
    const KeptBlock &Kept = *View.kept(Block);
    for (uint64_t At = 0; At < Kept.After.size(); At += Type.Bytes) {
      uint64_t Bits = bitsAt(Kept.After, At, Type.Bytes);
      if (Bits == bitsAt(Kept.Before, At, Type.Bytes))
        continue;
      // A reservoir sample, drawn the same way in every run.
      uint64_t Slot = mixWord(0, Result.Count) % (Result.Count + 1);
      if (Result.Count++ < MaxSamples)
        Sizes.push_back(std::abs(Type.value(Bits)));
      else if (Slot < MaxSamples)
        Sizes[Slot] = std::abs(Type.value(Bits));
    }
  }
  erase_if(Sizes,
           [](double Size) { return Size == 0 || !std::isfinite(Size); });
  sort(Sizes);
  Sizes.erase(unique(Sizes), Sizes.end());
  if (!Sizes.empty())
    Result.Typical = Sizes[(Sizes.size() - 1) * 9 / 10];
  return Result;
}

void tally(ValueDifferences &Result, uint64_t Offset, uint64_t Left,
           uint64_t Right, Element Type, double Tolerance, double Typical) {
  double A = Type.value(Left), B = Type.value(Right);
  double Distance = std::abs(A - B), Relative = INFINITY;
  if (std::isnan(Distance))
    Distance = std::isnan(A) && std::isnan(B) ? 0 : INFINITY;
  if (Type.Kind == Element::Float && std::isfinite(Distance))
    Relative = Distance == 0
                   ? 0
                   : Distance / std::max({Typical, std::abs(A), std::abs(B)});
  if (Tolerance > 0 && Relative <= Tolerance) {
    ++Result.Tolerated;
    Result.LargestTolerated = std::max(Result.LargestTolerated, Distance);
    return;
  }
  if (Result.Count++ == 0)
    std::tie(Result.Offset, Result.Left, Result.Right) = {Offset, Left, Right};
  Result.LargestError = std::max(Result.LargestError, Distance);
  Result.NeededTolerance = std::max(Result.NeededTolerance, Relative);
}

} // namespace

ValueDifferences compareValues(const RegionView &Left, const RegionView &Right,
                               ArrayRef<uint32_t> Blocks, Element Type,
                               double Tolerance) {
  AddressSpace LeftSpace(Left), RightSpace(Right);
  WrittenValues Written = measureWritten(Left, Blocks, Type);
  ValueDifferences Result{.Written = Written.Count};
  for (uint32_t Block : Blocks) {
    const KeptBlock &L = *Left.kept(Block), &R = *Right.kept(Block);
    uint64_t Start = Left.Memory->block(Block).Address;
    for (uint64_t Word = 0; Word < L.After.size(); Word += 8) {
      uint64_t A = bitsAt(L.After, Word, 8), B = bitsAt(R.After, Word, 8);
      if (A == B || LeftSpace.relocated(A) == RightSpace.relocated(B) ||
          (LeftSpace.isForeignAddress(A) && RightSpace.isForeignAddress(B)))
        continue;
      for (uint64_t At = Word; At < Word + 8; At += Type.Bytes)
        if (differsByWriting(L, R, At, Type.Bytes))
          tally(Result, Start + At, bitsAt(L.After, At, Type.Bytes),
                bitsAt(R.After, At, Type.Bytes), Type, Tolerance,
                Written.Typical);
    }
  }
  return Result;
}

bool isPermutation(const RegionView &Left, const RegionView &Right,
                   ArrayRef<uint32_t> Blocks) {
  uint64_t Balance = 0;
  for (uint32_t Block : Blocks) {
    const KeptBlock &L = *Left.kept(Block), &R = *Right.kept(Block);
    for (uint64_t At = 0; At < L.After.size(); At += 4)
      if (differsByWriting(L, R, At, 4))
        Balance += mixWord(bitsAt(L.After, At, 4), 0) -
                   mixWord(bitsAt(R.After, At, 4), 0);
  }
  return Balance == 0;
}

} // namespace tex2obj::verifier
