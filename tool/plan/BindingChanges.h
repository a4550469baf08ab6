// Finds where a launch's own arguments may change the binding whose handle is
// taken beside them.

#ifndef TEX2OBJ_PLAN_BINDINGCHANGES_H
#define TEX2OBJ_PLAN_BINDINGCHANGES_H

#include "tool/plan/Program.h"

namespace tex2obj {

/// For each parse, the tokens in launches' arguments and kernels' default
/// arguments that may change what a texture fetches: a bind, an unbind, a
/// sampler write, or a call that may lead to one or to unseen code.
std::vector<std::set<TokenIndex>> findBindingChanges(const Program &Linked);

} // namespace tex2obj

#endif
