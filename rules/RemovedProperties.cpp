//   props.clockRate   ->  propsClockRate, a local that is filled by
//                         cudaDeviceGetAttribute wherever `props` is
//   get().clockRate   ->  tex2obj::deviceAttribute(get(), ...)

#include "rules/RemovedApis.h"
#include "rules/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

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
    return Use.Means == RemovedUse::Meaning::Cudas && !Use.Access.valid() &&
           Use.Name.SpellingLoc.valid() &&
           Tree.text(Use.Name.SpellingLoc) == Row.Name;
  });
}

} // namespace

bool readProperty(EditSet &Edits, Site Fix, const Removal &Row,
                  llvm::ArrayRef<Ref<RemovedUse>> Resolved) {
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

} // namespace tex2obj
