#include "tool/parse/RemovedUses.h"
#include "tool/edit/Layout.h"
#include "tool/model/Removals.h"
#include "tool/parse/AstQueries.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

namespace tex2obj {

using namespace clang;

namespace {

using Meaning = RemovedUse::Meaning;

bool isCudas(const NamedDecl *D) {
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext());
  return (Class
              ? plainName(Class) == "cudaDeviceProp"
              : D->getDeclContext()->getRedeclContext()->isTranslationUnit()) &&
         llvm::all_of(D->redecls(), [&](const Decl *Declaration) {
           return Sources.isInSystemHeader(
               Sources.getExpansionLoc(Declaration->getLocation()));
         });
}

/// Missing, and not one of the toolkit's that moved.
bool isUnknownHeader(const ParseError &Error) {
  return Error.IsMissingHeader &&
         llvm::none_of(Removals, [&](const Removal &Row) {
           return Row.Kind == Removal::MovedHeader &&
                  StringRef(Error.Message).contains(Row.Name);
         });
}

/// With a `real` argument, other flags would pick that one.
bool hasOwnOverloadForNumbers(const FunctionDecl *D) {
  return llvm::any_of(
      D->getDeclContext()->getRedeclContext()->lookup(D->getDeclName()),
      [](const NamedDecl *Named) {
        const FunctionDecl *Other = Named->getUnderlyingDecl()->getAsFunction();
        if (!Other || isLibrary(Other) || Other->param_empty())
          return false;
        const QualType First =
            Other->getParamDecl(0)->getType().getNonReferenceType();
        return First->isArithmeticType() || First->isTemplateTypeParmType();
      });
}

const VarDecl *localNamedBy(const Expr *Name) {
  const auto *Reference = dyn_cast<DeclRefExpr>(Name);
  const auto *Variable =
      Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  return Variable && Variable->isLocalVarDecl() &&
                 Variable->hasLocalStorage() &&
                 plainName(Variable->getType()->getAsCXXRecordDecl()) ==
                     "cudaDeviceProp"
             ? Variable
             : nullptr;
}

class UseFinder : public ConstDynamicRecursiveASTVisitor {
public:
  explicit UseFinder(ParsedUnit &Unit) : Unit(Unit), Tokens(Unit.Tokens) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitCallExpr(const CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (plainName(Callee).starts_with("cudaGetDeviceProperties") &&
        Call->getNumArgs() == 2)
      if (const VarDecl *Local = localNamedBy(stripAddress(Call->getArg(0))))
        Locals[Local].Fills.push_back(Call);
    if (llvm::any_of(Call->arguments(), [](const Expr *Argument) {
          const QualType Type = Argument->IgnoreImpCasts()->getType();
          const auto *Builtin =
              Type.isNull() ? nullptr : Type->getAs<BuiltinType>();
          return Builtin &&
                 llvm::is_contained({BuiltinType::UInt, BuiltinType::ULong,
                                     BuiltinType::ULongLong},
                                    Builtin->getKind());
        }))
      GivenUnsigned.insert(Call->getCallee()->IgnoreParenImpCasts());
    // A header that is missing could hold an overload that suits better.
    if (Callee &&
        llvm::any_of(Call->arguments(),
                     [](const Expr *Argument) {
                       return !ASTContext::hasSameUnqualifiedType(
                           Argument->getType(),
                           Argument->IgnoreImpCasts()->getType());
                     }) &&
        llvm::any_of(Unit.Facts.Errors, isUnknownHeader))
      InDoubt.insert(Call->getCallee()->IgnoreParenImpCasts());
    if (Callee && findRemoval(plainName(Callee)) &&
        hasOwnOverloadForNumbers(Callee))
      InDoubt.insert(Call->getCallee()->IgnoreParenImpCasts());
    return true;
  }

  bool VisitExpr(const Expr *Name) override {
    const auto *Member = dyn_cast<MemberExpr>(Name);
    const VarDecl *Local =
        Member ? localNamedBy(Member->getBase()->IgnoreImpCasts()) : nullptr;
    const TokenIndex At = Tokens.indexOf(nameLocation(Name));
    if (Local)
      Locals[Local].MemberUses.insert(At);
    const Removal *Row =
        Tokens.isIdentifier(At) ? findRemoval(Tokens[At]) : nullptr;
    const SmallVector<const NamedDecl *> Candidates = candidatesOf(Name);
    if (!Row || Candidates.empty())
      return true;
    RemovedUse Use{Tokens.anchor(At)};
    Use.HasUnsignedArgument = GivenUnsigned.contains(Name);
    if (llvm::none_of(Candidates, isCudas))
      Use.Means = Meaning::ProjectsOwn;
    else if (llvm::all_of(Candidates, isCudas) &&
             (Row->Kind != Removal::Intrinsic || !InDoubt.contains(Name)))
      Use.Means = Meaning::Cudas;
    // An instantiation settles what its template leaves open.
    if (Use.Means == Meaning::Unknown && isa<OverloadExpr>(Name))
      return true;
    if (Member && Unit.Info.Read[At] && !Unit.inDevice(At)) {
      Use.Access = Tokens.anchor(At - 1);
      Use.Object =
          startIn(Use.Access.Context, Tokens.indexOf(Member->getBeginLoc()));
      LocalOf[Unit.Facts.RemovedUses.size()] = Local;
    }
    Unit.Facts.RemovedUses.push_back(std::move(Use));
    return true;
  }

  void finish() {
    for (const auto &[Index, Local] : LocalOf)
      if (Local)
        Unit.Facts.RemovedUses[Index].Known = describe(Local);
  }

private:
  struct LocalUses {
    std::vector<const CallExpr *> Fills;
    std::set<TokenIndex> MemberUses;
  };

  /// The text that stands for the token in one expansion of a macro.
  Anchor startIn(unsigned Context, TokenIndex First) const {
    if (First != None)
      for (Anchor Token : Tokens.standIns(First))
        if (Token.Context == Context) {
          Token.Token = First;
          return Token;
        }
    return {};
  }

  /// Whether each mention in the function's text, in any branch, is known.
  bool seesEveryUse(const VarDecl *Local, Site Name) {
    const Site End = Tokens
                         .anchor(Tokens.partner(Tokens.enclosing(
                             Tokens.indexOf(Local->getLocation()))))
                         .FileLoc;
    const SourceFile &File = Tokens.tree()[Name.File];
    if (End.File != Name.File || End < Name)
      return false;
    const size_t First = File.tokenAt(Name.Offset) + 1;
    return Locals[Local].Fills.size() + Locals[Local].MemberUses.size() ==
           static_cast<size_t>(llvm::count(
               File.tokens().slice(First, File.tokenAt(End.Offset) - First),
               Local->getName()));
  }

  std::optional<KnownProperties> describe(const VarDecl *Local) {
    const SourceTree &Tree = Tokens.tree();
    const TokenIndex At = Tokens.indexOf(Local->getLocation());
    const Anchor Name = Tokens.anchor(At), End = Tokens.anchor(At + 1);
    if (Tokens[At + 1] != ";" || Tokens[Tokens.enclosing(At)] != "{" ||
        Name.SpellingLoc.Begin != Name.FileLoc ||
        End.SpellingLoc.Begin != End.FileLoc || Locals[Local].Fills.empty() ||
        !seesEveryUse(Local, Name.FileLoc))
      return std::nullopt;
    KnownProperties Known{Local->getName().str(), End.SpellingLoc};
    for (const CallExpr *Fill : Locals[Local].Fills) {
      const TokenIndex Open =
          Tokens.partner(Tokens.indexOf(Fill->getRParenLoc()));
      const std::optional<List> Arguments = Tokens.list(Open, false);
      if (!Arguments || !isWrittenInOnePiece(*Arguments) ||
          Tree.inMacroDefinition(Arguments->Open.SpellingLoc.Begin) ||
          Fill->getArg(1)->HasSideEffects(Local->getASTContext()))
        return std::nullopt;
      const Site Callee = Tokens.anchor(Open - 1).SpellingLoc.Begin;
      const Statement Around =
          Callee.valid() ? statementAround(Tree, Callee) : Statement();
      if (!Around.First.valid() || !Around.Semicolon.valid() ||
          Around.Head.valid() ||
          llvm::is_contained({"if", "return", "switch"},
                             Tree.text(Around.First)))
        return std::nullopt;
      Known.Fills.emplace_back(Around.Semicolon,
                               Tree.text(itemOf(Tree, *Arguments, 1)));
    }
    return Known;
  }

  ParsedUnit &Unit;
  const TokenStream &Tokens;
  llvm::DenseMap<const VarDecl *, LocalUses> Locals;
  /// By index in UnitFacts::RemovedUses.
  std::map<size_t, const VarDecl *> LocalOf;
  llvm::DenseSet<const Expr *> InDoubt, GivenUnsigned;
};

} // namespace

void extractRemovedUses(const ASTContext &Context, ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  const SourceManager &Sources = Context.getSourceManager();
  if (llvm::none_of(Unit.Facts.Active, [&](const auto &Branch) {
        return Branch.second == 0 &&
               llvm::any_of(Removals, [&](const Removal &Row) {
                 return (!Row.isAdvice() || Row.Kind == Removal::Warp) &&
                        Tokens.tree()[Branch.first].mentions(Row.Name);
               });
      }))
    return;
  UseFinder Finder(Unit);
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() &&
        Tokens.siteOf(Sources.getExpansionLoc(D->getLocation())).valid())
      Finder.TraverseDecl(D);
  Finder.finish();
}

} // namespace tex2obj
