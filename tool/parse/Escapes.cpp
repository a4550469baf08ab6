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

class EscapeExtractor {
public:
  explicit EscapeExtractor(Extraction &From)
      : From(From), Unit(From.Unit), Tokens(Unit.Tokens) {}

  void run() {
    for (const auto &[Node, Within] : From.Index.Calls) {
      // Assigning a whole reference writes all its fields.
      if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Node);
          Operator && Operator->getOperator() == OO_Equal &&
          legacyType(Operator->getArg(0)->getType()))
        noteAssignment(Tokens.indexOf(Operator->getOperatorLoc()));
      const AnyCall Called = readCall(Node, Tokens);
      if (Called.Name == None)
        continue;
      if (const LegacyName *Api = Unit.legacyAt(Called.Name))
        noteApiCall(Called, *Api);
      else if (!Called.IsIndirect)
        noteCall(Called, Node, Within);
    }
    for (const FunctionDecl *D : From.Index.Functions)
      if (D->getReturnType()->isVoidPointerType() && namesTexture(D))
        Unit.Facts.ErasesReferences = true;
    for (const NamedDecl *D : From.Index.NonLocals)
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        noteInitializer(Variable);
    for (const auto &[Local, Within] : From.Index.Objects)
      noteInitializer(Local);
    extractApiCalls(Unit);
    for (ApiCall &Api : Unit.Facts.ApiCalls)
      if (EndWithFormat.contains(Api.Name.Token))
        Api.EndsWith = ApiCall::Format;
  }

private:
  void noteAssignment(TokenIndex At) {
    if (At != None && !Unit.inDevice(At))
      Unit.Facts.SamplerWrites.push_back(
          {Tokens.anchor(At), Unit.Info.Textures.lookup_or(At - 1, None),
           Unit.Info.FunctionAt[At]});
  }

  /// `Table table = {image};`, where a missing header has the fields' types.
  void noteInitializer(const VarDecl *Variable) {
    const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
    const TokenIndex Name = Tokens.indexOf(Variable->getLocation());
    if (!Class || !Class->isInvalidDecl() || Name == None)
      return;
    const TokenIndex Open = Name + (Tokens[Name + 1] == "=" ? 2 : 1);
    for (TokenIndex At = Open;
         Tokens[Open] == "{" &&
         At < std::min(Tokens.partner(Open), Tokens.size());
         ++At)
      if (Unit.Info.Textures.contains(At) && Tokens[At + 1] != ".")
        return Unit.Facts.Escapes.push_back(
            {Tokens.anchor(At).FileLoc, plainName(Class).str()});
  }

  bool namesTexture(const FunctionDecl *D) const {
    const unsigned Id = From.Functions.find(D);
    return Id != None && llvm::any_of(Unit.Info.Textures, [&](auto Mention) {
             return Unit.Info.FunctionAt[Mention.first] == Id;
           });
  }

  void noteApiCall(const AnyCall &Called, const LegacyName &Api) {
    if (Api.Kind != LegacyName::Host || Api.Position >= Called.Arguments.size())
      return;
    Unit.Info.EndsWithSize[Called.Name] =
        Called.Arguments.back()->getType()->isArithmeticType();
    if (plainName(classBehind(Called.Arguments.back()->getType())) ==
        "cudaChannelFormatDesc")
      EndWithFormat.insert(Called.Name);
    const QualType Type =
        stripAddress(Called.Arguments[Api.Position])->getType();
    if (Api.Replacement.empty() && !legacyTypeBehind(Type))
      Unit.Facts.ErasesReferences = true;
    const QualType Given =
        Called.Arguments[Api.Position]->IgnoreParenImpCasts()->getType();
    if (!legacyTypeBehind(Given))
      return;
    const auto [Entry, IsNew] =
        Unit.Info.TakesPointer.try_emplace(Called.Name, Given->isPointerType());
    if (Entry->second != Given->isPointerType())
      Entry->second.reset();
  }

  void noteCall(const AnyCall &Called, const Expr *Node,
                const FunctionDecl *Within) {
    const auto Own = llvm::find_if_not(Called.Callees, isLibrary);
    const bool IsOwn = Own != Called.Callees.end();
    // Argument-dependent lookup may yet find it, at instantiation.
    if (Called.Callees.empty() && !Node->containsErrors() && Within &&
        Within->isTemplated())
      return;
    const StringRef Library = IsOwn || Called.Callees.empty()
                                  ? ""
                                  : outermostNamespace(Called.Callees.front());
    const unsigned Callee = IsOwn ? From.Functions.find(*Own) : None;
    if (IsOwn && isa<RecoveryExpr>(Node))
      for (const Expr *Argument : Called.Arguments)
        freezeAddressed(From, Argument, Called.Name,
                        "its address is in this call, which does not parse");
    const bool IsForeign =
        Callee != None &&
        !Tokens.tree().isForeign(Tokens.anchor(Called.Name).FileLoc) &&
        llvm::any_of(Unit.Facts.Functions[Callee].Signatures,
                     [&](const Signature &Declared) {
                       return Declared.IsDefinition &&
                              Tokens.tree().isForeign(Declared.Name.FileLoc);
                     });
    // No library holds a device template, so only its specializations are
    // meant.
    if (IsOwn && !IsForeign &&
        (Callee == None || Unit.Facts.Functions[Callee].isDefined() ||
         (Unit.Facts.Functions[Callee].IsTemplate &&
          Unit.Facts.Functions[Callee].Runs == Space::Device &&
          Unit.Facts.Functions[Callee].IsMethod)))
      return;
    const StringRef Name = Tokens[Called.Name];
    const Escape Escaping{Tokens.anchor(Called.Name).FileLoc, Name.str(),
                          IsForeign ? None : Callee};
    // Containers hand back what they are given, and so does our own header.
    const bool KeepsTypes =
        Library == "std" || Library == "__gnu_cxx" || Library == "tex2obj" ||
        (!IsOwn && isa<CXXConstructExpr, CXXOperatorCallExpr>(Node));

    for (const Expr *Argument : Called.Arguments) {
      const QualType Type = stripAddress(Argument)->getType();
      if (legacyTypeBehind(Type) && !KeepsTypes && !isCheckedApiCall(Argument))
        Unit.Facts.Escapes.push_back(Escaping);
      if (IsOwn || isGivenKernel(effectOfCall(Name)))
        continue;
      freezeFunctors(Type, Called.Name);
      if (Library != "std")
        freezeAddressed(From, Argument, Called.Name,
                        "its address is handed to a library here");
    }
  }

  static bool isCheckedApiCall(const Expr *Argument) {
    return isa<RecoveryExpr>(Argument->IgnoreParenImpCasts());
  }

  void freezeFunctors(QualType Type, TokenIndex Where) {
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
          From.Functions.freezeSignature(
              Id, Where, "its functor is handed to a library here");
        }
  }

  Extraction &From;
  ParsedUnit &Unit;
  const TokenStream &Tokens;
  llvm::DenseSet<QualType> SeenTypes;
  IndexSet EndWithFormat;
};

} // namespace

void extractEscapes(Extraction &From) { EscapeExtractor(From).run(); }

} // namespace tex2obj
