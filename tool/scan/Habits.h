#ifndef TEX2OBJ_SCAN_HABITS_H
#define TEX2OBJ_SCAN_HABITS_H

#include <cstdint>
#include <string>
#include <vector>

namespace tex2obj {

class SourceFile;

/// How a file is laid out.
struct Habits {
  std::vector<uint32_t> LineBreaks;
  /// One step of indentation.
  std::string Indent = "    ";
  /// The narrowest usual limit that it keeps to, but for a stray line.
  size_t ColumnLimit = 120;
};

Habits studyHabits(const SourceFile &File);

} // namespace tex2obj

#endif
