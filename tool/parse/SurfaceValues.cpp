// A surface reference read and wrote any type of 1, 2, 4, 8 or 16 bytes. CUDA's
// functions for objects take a fixed list, without `double` or structs. A plain
// object will do only where the value's type is on that list under any flags.

#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {

using namespace clang;

namespace {

bool suitsObjects(QualType Type) {
  static const llvm::Regex Listed(
      "^((signed |unsigned )?(char|short|int|long long)|float|"
      "struct ((u?(char|short|int)|float)[124]|u?longlong[12]))$");
  return Listed.match(
      Type.getCanonicalType().getUnqualifiedType().getAsString());
}

/// Tells the types that no typedef, macro or #if of the project's has a say in.
class PlainTypes {
public:
  PlainTypes(const ParsedUnit &Unit, TokenIndex Use)
      : Unit(Unit), Tokens(Unit.Tokens),
        Holding(Tokens.tree().conditionsAt(Tokens.anchor(Use).FileLoc)) {}

  bool isPlain(TokenIndex First, TokenIndex Last) const {
    for (TokenIndex At = First; At <= Last && Last != None; ++At)
      if (Tokens.comesFromMacro(At) || Unit.Info.Project[At] ||
          llvm::is_contained({"auto", "decltype"}, Tokens[At]))
        return false;
    return First != None && Last != None &&
           followFrom(Tokens.tree().conditionsAt(Tokens.anchor(First).FileLoc),
                      Holding);
  }

  bool isPlain(const Expr *Value) const {
    Value = Value->IgnoreParenImpCasts();
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Value))
      return isPlain(Cast->getTypeInfoAsWritten());
    if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
      return isPlain(Name->getDecl());
    if (const auto *Member = dyn_cast<MemberExpr>(Value))
      return isPlain(Member->getMemberDecl()) && isPlain(Member->getBase());
    // `threadIdx.x` is a property.
    if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(Value)) {
      const auto *Property =
          dyn_cast<MSPropertyRefExpr>(Pseudo->getSyntacticForm());
      return Property && isLibrary(Property->getPropertyDecl());
    }
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Value))
      return isPlain(Element->getBase());
    if (const auto *Called = dyn_cast<CallExpr>(Value))
      return isPlain(*Called);
    if (isa<IntegerLiteral, FloatingLiteral, CharacterLiteral>(Value))
      return !Tokens.comesFromMacro(Tokens.indexOf(Value->getBeginLoc()));
    if (const auto *Built = dyn_cast<CXXConstructExpr>(Value))
      return Built->getNumArgs() == 1 && isPlain(Built->getArg(0));
    return isa<UnaryOperator, BinaryOperator, ConditionalOperator>(Value) &&
           llvm::all_of(Value->children(), [&](const Stmt *Operand) {
             return isPlain(cast<Expr>(Operand));
           });
  }

private:
  /// `make_float4(...)` or `surf2Dread<int>(...)`. Others may have overloads.
  bool isPlain(const CallExpr &Called) const {
    const TokenIndex Name =
        Tokens.indexOf(nameLocation(Called.getCallee()->IgnoreParenImpCasts()));
    if (Unit.legacyAt(Name) && Tokens[Name + 1] == "<")
      return isPlain(Name, Tokens.afterName(Name) - 1);
    return Tokens[Name].starts_with("make_") && isPlain(Name, Name);
  }

  bool isPlain(const TypeSourceInfo *Written) const {
    if (!Written)
      return false;
    const SourceRange Range = Written->getTypeLoc().getSourceRange();
    return isPlain(Tokens.indexOf(Range.getBegin()),
                   Tokens.indexOf(Range.getEnd()));
  }

  bool isPlain(const ValueDecl *D) const {
    const auto *Declared = dyn_cast<DeclaratorDecl>(D);
    return isLibrary(D) || (Declared && isPlain(Declared->getTypeSourceInfo()));
  }

  const ParsedUnit &Unit;
  const TokenStream &Tokens;
  const std::vector<std::string> Holding;
};

bool hasPlainValue(const ParsedUnit &Unit, const CallExpr &Access,
                   TokenIndex Name) {
  if (Access.getNumArgs() == 0 || Access.isInstantiationDependent())
    return false;
  const PlainTypes Types(Unit, Name);
  // surf2Dread<T>(...) returns it; the other forms take it, or its address.
  const Expr *Value = Access.getArg(0);
  QualType Type =
      Access.getType()->isVoidType() ? Value->getType() : Access.getType();
  if (Type->isPointerType() && Unit.Tokens[Name].ends_with("read"))
    Type = Type->getPointeeType();
  const TokenIndex Open = Unit.Tokens.afterName(Name);
  return suitsObjects(Type) &&
         (Open > Name + 1 ? Types.isPlain(Name + 1, Open - 1)
                          : Types.isPlain(Value));
}

} // namespace

void extractSurfaceValues(Extraction &From) {
  ParsedUnit &Unit = From.Unit;
  if (llvm::none_of(Unit.Facts.Textures,
                    std::mem_fn(&DeclaredReference::IsSurface)))
    return;
  llvm::BitVector Doubted(Unit.Tokens.size());
  for (const auto &[Node, Within] : From.Index.Calls) {
    const auto *Access = dyn_cast<CallExpr>(Node);
    if (!Access)
      continue;
    const TokenIndex Name = Unit.Tokens.indexOf(
        nameLocation(Access->getCallee()->IgnoreParenImpCasts()));
    if (Unit.Tokens[Name].starts_with("surf") && Unit.legacyAt(Name))
      (hasPlainValue(Unit, *Access, Name) ? Unit.Info.HasPlainValue : Doubted)
          .set(Name);
  }
  Unit.Info.HasPlainValue.reset(Doubted);
}

} // namespace tex2obj
