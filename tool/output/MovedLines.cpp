#include "tool/output/MovedLines.h"
#include "tool/inputs/Git.h"
#include "llvm/ADT/StringExtras.h"
#include <git2.h>
#include <map>

using namespace llvm;

namespace tex2obj {
namespace {

/// Lines that differ, counted from 0.
struct Hunk {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

int addHunk(const git_diff_delta *, const git_diff_hunk *Lines, void *Hunks) {
  // An empty range is given by the line before it.
  const size_t Old = Lines->old_start - (Lines->old_lines > 0),
               New = Lines->new_start - (Lines->new_lines > 0);
  static_cast<std::vector<Hunk> *>(Hunks)->push_back(
      {Old, Old + Lines->old_lines, New, New + Lines->new_lines});
  return 0;
}

size_t sharedStart(StringRef A, StringRef B) {
  return std::ranges::mismatch(A, B).in1 - A.begin();
}

size_t sharedEnd(StringRef A, StringRef B) {
  return std::mismatch(A.rbegin(), A.rend(), B.rbegin(), B.rend()).first -
         A.rbegin();
}

void follow(Location &Where, ArrayRef<Hunk> Hunks, ArrayRef<StringRef> Lines) {
  const size_t Old = Where.Line - 1;
  const Hunk *Next = partition_point(
      Hunks, [&](const Hunk &Each) { return Each.OldBegin <= Old; });
  if (Next == Hunks.begin())
    return;
  const Hunk &Last = Next[-1];
  if (Old >= Last.OldEnd || Last.NewBegin == Last.NewEnd) {
    Where.Line = Last.NewEnd + (std::max(Old, Last.OldEnd) - Last.OldEnd) + 1;
    return;
  }
  // The line itself was edited: take the new one that is most like it.
  const StringRef Text = StringRef(Where.LineText).rtrim('\r');
  const auto Likeness = [&](StringRef Line) {
    return sharedStart(Line, Text) + sharedEnd(Line, Text);
  };
  const StringRef *Best = std::ranges::max_element(
      Lines.begin() + Last.NewBegin, Lines.begin() + Last.NewEnd, {}, Likeness);
  if (const size_t Before = Where.Column - 1;
      Before > sharedStart(*Best, Text)) {
    const StringRef Word = Text.substr(Before).take_while(
        [](char C) { return isAlnum(C) || C == '_'; });
    const size_t Found = Text.size() - Before <= sharedEnd(*Best, Text)
                             ? Best->size() - (Text.size() - Before)
                             : Best->find(Word, sharedStart(*Best, Text));
    Where.Column =
        (Found == StringRef::npos ? sharedStart(*Best, Text) : Found) + 1;
  }
  Where.Line = Best - Lines.begin() + 1;
  Where.LineText = *Best;
}

} // namespace

void followEdits(ArrayRef<FileChange> Changes,
                 MutableArrayRef<Diagnostic> Diagnostics) {
  std::map<StringRef, std::vector<Location *>> Places;
  for (Diagnostic &Each : Diagnostics)
    Places[Each.Where.Path].push_back(&Each.Where);
  const GitLibrary Library;
  git_diff_options Options;
  git_diff_options_init(&Options, GIT_DIFF_OPTIONS_VERSION);
  Options.flags = GIT_DIFF_FORCE_TEXT;
  Options.context_lines = 0;
  for (const auto &[Path, Before, After] : Changes) {
    std::vector<Hunk> Hunks;
    if (!Before || !Places.contains(Path) ||
        git_diff_buffers(Before->data(), Before->size(), nullptr, After.data(),
                         After.size(), nullptr, &Options, nullptr, nullptr,
                         addHunk, nullptr, &Hunks) != 0)
      continue;
    std::vector<StringRef> Lines;
    for (const StringRef Line : split(After, '\n'))
      Lines.push_back(Line.rtrim('\r'));
    for (Location *Where : Places[Path])
      follow(*Where, Hunks, Lines);
  }
}

} // namespace tex2obj
