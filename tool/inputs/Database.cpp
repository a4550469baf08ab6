#include "tool/inputs/Database.h"
#include "tool/inputs/CommandLine.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace tex2obj {
namespace {

struct Entry {
  std::string Directory, File;
  std::vector<std::string> Words;
};

bool fromJSON(const json::Value &Value, Entry &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (!Fields || !Fields.map("directory", Out.Directory) ||
      !Fields.map("file", Out.File))
    return false;
  if (Value.getAsObject()->get("arguments"))
    return Fields.map("arguments", Out.Words);
  std::string Command;
  if (!Fields.map("command", Command))
    return false;
  Out.Words = splitWords(Command);
  return true;
}

/// LLVM's JSON parser recurses, and deep input would overflow the stack.
bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else if (C == ']' || C == '}')
      --Depth;
    else if ((C == '[' || C == '{') && ++Depth > int{MaxDatabaseNesting})
      return true;
  }
  return false;
}

/// Drops what comes before the compiler, such as `env A=1 ccache`.
ArrayRef<std::string> withoutLaunchers(ArrayRef<std::string> Words) {
  return Words.drop_while([](StringRef Word) {
    return Word.contains('=') ||
           is_contained({"ccache", "sccache", "buildcache", "distcc", "icecc",
                         "env", "time", "nice"},
                        sys::path::filename(Word));
  });
}

bool isNvcc(StringRef Word) {
  StringRef Name = sys::path::filename(Word, sys::path::Style::windows);
  return Name == "nvcc" || Name == "nvcc.exe" || Name.starts_with("nvcc-");
}

/// None for an entry that compiles something else, such as Fortran.
Expected<std::optional<CompileCommand>> readEntry(const Entry &Listed,
                                                  StringRef Folder) {
  if (isByproduct(Listed.File))
    return std::nullopt;
  std::string WorkingDir = resolvePath(Listed.Directory, Folder);
  std::string File = resolvePath(Listed.File, WorkingDir);
  if (!sys::fs::is_regular_file(File))
    return createStringError("'" + File + "' is gone");
  // nvcc may follow a launcher of any name.
  ArrayRef<std::string> Words = ArrayRef(Listed.Words).drop_until(isNvcc);
  bool SpelledForNvcc = !Words.empty();
  if (!SpelledForNvcc)
    Words = withoutLaunchers(Listed.Words);
  if (Words.empty())
    return createStringError("'" + File + "' has no command");

  StringRef Compiler = sys::path::filename(Words.front());
  // Bear also records the compilers that nvcc and Clang start.
  if (is_contained(Words, "-cc1") || Compiler.starts_with("cc1") ||
      is_contained(Words, "-D__NVCC__"))
    return std::nullopt;
  std::optional<Language> Lang = languageOfSource(Listed.File);
  // Of the compilers that take a .cu file, only Clang has its own spelling.
  SpelledForNvcc |= Lang == Language::Cuda && !Compiler.contains("clang") &&
                    !Compiler.contains("++");
  Expected<CompileFlags> Flags =
      (SpelledForNvcc ? parseNvccFlags : parseHostFlags)(Words.drop_front(),
                                                         WorkingDir);
  if (!Flags)
    return createFileError(File, Flags.takeError());
  if (Flags->ForcedLanguage)
    Lang = Flags->ForcedLanguage;
  else if (Lang == Language::C && Compiler.contains("++"))
    Lang = Language::Cxx;
  if (!Lang)
    return std::nullopt;
  return CompileCommand{std::move(File), *Lang, std::move(*Flags)};
}

} // namespace

Expected<Database> parseDatabase(StringRef Text, StringRef Folder) {
  if (Text.contains('\0'))
    return createStringError("it is UTF-16 or binary; save it as UTF-8");
  if (nestsTooDeeply(Text))
    return createStringError("it is nested more than " +
                             Twine(MaxDatabaseNesting) + " deep");
  auto Entries =
      json::parse<std::vector<Entry>>(withoutByteOrderMark(Text), "entries");
  if (!Entries)
    return Entries.takeError();

  Database Result;
  std::map<std::string, std::vector<CompileCommand>> ByFile;
  std::set<std::tuple<std::string, Language, CompileFlags>> Seen;
  for (const Entry &Listed : *Entries) {
    Expected<std::optional<CompileCommand>> Read = readEntry(Listed, Folder);
    if (!Read) {
      Result.Skipped.push_back(toString(Read.takeError()));
      continue;
    }
    if (!*Read)
      continue;
    CompileCommand &Command = **Read;
    if (Seen.emplace(Command.File, Command.Lang, Command.Flags).second)
      ByFile[Command.File].push_back(std::move(Command));
  }
  for (auto &[File, Commands] : ByFile)
    move(Commands, std::back_inserter(Result.Commands));
  return Result;
}

} // namespace tex2obj
