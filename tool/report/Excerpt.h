// The source line under a diagnostic.

#ifndef TEX2OBJ_REPORT_EXCERPT_H
#define TEX2OBJ_REPORT_EXCERPT_H

#include "tool/model/Diagnostic.h"

namespace tex2obj {

/// A source line as a terminal can show it: printable, with tabs expanded, and
/// cut to the part around the location if it is long.
struct Excerpt {
  std::string Text;
  /// How many terminal columns of Text come before the location.
  unsigned Caret = 0;
};

Excerpt makeExcerpt(const Location &Where);

} // namespace tex2obj

#endif
