// Reads the steps of code that no parse saw from its raw tokens: units that
// name no texture, and branches that are off. All callees go by name.

#ifndef TEX2OBJ_PLAN_RAWBODIES_H
#define TEX2OBJ_PLAN_RAWBODIES_H

#include "tool/model/HostFacts.h"
#include "tool/scan/Definitions.h"

namespace tex2obj {

/// \p Text holds statements, or a macro's text.
HostBody readRawBody(const SourceFile &File, Span Text);

/// What the file does outside \p Functions, as in its variables' initializers.
HostBody readRawFileScope(const SourceFile &File,
                          llvm::ArrayRef<RawFunction> Functions);

} // namespace tex2obj

#endif
