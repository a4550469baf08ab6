#include "tool/parse/AstQueries.h"
#include "tool/parse/HostCode.h"
#include "clang/AST/DeclTemplate.h"

namespace tex2obj {

using namespace clang;

namespace {

/// A call in any state of repair.
struct AnyCall {
  SmallVector<const Expr *> Arguments;
  /// What it calls or may call; empty if that is undeclared.
  SmallVector<const NamedDecl *> Callees;
  TokenIndex Name = None;
  bool IsIndirect = false;
};

AnyCall readCall(const Expr *Node, const TokenStream &Tokens) {
  AnyCall Result;
  const Expr *Target = nullptr;
  if (const auto *Built = dyn_cast<CXXConstructExpr>(Node)) {
    llvm::append_range(Result.Arguments, Built->arguments());
    Result.Callees = {Built->getConstructor()};
    Result.Name = Tokens.indexOf(Built->getLocation());
  } else if (const auto *Called = dyn_cast<CallExpr>(Node)) {
    llvm::append_range(Result.Arguments, Called->arguments());
    Target = Called->getCallee();
  } else if (const auto Parts = cast<RecoveryExpr>(Node)->subExpressions();
             !Parts.empty() &&
             Tokens[Tokens.indexOf(Node->getEndLoc())] == ")") {
    llvm::append_range(Result.Arguments, Parts.drop_front());
    Target = Parts.front();
  }
  if (!Target)
    return Result;
  Target = Target->IgnoreParenImpCasts();
  Result.Callees = candidatesOf(Target);
  Result.Name = Tokens.indexOf(nameLocation(Target));
  if (Result.Name == None)
    Result.Name = Tokens.indexOf(Target->getEndLoc());
  Result.IsIndirect =
      !Target->containsErrors() && !isa<OverloadExpr>(Target) &&
      (Result.Callees.empty() || !Result.Callees.front()->getAsFunction());
  return Result;
}

class HandoverExtractor {
public:
  explicit HandoverExtractor(Extraction &From)
      : From(From), Unit(From.Unit), Tokens(Unit.Tokens) {}

  void run() {
    for (const auto &[Node, Within] : From.Index.Calls) {
      // Assigning a whole reference writes all its fields.
      if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Node);
          Operator && Operator->getOperator() == OO_Equal &&
          legacyType(Operator->getArg(0)->getType()))
        noteAssignment(Tokens.indexOf(Operator->getOperatorLoc()));
      const AnyCall Each = readCall(Node, Tokens);
      if (Each.Name == None)
        continue;
      if (const LegacyName *Api = Unit.legacyAt(Each.Name))
        noteApiCall(Each, *Api);
      else if (!Each.IsIndirect)
        noteCall(Each, Node, Within);
    }
    for (const FunctionDecl *D : From.Index.Functions)
      if (D->getReturnType()->isVoidPointerType() && namesTexture(D))
        Unit.Facts.ErasesReferences = true;
    extractApiCalls(Unit);
    for (ApiCall &Each : Unit.Facts.ApiCalls)
      Each.EndsWithFormat = EndWithFormat.contains(Each.Name.Token);
  }

private:
  void noteAssignment(TokenIndex At) {
    if (At != None && !Unit.inDevice(At))
      Unit.Facts.SamplerWrites.push_back(
          {Tokens.anchor(At), Unit.Names.Textures.lookup_or(At - 1, None),
           Unit.Names.Owner[At]});
  }

  bool namesTexture(const FunctionDecl *D) const {
    const unsigned Id = From.Functions.find(D);
    return Id != None && llvm::any_of(Unit.Names.Textures, [&](auto Mention) {
             return Unit.Names.Owner[Mention.first] == Id;
           });
  }

  void noteApiCall(const AnyCall &Each, const LegacyName &Api) {
    if (Api.Kind != LegacyName::Host || Api.Position >= Each.Arguments.size())
      return;
    Unit.Names.EndsWithSize[Each.Name] =
        Each.Arguments.back()->getType()->isArithmeticType();
    if (plainName(classBehind(Each.Arguments.back()->getType())) ==
        "cudaChannelFormatDesc")
      EndWithFormat.insert(Each.Name);
    const QualType Type = stripAddress(Each.Arguments[Api.Position])->getType();
    if (Api.Replacement.empty() && !legacyTypeBehind(Type))
      Unit.Facts.ErasesReferences = true;
    const QualType Given =
        Each.Arguments[Api.Position]->IgnoreParenImpCasts()->getType();
    if (!legacyTypeBehind(Given))
      return;
    const auto [Entry, IsNew] =
        Unit.Names.TakesPointer.try_emplace(Each.Name, Given->isPointerType());
    if (Entry->second != Given->isPointerType())
      Entry->second.reset();
  }

  void noteCall(const AnyCall &Each, const Expr *Node,
                const FunctionDecl *Within) {
    const auto Own = llvm::find_if_not(Each.Callees, isLibrary);
    const bool IsOwn = Own != Each.Callees.end();
    // Argument-dependent lookup may yet find it, at instantiation.
    if (Each.Callees.empty() && !Node->containsErrors() && Within &&
        Within->isTemplated())
      return;
    const StringRef Library = IsOwn || Each.Callees.empty()
                                  ? ""
                                  : outermostNamespace(Each.Callees.front());
    const unsigned Callee = IsOwn ? From.Functions.find(*Own) : None;
    if (IsOwn && isa<RecoveryExpr>(Node))
      for (const Expr *Argument : Each.Arguments)
        fixAddress(From, Argument, Each.Name,
                   "its address is in this call, which does not parse");
    const bool IsForeign =
        Callee != None &&
        !Tokens.tree().isForeign(Tokens.anchor(Each.Name).Shown) &&
        llvm::any_of(Unit.Facts.Functions[Callee].Signatures,
                     [&](const Signature &Declared) {
                       return Declared.IsDefinition &&
                              Tokens.tree().isForeign(Declared.Name.Shown);
                     });
    if (IsOwn && !IsForeign &&
        (Callee == None || Unit.Facts.Functions[Callee].isDefined()))
      return;
    const StringRef Name = Tokens[Each.Name];
    const Handover Made{Tokens.anchor(Each.Name).Shown, Name.str(),
                        IsForeign ? None : Callee};
    // Containers hand back what they are given, and so does our own header.
    const bool KeepsTypes =
        Library == "std" || Library == "__gnu_cxx" || Library == "tex2obj" ||
        (!IsOwn && isa<CXXConstructExpr, CXXOperatorCallExpr>(Node));

    for (const Expr *Argument : Each.Arguments) {
      const QualType Type = stripAddress(Argument)->getType();
      if (legacyTypeBehind(Type) && !KeepsTypes && !isCheckedApiCall(Argument))
        Unit.Facts.ReferenceHandovers.push_back(Made);
      if (IsOwn || isGivenKernel(effectOfCall(Name)))
        continue;
      fixFunctors(Type, Each.Name);
      if (Library != "std")
        fixAddress(From, Argument, Each.Name,
                   "its address is handed to a library here");
    }
  }

  static bool isCheckedApiCall(const Expr *Argument) {
    return isa<RecoveryExpr>(Argument->IgnoreParenImpCasts());
  }

  void fixFunctors(QualType Type, TokenIndex Where) {
    llvm::DenseSet<const CXXRecordDecl *> Classes;
    if (!Type.isNull() && SeenTypes.insert(Type.getCanonicalType()).second)
      collectClasses(Type, Classes);
    for (const CXXRecordDecl *Class : Classes)
      for (const NamedDecl *Method : membersNamed(
               Class,
               Class->getASTContext().DeclarationNames.getCXXOperatorName(
                   OO_Call)))
        if (const unsigned Id = From.Functions.find(Method); Id != None) {
          Unit.Facts.Functions[Id].GoesToLibrary = true;
          From.Functions.fix(Id, Where,
                             "its functor is handed to a library here");
        }
  }

  Extraction &From;
  ParsedUnit &Unit;
  const TokenStream &Tokens;
  llvm::DenseSet<QualType> SeenTypes;
  llvm::DenseSet<TokenIndex> EndWithFormat;
};

} // namespace

void extractHandovers(Extraction &From) {
  HandoverExtractor(From).run();
  extractSamplerWrites(From);
  extractHostBodies(From);
}

} // namespace tex2obj
