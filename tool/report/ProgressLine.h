// Progress on a terminal.

#ifndef TEX2OBJ_REPORT_PROGRESSLINE_H
#define TEX2OBJ_REPORT_PROGRESSLINE_H

#include "llvm/Support/raw_ostream.h"
#include <string>

namespace tex2obj {

/// One line of a terminal that shows how far a stage is. It is erased when the
/// stage ends, and on destruction.
class ProgressLine {
public:
  explicit ProgressLine(llvm::raw_ostream &Terminal) : Terminal(Terminal) {}
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine() { show(""); }

  /// A \p Total of 0 means that the stage cannot be measured.
  void operator()(llvm::StringRef Stage, size_t Done, size_t Total);

private:
  void show(std::string Line);

  llvm::raw_ostream &Terminal;
  std::string Shown;
};

} // namespace tex2obj

#endif
