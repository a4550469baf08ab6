// Under other flags, the same call may reach another function:
//
//   load(in, i)          with `real* in`: another overload
//   Cached<real>::load   another specialization's member
//   Reader::at           with `Reader` a typedef under #if: another class's
//   LOAD(i)              with `LOAD` a macro under #if: any function
//
// One argument list must serve them all, and all handles have one type. So such
// functions are tied, to take the same handles in the same order.

#include "tool/inputs/FileKinds.h"
#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"

namespace tex2obj {

using namespace clang;

namespace {

/// The innermost class or namespace around it; empty for the global one.
StringRef scopeNameOf(const DeclaredFunction &Member) {
  return StringRef(Member.Qualified).rsplit("::").first.rsplit("::").second;
}

/// Whether \p Other can be pasted from a piece of \p Pasted that no flag
/// changes.
bool sharesFixedPiece(const MacroReach &Reach, StringRef Pasted,
                      StringRef Other) {
  return llvm::any_of(Reach.FixedWords.keys(), [&](StringRef Piece) {
    return (Pasted.starts_with(Piece) && Other.starts_with(Piece)) ||
           (Pasted.ends_with(Piece) && Other.ends_with(Piece));
  });
}

/// Not a lambda, which has no namesake, nor what the language calls by itself.
bool isCalledWithList(const FunctionDecl &D) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    return !Constructor->isCopyOrMoveConstructor();
  return D.getIdentifier() ||
         (D.getOverloadedOperator() == OO_Call && !isLambdaCallOperator(&D));
}

class AlternativeFinder {
public:
  explicit AlternativeFinder(Extraction &From)
      : From(From), Facts(From.Unit.Facts), Tokens(From.Unit.Tokens),
        Tree(Tokens.tree()), IsCalled(Facts.Functions.size()) {
    for (const auto &[Id, Entry] : llvm::enumerate(Facts.Functions)) {
      if (Entry.Runs != Space::Host && !Entry.IsPointerType &&
          isCalledWithList(*From.Functions.declarationOf(Id)))
        Namesakes[Entry.Name].push_back(Id);
    }
    for (const Call &Use : Facts.Calls)
      for (const unsigned Callee : Use.Callees)
        IsCalled.set(Callee);
  }

  void run() {
    findScopesNamedInBranches();
    findScopesNamedByDeclarations();
    followMacroMadeNames();
    addRelatedClasses();
    for (const auto &Group : Namesakes)
      for (const auto &[Index, A] : llvm::enumerate(Group.second))
        for (const unsigned B : ArrayRef(Group.second).take_front(Index))
          if (takeSameCall(A, B) && mayStandForEachOther(A, B))
            Facts.Ties.emplace_back(A, B);
    for (const Call &Use : Facts.Calls) {
      tieOverloadsOfOtherLengths(Use);
      freezeLambdasOfOneBranch(Use);
    }
    followFunctionNames();
  }

private:
  bool takeSameCall(unsigned A, unsigned B) const {
    const DeclaredFunction &First = Facts.Functions[A],
                           &Second = Facts.Functions[B];
    return (First.Runs == Space::Kernel) == (Second.Runs == Space::Kernel) &&
           (From.Functions.accepts(A, Second.ParameterCount) ||
            From.Functions.accepts(B, First.ParameterCount));
  }

  bool isInHeader(const DeclaredFunction &Declared) const {
    const Site Where = Declared.Signatures.front().Name.FileLoc;
    return Where.valid() && !languageOfSource(Tree[Where.File].Path);
  }

  bool mayStandForEachOther(unsigned A, unsigned B) const {
    const DeclaredFunction &First = Facts.Functions[A],
                           &Second = Facts.Functions[B];
    if (First.Qualified == Second.Qualified)
      return true;
    // A client's using-directive makes overloads of them.
    if (!First.IsMethod && !Second.IsMethod &&
        First.ParameterTypes != Second.ParameterTypes && isInHeader(First) &&
        isInHeader(Second))
      return true;
    const auto IsChosen = [&](const DeclaredFunction &Member) {
      return Chosen.contains(scopeNameOf(Member));
    };
    // What nothing calls here is there for another configuration.
    const auto MayBeChosen = [&](unsigned Id) {
      const DeclaredFunction &Member = Facts.Functions[Id];
      return AnyScopeMayBeChosen || IsChosen(Member) ||
             scopeNameOf(Member).empty() ||
             (!IsCalled[Id] && !Member.GoesToLibrary);
    };
    return First.IsMethod == Second.IsMethod &&
           ((IsChosen(First) && MayBeChosen(B)) ||
            (IsChosen(Second) && MayBeChosen(A)));
  }

  /// Branches that are off count too, so this reads the files' raw tokens.
  void findScopesNamedInBranches() {
    llvm::StringMap<std::vector<std::string>> ConditionsOfScope;
    for (const auto &Group : Namesakes)
      for (const unsigned Id : Group.second)
        if (const DeclaredFunction &Member = Facts.Functions[Id];
            Group.second.size() > 1 && !scopeNameOf(Member).empty())
          ConditionsOfScope.try_emplace(
              scopeNameOf(Member),
              Tree.conditionsAt(Member.Signatures.front().Name.FileLoc));
    for (const NamedDecl *D : From.Index.NonLocals)
      if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
        if (const Site Where =
                Tokens.anchor(Tokens.indexOf(Class->getLocation())).FileLoc;
            Where.valid() && !ConditionsOfScope.empty())
          ConditionsOfScope.try_emplace(plainName(Class),
                                        Tree.conditionsAt(Where));
    for (const auto &[Id, Index] : Facts.Active) {
      const SourceFile &File = Tree[Id];
      if (Index != 0 || ConditionsOfScope.empty())
        continue;
      for (const Branch &Region : llvm::drop_begin(File.Directives.Branches))
        if (!Region.IsIncludeGuard &&
            (!Region.Parent ||
             File.Directives.Branches[Region.Parent].IsIncludeGuard))
          findScopesNamedIn(File, Region, ConditionsOfScope);
    }
  }

  void findScopesNamedIn(
      const SourceFile &File, const Branch &Region,
      const llvm::StringMap<std::vector<std::string>> &ConditionsOfScope) {
    const ArrayRef<RawToken> Raw = File.tokens();
    for (size_t At = File.tokenAt(Region.BodyBegin);
         At < Raw.size() && Raw[At].Offset < Region.End; ++At) {
      const auto Named = Raw[At].Kind == RawToken::Identifier
                             ? ConditionsOfScope.find(Raw[At].Text)
                             : ConditionsOfScope.end();
      if (Named != ConditionsOfScope.end() && !Chosen.contains(Raw[At].Text) &&
          !followFrom(Tree.conditionsAt({File.Id, Raw[At].Offset}),
                      Named->second))
        Chosen.insert(Raw[At].Text);
    }
  }

  /// A typedef, an alias or a return type can pick a class by a type or a
  /// constant, with no #if near it.
  void findScopesNamedByDeclarations() {
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      TokenIndex End = None;
      if (Tokens[At] == "typedef" || Tokens[At] == "using" ||
          (Tokens[At] == "namespace" && Tokens[At + 2] == "="))
        End = Tokens.find(";", At);
      else if (Tokens[At].starts_with("conditional"))
        End = Tokens.closingAngle(At + 1);
      for (; End != None && At < End; ++At)
        if (Tokens.isIdentifier(At))
          Chosen.insert(Tokens[At]);
    }
    for (const FunctionDecl *D : From.Index.Functions)
      if (const CXXRecordDecl *Class = classBehind(D->getReturnType());
          Class && !plainName(Class).empty() &&
          From.Functions.named(plainName(D)).size() > 1)
        Chosen.insert(plainName(Class));
  }

  void followMacroMadeNames() {
    llvm::StringSet<> Scopes;
    for (const auto &Group : Namesakes)
      for (const unsigned Id : Group.second)
        Scopes.insert(scopeNameOf(Facts.Functions[Id]));
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (!Tokens.isIdentifier(At) || !Tokens.comesFromMacro(At))
        continue;
      if (Scopes.contains(Tokens[At]))
        followScopeName(At, Scopes);
      else if (!Facts.Errors.empty() && !From.Unit.Info.Explained[At] &&
               From.Unit.Info.FunctionAt[At] != None &&
               Tokens.anchor(At).Pasted)
        freezeWhatItMayBe(At);
    }
  }

  void followFunctionNames() {
    IndexMap<const Call *> CallsByName;
    for (const Call &Use : Facts.Calls)
      if (!Use.Callees.empty() && Tokens.isIdentifier(Use.At.Token))
        CallsByName[Use.At.Token] = &Use;
    IndexSet Followed;
    for (const auto &[Name, Within] : From.Index.Names) {
      const TokenIndex At = Tokens.indexOf(nameLocation(Name));
      if (!Namesakes.contains(Tokens[At]))
        continue;
      const Call *Use = CallsByName.lookup(At);
      const SmallVector<const NamedDecl *> Meant = candidatesOf(Name);
      unsigned Id = Meant.empty() ? None : From.Functions.find(Meant.front());
      if (Use)
        Id = Use->Callees.front();
      if (Id == None || Facts.Functions[Id].Runs == Space::Host ||
          !Followed.insert(At).second)
        continue;
      followCalleeName(At, Id);
      // Its address, or a list that its branch shares with the others.
      const Site Where = Tokens.anchor(At).FileLoc;
      if (Use ? Use->Arguments &&
                    leavesChoice(Where, Use->Arguments->Close.FileLoc)
              : !From.SettledNames.contains(At))
        tieToNamesInOtherBranches(Where, Id);
    }
  }

  /// Whether \p Start is in one of an #if's branches, and \p End after it.
  bool leavesChoice(Site Start, Site End) const {
    const Outline &Directives = Tree[Start.File].Directives;
    const Branch &Own = Directives.Branches[Directives.branchAt(Start.Offset)];
    return (Own.Previous || Own.Next) && Start.File == End.File &&
           End.Offset >= Own.End;
  }

  void tieToNamesInOtherBranches(Site Where, unsigned Id) {
    const SourceFile &File = Tree[Where.File];
    const std::vector<Branch> &Branches = File.Directives.Branches;
    const unsigned Own = File.Directives.branchAt(Where.Offset);
    unsigned Index = Own;
    while (Branches[Index].Previous)
      Index = Branches[Index].Previous;
    for (; Index; Index = Branches[Index].Next) {
      if (Index == Own)
        continue;
      for (size_t At = File.tokenAt(Branches[Index].BodyBegin),
                  End = File.tokenAt(Branches[Index].End);
           At < End; ++At)
        for (const unsigned Other : Namesakes.lookup(File.tokens()[At].Text))
          if (takeSameCall(Id, Other))
            Facts.Ties.emplace_back(Id, Other);
    }
  }

  /// No name leads to the lambda that the other branch has in its place.
  void freezeLambdasOfOneBranch(const Call &Use) {
    for (const unsigned Id : Use.Callees)
      if (const FunctionDecl *D = From.Functions.declarationOf(Id);
          D && isLambdaCallOperator(D) &&
          leavesChoice(Facts.Functions[Id].Signatures.front().Name.FileLoc,
                       Use.At.FileLoc))
        From.Functions.freezeSignature(
            Id, Use.At.Token, "an #if chooses the lambda that is called here");
  }

  bool mayBeMadeInstead(const MacroReach &Reach, TokenIndex At,
                        StringRef Other) const {
    return Reach.Words.contains(Other) ||
           (Tokens.anchor(At).Pasted &&
            sharesFixedPiece(Reach, Tokens[At], Other));
  }

  bool mayBeAnyName(const MacroReach &Reach, TokenIndex At) const {
    return Tokens.anchor(At).Pasted
               ? !sharesFixedPiece(Reach, Tokens[At], Tokens[At])
               : Reach.IsOpen;
  }

  void followScopeName(TokenIndex At, const llvm::StringSet<> &Scopes) {
    const MacroReach Reach = From.Macros.reachBehind(At);
    if (!Reach.varies())
      return;
    Chosen.insert(Tokens[At]);
    AnyScopeMayBeChosen |= mayBeAnyName(Reach, At);
    for (const StringRef Other : Scopes.keys())
      if (!Other.empty() && mayBeMadeInstead(Reach, At, Other))
        Chosen.insert(Other);
  }

  void followCalleeName(TokenIndex At, unsigned Callee) {
    const MacroReach Reach = From.Macros.reachBehind(At);
    if (!Reach.varies())
      return;
    const bool IsOpen = mayBeAnyName(Reach, At);
    for (const auto &Group : Namesakes)
      for (const unsigned Other : Group.second) {
        if (!takeSameCall(Callee, Other) ||
            Facts.Functions[Callee].IsMethod != Facts.Functions[Other].IsMethod)
          continue;
        if (IsOpen)
          From.Functions.freezeSignature(
              Other, At,
              "the build's flags choose the function that is "
              "called here");
        else if (mayBeMadeInstead(Reach, At, Group.first()))
          Facts.Ties.emplace_back(Callee, Other);
      }
  }

  /// A pasted name that means nothing lacks a piece that the build supplies.
  void freezeWhatItMayBe(TokenIndex At) {
    const MacroReach Reach = From.Macros.reachBehind(At);
    for (const auto &Group : Namesakes)
      for (const unsigned Id : Group.second)
        if (!IsCalled[Id] && sharesFixedPiece(Reach, Tokens[At], Group.first()))
          From.Functions.freezeSignature(
              Id, At,
              "the name that is pasted here is unknown, and "
              "could be its own under other flags");
  }

  /// Choosing a class chooses its bases and its fields' classes, and what a
  /// derived class overrides.
  void addRelatedClasses() {
    llvm::StringMap<SmallVector<StringRef>> Leads;
    for (const NamedDecl *D : From.Index.NonLocals) {
      const auto *Class = dyn_cast<CXXRecordDecl>(D);
      if (!Class || !Class->isThisDeclarationADefinition())
        continue;
      for (const CXXBaseSpecifier &Specifier : Class->bases())
        if (const CXXRecordDecl *Base = classBehind(Specifier.getType());
            Base && !isLibrary(Base)) {
          Leads[plainName(Class)].push_back(plainName(Base));
          Leads[plainName(Base)].push_back(plainName(Class));
        }
      for (const FieldDecl *Field : Class->fields())
        Leads[plainName(Class)].push_back(
            plainName(classBehind(Field->getType())));
    }
    SmallVector<StringRef> Pending(Chosen.keys());
    while (!Pending.empty())
      for (const StringRef Next : Leads.lookup(Pending.pop_back_val()))
        if (!Next.empty() && Chosen.insert(Next).second)
          Pending.push_back(Next);
  }

  /// `sample(COORDINATES)`, or a list with an #if in it.
  void tieOverloadsOfOtherLengths(const Call &Use) {
    if (Use.Callees.empty() || !Use.Arguments)
      return;
    const DeclaredFunction &Callee = Facts.Functions[Use.Callees.front()];
    const auto Group = Namesakes.find(Callee.Name);
    const Anchor &Open = Use.Arguments->Open, &Close = Use.Arguments->Close;
    if (Group == Namesakes.end() || Group->second.size() < 2 ||
        !Open.SpellingLoc.valid() || Open.Context != Close.Context)
      return;
    const Site Begin = Open.SpellingLoc.Begin, End = Close.SpellingLoc.Begin;
    const MacroReach Reach = From.Macros.reachOf(Span::between(Begin, End));
    if (!Tree[Begin.File].Directives.hasBranchBetween(Begin.Offset,
                                                      End.Offset) &&
        !Reach.IsOpen && !(Reach.varies() && Reach.Words.contains(",")))
      return;
    for (const unsigned Other : Group->second)
      if (Facts.Functions[Other].Qualified == Callee.Qualified)
        Facts.Ties.emplace_back(Use.Callees.front(), Other);
  }

  Extraction &From;
  UnitFacts &Facts;
  const TokenStream &Tokens;
  const SourceTree &Tree;
  /// Device functions and kernels by name.
  llvm::StringMap<std::vector<unsigned>> Namesakes;
  llvm::BitVector IsCalled;
  /// The names of classes and namespaces that a configuration may pick.
  llvm::StringSet<> Chosen;
  bool AnyScopeMayBeChosen = false;
};

} // namespace

void tieAlternatives(Extraction &From) { AlternativeFinder(From).run(); }

} // namespace tex2obj
