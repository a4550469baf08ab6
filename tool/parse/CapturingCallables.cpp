// A functor or lambda may hold a handle only if no bind or sampler write can
// come between its making and its last use. Otherwise the handle goes stale
// with no error, so anything in doubt does not capture.

#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "tool/scan/ControlFlow.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ParentMap.h"
#include "clang/Basic/SourceManager.h"

namespace tex2obj {

using namespace clang;

namespace {

/// An error may have cost its AST any statement.
bool hasError(const ParsedUnit &Unit, const Decl *D) {
  const TokenIndex First = Unit.Tokens.indexOf(D->getBeginLoc());
  const TokenIndex Last = Unit.Tokens.indexOf(D->getEndLoc());
  return D->isInvalidDecl() ||
         llvm::any_of(Unit.Facts.Errors, [&](const ParseError &Error) {
           return Error.Near != None && First <= Error.Near &&
                  Error.Near <= Last;
         });
}

/// Whether text that is not parsed calls only what is known to be harmless.
bool callsNothingUnknown(const SourceTree &Tree, Span Text) {
  const SourceFile &File = Tree[Text.Begin.File];
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = File.tokenAt(Text.Begin.Offset) + 1;
       At < File.tokenAt(Text.end().Offset); ++At)
    if (Tokens[At] == "(" && Tokens[At - 1].Kind == RawToken::Identifier &&
        !isKeywordBeforeBracket(Tokens[At - 1].Text) &&
        mayChangeBinding(
            {}, effectIfUnseen(stepByName(Tokens[At - 1].Text, "", false))))
      return false;
  return true;
}

/// Whether a binding may change while the tokens run. One parse must decide, so
/// all that another unit defines is unseen.
bool mayRebind(const ParsedUnit &Unit, TokenIndex First, TokenIndex Last) {
  const std::vector<HostBody> &Bodies = Unit.Facts.Flow.Bodies;
  SmallVector<const HostStep *> Pending;
  for (const HostBody &Body : Bodies)
    for (const HostStep &Step : Body.Steps)
      if (First <= Step.At && Step.At <= Last)
        Pending.push_back(&Step);
  for (IndexSet Entered; !Pending.empty();) {
    const HostStep &Step = *Pending.pop_back_val();
    if (Step.Kind == HostStep::Unparsed
            ? !callsNothingUnknown(Unit.Tokens.tree(), Step.Text)
            : mayChangeBinding(Step, effectIfUnseen(Step)))
      return true;
    if (Step.Kind == HostStep::Call && Entered.insert(Step.Body).second)
      llvm::append_range(Pending,
                         llvm::make_pointer_range(Bodies[Step.Body].Steps));
  }
  return false;
}

/// Whether control can come into the statement other than at its start.
bool hasLabel(const Stmt *Node) {
  return Node && (isa<LabelStmt, SwitchCase>(Node) ||
                  llvm::any_of(Node->children(), hasLabel));
}

class FreshnessProver {
public:
  FreshnessProver(const FunctionDecl *Host, const CXXRecordDecl *Class,
                  const ParsedUnit &Unit)
      : Parents(Host->getBody()), Class(Class), Unit(Unit),
        Tokens(Unit.Tokens) {}

  /// The statement that makes \p Expression, if it is fresh at every use.
  const Stmt *prove(const Expr *Expression) {
    const Stmt *First = statementOf(Expression);
    if (!First)
      return nullptr;
    const auto *Block = cast<CompoundStmt>(Parents.getParent(First));
    const auto *Begin = llvm::find(Block->body(), First), *Last = Begin;
    if (!isConsumed(Expression)) {
      const auto *Declaration = dyn_cast<DeclStmt>(First);
      const auto *Local = Declaration && Declaration->isSingleDecl()
                              ? dyn_cast<VarDecl>(Declaration->getSingleDecl())
                              : nullptr;
      if (!Local || !Local->hasLocalStorage() ||
          Local->getType()->getAsCXXRecordDecl() != Class)
        return nullptr;
      for (const auto *Each = Begin + 1; Each != Block->body_end(); ++Each) {
        bool Used = false;
        if (!onlyConsumes(*Each, Local, Used))
          return nullptr;
        if (Used)
          Last = Each;
      }
    }
    const bool Quiet = std::none_of(Begin + 1, Last + 1, hasLabel) &&
                       !mayRebind(Unit, Tokens.indexOf(First->getBeginLoc()),
                                  Tokens.indexOf((*Last)->getEndLoc()));
    // What a lambda captures by name does not depend on its body's branches.
    const auto *Lambda = dyn_cast<LambdaExpr>(Expression);
    const bool Branches =
        Lambda && Lambda->getCaptureDefault() == LCD_None
            ? spansBranches(First->getBeginLoc(),
                            Lambda->getBody()->getBeginLoc()) ||
                  spansBranches(Lambda->getEndLoc(), (*Last)->getEndLoc())
            : spansBranches(First->getBeginLoc(), (*Last)->getEndLoc());
    return Quiet && !Branches ? First : nullptr;
  }

private:
  const Stmt *statementOf(const Stmt *Node) const {
    while (Node && !isa_and_nonnull<CompoundStmt>(Parents.getParent(Node)))
      Node = Parents.getParent(Node);
    return Node;
  }

  bool holdsClass(QualType Type) const {
    llvm::DenseSet<const CXXRecordDecl *> Classes;
    collectClasses(Type, Classes);
    return Classes.contains(Class);
  }

  /// Whether the value ends in a launch, or in an algorithm that runs at once.
  bool isConsumed(const Stmt *Value) const {
    for (const Stmt *Node = Parents.getParent(Value);
         isa_and_nonnull<Expr>(Node); Node = Parents.getParent(Node)) {
      if (isa<CUDAKernelCallExpr>(Node))
        return true;
      if (isa<LambdaExpr, BinaryOperator, UnaryOperator>(Node))
        return false;
      const auto *Called = dyn_cast<CallExpr>(Node);
      if (!Called)
        continue;
      const FunctionDecl *Callee = Called->getDirectCallee();
      if (!Callee || isa<CXXOperatorCallExpr, CXXMemberCallExpr>(Called) ||
          !llvm::is_contained({"thrust", "cub"}, outermostNamespace(Callee)))
        return false;
      if (!holdsClass(Called->getType()))
        return true;
    }
    return false;
  }

  bool onlyConsumes(const Stmt *Node, const VarDecl *Local, bool &Used) const {
    if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Node);
        Name && Name->getDecl() == Local) {
      Used = true;
      return isConsumed(Name);
    }
    return !Node || llvm::all_of(Node->children(), [&](const Stmt *Child) {
      return onlyConsumes(Child, Local, Used);
    });
  }

  /// A branch that is off now could hold a bind.
  bool spansBranches(SourceLocation First, SourceLocation Last) const {
    const Site Begin = Tokens.anchor(Tokens.indexOf(First)).FileLoc;
    const Site End = Tokens.anchor(Tokens.indexOf(Last)).FileLoc;
    return !Begin.valid() || Begin.File != End.File ||
           Tokens.tree()[Begin.File].Directives.hasBranchBetween(Begin.Offset,
                                                                 End.Offset);
  }

  ParentMap Parents;
  const CXXRecordDecl *Class;
  const ParsedUnit &Unit;
  const TokenStream &Tokens;
};

bool isPlainHostFunction(const ParsedUnit &Unit, const FunctionDecl *D) {
  return D && D->hasBody() && !hasError(Unit, D) && !D->isTemplated() &&
         !D->hasAttr<CUDADeviceAttr>() && !D->hasAttr<CUDAGlobalAttr>();
}

DeclaredFunction *fixedDeviceFunction(const Extraction &From,
                                      const NamedDecl *D) {
  const unsigned Id = From.Functions.find(D);
  DeclaredFunction *Entry =
      Id == None ? nullptr : &From.Unit.Facts.Functions[Id];
  return Entry && Entry->Frozen && Entry->Runs != Space::Host ? Entry : nullptr;
}

void findLambdas(Extraction &From) {
  const TokenStream &Tokens = From.Unit.Tokens;
  llvm::DenseSet<DeclaredFunction *> Stale;
  for (const auto &[Lambda, Host] : From.Index.Lambdas) {
    DeclaredFunction *Entry =
        fixedDeviceFunction(From, Lambda->getCallOperator());
    if (!Entry || (Host && Host->isTemplated()))
      continue;
    const Stmt *Statement =
        isPlainHostFunction(From.Unit, Host)
            ? FreshnessProver(Host, Lambda->getLambdaClass(), From.Unit)
                  .prove(Lambda)
            : nullptr;
    if (!Statement || Lambda->getCaptureDefault() == LCD_ByRef) {
      Stale.insert(Entry);
      continue;
    }
    Entry->Capturing = {
        true, Tokens.anchor(Tokens.indexOf(Statement->getBeginLoc()))};
    if (Lambda->getCaptureDefault() == LCD_None)
      Entry->Capturing->Captures =
          Tokens.list(Tokens.indexOf(Lambda->getBeginLoc()), false);
  }
  for (DeclaredFunction *Entry : Stale)
    Entry->Capturing.reset();
}

/// Whether each token that names the class makes a fresh object of it.
bool isAlwaysFresh(const Extraction &From, const CXXRecordDecl *Class) {
  const TokenStream &Tokens = From.Unit.Tokens;
  IndexSet Proved;
  const auto Prove = [&](const Expr *Expression, const FunctionDecl *Host,
                         SourceLocation Type) {
    if (Expression && isPlainHostFunction(From.Unit, Host) &&
        !Expression->getType().isNull() &&
        Expression->getType()->getAsCXXRecordDecl() == Class &&
        Tokens.indexOf(Type) != None &&
        FreshnessProver(Host, Class, From.Unit).prove(Expression))
      Proved.insert(Tokens.indexOf(Type));
  };
  for (const auto &[Node, Host] : From.Index.Calls)
    if (isa<CXXConstructExpr>(Node))
      Prove(Node, Host, Node->getBeginLoc());
  for (const auto &[Node, Host] : From.Index.Aggregates)
    Prove(Node, Host, Node->getBeginLoc());
  for (const auto &[Local, Host] : From.Index.Objects)
    Prove(Local->getInit(), Host, Local->getTypeSpecStartLoc());
  const TokenIndex First = Tokens.indexOf(Class->getBeginLoc());
  const TokenIndex Last = Tokens.indexOf(Class->getEndLoc());
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if ((At < First || At > Last) && Tokens[At] == Class->getName() &&
        Tokens[At + 1] != "::" && !Proved.contains(Tokens.qualifierOf(At)))
      return false;
  return Tokens[Last + 1] == ";";
}

/// The member takes its handle from the host, so no constructor may be for the
/// device. The marks that must go for that; none if they cannot.
std::optional<std::vector<Span>> deviceMarksOf(const CXXRecordDecl *Class,
                                               const TokenStream &Tokens) {
  const SourceManager &Sources = Class->getASTContext().getSourceManager();
  std::vector<Span> Marks;
  for (const CXXConstructorDecl *Constructor : Class->ctors()) {
    const auto *Mark = Constructor->getAttr<CUDADeviceAttr>();
    if (Constructor->isImplicit() ||
        (!Mark && !Constructor->isCopyOrMoveConstructor()))
      continue;
    // A library may itself make copies and defaults on the device.
    if (Constructor->isCopyOrMoveConstructor() ||
        Constructor->isDefaultConstructor() ||
        !Constructor->hasAttr<CUDAHostAttr>() || !Constructor->hasInlineBody())
      return std::nullopt;
    const Site Where =
        Tokens.siteOf(Sources.getExpansionLoc(Mark->getLocation()));
    const StringRef Word = "__device__";
    const Span Written{Where, static_cast<uint32_t>(Word.size())};
    if (!Where.valid() || Tokens.tree().text(Written) != Word)
      return std::nullopt;
    Marks.push_back(Written);
  }
  return Marks;
}

void findFunctors(Extraction &From) {
  for (const FunctionDecl *D : From.Index.Functions) {
    DeclaredFunction *Entry = fixedDeviceFunction(From, D);
    if (!Entry || Entry->Capturing || D->getOverloadedOperator() != OO_Call)
      continue;
    const CXXRecordDecl *Class = cast<CXXMethodDecl>(D)->getParent();
    const auto Marks = deviceMarksOf(Class, From.Unit.Tokens);
    if (Class->getIdentifier() && !Class->isTemplated() &&
        !isa<ClassTemplateSpecializationDecl>(Class) && Marks &&
        !hasError(From.Unit, Class) && isAlwaysFresh(From, Class))
      Entry->Capturing = {
          false,
          From.Unit.Tokens.anchor(From.Unit.Tokens.indexOf(Class->getEndLoc())),
          std::nullopt, *Marks, Class->isAggregate() && !Class->field_empty()};
  }
}

} // namespace

void extractCapturingCallables(Extraction &From) {
  if (From.Unit.Facts.Textures.empty())
    return;
  findLambdas(From);
  findFunctors(From);
}

} // namespace tex2obj
