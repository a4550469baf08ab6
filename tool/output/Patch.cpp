#include "tool/output/Patch.h"
#include "tool/inputs/Git.h"
#include "tool/inputs/Paths.h"
#include "tool/output/NewFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include <git2.h>

using namespace llvm;

namespace tex2obj {
namespace {

bool holdsAll(StringRef Folder, ArrayRef<FileChange> Changes) {
  return all_of(Changes, [&](const FileChange &Change) {
    return isWithin(Change.Path, Folder);
  });
}

/// In C's quotes where it must be, which git and GNU patch both read.
std::string quoteName(const std::string &Name) {
  auto IsControl = [](char C) { return isASCII(C) && !isPrint(C); };
  if (none_of(Name, IsControl) && Name.find_first_of(" \"\\") == Name.npos)
    return Name;
  std::string Quoted;
  raw_string_ostream Out(Quoted);
  for (char C : Name) {
    if (IsControl(C))
      Out << format("\\%03o", C);
    else
      Out << (C == '"' || C == '\\' ? "\\" : "") << C;
  }
  return '"' + Quoted + '"';
}

/// The first parts of the old and the new names, which -p1 strips.
///
/// In a repository's folder src, `git apply` takes a/src/x.cu for a name from
/// the top, and looks for src/x.cu and not src/src/x.cu. It guesses right if
/// the first part is the folder's own name.
std::pair<std::string, std::string> namePrefixes(ArrayRef<FileChange> Changes,
                                                 StringRef BaseDir) {
  std::string Own = sys::path::filename(BaseDir).str() + "/";
  if (sys::fs::exists(joinPath(sys::path::parent_path(BaseDir), ".git")) &&
      any_of(Changes, [&](const FileChange &Change) {
        return relativeTo(Change.Path, BaseDir).starts_with(Own);
      }))
    return {Own, Own};
  return {"a/", "b/"};
}

int appendHunkHeader(const git_diff_delta *, const git_diff_hunk *Hunk,
                     void *Text) {
  static_cast<std::string *>(Text)->append(Hunk->header, Hunk->header_len);
  return 0;
}

int appendLine(const git_diff_delta *, const git_diff_hunk *,
               const git_diff_line *Line, void *Text) {
  auto &Out = *static_cast<std::string *>(Text);
  // The other origins are "\ No newline at end of file", complete as they are.
  if (StringRef(" +-").contains(Line->origin))
    Out += Line->origin;
  Out.append(Line->content, Line->content_len);
  return 0;
}

Expected<std::string> hunksOf(const FileChange &Change) {
  git_diff_options Options;
  git_diff_options_init(&Options, GIT_DIFF_OPTIONS_VERSION);
  Options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  StringRef Before = Change.Before ? StringRef(*Change.Before) : "";
  std::string Text;
  if (git_diff_buffers(Before.data(), Before.size(), nullptr,
                       Change.After.data(), Change.After.size(), nullptr,
                       &Options, nullptr, nullptr, appendHunkHeader, appendLine,
                       &Text) != 0)
    return createFileError(Change.Path, GitLibrary::lastError());
  return Text;
}

} // namespace

std::string patchBaseDir(ArrayRef<FileChange> Changes, StringRef Root) {
  std::string Current = resolvePath(".");
  return holdsAll(Current, Changes) ? Current : Root.str();
}

Expected<std::string> makePatch(ArrayRef<FileChange> Changes,
                                StringRef BaseDir) {
  std::string Base = resolvePath(BaseDir);
  if (!holdsAll(Base, Changes))
    return createStringError("a patch for '" + BaseDir +
                             "' cannot change files outside it");
  if (Error Failure = checkRoomForNewFiles(Changes))
    return Failure;
  GitLibrary Library;
  auto [Old, New] = namePrefixes(Changes, Base);
  std::string Patch;
  for (const FileChange &Change : Changes) {
    Expected<std::string> Hunks = hunksOf(Change);
    if (!Hunks)
      return Hunks.takeError();
    if (Hunks->empty())
      continue;
    std::string Name = relativeTo(Change.Path, Base).str();
    Patch += "--- " + (Change.Before ? quoteName(Old + Name) : "/dev/null") +
             "\n+++ " + quoteName(New + Name) + "\n" + *Hunks;
  }
  return Patch;
}

} // namespace tex2obj
