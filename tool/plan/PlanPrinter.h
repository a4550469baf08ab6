// Prints the planner's decisions, one to a line, for `check --dump plan`:
//
//   blur.cu:1:16 reference ::image: parameter, group 0
//   signatures ::blur: image

#ifndef TEX2OBJ_PLAN_PLANPRINTER_H
#define TEX2OBJ_PLAN_PLANPRINTER_H

#include "tool/plan/Plan.h"
#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

void printPlan(llvm::raw_ostream &OS, const Plan &Planned);

} // namespace tex2obj

#endif
