// Whether a launch can see a sampler write before the next bind does. Paths are
// followed from the write to the end of its function, and no further.

#ifndef TEX2OBJ_PLAN_LATEWRITES_H
#define TEX2OBJ_PLAN_LATEWRITES_H

#include "tool/plan/CallGraph.h"

namespace tex2obj {

/// False if every path binds or unbinds the same reference before any launch or
/// unseen code. A path that gives up after a CUDA error does not count.
bool isLate(CallGraph &Calls, Ref<SamplerWrite> Write);

/// Whether every path, even after an error, binds, unbinds or writes the same
/// reference again before any launch or unseen code.
bool isSuperseded(CallGraph &Calls, Ref<SamplerWrite> Write);

/// The textures that may be bound to an array or to mipmaps.
std::set<ReferenceId> findArrayTextures(const Program &Linked);

/// For each of those, the late writes that may be to it.
std::map<ReferenceId, std::vector<const SamplerWrite *>>
findLateWritesOfArrays(CallGraph &Calls);

} // namespace tex2obj

#endif
