#include "tool/parse/Overloads.h"
#include "tool/parse/AstQueries.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

namespace tex2obj {

using namespace clang;

namespace {

class ChoiceFinder : public ConstDynamicRecursiveASTVisitor {
public:
  ChoiceFinder(const SourceManager &Sources, const TokenStream &Tokens)
      : Sources(Sources), Tokens(Tokens) {
    ShouldVisitTemplateInstantiations = true;
  }

  Site siteOf(SourceLocation Location) const {
    return Tokens.siteOf(Sources.getFileLoc(Location));
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return !Name->hadMultipleCandidates() ||
           add(Name->getLocation(), Name->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *Name) override {
    return !Name->hadMultipleCandidates() ||
           add(Name->getMemberLoc(), Name->getMemberDecl());
  }
  bool VisitCXXConstructExpr(const CXXConstructExpr *Built) override {
    return add(Built->getLocation(), Built->getConstructor());
  }

  std::set<OverloadChoice> Found;

private:
  bool add(SourceLocation Call, const Decl *Callee) {
    if (!Callee->hasAttr<CUDADeviceAttr>() &&
        !Callee->hasAttr<CUDAGlobalAttr>())
      return true;
    const OverloadChoice Choice{
        siteOf(Call), siteOf(Callee->getCanonicalDecl()->getLocation())};
    if (Choice.Call.valid() && Choice.Callee.valid())
      Found.insert(Choice);
    return true;
  }

  const SourceManager &Sources;
  const TokenStream &Tokens;
};

} // namespace

std::set<OverloadChoice> findOverloadChoices(const ASTContext &Context,
                                             const TokenStream &Tokens) {
  ChoiceFinder Finder(Context.getSourceManager(), Tokens);
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && Finder.siteOf(D->getLocation()).valid())
      Finder.TraverseDecl(D);
  return std::move(Finder.Found);
}

} // namespace tex2obj
