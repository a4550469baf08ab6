#include "tool/parse/AstQueries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

namespace tex2obj {

using namespace clang;

namespace {

QualType pointeeOf(QualType Type) {
  while (!Type.isNull() && !Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  return Type;
}

std::string qualifiedScope(const DeclContext *Scope) {
  if (Scope->isTranslationUnit())
    return "";
  const std::string Outer = qualifiedScope(Scope->getParent());
  const auto *Named = dyn_cast<NamedDecl>(Scope);
  return !Named || plainName(Named).empty()
             ? Outer
             : Outer + "::" + plainName(Named).str();
}

bool isInExternCBlock(const DeclContext *Scope) {
  const auto *Linkage = dyn_cast<LinkageSpecDecl>(Scope);
  return (Linkage && !Linkage->hasBraces() ? Scope->getParent() : Scope)
      ->isExternCContext();
}

} // namespace

bool isLibrary(const Decl *D) {
  const SourceLocation First = D->getCanonicalDecl()->getLocation();
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  return First.isInvalid() ||
         Sources.isInSystemHeader(Sources.getExpansionLoc(First));
}

StringRef outermostNamespace(const Decl *D) {
  StringRef Name;
  for (const DeclContext *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

StringRef plainName(const NamedDecl *D) {
  return D && D->getIdentifier() ? D->getName() : "";
}

const CXXRecordDecl *classBehind(QualType Type) {
  Type = pointeeOf(Type);
  if (Type.isNull())
    return nullptr;
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
    return Class;
  const auto *Dependent =
      dyn_cast<TemplateSpecializationType>(Type.getCanonicalType());
  const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
      Dependent ? Dependent->getTemplateName().getAsTemplateDecl() : nullptr);
  return Template ? Template->getTemplatedDecl() : nullptr;
}

const LegacyName *legacyType(QualType Type) {
  if (Type.isNull() || !Type->getPointeeType().isNull())
    return nullptr;
  const CXXRecordDecl *Class = classBehind(Type);
  const LegacyName *Name = findLegacyName(plainName(Class), LegacyName::Type);
  if (!Name ||
      !Class->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return nullptr;
  return isLibrary(Class) ? Name : nullptr;
}

const LegacyName *legacyTypeBehind(QualType Type) {
  Type = pointeeOf(Type);
  return Type.isNull() ? nullptr
                       : legacyType(pointeeOf(
                             QualType(Type->getBaseElementTypeUnsafe(), 0)));
}

const FunctionProtoType *functionTypeBehind(QualType Type) {
  Type = pointeeOf(Type);
  return Type.isNull() ? nullptr
                       : dyn_cast<FunctionProtoType>(Type.getCanonicalType());
}

const Expr *stripAddress(const Expr *E) {
  for (;;) {
    E = E->IgnoreParenImpCasts();
    const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    // A cast to a function's type picks an overload, and spells that type.
    if (Cast && !functionTypeBehind(Cast->getType()))
      E = Cast->getSubExpr();
    else if (Unary && Unary->getOpcode() == UO_AddrOf)
      E = Unary->getSubExpr();
    else
      return E;
  }
}

SourceLocation nameLocation(const Expr *Name) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Name))
    return Reference->getLocation();
  if (const auto *Member = dyn_cast<MemberExpr>(Name))
    return Member->getMemberLoc();
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Name))
    return Overloads->getNameLoc();
  if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(Name))
    return Scoped->getLocation();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Name))
    return Member->getMemberLoc();
  return {};
}

SmallVector<const NamedDecl *> membersNamed(const CXXRecordDecl *Class,
                                            DeclarationName Name) {
  llvm::SetVector<const CXXRecordDecl *> Classes;
  const auto Add = [&](const CXXRecordDecl *Record) {
    if (Record && !isLibrary(Record))
      Classes.insert(Record->hasDefinition() ? Record->getDefinition()
                                             : Record);
  };
  Add(Class);
  SmallVector<const NamedDecl *> Members;
  for (size_t Next = 0; Next < Classes.size(); ++Next) {
    const CXXRecordDecl *Record = Classes[Next];
    const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(Record);
    if (ClassTemplateDecl *Template =
            Special ? Special->getSpecializedTemplate()
                    : Record->getDescribedClassTemplate()) {
      while (Template->getInstantiatedFromMemberTemplate())
        Template = Template->getInstantiatedFromMemberTemplate();
      Add(Template->getTemplatedDecl());
      SmallVector<ClassTemplatePartialSpecializationDecl *> Partials;
      Template->getPartialSpecializations(Partials);
      llvm::for_each(Partials, Add);
      for (const auto *Full : Template->specializations())
        if (Full->isExplicitSpecialization())
          Add(Full);
    }
    // A template may be defined only in its specializations.
    if (!Record->hasDefinition())
      continue;
    const auto Entry = Record->lookup(Name);
    Members.append(Entry.begin(), Entry.end());
    if (Entry.empty())
      for (const CXXBaseSpecifier &Base : Record->bases())
        Add(classBehind(Base.getType()));
  }
  return Members;
}

SmallVector<const NamedDecl *> candidatesOf(const Expr *Name) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Name))
    return {Reference->getDecl()};
  if (const auto *Member = dyn_cast<MemberExpr>(Name))
    return {Member->getMemberDecl()};
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Name)) {
    SmallVector<const NamedDecl *> Candidates;
    for (const NamedDecl *Named : Overloads->decls())
      Candidates.push_back(Named->getUnderlyingDecl());
    return Candidates;
  }
  const auto ClassOf = [](NestedNameSpecifier Qualifier) {
    return Qualifier.getKind() == NestedNameSpecifier::Kind::Type
               ? classBehind(QualType(Qualifier.getAsType(), 0))
               : nullptr;
  };
  if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(Name))
    return membersNamed(ClassOf(Scoped->getQualifier()), Scoped->getDeclName());
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Name))
    return membersNamed(Member->getQualifier()
                            ? ClassOf(Member->getQualifier())
                            : classBehind(Member->getBaseType()),
                        Member->getMember());
  return {};
}

void collectArguments(ArrayRef<TemplateArgument> Arguments,
                      llvm::DenseSet<const CXXRecordDecl *> &Seen) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      collectClasses(Argument.getAsType(), Seen);
    else if (Argument.getKind() == TemplateArgument::Pack)
      collectArguments(Argument.pack_elements(), Seen);
  }
}

void collectClasses(QualType Type,
                    llvm::DenseSet<const CXXRecordDecl *> &Seen) {
  const CXXRecordDecl *Class = classBehind(Type);
  if (!Class || !Seen.insert(Class).second)
    return;
  if (const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(Class))
    collectArguments(Special->getTemplateArgs().asArray(), Seen);
  if (isLibrary(Class) || !Class->hasDefinition())
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    collectClasses(Base.getType(), Seen);
}

std::string qualifiedName(const NamedDecl *D) {
  return qualifiedScope(D->getDeclContext()) + "::" + D->getNameAsString();
}

Extent extentOf(const Decl *D, TokenIndex First, TokenIndex Last,
                const TokenStream &Tokens) {
  const DeclContext *Scope = D->getLexicalDeclContext();
  const auto *Namespace = dyn_cast<NamespaceDecl>(Scope->getRedeclContext());
  return {Tokens.anchor(First), Tokens.anchor(Last),
          qualifiedScope(Scope->getEnclosingNamespaceContext()),
          isInExternCBlock(Scope),
          !Scope->getRedeclContext()->isFileContext() ||
              (Namespace && (Namespace->isAnonymousNamespace() ||
                             Namespace->isInAnonymousNamespace()))};
}

} // namespace tex2obj
