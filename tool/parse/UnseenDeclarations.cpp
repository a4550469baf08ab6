// With another parameter a function stops overriding, being overridden or being
// the best overload, and all of that compiles. So it keeps its parameters where
// the other declaration is out of sight or out of reach.

#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "clang/AST/Attr.h"

namespace tex2obj {

using namespace clang;

namespace {

/// Clang drops a base that it cannot resolve, so the tokens list more.
TokenIndex findUnknownBase(const CXXRecordDecl *Class,
                           const TokenStream &Tokens, unsigned Depth = 0) {
  // A template may derive from itself.
  constexpr unsigned MaxDepth = 16;
  if (!Class || !Class->hasDefinition() || isLibrary(Class) || Depth > MaxDepth)
    return None;
  Class = Class->getDefinition();
  const TokenIndex Name = Tokens.indexOf(Class->getLocation());
  const TokenIndex Body = Tokens.indexOf(Class->getBraceRange().getBegin());
  if (const TokenIndex Colon = Body == None ? None : Tokens.find(":", Name);
      Colon < Body &&
      Tokens.commas(Colon, Body, /*OfDeclarations=*/true).size() >=
          Class->getNumBases())
    return Colon + 1;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const TokenIndex Unknown =
            findUnknownBase(classBehind(Base.getType()), Tokens, Depth + 1);
        Unknown != None)
      return Unknown;
  return None;
}

bool overloadsLibraryFunction(const FunctionDecl *D) {
  return llvm::any_of(
      D->getDeclContext()->getRedeclContext()->lookup(D->getDeclName()),
      [](const NamedDecl *Named) {
        const FunctionDecl *Other = Named->getUnderlyingDecl()->getAsFunction();
        return Other && isLibrary(Other) && Other->hasAttr<CUDADeviceAttr>();
      });
}

} // namespace

void freezeForUnseenDeclarations(Extraction &From) {
  UnitFacts &Facts = From.Unit.Facts;
  for (auto [Id, Entry] : llvm::enumerate(Facts.Functions)) {
    const FunctionDecl *D = From.Functions.declarationOf(Id);
    if (!D || Entry.Runs == Space::Host || isa<CXXConstructorDecl>(D))
      continue;
    const auto *Method = dyn_cast<CXXMethodDecl>(D);
    if (!Method) {
      if (D->getIdentifier() && overloadsLibraryFunction(D))
        From.Functions.freezeSignature(
            Id, Entry.Signatures.front().Name.Token,
            "a call without the handle could fall to a "
            "library's function of this name");
      continue;
    }
    Entry.CanBeOverridden = Method->isVirtual() &&
                            !Method->hasAttr<FinalAttr>() &&
                            !Method->getParent()->hasAttr<FinalAttr>();
    if (Facts.Errors.empty())
      continue;
    if (const TokenIndex Base =
            findUnknownBase(Method->getParent(), From.Unit.Tokens);
        Base != None)
      From.Functions.freezeSignature(
          Id, Base,
          "this base class is unknown, and may declare or call '" + Entry.Name +
              "'");
  }
}

} // namespace tex2obj
