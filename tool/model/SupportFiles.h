// The files that tex2obj writes into a project: tex2obj.h and its parts.

#ifndef TEX2OBJ_MODEL_SUPPORTFILES_H
#define TEX2OBJ_MODEL_SUPPORTFILES_H

#include "llvm/Support/Path.h"

namespace tex2obj {

/// Whether the path names tex2obj.h or one of its parts.
inline bool isSupportFile(llvm::StringRef Path) {
  const llvm::StringRef Name = llvm::sys::path::filename(Path);
  return Name.starts_with("tex2obj") && Name.ends_with(".h");
}

} // namespace tex2obj

#endif
