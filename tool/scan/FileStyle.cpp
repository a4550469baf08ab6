#include "tool/scan/FileStyle.h"
#include "tool/scan/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using llvm::StringRef;

FileStyle detectStyle(const SourceFile &File) {
  FileStyle Style;
  std::vector<size_t> Widths;
  for (const StringRef Line : llvm::split(File.Text, '\n')) {
    Style.LineBreaks.push_back(Line.end() - File.Text.data());
    Widths.push_back(Line.rtrim().size());
  }
  for (const size_t Limit : {100, 80}) {
    const size_t Longer =
        llvm::count_if(Widths, [&](size_t Each) { return Each > Limit; });
    // A short file may just not have needed the room.
    if (Widths.size() > 50 && Longer * 100 <= Widths.size())
      Style.ColumnLimit = Limit;
  }
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 1; At < Tokens.size(); ++At) {
    if (Tokens[At - 1] != "{" || Tokens[At].InDirective)
      continue;
    StringRef Inner = File.indentation(Tokens[At].Offset);
    if (Inner.consume_front(File.indentation(Tokens[At - 1].Offset)) &&
        !Inner.empty()) {
      Style.Indent = Inner;
      break;
    }
  }
  return Style;
}

} // namespace tex2obj
