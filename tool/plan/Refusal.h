// Why some groups are left as they are. With no owner, it is a warning or a
// note.

#ifndef TEX2OBJ_PLAN_REFUSAL_H
#define TEX2OBJ_PLAN_REFUSAL_H

#include "tool/model/Diagnostic.h"
#include "tool/model/Owner.h"
#include "llvm/ADT/Twine.h"

namespace tex2obj {

/// A name as a message shows it.
inline std::string inQuotes(const llvm::Twine &Name) {
  return ("'" + Name + "'").str();
}

struct Refusal {
  /// The owners whose groups it leaves untouched.
  std::vector<Owner> Owners;
  Code Id;
  Site Where;
  std::string Message;
  /// For a warning: the owner whose refusal would make it moot.
  Owner Subject;
};

} // namespace tex2obj

#endif
