#include "tool/plan/Placeholders.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

bool isDeclaredWherever(const Program &Linked, const Slot &Needed, UnitId Unit,
                        ArrayRef<std::string> Holding) {
  const auto IsOn = [&](unsigned Parse, Site Where) {
    return Linked.unitOf(Parse) == Unit &&
           followFrom(Linked.Tree.conditionsAt(Where), Holding);
  };
  return llvm::any_of(Needed.Declarations,
                      [&](Ref<Texture> Each) {
                        return IsOn(Each.Parse, Each->NameToken.Shown);
                      }) ||
         // Code that names it compiled, so it is declared wherever that is on.
         llvm::any_of(Needed.Mentions, [&](Ref<Mention> Use) {
           return IsOn(Use.Parse, Use->Name.Shown) &&
                  !Linked.Tree.inMacroDefinition(Use->Name.Written.Begin) &&
                  Use->Name.Shown.File == Linked.Units[Unit].Main;
         });
}

/// What stands before each brace that opens between the offsets and stays open,
/// such as "namespace a".
std::vector<std::string> scopesBetween(const SourceFile &File, uint32_t Begin,
                                       uint32_t End) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  std::vector<std::string> Scopes;
  std::string Head;
  for (size_t At = File.tokenAt(Begin); At < File.tokenAt(End); ++At) {
    const StringRef Text = Tokens[At].Text;
    if (Tokens[At].InDirective)
      continue;
    if (Text == "{")
      Scopes.push_back(Head);
    else if (Text == "}" && !Scopes.empty())
      Scopes.pop_back();
    Head = llvm::is_contained({"{", "}", ";"}, Text)
               ? ""
               : Head + (Head.empty() ? "" : " ") + Text.str();
  }
  return Scopes;
}

bool canBeReopened(StringRef Scope) {
  return llvm::is_contained({"namespace", "inline", "extern"},
                            Scope.split(' ').first);
}

} // namespace

StringRef addPlaceholders(Plan &Made, SlotId Id, UnitId Unit,
                          ArrayRef<std::string> Holding) {
  const StringRef Failure =
      "the texture is not declared in every configuration of this launch";
  const Program &Linked = Made.Linked;
  const Slot &Needed = Linked.Slots[Id];
  if (isDeclaredWherever(Linked, Needed, Unit, Holding))
    return "";
  std::set<FileId> Files;
  for (const Ref<Texture> &Each : Needed.Declarations)
    if (Linked.unitOf(Each.Parse) == Unit)
      Files.insert(Each->NameToken.Shown.File);
  if (Files.size() > 1)
    return Failure;
  const SourceFile &File = Linked.Tree[*Files.begin()];
  const std::vector<Branch> &Branches = File.Directives.Branches;

  std::set<unsigned> Covered, Outermost;
  // By the first branch of each #if that needs placeholders.
  std::map<unsigned, std::vector<std::string>> Chains;
  // Other units turn on other branches of a header that they share.
  for (const Ref<Texture> &Each : Needed.Declarations) {
    const Site Where = Each->NameToken.Shown;
    if (Where.File != File.Id)
      continue;
    unsigned Chain = 0;
    for (unsigned Index = File.Directives.branchAt(Where.Offset);
         Index && !followFrom(File.Directives.conditionsOf(Index), Holding);
         Index = Branches[Index].Parent) {
      Covered.insert(Index);
      for (Chain = Index; Branches[Chain].Previous;)
        Chain = Branches[Chain].Previous;
      if (!Chains.contains(Chain))
        Chains[Chain] =
            scopesBetween(File, Branches[Index].BodyBegin, Where.Offset);
    }
    Outermost.insert(Chain);
  }
  if (Outermost.size() > 1 || !llvm::all_of(Chains, [](const auto &Each) {
        return llvm::all_of(Each.second, canBeReopened);
      }))
    return Failure;

  std::set<SlotPlan::Placeholder> &Added = Made.Slots[Id].Placeholders;
  for (const auto &[Chain, Scopes] : Chains)
    for (unsigned Index = Chain; Index; Index = Branches[Index].Next) {
      const Branch &Each = Branches[Index];
      if (!Covered.contains(Index))
        Added.insert({{File.Id, Each.BodyBegin}, false, Scopes});
      if (!Each.Next && !Each.Condition.empty() && !Each.IsIncludeGuard)
        Added.insert({{File.Id, Each.End}, true, Scopes});
    }
  return "";
}

} // namespace tex2obj
