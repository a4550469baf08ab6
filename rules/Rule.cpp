#include "rules/Rule.h"
#include "tool/edit/Alignment.h"

namespace tex2obj {
namespace {

void runStep(void (*Rule::*Step)(EditSet &), EditSet &Edits) {
  for (const Rule *Next : {
#define RULE(Name) &Name##Rule,
#include "rules/Rules.def"
       })
    if (Next->*Step)
      (Next->*Step)(Edits);
}

} // namespace

void writeRules(EditSet &Edits) { runStep(&Rule::Write, Edits); }

void finishRules(EditSet &Edits) {
  runStep(&Rule::Finish, Edits);
  llvm::append_range(Edits.All, realign(Edits.All, Edits.Tree));
}

} // namespace tex2obj
