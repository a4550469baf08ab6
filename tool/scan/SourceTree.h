// The bytes of a project's files. Each is read once, and every stage sees the
// same.

#ifndef TEX2OBJ_SCAN_SOURCETREE_H
#define TEX2OBJ_SCAN_SOURCETREE_H

#include "tool/inputs/Project.h"
#include "tool/model/Diagnostic.h"
#include "tool/model/Site.h"
#include "tool/scan/FileStyle.h"
#include "tool/scan/Outline.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <mutex>
#include <shared_mutex>

namespace tex2obj {

/// One file's bytes, and what can be told from them without parsing.
class SourceFile {
public:
  SourceFile(std::string Path, std::string Text, bool Editable);

  FileId Id = NoFile;
  const std::string Path;
  const std::string Text;
  const bool Editable;
  Outline Directives;

  /// Whether any identifier is spelled so, in any branch.
  bool mentions(llvm::StringRef Name) const;
  /// Whether a macro of it makes names as `Prefix##name`.
  bool pastes(llvm::StringRef Prefix) const;
  /// The hashes of its identifiers, sorted.
  llvm::ArrayRef<uint64_t> names() const { return Names; }
  /// Lexed on first use: most files of a large tree are never looked at again.
  llvm::ArrayRef<RawToken> tokens() const;
  /// joinLaunchBrackets(Text), made on first use.
  const std::string &textForClang() const;
  /// The index of the first token that ends after \p Offset.
  size_t tokenAt(uint32_t Offset) const;

  uint32_t lineBegin(uint32_t Offset) const;
  /// Where the line's "\n" or "\r\n" starts.
  uint32_t lineEnd(uint32_t Offset) const;
  /// The blanks that start the line.
  llvm::StringRef indentation(uint32_t Offset) const;

  /// From 1.
  unsigned lineNumber(uint32_t Offset) const;
  /// How its author lays code out.
  const FileStyle &style() const;

private:
  std::vector<uint64_t> Names;
  mutable std::once_flag Lexed, Joined, Studied;
  mutable std::string JoinedText;
  mutable FileStyle Layout;
  mutable std::vector<RawToken> Tokens;
};

/// Such as `USE_HIP` or `__HIPCC__`.
bool isHipMacro(llvm::StringRef Name);

/// Every project file that a run has read. Safe to use from several threads.
class SourceTree {
public:
  SourceTree() = default;
  /// Reads the project's files, also the read-only ones, which may call what
  /// changes. Editable ones that cannot be read as source are reported.
  void load(const Project &Input, unsigned Jobs,
            std::vector<Diagnostic> &Diagnostics);
  FileId add(std::string Path, std::string Text, bool Editable);
  /// The file at \p Path, by whichever link, read on first use; NoFile if there
  /// is none.
  FileId open(llvm::StringRef Path);
  /// The file with just this path, if it has been read.
  FileId find(llvm::StringRef RealPath) const;

  const SourceFile &operator[](FileId Id) const;
  FileId size() const;
  llvm::StringRef text(Span Where) const;
  Location locate(Site Where) const;
  /// Such as "blur.cu:12:5", for dumps.
  std::string describe(Site Where) const;
  /// Outline::conditionsOf the branch around \p Where. One that needs a HIP
  /// macro which -U rules out reads "0".
  std::vector<std::string> conditionsAt(Site Where) const;
  /// The innermost branch around \p Where.
  Region regionOf(Site Where) const {
    return {Where.File, (*this)[Where.File].Directives.branchAt(Where.Offset)};
  }
  bool inMacroDefinition(Site Where) const;
  /// Whether it is in a file beyond the project's root, such as a library's
  /// header.
  bool isForeign(Site Where) const;

private:
  FileId insert(std::unique_ptr<SourceFile> File);

  mutable std::shared_mutex Mutex;
  std::vector<std::unique_ptr<SourceFile>> Files;
  llvm::StringMap<FileId> ByPath;
  const Project *Loaded = nullptr;
  std::vector<std::string> UndefinedHipMacros;
};

} // namespace tex2obj

#endif
