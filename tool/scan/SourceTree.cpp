#include "tool/scan/SourceTree.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "tool/scan/Conditions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

bool isWideText(StringRef Text) {
  return llvm::hasUTF16ByteOrderMark({Text.data(), Text.size()}) ||
         Text.take_front(8).count('\0') > 2;
}

/// Compilers cannot read such a file either, so it matters only if it is
/// meant for CUDA.
bool wideTextMentionsCuda(std::string Text) {
  std::erase(Text, '\0');
  return llvm::any_of(
      std::initializer_list<StringRef>{"texture", "surface", "cuda", "<<<",
                                       "__device__", "__global__"},
      [&](StringRef Word) { return StringRef(Text).contains(Word); });
}

} // namespace

SourceFile::SourceFile(std::string Path, std::string Text, bool Editable)
    : Path(std::move(Path)), Text(std::move(Text)), Editable(Editable) {
  const std::vector<RawToken> All = lexRaw(this->Text);
  Directives = outline(All);
  for (const RawToken &Token : All)
    if (Token.Kind == RawToken::Identifier)
      Names.push_back(hashName(Token.Text));
  llvm::sort(Names);
  Names.erase(llvm::unique(Names), Names.end());
  Names.shrink_to_fit();
}

bool SourceFile::mentions(StringRef Name) const {
  return llvm::binary_search(Names, hashName(Name));
}

bool SourceFile::pastes(StringRef Prefix) const {
  return mentions(Prefix) &&
         llvm::any_of(Directives.Macros, [&](const MacroDefinition &Macro) {
           const StringRef Body = StringRef(Text).slice(Macro.Begin, Macro.End);
           return Body.contains((Prefix + "##").str()) ||
                  Body.contains((Prefix + " ##").str());
         });
}

llvm::ArrayRef<RawToken> SourceFile::tokens() const {
  std::call_once(Lexed, [this] { Tokens = lexRaw(Text); });
  return Tokens;
}

const std::string &SourceFile::textForClang() const {
  std::call_once(Joined, [this] { JoinedText = joinLaunchBrackets(Text); });
  return JoinedText;
}

size_t SourceFile::tokenAt(uint32_t Offset) const {
  const llvm::ArrayRef<RawToken> All = tokens();
  return llvm::partition_point(
             All,
             [&](const RawToken &Token) { return Token.end() <= Offset; }) -
         All.begin();
}

uint32_t SourceFile::lineBegin(uint32_t Offset) const {
  const size_t Break = StringRef(Text).take_front(Offset).rfind('\n');
  if (Break != StringRef::npos)
    return Break + 1;
  const StringRef ByteOrderMark = "\xEF\xBB\xBF";
  return Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
}

uint32_t SourceFile::lineEnd(uint32_t Offset) const {
  const size_t Break = std::min(Text.find('\n', Offset), Text.size());
  return Break > Offset && Text[Break - 1] == '\r' ? Break - 1 : Break;
}

StringRef SourceFile::indentation(uint32_t Offset) const {
  return StringRef(Text)
      .substr(lineBegin(Offset))
      .take_while(
          [](char Character) { return Character == ' ' || Character == '\t'; });
}

const FileStyle &SourceFile::style() const {
  std::call_once(Studied, [this] { Layout = detectStyle(*this); });
  return Layout;
}

unsigned SourceFile::lineNumber(uint32_t Offset) const {
  return llvm::lower_bound(style().LineBreaks, Offset) -
         style().LineBreaks.begin() + 1;
}

bool isHipMacro(StringRef Name) {
  return llvm::any_of(llvm::split(Name, '_'), [](StringRef Word) {
    return llvm::is_contained({"HIP", "HIPCC", "ROCM"}, Word);
  });
}

void SourceTree::load(const Project &Input, unsigned Jobs,
                      std::vector<Diagnostic> &Diagnostics) {
  Loaded = &Input;
  for (const StringRef Flag : Input.Flags.Macros) {
    const StringRef Name = Flag.drop_front(2).split('=').first;
    std::erase(UndefinedHipMacros, Name);
    if (Flag.starts_with("-U") && isHipMacro(Name))
      UndefinedHipMacros.push_back(Name.str());
  }
  std::vector<std::string> Paths = Input.Files;
  llvm::append_range(Paths, Input.ReadOnlyFiles);
  std::vector<std::unique_ptr<SourceFile>> Read(Paths.size());
  std::vector<std::string> Failures(Paths.size());
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Jobs));
  for (size_t Index = 0; Index < Read.size(); ++Index)
    Pool.async([&, Index] {
      llvm::Expected<std::string> Text =
          readFileUpTo(Paths[Index], MaxSourceBytes);
      if (!Text)
        Failures[Index] = toString(Text.takeError());
      else if (!isWideText(*Text))
        Read[Index] = std::make_unique<SourceFile>(
            Paths[Index], std::move(*Text), Index < Input.Files.size());
      else if (wideTextMentionsCuda(*Text))
        Failures[Index] = "it is saved as UTF-16; convert it to UTF-8";
    });
  Pool.wait();
  for (size_t Index = 0; Index < Read.size(); ++Index) {
    if (Read[Index])
      insert(std::move(Read[Index]));
    else if (!Failures[Index].empty() && Index < Input.Files.size())
      Diagnostics.push_back({{Paths[Index]},
                             Code::UnreadableFile,
                             "cannot read this file: " + Failures[Index]});
  }
}

FileId SourceTree::insert(std::unique_ptr<SourceFile> File) {
  const std::unique_lock Lock(Mutex);
  const auto [Entry, IsNew] = ByPath.try_emplace(File->Path, Files.size());
  if (IsNew) {
    File->Id = Entry->second;
    Files.push_back(std::move(File));
  }
  return Entry->second;
}

FileId SourceTree::add(std::string Path, std::string Text, bool Editable) {
  return insert(
      std::make_unique<SourceFile>(std::move(Path), std::move(Text), Editable));
}

FileId SourceTree::find(StringRef RealPath) const {
  const std::shared_lock Lock(Mutex);
  return ByPath.contains(RealPath) ? ByPath.lookup(RealPath) : NoFile;
}

FileId SourceTree::open(StringRef Path) {
  if (const FileId Known = find(Path); Known != NoFile)
    return Known;
  llvm::SmallString<256> Real;
  if (llvm::sys::fs::real_path(Path, Real))
    return NoFile;
  if (const FileId Known = find(Real); Known != NoFile)
    return Known;
  llvm::Expected<std::string> Text = readFileUpTo(Real, MaxSourceBytes);
  if (!Text) {
    llvm::consumeError(Text.takeError());
    return NoFile;
  }
  // An included file with an unusual extension is in neither of the project's
  // lists. It is editable if the files in its folder are.
  const std::string Folder = llvm::sys::path::parent_path(Real).str() + "/";
  const auto AnyInFolder = [&](const std::vector<std::string> &Sorted) {
    return std::any_of(
        llvm::lower_bound(Sorted, Folder), Sorted.end(), [&](StringRef Word) {
          return llvm::sys::path::parent_path(Word).str() + "/" == Folder;
        });
  };
  const bool Editable =
      Loaded && !isWideText(*Text) && isWithin(Real, Loaded->Root) &&
      AnyInFolder(Loaded->Files) && !AnyInFolder(Loaded->ReadOnlyFiles);
  return add(Real.str().str(), std::move(*Text), Editable);
}

const SourceFile &SourceTree::operator[](FileId Id) const {
  const std::shared_lock Lock(Mutex);
  return *Files[Id];
}

FileId SourceTree::size() const {
  const std::shared_lock Lock(Mutex);
  return Files.size();
}

StringRef SourceTree::text(Span Where) const {
  return StringRef((*this)[Where.Begin.File].Text)
      .substr(Where.Begin.Offset, Where.Length);
}

Location SourceTree::locate(Site Where) const {
  const SourceFile &File = (*this)[Where.File];
  const StringRef Text = File.Text;
  const uint32_t Begin = std::min(File.lineBegin(Where.Offset), Where.Offset);
  return {File.Path, File.lineNumber(Begin), Where.Offset - Begin + 1,
          Text.slice(Begin, File.lineEnd(Where.Offset)).str()};
}

std::vector<std::string> SourceTree::conditionsAt(Site Where) const {
  const Outline &Directives = (*this)[Where.File].Directives;
  std::vector<std::string> Conditions =
      Directives.conditionsOf(Directives.branchAt(Where.Offset));
  if (!UndefinedHipMacros.empty())
    for (std::string &Text : Conditions)
      if (canHold(Text, UndefinedHipMacros) == Truth::No)
        Text = "0";
  return Conditions;
}

bool SourceTree::isForeign(Site Where) const {
  return Loaded && Where.valid() && !(*this)[Where.File].Editable &&
         !isWithin((*this)[Where.File].Path, Loaded->Root);
}

bool SourceTree::inMacroDefinition(Site Where) const {
  return (*this)[Where.File].Directives.macroAt(Where.Offset) != nullptr;
}

std::string SourceTree::describe(Site Where) const {
  if (!Where.valid())
    return "nowhere";
  const Location Place = locate(Where);
  return llvm::formatv("{0}:{1}:{2}", llvm::sys::path::filename(Place.Path),
                       Place.Line, Place.Column);
}

} // namespace tex2obj
