// The orders in which the events of one function can happen.

#ifndef TEX2OBJ_MODEL_FLOWGRAPH_H
#define TEX2OBJ_MODEL_FLOWGRAPH_H

#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace tex2obj {

/// A graph whose first nodes are the events, in the order given.
struct ControlFlow {
  std::vector<llvm::SmallVector<unsigned, 2>> Successors;
  unsigned Entry = 0, Exit = 0;
  /// The nodes that start the body of `if (status != cudaSuccess)`.
  std::vector<unsigned> Failures;
};

} // namespace tex2obj

#endif
