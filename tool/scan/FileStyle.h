// Detects a file's indentation and line width, for new text to follow.

#ifndef TEX2OBJ_SCAN_FILESTYLE_H
#define TEX2OBJ_SCAN_FILESTYLE_H

#include <cstdint>
#include <string>
#include <vector>

namespace tex2obj {

class SourceFile;

/// How a file is laid out.
struct FileStyle {
  std::vector<uint32_t> LineBreaks;
  /// One step of indentation.
  std::string Indent = "    ";
  /// The narrowest usual limit that it keeps to, but for a stray line.
  size_t ColumnLimit = 120;
};

FileStyle detectStyle(const SourceFile &File);

} // namespace tex2obj

#endif
