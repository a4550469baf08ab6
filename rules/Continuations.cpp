// Keeps a macro's backslashes in their column when edits change a line's
// length.

#include "rules/Rule.h"

namespace tex2obj {
namespace {

void finish(Draft &Out) {
  std::set<std::pair<Span, llvm::StringRef>> Distinct;
  std::map<Site, int> Growth;
  for (const Edit &Each : Out.Edits) {
    const Site Begin = Each.Where.Begin;
    const uint32_t End = Out.Tree[Begin.File].lineEnd(Begin.Offset);
    if (Each.Where.end().Offset < End &&
        Each.Text.find('\n') == std::string::npos &&
        Distinct.emplace(Each.Where, Each.Text).second)
      Growth[{Begin.File, End}] += static_cast<int>(Each.Text.size()) -
                                   static_cast<int>(Each.Where.Length);
  }
  for (const auto &[End, Change] : Growth) {
    llvm::StringRef Line =
        llvm::StringRef(Out.Tree[End.File].Text).take_front(End.Offset);
    if (!Line.consume_back("\\"))
      continue;
    const auto Spare =
        static_cast<int>(Line.size() - Line.rtrim(' ').size()) - 1;
    const Site Backslash{End.File, End.Offset - 1};
    if (Spare > 0 && Change < 0)
      Out.add({{Backslash}, std::string(-Change, ' ')}, None);
    else if (Spare > 0 && Change > 0)
      Out.add(
          {Span::between({End.File, Backslash.Offset - std::min(Spare, Change)},
                         Backslash),
           ""},
          None);
  }
}

} // namespace

const Rule ContinuationsRule{nullptr, nullptr, finish};

} // namespace tex2obj
