#include "rules/Rule.h"

namespace tex2obj {
namespace {

template <class Input>
void runStep(void (*Rule::*Step)(Input &), Input &Given) {
  for (const Rule *Each : {
#define RULE(Name) &Name##Rule,
#include "rules/Rules.def"
       })
    if (Each->*Step)
      (Each->*Step)(Given);
}

} // namespace

Edit &Draft::add(Placed What, unsigned Owner) {
  Edit &Added = Edits.emplace_back(What.Where, std::move(What.Text), Owner);
  Added.NeedsHeader = llvm::StringRef(Added.Text).contains("tex2obj::") ||
                      llvm::StringRef(Added.Text).contains("TEX2OBJ_");
  return Added;
}

Edit &Draft::add(Placed What, unsigned Owner, unsigned Parse,
                 const Anchor &Origin, Remedy OnConflict, int Order) {
  Edit &Added = add(std::move(What), Owner);
  Added.Parse = Parse;
  Added.Origin = Origin;
  Added.OnConflict = OnConflict;
  Added.Order = Order;
  return Added;
}

Edit &Draft::addFix(Placed What, Site Repaired) {
  Edit &Added = add(std::move(What), None);
  Added.Fix = Repaired;
  return Added;
}

void matchRules(ParsedUnit &Unit) { runStep(&Rule::Match, Unit); }
void writeRules(Draft &Out) { runStep(&Rule::Write, Out); }
void finishRules(Draft &Out) { runStep(&Rule::Finish, Out); }

} // namespace tex2obj
