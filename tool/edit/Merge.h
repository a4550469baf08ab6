// Finds the edits that clash, and applies the others in memory.

#ifndef TEX2OBJ_EDIT_MERGE_H
#define TEX2OBJ_EDIT_MERGE_H

#include "tool/edit/Edit.h"
#include "tool/scan/SourceTree.h"

namespace tex2obj {

/// The edits that cannot be made: those that overlap another, lie in a file
/// that is not ours to edit, or do not serve every expansion of their text.
std::vector<const Edit *> findConflicts(llvm::ArrayRef<Edit> Edits,
                                        llvm::ArrayRef<UnitFacts> Parses,
                                        const SourceTree &Tree);

struct EditedFile {
  std::string Text;
  /// For each edit, where it ends in the new text and in the old.
  std::vector<std::pair<uint32_t, uint32_t>> Ends;

  /// An offset in the old text, on the line that \p Offset came from.
  uint32_t originOf(uint32_t Offset) const;
  /// Where the old text's unedited byte at \p Offset is now.
  uint32_t movedTo(uint32_t Offset) const;
};

using EditedFiles = std::map<FileId, EditedFile>;

/// Makes each distinct edit once. The edits must have no conflict.
EditedFiles applyEdits(llvm::ArrayRef<Edit> Edits, const SourceTree &Tree);

} // namespace tex2obj

#endif
