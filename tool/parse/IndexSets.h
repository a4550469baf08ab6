// Hash containers of token and function indices. Those of LLVM reserve the key
// None.

#ifndef TEX2OBJ_PARSE_INDEXSETS_H
#define TEX2OBJ_PARSE_INDEXSETS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace tex2obj {

struct IndexKeyInfo : llvm::DenseMapInfo<unsigned> {
  static constexpr unsigned getEmptyKey() { return 1U << 31; }
  static constexpr unsigned getTombstoneKey() { return getEmptyKey() + 1; }
};

using IndexSet = llvm::DenseSet<unsigned, IndexKeyInfo>;
template <class Value>
using IndexMap = llvm::DenseMap<unsigned, Value, IndexKeyInfo>;

} // namespace tex2obj

#endif
