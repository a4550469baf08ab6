// The other things that CUDA 12 and 13 removed. Each is reported; with
// --fix-removed-apis, what a parse resolves to CUDA's own is rewritten.
//
//   cudaThreadSynchronize()  ->  cudaDeviceSynchronize()
//   saturate(x)              ->  __saturatef(x)
//   props.clockRate          ->  propsClockRate, a local that is filled by
//                                cudaDeviceGetAttribute wherever `props` is
//   get().clockRate          ->  tex2obj::deviceAttribute(get(), ...)

#include "rules/Spelling.h"
#include "tool/scan/RemovalSearch.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using Meaning = RemovedUse::Meaning;
using Uses = llvm::ArrayRef<Ref<RemovedUse>>;

void readKnownProperty(EditSet &Edits, Site Fix, const Removal &Row,
                       Ref<RemovedUse> Use, const KnownProperties &Known) {
  const std::string Field =
      Row.Name.take_front().upper() + Row.Name.drop_front().str();
  std::string Local = withSuffix(Known.Name, Field);
  while (Edits.Tree[Fix.File].mentions(Local))
    Local += "_";
  Edits.add({Span::between(Use->Object.SpellingLoc.Begin,
                           Use->Name.SpellingLoc.end()),
             Local},
            Owner::fixAt(Fix));
  const EditOrder Order(Rank::Main, &Row - Removals.data());
  Edits.add(
      linesAfter(Edits.Tree, Known.DeclarationEnd, {"int " + Local + ";"}),
      Owner::fixAt(Fix), Order);
  for (const auto &[End, Device] : Known.Fills)
    Edits.add(linesAfter(
                  Edits.Tree, End,
                  {llvm::join_items("", "cudaDeviceGetAttribute(&", Local, ", ",
                                    Row.Replacement, ", ", Device, ");")}),
              Owner::fixAt(Fix), Order);
}

/// A read that asks the device would miss what the program has stored.
bool isAlsoWritten(const UnitFacts &Facts, const SourceTree &Tree,
                   const Removal &Row) {
  return llvm::any_of(Facts.RemovedUses, [&](const RemovedUse &Use) {
    return Use.Means == Meaning::Cudas && !Use.Access.valid() &&
           Use.Name.SpellingLoc.valid() &&
           Tree.text(Use.Name.SpellingLoc) == Row.Name;
  });
}

bool readProperty(EditSet &Edits, Site Fix, const Removal &Row, Uses Resolved) {
  if (llvm::any_of(Resolved, [&](Ref<RemovedUse> Use) {
        return Use->Name.Context != Use->Access.Context ||
               !Use->Object.valid() ||
               isAlsoWritten(Edits.Linked.Parses[Use.Parse], Edits.Tree, Row);
      }))
    return false;
  const Ref<RemovedUse> First = Resolved.front();
  if (const std::optional<KnownProperties> &Known = First->Known;
      Known && !Edits.Tree.inMacroDefinition(Fix) &&
      llvm::all_of(Resolved, [](Ref<RemovedUse> Use) {
        return Use->Known.has_value();
      })) {
    readKnownProperty(Edits, Fix, Row, First, *Known);
    return true;
  }
  if (!whyNoSupportHeader(Edits.Linked, Fix).empty())
    return false;
  for (const Ref<RemovedUse> &Use : Resolved) {
    const bool IsPointer = Edits.Tree.text(Use->Access.SpellingLoc) == "->";
    Edits.add(
        {{Use->Object.SpellingLoc.Begin},
         std::string("tex2obj::deviceAttribute(") + (IsPointer ? "*" : "")},
        Owner::fixAt(Fix));
    Edit &Rest = Edits.add({Span::between(Use->Access.SpellingLoc.Begin,
                                          Use->Name.SpellingLoc.end()),
                            (", " + Row.Replacement + ")").str()},
                           Owner::fixAt(Fix));
    Rest.Parse = Use.Parse;
    Rest.Origin = Use->Name;
  }
  return true;
}

bool isParsed(const EditSet &Edits, Site Where) {
  const unsigned Branch =
      Edits.Tree[Where.File].Directives.branchAt(Where.Offset);
  return llvm::any_of(Edits.Linked.Parses, [&](const UnitFacts &Facts) {
    return Facts.Active.contains({Where.File, Branch});
  });
}

bool rewrite(EditSet &Edits, const RemovalCandidate &Candidate, Uses Resolved) {
  const Removal &Row = *Candidate.Row;
  const Site Fix = Candidate.Name.Begin;
  // A name of the runtime's that the unit does not declare can mean nothing
  // else, also in a macro, or where an error has cost it its node.
  const bool IsCudas =
      Resolved.empty() ? Row.Kind == Removal::Renamed && isParsed(Edits, Fix)
                       : llvm::all_of(Resolved, [](Ref<RemovedUse> Use) {
                           return Use->Means == Meaning::Cudas;
                         });
  if (!IsCudas || Candidate.MayBeDefinedByFlags ||
      Edits.Planned.Learned.DroppedFixes.contains(Fix))
    return false;
  if (Row.Kind == Removal::Property)
    return readProperty(Edits, Fix, Row, Resolved);
  const Placed NewName{
      Candidate.Name,
      Row.Replacement.drop_front(Row.Name.size() - Candidate.Name.Length)
          .str()};
  Edits.add(NewName, Owner::fixAt(Fix));
  return true;
}

/// One diagnostic for a name, at its first use: there can be hundreds.
void report(EditSet &Edits, const Removal &Row, llvm::ArrayRef<Site> Left) {
  std::string Message = inQuotes(Row.Name) + (Row.Kind == Removal::Changed
                                                  ? " has other parameters now"
                                                  : " was removed");
  if (Left.size() > 1)
    Message += ", and is used " + std::to_string(Left.size()) + " times";
  const bool OptionHelps = !Row.isAdvice() && !Edits.Options.FixRemovedApis;
  if (Row.isAdvice())
    Message += ": " + Row.Replacement.str();
  else if (!OptionHelps)
    Message +=
        (Row.Kind == Removal::Property ? ": ask cudaDeviceGetAttribute for "
                                       : ": where CUDA's is meant, write ") +
        Row.Replacement.str();
  Edits.Diagnostics.push_back(
      {Edits.Tree.locate(Left.front()),
       OptionHelps ? Code::RemovedApi : Code::RemovedFeature, Message});
}

void write(EditSet &Edits) {
  std::map<Site, std::vector<Ref<RemovedUse>>> BySite;
  Edits.forEach(&UnitFacts::RemovedUses,
                [&](unsigned Parse, const RemovedUse &Use) {
                  BySite[Use.Name.SpellingLoc.Begin].push_back({Parse, &Use});
                });
  std::map<const Removal *, std::vector<Site>> Left;
  for (const RemovalCandidate &Candidate :
       findRemovalCandidates(Edits.Tree, Edits.Linked.Units)) {
    const Uses Resolved = BySite[Candidate.Name.Begin];
    const bool MayBeCudas =
        Resolved.empty() ? Candidate.LooksLikeCudas
                         : llvm::any_of(Resolved, [](Ref<RemovedUse> Use) {
                             return Use->Means != Meaning::ProjectsOwn;
                           });
    if (MayBeCudas &&
        (Candidate.Row->isAdvice() || !Edits.Options.FixRemovedApis ||
         !rewrite(Edits, Candidate, Resolved)))
      Left[Candidate.Row].push_back(Candidate.Name.Begin);
  }
  for (const auto &[Row, Sites] : Left)
    report(Edits, *Row, Sites);
}

} // namespace

const Rule RemovedApisRule{write};

} // namespace tex2obj
