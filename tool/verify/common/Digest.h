// Fingerprints of memory, which the host and the GPU compute alike.

#ifndef TEX2OBJ_VERIFY_COMMON_DIGEST_H
#define TEX2OBJ_VERIFY_COMMON_DIGEST_H

// Compiled for the GPU too, where there is no C++ library.
#include <stdint.h>

namespace tex2obj::verifier {

/// A fingerprint of some memory. It is a sum over 8-byte words, so the
/// difference of two digests is a fingerprint of just the words that changed.
struct Digest {
  uint64_t Raw = 0;
  /// With each pointer into an allocation replaced by where it points.
  uint64_t Relocated = 0;

  bool operator==(const Digest &) const = default;
  Digest operator-(Digest Other) const {
    return {Raw - Other.Raw, Relocated - Other.Relocated};
  }
  Digest &operator+=(Digest Other) {
    Raw += Other.Raw;
    Relocated += Other.Relocated;
    return *this;
  }
  /// Either form will do: data can look like a pointer in one run alone.
  bool matches(Digest Other) const {
    return Raw == Other.Raw || Relocated == Other.Relocated;
  }
};

/// An allocation's addresses, and a number that stands for it in every run.
struct Span {
  uint64_t Begin, End, Tag;
};

/// The span that holds \p Address or ends at it. \p Spans are sorted.
inline const Span *findSpan(uint64_t Address, const Span *Spans,
                            uint64_t Count) {
  if (Count == 0 || Address < Spans[0].Begin || Address > Spans[Count - 1].End)
    return nullptr;
  while (Count > 1) {
    uint64_t Half = Count / 2;
    if (Spans[Half].Begin <= Address)
      Spans += Half;
    Count -= Half;
  }
  return Address <= Spans->End ? Spans : nullptr;
}

inline uint64_t relocate(uint64_t Word, const Span *Spans, uint64_t Count) {
  const Span *Target = findSpan(Word, Spans, Count);
  return Target ? Target->Tag + (Word - Target->Begin) : Word;
}

/// SplitMix64's output function, keyed by the word's position.
inline uint64_t mixWord(uint64_t Word, uint64_t Index) {
  uint64_t Bits = Word + (Index + 1) * 0x9e3779b97f4a7c15;
  Bits = (Bits ^ (Bits >> 30)) * 0xbf58476d1ce4e5b9;
  Bits = (Bits ^ (Bits >> 27)) * 0x94d049bb133111eb;
  return Bits ^ (Bits >> 31);
}

/// Some bytes that the device can read.
struct Extent {
  uint64_t Address, Bytes;
};

/// The word at \p Index, with zeros for any bytes past the end.
inline uint64_t wordAt(Extent Memory, uint64_t Index) {
  const auto *Bytes = reinterpret_cast<const uint8_t *>(Memory.Address);
  uint64_t Word = 0;
  for (uint64_t At = Index * 8; At < Index * 8 + 8 && At < Memory.Bytes; ++At)
    Word |= uint64_t{Bytes[At]} << (At % 8 * 8);
  return Word;
}

/// Digests every \p Stride-th word of \p Memory from word \p First on. Zeroed
/// memory, which is what a new allocation holds, has the digest zero.
inline Digest digestWords(Extent Memory, uint64_t First, uint64_t Stride,
                          const Span *Spans, uint64_t SpanCount) {
  const uint64_t Lowest = SpanCount ? Spans[0].Begin : 0;
  const uint64_t Range = SpanCount ? Spans[SpanCount - 1].End - Lowest : 0;
  uint64_t Raw = 0, ByRelocation = 0;
  auto Add = [&](uint64_t Word, uint64_t Index) {
    uint64_t Mixed = Word ? mixWord(Word, Index) : 0;
    Raw += Mixed;
    if (Word - Lowest <= Range && Word) [[unlikely]]
      ByRelocation += mixWord(relocate(Word, Spans, SpanCount), Index) - Mixed;
  };

  // A GPU reaches its memory's speed only with several loads in flight.
  constexpr uint64_t Batch = 8;
  const auto *Words = reinterpret_cast<const uint64_t *>(Memory.Address);
  const uint64_t Whole = Memory.Address % 8 == 0 ? Memory.Bytes / 8 : 0;
  uint64_t Index = First;
  for (; Index + (Batch - 1) * Stride < Whole; Index += Batch * Stride) {
    uint64_t Loaded[Batch];
#pragma GCC unroll 8
    for (uint64_t Each = 0; Each < Batch; ++Each)
      Loaded[Each] = Words[Index + Each * Stride];
#pragma GCC unroll 8
    for (uint64_t Each = 0; Each < Batch; ++Each)
      Add(Loaded[Each], Index + Each * Stride);
  }
  for (; Index * 8 < Memory.Bytes; Index += Stride)
    Add(Index < Whole ? Words[Index] : wordAt(Memory, Index), Index);
  return {Raw, Raw + ByRelocation};
}

} // namespace tex2obj::verifier

#endif
