#include "tool/parse/CallSteps.h"
#include "tool/parse/AstQueries.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tex2obj {

using namespace clang;

namespace {

/// Empty unless it is a method.
StringRef classNameOf(const FunctionDecl *D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  return Method ? plainName(Method->getParent()) : "";
}

/// Whether a library's function runs none of the project's code but what it is
/// given. The C library marks such functions as not throwing.
bool isSelfContained(const FunctionDecl *D) {
  const auto *Type = D->getType()->getAs<FunctionProtoType>();
  return D->getBuiltinID() || D->isConstexpr() || D->isImplicit() ||
         D->hasAttr<CUDADeviceAttr>() || D->hasAttr<NoThrowAttr>() ||
         (D->isExternC() && Type && Type->hasExceptionSpec()) ||
         plainName(D).starts_with("cuda") ||
         llvm::is_contained({"std", "__gnu_cxx", "thrust", "cub", "cuda"},
                            outermostNamespace(D));
}

bool hidesCallable(const CXXRecordDecl *Class) {
  return isLibrary(Class) &&
         llvm::is_contained({"function", "move_only_function", "packaged_task",
                             "_Bind", "_Mem_fn", "reference_wrapper"},
                            plainName(Class));
}

class StepFinder {
public:
  StepFinder(const ParsedUnit &Unit, const BodyIds &Bodies, FoundSteps &Steps)
      : Unit(Unit), Tokens(Unit.Tokens), Bodies(Bodies), Steps(Steps) {}

  void walkFunction(const FunctionDecl *D) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        walk(Initializer->getInit());
    walk(D->getBody());
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D)) {
      const llvm::SaveAndRestore Keep(At, endOf(D->getBody()));
      destroyParts(Destructor->getParent());
    }
  }

  void walk(const Stmt *Node) {
    if (!Node || isa<UnaryExprOrTypeTraitExpr>(Node))
      return;
    const llvm::SaveAndRestore KeepAt(At, endOf(Node));
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Node)) {
      for (const Expr *Captured : Lambda->capture_inits())
        walk(Captured);
      return addAddress(Lambda->getCallOperator());
    }
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Node))
      return walkElsewhere([&] { walk(Default->getExpr()); });
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Node))
      return walkElsewhere([&] { walk(Default->getExpr()); });
    if (const auto *Called = dyn_cast<CallExpr>(Node))
      return walkCall(Called->getCallee(), Called->getDirectCallee(),
                      {Called->getArgs(), Called->getNumArgs()}, Called);
    // The list of a broken `Type name(a, b)` has no type, and is no callee.
    if (const auto *Broken = dyn_cast<RecoveryExpr>(Node);
        Broken && Tokens[At] == ")" && !Broken->subExpressions().empty() &&
        !Broken->subExpressions().front()->getType().isNull())
      return walkCall(Broken->subExpressions().front(), nullptr,
                      Broken->subExpressions().drop_front(), Broken);
    for (const Stmt *Child : Node->children())
      walk(Child);
    if (const auto *Built = dyn_cast<CXXConstructExpr>(Node)) {
      addCall(Built->getConstructor(), {Built->getArgs(), Built->getNumArgs()});
      destroy(Built->getType());
    } else if (const auto *Braces = dyn_cast<InitListExpr>(Node)) {
      destroy(Braces->getType());
    } else if (const auto *Deleted = dyn_cast<CXXDeleteExpr>(Node)) {
      destroy(Deleted->getDestroyedType());
    } else if (isa<DeclRefExpr, OverloadExpr>(Node)) {
      for (const NamedDecl *Named : candidatesOf(cast<Expr>(Node)))
        addAddress(Named->getAsFunction());
    }
  }

private:
  TokenIndex endOf(const Stmt *Node) const {
    const TokenIndex End =
        IsElsewhere || !Node || !isa<Expr, CompoundStmt>(Node) ||
                isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(Node)
            ? None
            : Tokens.indexOf(Node->getEndLoc());
    return End == None ? At : End;
  }

  /// For code that runs here, and is written elsewhere or not at all.
  void walkElsewhere(llvm::function_ref<void()> Walk) {
    const llvm::SaveAndRestore Keep(IsElsewhere, true);
    Walk();
  }

  HostStep &add(HostStep::Form Kind, StringRef Name = "") {
    Steps.Steps.push_back({{Kind, Name.str()}, {At, false, IsOptional}});
    return Steps.Steps.back().What;
  }

  unsigned bodyOf(const FunctionDecl *D) const {
    const FunctionDecl *Pattern = D->getTemplateInstantiationPattern();
    const Stmt *Body =
        D->getBody() || !Pattern ? D->getBody() : Pattern->getBody();
    const TokenIndex First = Body ? Tokens.indexOf(Body->getBeginLoc()) : None;
    return First == None ? None : Bodies.lookup_or(First, None);
  }

  HostStep &addFunction(HostStep::Form Kind, const FunctionDecl *D) {
    HostStep &Step = add(Kind, D->getNameAsString());
    if (Kind == HostStep::Virtual)
      return Step;
    Step.Body = bodyOf(D);
    Step.Class = classNameOf(D);
    if (isa<CXXConstructorDecl>(D))
      Step.Name = Step.Class;
    if (Kind == HostStep::Call && Step.Body == None)
      Step.Kind = HostStep::Declared;
    return Step;
  }

  void addAddress(const FunctionDecl *D) {
    if (D && !runsOnlyOnDevice(D))
      addFunction(HostStep::Address, D).Receiver = Receiver;
  }

  void destroy(QualType Type) {
    const CXXRecordDecl *Class =
        Type.isNull() ? nullptr
                      : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
      return;
    // It runs later, but perhaps before the end of the same statement.
    const llvm::SaveAndRestore Keep(IsOptional, true);
    const CXXDestructorDecl *Destructor = Class->getDestructor();
    if (Destructor && Destructor->isUserProvided())
      addCall(Destructor, {});
    else
      destroyParts(Class);
  }

  void destroyParts(const CXXRecordDecl *Class) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      destroy(Base.getType());
    for (const FieldDecl *Field : Class->fields())
      destroy(Field->getType());
  }

  void walkCall(const Expr *Target, const FunctionDecl *Direct,
                ArrayRef<const Expr *> Arguments, const Expr *Whole) {
    Target = Target->IgnoreParenImpCasts();
    SmallVector<const Expr *> Operands(Arguments);
    if (const auto *Member = dyn_cast<MemberExpr>(Target))
      Operands.push_back(Member->getBase());
    else if (!isa<DeclRefExpr, UnresolvedLookupExpr>(Target))
      walk(Target);
    const TokenIndex Name = Tokens.indexOf(nameLocation(Target));
    {
      const llvm::SaveAndRestore Keep(Receiver, effectOfCall(Tokens[Name]));
      for (const Expr *Expression : Operands)
        walk(Expression);
    }
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Whole)) {
      walk(Launch->getConfig());
      add(HostStep::Launch, plainName(Direct));
    } else if (Name != None && Unit.legacyAt(Name)) {
      // The call has a step of its own, but only where it is written.
      if (IsElsewhere)
        add(HostStep::Indirect);
    } else if (Direct) {
      addCall(Direct, Operands);
      if (Whole->isPRValue())
        destroy(Whole->getType());
    } else if (Whole->isInstantiationDependent() &&
               (Target->isTypeDependent() || isa<OverloadExpr>(Target) ||
                llvm::any_of(candidatesOf(Target), [](const NamedDecl *Named) {
                  return Named->getAsFunction();
                }))) {
      Steps.Unresolved.insert(At);
      return;
    } else if (!isa<CXXPseudoDestructorExpr>(Target) &&
               (!isa<RecoveryExpr>(Whole) ||
                functionTypeBehind(Target->getType()) ||
                Target->getType()->isRecordType())) {
      add(HostStep::Indirect);
    }
    Steps.Resolved.insert(At);
  }

  void addCall(const FunctionDecl *D, ArrayRef<const Expr *> Operands) {
    const auto *Method = dyn_cast<CXXMethodDecl>(D);
    if (D->isTrivial())
      return;
    if (isLibrary(D))
      return addLibraryCall(D, Operands);
    if (Method && Method->isVirtual()) {
      addFunction(HostStep::Virtual, D);
    } else if (D->isImplicit() || D->isDefaulted()) {
      if (Expanded.insert({D, At}).second)
        walkElsewhere([&] { walkFunction(D); });
    } else if (!runsOnlyOnDevice(D)) {
      addFunction(HostStep::Call, D);
    }
  }

  void addLibraryCall(const FunctionDecl *D, ArrayRef<const Expr *> Operands) {
    const bool Constructs = isa<CXXConstructorDecl>(D);
    Expr::EvalResult Status;
    const StringRef Name =
        nameOfCall(Constructs ? classNameOf(D) : plainName(D),
                   plainName(D) == "exit" && Operands.size() == 1 &&
                       !Operands[0]->isValueDependent() &&
                       Operands[0]->EvaluateAsInt(Status, D->getASTContext()) &&
                       Status.Val.getInt() != 0);
    const CallEffect Effect = effectOfCall(Name);
    if (Effect == CallEffect::Accesses || isa<CXXConversionDecl>(D))
      return;
    if (Effect == CallEffect::Unknown ? !isSelfContained(D)
                                      : Effect != CallEffect::Harmless)
      add(HostStep::Library, Name);
    if (Effect != CallEffect::Unknown && Effect != CallEffect::Harmless)
      return;

    llvm::DenseSet<const CXXRecordDecl *> Classes;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
      collectClasses(
          D->getASTContext().getCanonicalTagType(Method->getParent()), Classes);
    if (const TemplateArgumentList *Given = D->getTemplateSpecializationArgs())
      collectArguments(Given->asArray(), Classes);
    bool IsGivenCode = false;
    for (const Expr *Expression : Operands) {
      const QualType Type = Expression->IgnoreParenImpCasts()->getType();
      collectClasses(Type, Classes);
      // `std::cout << std::endl` is given a function too.
      IsGivenCode |= legacyTypeBehind(Type) ||
                     (functionTypeBehind(Type) && !D->isOverloadedOperator());
    }
    const bool OnlyCopies =
        Constructs || isa<CXXDestructorDecl>(D) ||
        (D->isOverloadedOperator() && D->getOverloadedOperator() != OO_Call);
    if (!OnlyCopies && (IsGivenCode || llvm::any_of(Classes, hidesCallable)))
      add(HostStep::Indirect);
    if (D->isOverloadedOperator() &&
        !llvm::is_contained({OO_Call, OO_Equal}, D->getOverloadedOperator()))
      return;
    const llvm::SaveAndRestore Keep(IsOptional, true);
    for (const CXXRecordDecl *Class : Classes)
      if (!isLibrary(Class) && Class->hasDefinition() &&
          Expanded.insert({Class, At}).second)
        addUnnamedMembers(Class->getDefinition(), OnlyCopies);
  }

  /// The members of a project's class that a library can call.
  void addUnnamedMembers(const CXXRecordDecl *Class, bool OnlyCopies) {
    for (const Decl *Member : Class->decls()) {
      const auto *Method =
          dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
      if (!Method || Method->isDeleted() ||
          (Method->getIdentifier() && !Method->isVirtual()) ||
          (OnlyCopies && !isa<CXXConstructorDecl, CXXDestructorDecl>(Method)))
        continue;
      if (Method->getOverloadedOperator() == OO_Call &&
          Method->hasAttr<CUDADeviceAttr>())
        add(HostStep::Launch);
      addCall(Method, {});
    }
  }

  const ParsedUnit &Unit;
  const TokenStream &Tokens;
  const BodyIds &Bodies;
  FoundSteps &Steps;
  /// The token that the next step is done at.
  TokenIndex At = None;
  bool IsElsewhere = false, IsOptional = false;
  CallEffect Receiver = CallEffect::Unknown;
  llvm::DenseSet<std::pair<const Decl *, TokenIndex>> Expanded;
};

} // namespace

bool runsOnlyOnDevice(const FunctionDecl *D) {
  const auto *Device = D->getAttr<CUDADeviceAttr>();
  const auto *Host = D->getAttr<CUDAHostAttr>();
  return D->hasAttr<CUDAGlobalAttr>() ||
         (Device && !Device->isImplicit() && (!Host || Host->isImplicit()));
}

void findCallSteps(const Stmt *Code, const ParsedUnit &Unit,
                   const BodyIds &Bodies, FoundSteps &Steps) {
  StepFinder(Unit, Bodies, Steps).walk(Code);
}

void findCallSteps(const FunctionDecl *D, const ParsedUnit &Unit,
                   const BodyIds &Bodies, FoundSteps &Steps) {
  StepFinder(Unit, Bodies, Steps).walkFunction(D);
}

} // namespace tex2obj
