#include "tool/verify/Makefiles.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

using namespace llvm;

namespace tex2obj::verifier {

std::string pathFrom(StringRef Folder, StringRef Path) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

static bool isMake(StringRef Word) { return Word == "make" || Word == "gmake"; }

Makefiles::Makefiles(StringRef Root, StringRef Copy, StringRef Command)
    : Root(Root), Copy(Copy) {
  SmallVector<StringRef> Words;
  SplitString(Command, Words, " \t\n;&|()'\"");
  std::string Folder = Root.str();
  for (auto [Index, Word] : enumerate(Words)) {
    auto ValueOf = [&](StringRef Option) -> StringRef {
      auto Own = ArrayRef(Words).drop_front(Index + 1).take_until(isMake);
      const StringRef *Found = find(Own, Option);
      return Own.end() - Found > 1 ? Found[1] : "";
    };
    if (Word == "cd" && Index + 1 < Words.size())
      Folder = resolvePath(Words[Index + 1], Folder);
    if (!isMake(Word))
      continue;
    std::string Start =
        ValueOf("-C").empty() ? Folder : resolvePath(ValueOf("-C"), Folder);
    if (!ValueOf("-f").empty())
      read(ValueOf("-f"), Start);
    else
      for (StringRef Name : {"GNUmakefile", "makefile", "Makefile"})
        read(Name, Start);
  }
}

Assignment Makefiles::lastOf(const Assignment &First) const {
  Assignment Result = First;
  for (const Assignment &Each :
       drop_begin(Assignments, &First - Assignments.data() + 1))
    if (Each.Name == First.Name && Each.Operator == "+")
      Result.Value += " " + Each.Value;
    else if (Each.Name == First.Name && Each.Operator != "?")
      Result = Each;
  return Result;
}

std::string Makefiles::expand(StringRef Words) const {
  std::string Result = Words.str();
  for (const Assignment &Each : reverse(Assignments))
    if (size_t At = Result.find("$(" + Each.Name + ")"); At != Result.npos)
      Result.replace(At, Each.Name.size() + 3, Each.Value);
  return Result;
}

void Makefiles::noteIfOutside(StringRef Word, StringRef Start) {
  Word = Word.substr(Word.find("../"));
  if (Word.empty())
    return;
  std::string Path = resolvePath(Word, Start);
  if (sys::fs::is_regular_file(Path))
    Path = sys::path::parent_path(Path).str();
  if (sys::fs::exists(Path) && !isWithin(Path, Root) && !isWithin(Root, Path))
    Outside.insert(Path);
}

void Makefiles::read(StringRef Name, StringRef Start) {
  static const Regex Sets(
      "^ *(export +)?([A-Za-z_][A-Za-z0-9_]*)[ \t]*([:?+]?)=[ \t]*(.*)$");
  std::string Path = resolvePath(Name, Start);
  // The copy also has those that `configure` wrote.
  auto Contents = expectedToOptional(readFileUpTo(
      isWithin(Path, Root) ? joinPath(Copy, pathFrom(Root, Path)) : Path,
      MaxSourceBytes));
  if (!Contents || !Seen.insert(Path).second)
    return;
  unsigned Number = 0;
  for (StringRef Line : split(*Contents, '\n')) {
    ++Number;
    Line = Line.split('#').first.rtrim();
    Text += (Line + "\n").str();
    SmallVector<StringRef> Parts, Words;
    if (Sets.match(Line, &Parts))
      Assignments.push_back({formatv("{0}:{1}", pathFrom(Root, Path), Number),
                             Parts[2].str(), Parts[4].str(), Parts[3].str()});
    std::string Expanded = expand(Line);
    SplitString(Expanded, Words);
    for (StringRef Word : Words)
      noteIfOutside(Word, Start);
    if (!Words.empty() && Words[0].ltrim('-') == "include")
      for (StringRef Included : drop_begin(Words))
        read(Included, Start);
  }
}

} // namespace tex2obj::verifier
