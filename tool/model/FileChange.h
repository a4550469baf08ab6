// A whole file, before and after: what the stages that write are given.

#ifndef TEX2OBJ_MODEL_FILECHANGE_H
#define TEX2OBJ_MODEL_FILECHANGE_H

#include <optional>
#include <string>

namespace tex2obj {

struct FileChange {
  /// Absolute, with links resolved.
  std::string Path;
  /// The bytes that were read; none for a new file.
  std::optional<std::string> Before;
  std::string After;
};

} // namespace tex2obj

#endif
