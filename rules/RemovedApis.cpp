// The other names that CUDA 12 and 13 removed. Each use is reported; with
// --fix-removed-apis, what a parse resolves to CUDA's own is rewritten.
//
//   cudaThreadSynchronize()       ->  cudaDeviceSynchronize()
//   float2int(x, cudaRoundMinInf) ->  __float2int_rd(x)
//   cuCtxCreate(&c, 0, gpu)       ->  cuCtxCreate(&c, TEX2OBJ_NULL_AND(0), gpu)

#include "rules/RemovedApis.h"
#include "rules/Rule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using Meaning = RemovedUse::Meaning;
using Uses = llvm::ArrayRef<Ref<RemovedUse>>;

bool isParsed(const EditSet &Edits, Site Where) {

  return llvm::any_of(Edits.Linked.Parses, [&](const UnitFacts &Facts) {
    return Facts.Active.contains(Edits.Tree.regionOf(Where));
  });
}

bool renameIntrinsic(EditSet &Edits, const RemovalCandidate &Call,
                     Uses Resolved) {
  std::string Name = Call.Row->Replacement.str();
  const Owner Fix = Owner::fixAt(Call.Name.Begin);
  if (const size_t Sign = Name.find('?'); Sign != std::string::npos) {
    const bool IsUnsigned = Resolved.front()->HasUnsignedArgument;
    if (llvm::any_of(Resolved, [&](Ref<RemovedUse> Use) {
          return Use->HasUnsignedArgument != IsUnsigned;
        }))
      return false;
    Name.replace(Sign, 1, IsUnsigned ? "u" : "");
  } else if (Name[Name.size() - 3] == '_' && Call.Arguments.size() == 2) {
    Name.back() = llvm::StringSwitch<char>(Edits.Tree.text(Call.Arguments[1]))
                      .Case("cudaRoundNearest", 'n')
                      .Case("cudaRoundZero", 'z')
                      .Case("cudaRoundPosInf", 'u')
                      .Case("cudaRoundMinInf", 'd')
                      .Default('\0');
    if (!Name.back())
      return false;
    Edits.add(
        {Span::between(Call.Arguments[0].end(), Call.Arguments[1].end()), ""},
        Fix);
  }
  Edits.add({Call.Name, Name}, Fix);
  return true;
}

bool rewrite(EditSet &Edits, const RemovalCandidate &Use, Uses Resolved) {
  const Removal &Row = *Use.Row;
  const Site Where = Use.Name.Begin;
  if (Use.MayBeDefinedByFlags ||
      Edits.Planned.Learned.DroppedFixes.contains(Where))
    return false;
  if (Row.Kind == Removal::FunctorBase)
    return dropFunctorBase(Edits, Use);
  // A name of the toolkit's that the unit does not declare can mean nothing
  // else, also in a macro, or where an error has cost it its node.
  if (Resolved.empty()
          ? Row.Kind == Removal::Property || Row.Kind == Removal::Intrinsic ||
                !isParsed(Edits, Where)
          : llvm::any_of(Resolved, [](Ref<RemovedUse> Seen) {
              return Seen->Means != Meaning::Cudas;
            }))
    return false;
  if (Row.Kind == Removal::Property)
    return readProperty(Edits, Where, Row, Resolved);
  if (Row.Kind == Removal::Intrinsic)
    return renameIntrinsic(Edits, Use, Resolved);
  if (Row.Kind == Removal::Wrapped) {
    const Span Argument = Use.Arguments[Row.Argument];
    Edits.add({{Argument.Begin}, Row.Replacement.str() + "("},
              Owner::fixAt(Where), Rank::NamePrefix);
    Edits.add({{Argument.end()}, ")"}, Owner::fixAt(Where), Rank::NameSuffix);
    return true;
  }
  const size_t Pasted = Row.Name.size() - Use.Name.Length;
  Edits.add({Use.Name, Row.Replacement.drop_front(Pasted).str()},
            Owner::fixAt(Where));
  return true;
}

/// For what the option could not rewrite.
std::string fixByHand(const Removal &Row) {
  const std::string New = Row.Replacement.str();
  if (Row.Kind == Removal::Property)
    return "ask cudaDeviceGetAttribute for " + New;
  if (Row.Kind == Removal::FunctorBase)
    return "drop it, and write the typedefs that are used: " + New;
  if (Row.Kind == Removal::Wrapped)
    return StringRef(New).contains("NULL")
               ? "add a null argument in place " +
                     std::to_string(Row.Argument + 1)
               : "give the device as a cudaMemLocation";
  if (const auto [Before, After] = Row.Replacement.split('?'); !After.empty())
    return ("where CUDA's is meant, write " + Before + After + " or " + Before +
            "u" + After)
        .str();
  return Row.isAdvice() ? New : "where CUDA's is meant, write " + New;
}

void report(EditSet &Edits, const RemovalCandidate &Use) {
  const Removal &Row = *Use.Row;
  const bool OptionHelps = !Row.isAdvice() && !Edits.Options.FixRemovedApis;
  const StringRef Name =
      Row.Kind == Removal::Family ? Edits.Tree.text(Use.Name) : Row.Name;
  const char *Fate =
      Row.Kind == Removal::Wrapped || Row.Kind == Removal::Changed
          ? " has other parameters now"
      : Row.Kind == Removal::NotOnDevice ? " was removed from device code"
                                         : " was removed";
  BuildStop Stop{inQuotes(Name) + Fate, fixByHand(Row)};
  std::string Message = OptionHelps ? Stop.Cause : Stop.message();
  if (OptionHelps) {
    Stop = {"removed names that have an exact replacement",
            "run again with --fix-removed-apis"};
  } else if (Row.Kind == Removal::Family) {
    Stop.Cause = "names that were removed";
  } else if (Row.Kind == Removal::Warp) {
    Stop.Cause = "warp intrinsics with no mask";
    std::vector<StringRef> Arguments{"0xffffffff"};
    for (const Span Argument : Use.Arguments)
      Arguments.push_back(Edits.Tree.text(Argument).contains('\n')
                              ? "..."
                              : Edits.Tree.text(Argument));
    Message = inQuotes(Name) +
              " was removed: if the whole warp takes part, write " +
              Name.str() + "_sync(" + llvm::join(Arguments, ", ") + ")";
  }
  Edits.Diagnostics.push_back(
      {Edits.Tree.locate(Use.Name.Begin),
       OptionHelps ? Code::RemovedApi : Code::RemovedFeature,
       Message,
       {},
       Stop});
}

void write(EditSet &Edits) {
  std::map<Site, std::vector<Ref<RemovedUse>>> BySite;
  Edits.forEach(&UnitFacts::RemovedUses,
                [&](unsigned Parse, const RemovedUse &Use) {
                  BySite[Use.Name.SpellingLoc.Begin].push_back({Parse, &Use});
                });
  for (const RemovalCandidate &Use : Edits.Removed) {
    const Uses Resolved = BySite[Use.Name.Begin];
    const bool MayBeCudas =
        Resolved.empty() ? Use.LooksLikeCudas
                         : llvm::any_of(Resolved, [](Ref<RemovedUse> Seen) {
                             return Seen->Means != Meaning::ProjectsOwn;
                           });
    if (MayBeCudas && (Use.Row->isAdvice() || !Edits.Options.FixRemovedApis ||
                       !rewrite(Edits, Use, Resolved)))
      report(Edits, Use);
  }
}

} // namespace

const Rule RemovedApisRule{write};

} // namespace tex2obj
