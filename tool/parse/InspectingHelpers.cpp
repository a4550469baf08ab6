// A kernel may gain a parameter though its address is taken, if that goes to a
// helper which never launches it:
//
//   template <class Kernel> int registers(Kernel kernel) {
//     cudaFuncGetAttributes(&attributes, kernel);

#include "tool/model/CudaCalls.h"
#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"

namespace tex2obj {
namespace {

using namespace clang;

bool onlyInspects(const Extraction &From, const FunctionDecl *Helper,
                  unsigned Position, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  const TokenStream &Tokens = From.Unit.Tokens;
  const FunctionDecl *Defined = Helper ? Helper->getDefinition() : nullptr;
  if (!Defined || !Defined->getBody() || Depth > MaxDepth ||
      Position >= Defined->getNumParams() || Defined->isVirtualAsWritten())
    return false;
  // A parameter that spells the kernel's type must change with it.
  const ParmVarDecl *Parameter = Defined->getParamDecl(Position);
  const QualType Type = Parameter->getType().getNonReferenceType();
  const QualType Pointee =
      Type->isPointerType() ? Type->getPointeeType() : Type;
  if (!Pointee->isVoidType() && !Pointee->isTemplateTypeParmType())
    return false;

  const TokenIndex Brace = Tokens.indexOf(Defined->getBody()->getBeginLoc());
  const TokenIndex Last = Tokens.partner(Brace);
  const Site Begin = Tokens.anchor(Brace).FileLoc,
             End = Tokens.anchor(Last).FileLoc;
  if (Last == None || Begin.File != End.File ||
      isa<CXXConstructorDecl>(Defined) ||
      Tokens.tree()[Begin.File].Directives.hasBranchBetween(Begin.Offset,
                                                            End.Offset))
    return false;
  bool Inspects = false;
  for (TokenIndex At = Brace; At < Last; ++At) {
    if (Tokens[At] != plainName(Parameter))
      continue;
    // Out of the parentheses of casts.
    TokenIndex Open = Tokens.enclosing(At);
    while (Tokens[Open] == "(" && Tokens.nameBefore(Open) == None)
      Open = Tokens.enclosing(Open);
    if (Tokens[Open] != "(" || !llvm::is_contained({",", ")"}, Tokens[At + 1]))
      return false;
    const TokenIndex Name = Tokens.nameBefore(Open);
    const std::vector<TokenIndex> Commas =
        Tokens.commas(Open, Tokens.partner(Open), false);
    const ArrayRef<unsigned> Own = From.Functions.named(Tokens[Name]);
    Inspects =
        Own.empty()
            ? effectOfCall(Tokens[Name]) == CallEffect::InspectsKernel
            : llvm::all_of(Own, [&](unsigned Id) {
                return onlyInspects(
                    From, From.Functions.declarationOf(Id),
                    llvm::lower_bound(Commas, At) - Commas.begin(), Depth + 1);
              });
    if (!Inspects)
      return false;
  }
  return Inspects;
}

} // namespace

bool onlyInspects(const Extraction &From, const NamedDecl *Callee,
                  unsigned Position) {
  // Other flags could choose another overload.
  const ArrayRef<unsigned> Overloads = From.Functions.named(plainName(Callee));
  return !Overloads.empty() && llvm::all_of(Overloads, [&](unsigned Id) {
    return onlyInspects(From, From.Functions.declarationOf(Id), Position, 0);
  });
}

} // namespace tex2obj
