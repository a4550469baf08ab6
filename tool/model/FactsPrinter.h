// Prints a parse's facts, one to a line, for `check --dump facts` and for
// tests:
//
//   blur.cu:4:16 mention ::image in ::blur: fetched on-device

#ifndef TEX2OBJ_MODEL_FACTSPRINTER_H
#define TEX2OBJ_MODEL_FACTSPRINTER_H

#include "tool/model/Facts.h"
#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

using SiteNamer = llvm::function_ref<std::string(Site)>;

void printFacts(llvm::raw_ostream &OS, const UnitFacts &Facts,
                SiteNamer NameOf);

} // namespace tex2obj

#endif
