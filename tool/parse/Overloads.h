// Records which overload each call chose, to be compared after the edits.

#ifndef TEX2OBJ_PARSE_OVERLOADS_H
#define TEX2OBJ_PARSE_OVERLOADS_H

#include "tool/parse/TokenStream.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tex2obj {

/// Needs no recorded tokens, so it also serves the check of the result.
std::set<OverloadChoice> findOverloadChoices(const clang::ASTContext &Context,
                                             const TokenStream &Tokens);

} // namespace tex2obj

#endif
