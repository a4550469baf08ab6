#include "tool/plan/PlanPrinter.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

void printObstacle(llvm::raw_ostream &OS, const SourceTree &Tree,
                   llvm::StringRef Effect, const Obstacle &Why) {
  if (!Why.Reason.empty())
    OS << "  " << Effect << " by " << Tree.describe(Why.Where) << ": "
       << Why.Reason << "\n";
}

void printReference(llvm::raw_ostream &OS, const Plan &Planned,
                    ReferenceId Id) {
  constexpr std::array Ways{"unread", "parameter", "member", "device-variable"};
  const SourceTree &Tree = Planned.Linked.Tree;
  const DeclaredReference &Declared = Planned.Linked.References[Id].first();
  const ReferencePlan &Chosen = Planned.References[Id];
  OS << Tree.describe(Declared.NameToken.FileLoc) << " reference "
     << Declared.Qualified << ": " << Ways[static_cast<size_t>(Chosen.Passing)]
     << (Chosen.Typed ? ", typed" : "") << (Chosen.Inline ? ", inline" : "")
     << ", group " << unsigned{Planned.Groups.find(Id)} << "\n";
  printObstacle(OS, Tree, "variable forced", Chosen.Why);
  printObstacle(OS, Tree, "holder forced", Chosen.WhyHeader);
}

void printSignatures(llvm::raw_ostream &OS, const Program &Linked,
                     const SignatureClass &Tied) {
  OS << (Tied.CapturesHandles ? "captures" : "signatures");
  for (const FunctionId Member : Tied.Members)
    OS << " " << Linked.Functions[Member].first().Qualified;
  OS << ": " << llvm::join(llvm::make_second_range(Tied.Handles), ", ") << "\n";
  if (Tied.Frozen)
    printObstacle(OS, Linked.Tree, "frozen", *Tied.Frozen);
}

void printLaunch(llvm::raw_ostream &OS, const Plan &Planned, Ref<Call> Launch) {
  const auto Arguments = Planned.LaunchArguments.find(Launch.It);
  if (Arguments == Planned.LaunchArguments.end())
    return;
  OS << Planned.Linked.Tree.describe(Launch->At.FileLoc) << " launch passes";
  for (const LaunchArgument &Argument :
       llvm::make_second_range(Arguments->second))
    OS << " "
       << (Argument.Accessor == None
               ? Argument.Holder
               : Planned.Accessors[Argument.Accessor].Name + "()");
  OS << "\n";
}

} // namespace

void printPlan(llvm::raw_ostream &OS, const Plan &Planned) {
  const Program &Linked = Planned.Linked;
  for (const ReferenceId Id : Linked.References.ids())
    printReference(OS, Planned, Id);
  for (const SignatureClass &Tied : Planned.SignatureClasses)
    if (!Tied.Handles.empty())
      printSignatures(OS, Linked, Tied);
  for (const Ref<Call> &Launch : Linked.Calls)
    printLaunch(OS, Planned, Launch);
  for (const Refusal &Finding : Planned.Findings) {
    OS << Linked.Tree.describe(Finding.Where) << " "
       << codeInfo(Finding.Id).Name << ": " << Finding.Message << "\n";
    for (const Owner Refused : Finding.Owners)
      OS << "  refuses group " << unsigned{Planned.Groups.find(Refused)}
         << "\n";
  }
}

} // namespace tex2obj
