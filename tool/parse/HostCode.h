// The passes that describe host code: its binds, its sampler writes, and the
// order of all that it does.

#ifndef TEX2OBJ_PARSE_HOSTCODE_H
#define TEX2OBJ_PARSE_HOSTCODE_H

#include "tool/parse/Extractors.h"

namespace tex2obj {

/// Makes UnitFacts::ApiCalls.
void extractApiCalls(ParsedUnit &Unit);
/// Makes UnitFacts::SamplerWrites.
void extractSamplerWrites(Extraction &From);
/// Makes UnitFacts::Flow, from those two and the AST.
void extractHostBodies(Extraction &From);

/// The start of the postfix expression, such as `a.b[i]`, that ends at \p Last.
TokenIndex startOfObject(const TokenStream &Tokens, TokenIndex Last);

} // namespace tex2obj

#endif
