// One Makefile, CMake file, script or project file, with the edits and notes
// made for it. It is read as text: nothing in it is run or evaluated.

#ifndef TEX2OBJ_BUILDFILES_BUILDFILE_H
#define TEX2OBJ_BUILDFILES_BUILDFILE_H

#include "tool/model/Diagnostic.h"
#include "tool/model/FileChange.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Regex.h"
#include <deque>
#include <map>

namespace tex2obj {

/// A pattern's groups, the whole match first.
using Match = llvm::SmallVector<llvm::StringRef>;

/// Each StringRef that it takes or gives is a part of code().
class BuildFile {
public:
  enum Syntax { Make, CMake, Python, Xml, Shell };

  BuildFile(std::string Path, std::string Text);
  BuildFile(const BuildFile &) = delete;

  const std::string Path;
  const Syntax Language;

  /// Its text, with blanks in place of comments.
  llvm::StringRef code() const { return Code; }
  /// The same bytes with their comments.
  llvm::StringRef original(llvm::StringRef Part) const;
  llvm::StringRef lineAround(llvm::StringRef Part) const;
  /// Whether its line only tests, or only prints, what it names.
  bool isInCondition(llvm::StringRef Part) const;
  bool isInMessage(llvm::StringRef Part) const;
  /// The variable that \p Value is given to, or that loops over it; empty for
  /// none.
  llvm::StringRef variableBefore(llvm::StringRef Value) const;
  /// The matches in the lines that hold \p Word, which makes the search quick.
  std::vector<Match> findAll(const llvm::Regex &Pattern,
                             llvm::StringRef Word) const;

  /// The parts must not overlap.
  void replace(llvm::StringRef Part, std::string Replacement);
  bool isReplaced(llvm::StringRef Part) const;
  void note(llvm::StringRef Part, tex2obj::Code Id, std::string Message,
            std::optional<BuildStop> Stop);
  /// None if nothing was replaced.
  std::optional<FileChange> change() const;

  std::vector<Diagnostic> Diagnostics;

private:
  size_t offsetOf(llvm::StringRef Part) const {
    return Part.data() - Code.data();
  }

  const std::string Text;
  std::string Code;
  /// By offset: the length and the new text.
  std::map<size_t, std::pair<size_t, std::string>> Edits;
};

using BuildFiles = std::deque<BuildFile>;

/// From the start of \p First to the end of \p Last, in one text.
inline llvm::StringRef spanning(llvm::StringRef First, llvm::StringRef Last) {
  return {First.begin(), static_cast<size_t>(Last.end() - First.begin())};
}

bool isWordCharacter(char Character);

} // namespace tex2obj

#endif
