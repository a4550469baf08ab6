#include "tool/plan/Placeholders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

bool isDeclaredWherever(const Program &Linked, const Reference &Needed,
                        UnitId Unit, ArrayRef<std::string> Holding) {
  const auto IsOn = [&](unsigned Parse, Site Where) {
    return Linked.unitOf(Parse) == Unit &&
           followFrom(Linked.Tree.conditionsAt(Where), Holding);
  };
  return llvm::any_of(Needed.Declarations,
                      [&](Ref<DeclaredReference> Declared) {
                        return IsOn(Declared.Parse,
                                    Declared->NameToken.FileLoc);
                      }) ||
         // Code that names it compiled, so it is declared wherever that is on.
         llvm::any_of(Needed.Mentions, [&](Ref<Mention> Use) {
           return IsOn(Use.Parse, Use->Name.FileLoc) &&
                  !Linked.Tree.inMacroDefinition(Use->Name.SpellingLoc.Begin) &&
                  Use->Name.FileLoc.File == Linked.Units[Unit].Main;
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

std::string negated(StringRef Condition) {
  const std::string Text = Condition.str();
  const std::vector<RawToken> Tokens = lexRaw(Text);
  // `!defined(A)` or `!(A && B)`, but not `!A && B`.
  const bool IsOneOperand = llvm::none_of(Tokens, [](const RawToken &Token) {
    return Token.Depth == 0 && Token.Kind == RawToken::Other &&
           !llvm::is_contained({"!", "(", ")"}, Token.Text);
  });
  if (!IsOneOperand)
    return "!(" + Text + ")";
  if (!Condition.consume_front("!"))
    return "!" + Text;
  return (Condition.starts_with("(") ? Condition.drop_front().drop_back()
                                     : Condition)
      .str();
}

/// After `DECLARE(table)`, for the builds in which that macro declares nothing.
void addBesideMacro(Plan &Planned, ReferenceId Id,
                    ArrayRef<std::string> Holding) {
  const SourceTree &Tree = Planned.Linked.Tree;
  const Reference &Needed = Planned.Linked.References[Id];
  const Site Use = Needed.first().Where.First.FileLoc;
  std::set<Site> Definitions;
  for (const Ref<DeclaredReference> &Declared : Needed.Declarations) {
    const Site Written = Declared->Where.First.SpellingLoc.Begin;
    if (Declared->Where.First.FileLoc != Use || !Declared->Type.IsSpelled ||
        Declared->Type.StartsWithMacro || !Written.valid() ||
        !Tree.inMacroDefinition(Written) ||
        followFrom(Tree.conditionsAt(Written), Holding) ||
        followFrom(Tree.conditionsAt(Written), Tree.conditionsAt(Use)))
      return;
    Definitions.insert(Written);
  }
  std::vector<std::string> Absent;
  for (const Site Definition : Definitions) {
    std::vector<std::string> Negated;
    for (StringRef Condition : Tree.conditionsAt(Definition))
      Negated.push_back(negated(Condition));
    Absent.push_back(llvm::join(Negated, " || "));
  }
  const std::string Condition = Absent.size() == 1
                                    ? Absent.front()
                                    : "(" + llvm::join(Absent, ") && (") + ")";
  const SourceFile &File = Tree[Use.File];
  ArrayRef<RawToken> Rest =
      File.tokens().drop_front(File.tokenAt(Use.Offset) + 1);
  if (!Rest.empty() && Rest.front() == "(")
    takeList(Rest);
  if (canHold(Condition) != Truth::No)
    Planned.References[Id].Placeholders.insert(
        {.Where = {File.Id, std::prev(Rest.begin())->end()},
         .Condition = Condition});
}

bool canBeReopened(StringRef Scope) {
  return llvm::is_contained({"namespace", "inline", "extern"},
                            Scope.split(' ').first);
}

} // namespace

StringRef addPlaceholders(Plan &Planned, ReferenceId Id, UnitId Unit,
                          ArrayRef<std::string> Holding) {
  const StringRef Failure =
      "the texture is not declared in every configuration of this launch";
  const Program &Linked = Planned.Linked;
  const Reference &Needed = Linked.References[Id];
  if (isDeclaredWherever(Linked, Needed, Unit, Holding)) {
    addBesideMacro(Planned, Id, Holding);
    return "";
  }
  std::set<FileId> Files;
  for (const Ref<DeclaredReference> &Declared : Needed.Declarations)
    if (Linked.unitOf(Declared.Parse) == Unit)
      Files.insert(Declared->NameToken.FileLoc.File);
  if (Files.size() > 1)
    return Failure;
  const SourceFile &File = Linked.Tree[*Files.begin()];
  const std::vector<Branch> &Branches = File.Directives.Branches;

  std::set<unsigned> Covered, Outermost;
  // By the first branch of each #if that needs placeholders.
  std::map<unsigned, std::vector<std::string>> Chains;
  // Other units turn on other branches of a header that they share.
  for (const Ref<DeclaredReference> &Declared : Needed.Declarations) {
    const Site Where = Declared->NameToken.FileLoc;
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

  std::set<ReferencePlan::Placeholder> &Added =
      Planned.References[Id].Placeholders;
  for (const auto &[Chain, Scopes] : Chains)
    for (unsigned Index = Chain; Index; Index = Branches[Index].Next) {
      const Branch &Conditional = Branches[Index];
      if (!Covered.contains(Index))
        Added.insert({{File.Id, Conditional.BodyBegin}, false, Scopes});
      if (!Conditional.Next && !Conditional.Condition.empty() &&
          !Conditional.IsIncludeGuard)
        Added.insert({{File.Id, Conditional.End}, true, Scopes});
    }
  return "";
}

} // namespace tex2obj
