// Lets the next run undo a write that a crash cut short. docs/safety.md has the
// format, which later versions must read.

#ifndef TEX2OBJ_OUTPUT_JOURNAL_H
#define TEX2OBJ_OUTPUT_JOURNAL_H

#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace tex2obj {

/// A record on disk of the changes that a run is making under a root.
///
/// It is a folder with plain copies in `before` and `after`, so that a user can
/// restore from it by hand. The tree can be partly changed only while the file
/// `ready` is there too.
class Journal {
public:
  explicit Journal(llvm::StringRef Root);

  const std::string &folder() const { return Folder; }

  /// Returns once the record is on disk. A failure leaves none.
  llvm::Error begin(llvm::ArrayRef<FileChange> Changes) const;
  /// The changes that may be partly made; none without `ready`.
  llvm::Expected<std::vector<FileChange>> read() const;
  /// Makes the tree's present state final.
  llvm::Error discard() const;

private:
  llvm::Error record(llvm::ArrayRef<FileChange> Changes) const;

  std::string Root, Folder, Ready;
};

/// Puts back what \p Changes replaced, however far each was written. If one of
/// the files has been edited since, it fails and touches nothing.
llvm::Error undoChanges(llvm::ArrayRef<FileChange> Changes);

} // namespace tex2obj

#endif
