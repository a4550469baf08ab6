// Spells the types of fetches and handles, where one spelling holds in every
// build.

#ifndef TEX2OBJ_PLAN_HANDLETYPES_H
#define TEX2OBJ_PLAN_HANDLETYPES_H

#include "tool/plan/Program.h"

namespace tex2obj {

/// The template argument that the object form of this fetch needs, in every
/// configuration; none if no one spelling is sure to be right.
std::optional<std::string> fetchType(const Program &Linked, Ref<Mention> Use);

/// The typed handle, spelled without naming the holder; none if it cannot be.
std::optional<std::string> portableHandleType(const Reference &Declared);

} // namespace tex2obj

#endif
