#include "tool/buildfiles/BuildFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

BuildFile::Syntax syntaxOf(StringRef Path) {
  const std::string Name = llvm::sys::path::filename(Path).lower();
  const StringRef Extension = llvm::sys::path::extension(Name);
  if (Name == "cmakelists.txt" || Extension == ".cmake")
    return BuildFile::CMake;
  if (llvm::is_contained({".vcxproj", ".vcproj", ".props"}, Extension))
    return BuildFile::Xml;
  if (llvm::is_contained({".py", ".build", ".bazel", ".bzl"}, Extension) ||
      Name.starts_with("scons"))
    return BuildFile::Python;
  return Name.starts_with("configure") ||
                 llvm::is_contained({".sh", ".m4", ".bat"}, Extension)
             ? BuildFile::Shell
             : BuildFile::Make;
}

std::string withoutComments(std::string Text, BuildFile::Syntax Language) {
  const bool IsXml = Language == BuildFile::Xml;
  const StringRef Start = IsXml ? "<!--" : "#", End = IsXml ? "-->" : "\n";
  for (size_t At = Text.find(Start); At != std::string::npos;
       At = Text.find(Start, At + 1)) {
    // The shell's `$#` and `${name#prefix}`, or a string's `#`.
    if (!IsXml && At > 0 && !llvm::isSpace(Text[At - 1]) &&
        (Language != BuildFile::Make || Text[At - 1] == '\\'))
      continue;
    for (const size_t Past = std::min(Text.find(End, At), Text.size());
         At < Past; ++At)
      if (!llvm::isSpace(Text[At]))
        Text[At] = ' ';
  }
  return Text;
}

std::string firstWordOf(StringRef Line) {
  return Line.ltrim(" \t@$([").take_while(isWordCharacter).lower();
}

} // namespace

bool isWordCharacter(char Character) {
  return llvm::isAlnum(Character) || Character == '_';
}

BuildFile::BuildFile(std::string Path, std::string Text)
    : Path(std::move(Path)), Language(syntaxOf(this->Path)),
      Text(std::move(Text)), Code(withoutComments(this->Text, Language)) {}

StringRef BuildFile::original(StringRef Part) const {
  return StringRef(Text).substr(offsetOf(Part), Part.size());
}

StringRef BuildFile::lineAround(StringRef Part) const {
  const size_t Begin = code().rfind('\n', offsetOf(Part)) + 1;
  return code().slice(Begin, code().find('\n', offsetOf(Part))).rtrim('\r');
}

bool BuildFile::isInCondition(StringRef Part) const {
  return llvm::is_contained({"if", "ifeq", "ifneq", "elif", "elseif", "else",
                             "test", "case", "while"},
                            firstWordOf(lineAround(Part)));
}

bool BuildFile::isInMessage(StringRef Part) const {
  const StringRef Line = lineAround(Part);
  const std::string Word = firstWordOf(Line);
  return Word.starts_with("ac_msg") || Line.contains("HELP_STRING") ||
         (!Line.contains('>') &&
          llvm::is_contained({"echo", "print", "printf", "message", "info",
                              "warning", "error", "dnl", "rem"},
                             Word));
}

StringRef BuildFile::variableBefore(StringRef Value) const {
  // A CMake or Python list may start on a line of its own.
  const StringRef Between = Language == CMake || Language == Python
                                ? " \t=:?+\"'([{}$,;\r\n"
                                : " \t=:?+\"'([{}$,;";
  for (StringRef Before = code().take_front(offsetOf(Value));;) {
    Before = Before.rtrim(Between);
    if (Before.ends_with("\\\n") || Before.ends_with("\\\r\n")) {
      Before = Before.take_front(Before.rfind('\\'));
      continue;
    }
    size_t Begin = Before.size();
    while (Begin > 0 && isWordCharacter(Before[Begin - 1]))
      --Begin;
    StringRef Word = Before.substr(Begin);
    Before = Before.take_front(Begin);
    if (Before.ends_with("-") && !Word.consume_front("D"))
      return {};
    if (!llvm::is_contained({"in", "IN", "ITEMS", "LISTS", "sort", "strip",
                             "firstword", "lastword"},
                            Word))
      return Word;
  }
}

std::vector<Match> BuildFile::findAll(const llvm::Regex &Pattern,
                                      StringRef Word) const {
  std::vector<Match> Matches;
  for (size_t At = Code.find(Word); At != std::string::npos;) {
    StringRef Rest = lineAround(code().substr(At));
    At = Code.find(Word, Code.find('\n', At));
    for (Match Groups; !Rest.empty() && Pattern.match(Rest, &Groups);) {
      Rest = Rest.substr(Groups[0].end() - Rest.begin());
      Matches.push_back(Groups);
    }
  }
  return Matches;
}

void BuildFile::replace(StringRef Part, std::string Replacement) {
  assert(!isReplaced(Part));
  Edits[offsetOf(Part)] = {Part.size(), std::move(Replacement)};
}

bool BuildFile::isReplaced(StringRef Part) const {
  const auto After = Edits.lower_bound(offsetOf(Part) + Part.size());
  return After != Edits.begin() &&
         std::prev(After)->first + std::prev(After)->second.first >
             offsetOf(Part);
}

void BuildFile::note(StringRef Part, tex2obj::Code Id, std::string Message,
                     std::optional<BuildStop> Stop) {
  const StringRef Line = lineAround(Part);
  const Location Where{
      Path,
      static_cast<unsigned>(code().take_front(offsetOf(Part)).count('\n') + 1),
      static_cast<unsigned>(Part.begin() - Line.begin() + 1),
      original(Line).str()};
  if (llvm::none_of(Diagnostics, [&](const Diagnostic &Earlier) {
        return Earlier.Where.Line == Where.Line && Earlier.Stop == Stop;
      }))
    Diagnostics.push_back({Where, Id, std::move(Message), {}, std::move(Stop)});
}

std::optional<FileChange> BuildFile::change() const {
  if (Edits.empty())
    return std::nullopt;
  std::string After;
  size_t Copied = 0;
  for (const auto &[Offset, Edit] : Edits) {
    After += Text.substr(Copied, Offset - Copied) + Edit.second;
    Copied = Offset + Edit.first;
  }
  return FileChange{Path, Text, After + Text.substr(Copied)};
}

} // namespace tex2obj
