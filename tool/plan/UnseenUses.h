// Calls, launches and overriders that no parse has seen must keep working, or
// fail to compile. Most fail by themselves, for want of an argument. These
// steps deal with those that would not.

#ifndef TEX2OBJ_PLAN_UNSEENUSES_H
#define TEX2OBJ_PLAN_UNSEENUSES_H

#include "tool/plan/Plan.h"

namespace tex2obj {

/// Sends by device-side variable the handles of functions that unseen code may
/// override, launch or declare.
void keepSignaturesForUnseenUses(Plan &Planned);

/// Gives a handle a type that no number converts to, where an old call's
/// argument could land on its parameter: before defaults or a pack, or at the
/// end of the shorter of two overloads. So too where a template passes it to a
/// callee that unseen code may choose.
void rejectUnseenCalls(Plan &Planned);

/// A device-side variable would miss a sampler write by unseen code. Where such
/// code can name the holder, the variable takes that name; failing that, it is
/// refused if such code is known to exist.
void rejectUnseenWrites(Plan &Planned);

} // namespace tex2obj

#endif
