#include "tool/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace tex2obj {

StringRef takeCharacter(StringRef &Text) {
  size_t Size =
      std::max(1U, getUTF8SequenceSize(Text.bytes_begin(), Text.bytes_end()));
  StringRef Character = Text.take_front(Size);
  Text = Text.drop_front(Size);
  return Character;
}

std::string printable(StringRef Text, StringRef Keep) {
  std::string Shown;
  while (!Text.empty()) {
    StringRef Character = takeCharacter(Text);
    const UTF8 *Start = Character.bytes_begin();
    UTF32 Point = 0;
    if (convertUTF8Sequence(&Start, Character.bytes_end(), &Point,
                            strictConversion) != conversionOK)
      Shown += "<" + toHex(Character) + ">";
    else if (sys::unicode::isPrintable(Point) || Keep.contains(Character))
      Shown += Character;
    else
      Shown += "<U+" + utohexstr(Point, false, Point > 0xFFFF ? 0 : 4) + ">";
  }
  return Shown;
}

std::string shellQuoted(StringRef Word) {
  if (!Word.empty() && all_of(Word, [](char C) {
        return isAlnum(C) || StringRef("_-+=/.,:@%").contains(C);
      }))
    return Word.str();
  SmallVector<StringRef> Pieces;
  Word.split(Pieces, '\'');
  return "'" + join(Pieces, "'\\''") + "'";
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

StringRef shortPath(StringRef Path, StringRef WorkingDir) {
  StringRef Rest = Path;
  return !WorkingDir.empty() && Rest.consume_front(WorkingDir.rtrim('/')) &&
                 Rest.consume_front("/")
             ? Rest
             : Path;
}

void printWrapped(raw_ostream &OS, StringRef Lead, StringRef Text) {
  constexpr size_t Width = 80;
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  OS << Lead;
  size_t Used = 0;
  for (StringRef Word : Words) {
    if (Used > 0 && Lead.size() + Used + 1 + Word.size() > Width) {
      OS << '\n';
      OS.indent(Lead.size());
      Used = 0;
    } else if (Used > 0) {
      OS << ' ';
      ++Used;
    }
    OS << Word;
    Used += Word.size();
  }
  OS << '\n';
}

void printBold(raw_ostream &OS, StringRef Text, raw_ostream::Colors Colour) {
  OS.changeColor(Colour, /*Bold=*/true) << Text;
  OS.resetColor();
}

} // namespace tex2obj
