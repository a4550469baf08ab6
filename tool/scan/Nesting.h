// A file may be included inside a namespace, a class or a function.

#ifndef TEX2OBJ_SCAN_NESTING_H
#define TEX2OBJ_SCAN_NESTING_H

#include "tool/scan/IncludeGraph.h"
#include "llvm/ADT/SetVector.h"

namespace tex2obj {

/// Whether the unit does so with any of \p Files, or with a file that includes
/// one.
inline bool nestsAnyOf(const Closure &Includes, llvm::ArrayRef<FileId> Files) {
  llvm::SetVector<FileId> Outer(Files.begin(), Files.end());
  for (size_t Next = 0; Next < Outer.size(); ++Next)
    for (const Closure::Edge &Inclusion : Includes.Edges) {
      if (Inclusion.To != Outer[Next])
        continue;
      if (!Inclusion.Directive->AtFileScope)
        return true;
      Outer.insert(Inclusion.From);
    }
  return false;
}

} // namespace tex2obj

#endif
