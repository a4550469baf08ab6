#include "tool/verify/LineSites.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace tex2obj::verifier {

SourceTexts readSources(const SourceVersion &Version) {
  const Project &Input = Version.Input;
  SourceTexts Texts;
  for (const std::string &Path :
       concat<const std::string>(Input.Files, Input.ReadOnlyFiles))
    if (auto Text = expectedToOptional(readFileUpTo(Path, MaxSourceBytes)))
      Texts[relativeTo(Path, Input.Root).str()] = std::move(*Text);
  for (const FileChange &Change : Version.Changes)
    Texts[relativeTo(Change.Path, Input.Root).str()] = Change.After;
  return Texts;
}

static SmallVector<StringRef> wordsOf(StringRef Text) {
  auto IsInWord = [](char Byte) { return isAlnum(Byte) || Byte == '_'; };
  SmallVector<StringRef> Words;
  while (!(Text = Text.drop_until(IsInWord)).empty()) {
    Words.push_back(Text.take_while(IsInWord));
    Text = Text.drop_front(Words.back().size());
  }
  return Words;
}

/// `__LINE__`, and the macros that lead to it.
static StringSet<> findLineMacros(const SourceTexts &Texts) {
  StringMap<std::vector<StringRef>> UsersOf;
  for (StringRef Text : make_second_range(Texts)) {
    StringRef Macro;
    for (StringRef Line : split(Text, '\n')) {
      if (Macro.empty() && !Line.ltrim().starts_with("#"))
        continue;
      SmallVector<StringRef> Words = wordsOf(Line);
      if (Macro.empty() && Words.size() > 1 && Words[0] == "define")
        Macro = Words[1];
      if (!Macro.empty())
        for (StringRef Word : Words)
          UsersOf[Word].push_back(Macro);
      if (!Line.rtrim().ends_with("\\"))
        Macro = "";
    }
  }
  StringSet<> Macros;
  for (std::vector<StringRef> Pending{"__LINE__"}; !Pending.empty();) {
    StringRef Name = Pending.back();
    Pending.pop_back();
    if (Macros.insert(Name).second)
      append_range(Pending, UsersOf.lookup(Name));
  }
  return Macros;
}

LineSites findLineSites(const SourceTexts &Texts, const SourceTexts &Other) {
  StringSet<> Macros = findLineMacros(Texts);
  LineSites Sites;
  for (const auto &[Path, Text] : Texts) {
    if (auto Same = Other.find(Path);
        Same != Other.end() && Same->second == Text)
      continue;
    // Compilers differ on which line of a macro's call counts.
    ptrdiff_t OpenBrackets = 0;
    uint64_t Number = 0;
    for (StringRef Line : split(Text, '\n')) {
      ++Number;
      if (OpenBrackets == 0 && none_of(wordsOf(Line), [&](StringRef Word) {
            return Macros.contains(Word);
          }))
        continue;
      Sites[Number].insert(xxh3_64bits(Line.trim()));
      OpenBrackets += count(Line, '(') - count(Line, ')');
      if (OpenBrackets < 0 || Line.contains(';'))
        OpenBrackets = 0;
    }
  }
  return Sites;
}

} // namespace tex2obj::verifier
