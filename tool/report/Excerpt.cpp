#include "tool/report/Excerpt.h"
#include "tool/report/Text.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace tex2obj {

constexpr size_t TabWidth = 8;
/// In characters.
constexpr size_t LongestExcerpt = 120;

Excerpt makeExcerpt(const Location &Where) {
  StringRef Rest = StringRef(Where.LineText).rtrim('\r');
  Rest.consume_front(ByteOrderMark);
  const char *Target =
      Where.LineText.data() +
      std::min<size_t>(std::max(Where.Column, 1U) - 1, Where.LineText.size());

  std::vector<StringRef> Characters;
  size_t AtCaret = 0;
  while (!Rest.empty() && Characters.size() <= AtCaret + LongestExcerpt) {
    Characters.push_back(takeCharacter(Rest));
    if (Characters.back().end() <= Target)
      AtCaret = Characters.size();
  }
  size_t End = std::min(Characters.size(),
                        std::max(AtCaret + LongestExcerpt / 2, LongestExcerpt));
  size_t Begin = End - std::min(End, LongestExcerpt);

  Excerpt Result{Begin > 0 ? "..." : ""};
  size_t Width = Result.Text.size();
  for (size_t I = Begin; I < End; ++I) {
    std::string Shown = Characters[I] == "\t"
                            ? std::string(TabWidth - Width % TabWidth, ' ')
                            : printable(Characters[I]);
    Result.Text += Shown;
    Width += sys::unicode::columnWidthUTF8(Shown);
    if (I < AtCaret)
      Result.Caret = Width;
  }
  if (End < Characters.size())
    Result.Text += "...";
  return Result;
}

} // namespace tex2obj
