// Decides whether output may hold escape sequences.

#ifndef TEX2OBJ_REPORT_ESCAPES_H
#define TEX2OBJ_REPORT_ESCAPES_H

#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

namespace tex2obj {

/// Whether \p OS is a terminal that understands escape sequences.
inline bool takesEscapes(const llvm::raw_ostream &OS) {
  // LLVM's has_colors() knows only a short list of terminals.
  llvm::StringRef Terminal = std::getenv("TERM");
  return OS.is_displayed() && !Terminal.empty() && Terminal != "dumb";
}

} // namespace tex2obj

#endif
