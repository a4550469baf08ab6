#include "tool/parse/AstIndex.h"
#include "tool/parse/AstQueries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tex2obj {

using namespace clang;

namespace {

class Indexer : public ConstDynamicRecursiveASTVisitor {
public:
  Indexer(AstIndex &Index, ParsedUnit &Unit) : Index(Index), Unit(Unit) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
  }

  bool TraverseDecl(const Decl *D) override {
    if (!D || !isWrittenInProject(D))
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(D);
    const auto *Named = dyn_cast<NamedDecl>(D);
    const llvm::SaveAndRestore KeepFunction(Current,
                                            Function ? Function : Current);
    // A parameter's type is reached through its function's name.
    const llvm::SaveAndRestore KeepDeclaration(
        Declaration, Named && !isa<ParmVarDecl>(D) ? Named : Declaration);
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitNamedDecl(const NamedDecl *D) override {
    if (D->isImplicit())
      return true;
    explain(D->getLocation(), D);
    const auto *Variable = dyn_cast<DeclaratorDecl>(D);
    if (isa<VarDecl, FieldDecl>(D) && mayBeHolder(Variable))
      Index.Holders.push_back(Variable);
    if ((!Variable || !legacyType(Variable->getType())) &&
        !(Variable && D->getDeclContext()->isFunctionOrMethod()) &&
        !isa<ParmVarDecl>(D)) {
      Index.NonLocals.push_back(D);
      Index.OtherNames.insert(plainName(D));
    }
    if (isa<TypeDecl, EnumConstantDecl, NonTypeTemplateParmDecl, NamespaceDecl,
            UsingDecl>(D) &&
        (D->isTemplateParameter() ||
         !D->getDeclContext()->getRedeclContext()->isTranslationUnit()))
      Index.Scoped[plainName(D)].push_back(D);
    return true;
  }

  bool VisitTypedefNameDecl(const TypedefNameDecl *D) override {
    // A member has a name such as `type`, which its class's tells apart.
    const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext());
    if (legacyTypeBehind(D->getUnderlyingType()))
      Unit.Facts.Typedefs.insert(
          (Class ? plainName(Class) : D->getName()).str());
    return true;
  }

  bool VisitFunctionDecl(const FunctionDecl *D) override {
    Index.Functions.push_back(D);
    if (const FunctionTypeLoc Own = D->getFunctionTypeLoc())
      OwnTypes.insert(Own.getLParenLoc());
    return true;
  }

  bool VisitVarDecl(const VarDecl *D) override {
    if (D->isLocalVarDecl() && D->getType()->isRecordType())
      Index.Objects.push_back({D, Current});
    return true;
  }

  bool VisitExpr(const Expr *E) override {
    if (isa<CallExpr, CXXConstructExpr, RecoveryExpr>(E))
      Index.Calls.push_back({E, Current});
    else if (nameLocation(E).isValid())
      visitName(E);
    return true;
  }

  bool VisitCXXFunctionalCastExpr(const CXXFunctionalCastExpr *E) override {
    if (isa<InitListExpr>(E->getSubExpr()))
      Index.Aggregates.push_back({E, Current});
    return true;
  }

  bool VisitLambdaExpr(const LambdaExpr *E) override {
    Index.Lambdas.push_back({E, Current});
    return true;
  }

  bool VisitCastExpr(const CastExpr *E) override {
    const Expr *From = E->getSubExpr();
    if (E->getCastKind() == CK_LValueToRValue) {
      const Expr *Loaded = From->IgnoreParens();
      if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Loaded))
        Loaded = Element->getBase()->IgnoreParenImpCasts();
      if (isa<MemberExpr>(Loaded))
        set(Unit.Info.Read, nameLocation(Loaded));
    } else if (E->getCastKind() == CK_BitCast ||
               E->getCastKind() == CK_PointerToIntegral) {
      if (functionTypeBehind(From->getType()) ||
          functionTypeBehind(E->getType()))
        Index.FunctionCasts.push_back(E);
    }
    return true;
  }

  bool VisitFunctionProtoTypeLoc(FunctionProtoTypeLoc Type) override {
    if (!OwnTypes.contains(Type.getLParenLoc()))
      Index.FunctionTypes.emplace_back(Type, Declaration);
    return true;
  }

  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    explain(Type.getNameLoc(), Type.getDecl());
    noteTypedef(Type.getNameLoc(), Type.getType());
    return true;
  }
  bool VisitUsingTypeLoc(UsingTypeLoc Type) override {
    explain(Type.getNameLoc(), Type.getDecl());
    noteTypedef(Type.getNameLoc(), Type.getType());
    return true;
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    explain(Type.getNameLoc(), Type.getDecl());
    return true;
  }
  bool VisitTemplateTypeParmTypeLoc(TemplateTypeParmTypeLoc Type) override {
    explain(Type.getNameLoc(), Type.getDecl());
    return true;
  }
  bool VisitDependentNameTypeLoc(DependentNameTypeLoc Type) override {
    explain(Type.getNameLoc(), Declaration);
    return true;
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    explain(Type.getTemplateNameLoc(),
            Type.getTypePtr()->getTemplateName().getAsTemplateDecl());
    if (Type.getTypePtr()->isTypeAlias())
      noteTypedef(Type.getTemplateNameLoc(), Type.getType());
    return true;
  }

  bool TraverseConstructorInitializer(const CXXCtorInitializer *Init) override {
    if (Init->isWritten() && Init->isAnyMemberInitializer())
      explain(Init->getMemberLocation(), Init->getAnyMember());
    return ConstDynamicRecursiveASTVisitor::TraverseConstructorInitializer(
        Init);
  }

private:
  bool isWrittenInProject(const Decl *D) const {
    const SourceManager &Sources = D->getASTContext().getSourceManager();
    return D->getLocation().isInvalid() ||
           Unit.Tokens.siteOf(Sources.getExpansionLoc(D->getLocation()))
               .valid();
  }

  static bool mayBeHolder(const DeclaratorDecl *D) {
    const LegacyName *Type =
        legacyType(QualType(D->getType()->getBaseElementTypeUnsafe(), 0));
    return Type ? Type->isTemplate() : D->isInvalidDecl();
  }

  void set(llvm::BitVector &Bits, SourceLocation Where) const {
    if (const TokenIndex At = Unit.Tokens.indexOf(Where); At != None)
      Bits.set(At);
  }

  void explain(SourceLocation Where, const NamedDecl *Meaning) {
    set(Unit.Info.Explained, Where);
    if (Meaning && !isLibrary(Meaning) &&
        plainName(Meaning) == Unit.Tokens[Unit.Tokens.indexOf(Where)])
      set(Unit.Info.Project, Where);
  }

  std::string aliasedArguments(QualType Type) const {
    const auto *Special = dyn_cast<TemplateSpecializationType>(Type);
    if (!Special || !Type->isDependentType())
      return "";
    while (Special && Special->isTypeAlias())
      Special = Special->getAliasedType()->getAs<TemplateSpecializationType>();
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    if (Special)
      printTemplateArgumentList(OS, Special->template_arguments(),
                                Index.Context.getPrintingPolicy());
    return Text;
  }

  void noteTypedef(SourceLocation Where, QualType Type) {
    const TokenIndex At = Unit.Tokens.indexOf(Where);
    if (const LegacyName *Legacy = legacyType(Type);
        Legacy && Legacy->isTemplate() && At != None)
      Unit.Info.Typedefs.try_emplace(
          At, TokenInfo::TypedefUse{Legacy, Type->isDependentType(),
                                    aliasedArguments(Type)});
  }

  void visitName(const Expr *Name) {
    const SourceLocation Where = nameLocation(Name);
    const SmallVector<const NamedDecl *> Candidates = candidatesOf(Name);
    // Where a user's overload stands beside CUDA's, only the call can tell.
    const bool AnyLibrary = llvm::any_of(Candidates, isLibrary);
    explain(Where,
            AnyLibrary || Candidates.empty() ? nullptr : Candidates.front());
    const auto *Dependent = dyn_cast<CXXDependentScopeMemberExpr>(Name);
    const auto *Member = dyn_cast<MemberExpr>(Name);
    if ((Dependent && legacyTypeBehind(Dependent->getBaseType())) ||
        (Member && legacyTypeBehind(Member->getBase()->getType())))
      set(Unit.Info.ReferenceField, Where);
    if (Candidates.empty() || llvm::any_of(Candidates, [](const NamedDecl *D) {
          return D->getAsFunction() || (isa<VarDecl, FieldDecl>(D) &&
                                        mayBeHolder(cast<DeclaratorDecl>(D)));
        }))
      Index.Names.push_back({Name, Current});
  }

  AstIndex &Index;
  ParsedUnit &Unit;
  const FunctionDecl *Current = nullptr;
  const NamedDecl *Declaration = nullptr;
  llvm::DenseSet<SourceLocation> OwnTypes;
};

} // namespace

AstIndex indexAst(ASTContext &Context, ParsedUnit &Unit) {
  TokenInfo &Info = Unit.Info;
  for (llvm::BitVector *Bits :
       {&Info.Explained, &Info.Project, &Info.ReferenceField, &Info.Read,
        &Info.EndsWithSize, &Info.HasPlainValue, &Info.MayBeOtherTexture})
    Bits->resize(Unit.Tokens.size());
  Info.FunctionAt.assign(Unit.Tokens.size(), None);
  AstIndex Index{Context};
  Indexer Visitor(Index, Unit);
  // Loading the precompiled declarations would nearly triple a parse.
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile())
      Visitor.TraverseDecl(D);
  return Index;
}

} // namespace tex2obj
