#include "tool/report/ProgressLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj {

void ProgressLine::operator()(StringRef Stage, size_t Done, size_t Total) {
  constexpr size_t BarWidth = 24;
  if (Total == 0)
    show(Stage.str() + "...");
  else if (Done >= Total)
    show("");
  else
    show(formatv("{0} [{1}{2}] {3}/{4}", Stage,
                 std::string(BarWidth * Done / Total, '='),
                 std::string(BarWidth - BarWidth * Done / Total, ' '), Done,
                 Total));
}

void ProgressLine::show(std::string Line) {
  if (Line == Shown)
    return;
  Terminal << "\r" + Line + "\x1B[K";
  Terminal.flush();
  Shown = std::move(Line);
}

} // namespace tex2obj
