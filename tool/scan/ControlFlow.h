// In which orders the events of a function can happen. It reads tokens, raw or
// preprocessed, so that it also serves code with errors and code that is not
// parsed. Where the tokens leave doubt, it allows more orders, not fewer.

#ifndef TEX2OBJ_SCAN_CONTROLFLOW_H
#define TEX2OBJ_SCAN_CONTROLFLOW_H

#include "tool/model/FlowGraph.h"
#include "tool/scan/Outline.h"

namespace tex2obj {

struct CodeToken {
  llvm::StringRef Text;
  /// The innermost #if branch around it. Another build may leave that out.
  unsigned Branch = 0;
};

/// Something that happens when a token is reached, such as a call at its `)`.
struct CodeEvent {
  unsigned Token = 0;
  /// It happens just before the token, and is no part of its statement.
  bool IsBefore = false;
  bool IsOptional = false;
  /// The function may return in its course.
  bool MayReturn = false;
};

/// \p Tokens are statements, and \p Events are sorted by token.
ControlFlow buildControlFlow(llvm::ArrayRef<CodeToken> Tokens,
                             llvm::ArrayRef<CodeEvent> Events,
                             const Outline &Directives);

/// For each bracket the index of its other end, and for the rest their own.
std::vector<unsigned> pairBrackets(llvm::ArrayRef<CodeToken> Tokens);

/// Whether `Word(` is a statement, a cast or an operator, and so no call.
bool isKeywordBeforeBracket(llvm::StringRef Word);

} // namespace tex2obj

#endif
