// Places in source text, as byte offsets into the file as it was read.

#ifndef TEX2OBJ_MODEL_SITE_H
#define TEX2OBJ_MODEL_SITE_H

#include <compare>
#include <cstdint>
#include <utility>

namespace tex2obj {

using FileId = uint32_t;
constexpr FileId NoFile = UINT32_MAX;

/// A place in a file's text, the same in every unit and configuration.
struct Site {
  FileId File = NoFile;
  uint32_t Offset = 0;

  bool valid() const { return File != NoFile; }
  auto operator<=>(const Site &) const = default;
};

/// A file, and the index of one of its branches; 0 for the whole file.
using Region = std::pair<FileId, unsigned>;

struct Span {
  Site Begin;
  uint32_t Length = 0;

  static Span between(Site From, Site To) {
    return {From, To.Offset - From.Offset};
  }
  bool valid() const { return Begin.valid(); }
  Site end() const { return {Begin.File, Begin.Offset + Length}; }
  auto operator<=>(const Span &) const = default;
};

} // namespace tex2obj

#endif
