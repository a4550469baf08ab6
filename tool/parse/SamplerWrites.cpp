// Finds the writes of sampler fields, and the values that they can assign.

#include "tool/parse/AstQueries.h"
#include "tool/parse/HostCode.h"
#include "tool/scan/ControlFlow.h"
#include "clang/Basic/SourceManager.h"

namespace tex2obj {

using namespace clang;

namespace {

using llvm::is_contained;

bool isAssignment(StringRef Text) {
  return Text == "++" || Text == "--" ||
         (Text.ends_with("=") && !is_contained({"==", "!=", "<=", ">="}, Text));
}

/// Whether a call put just before the semicolon would come too late for another
/// in the statement, or change what it returns.
bool spoilsStatement(const TokenStream &Tokens, TokenIndex Field,
                     TokenIndex Semicolon) {
  const TokenIndex Comma = Tokens.find(",", Field);
  if (Comma < Semicolon && Tokens.find("(", Comma) < Semicolon)
    return true;
  for (TokenIndex At = Field;
       At > 0 && !is_contained({";", "{", "}"}, Tokens[At]); --At)
    if (Tokens[At] == "return")
      return true;
  return false;
}

void describeWrite(const ParsedUnit &Unit, TokenIndex First,
                   SamplerWrite &Write) {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Field = Write.Field.Token;
  const TokenIndex Semicolon = Tokens.find(";", Field);
  const Anchor Dot = Tokens.anchor(Field - 1);
  if (Semicolon == None || Tokens[Tokens.enclosing(Field)] != "{" ||
      spoilsStatement(Tokens, Field, Semicolon))
    return;
  Write.Semicolon = Tokens.anchor(Semicolon);
  Write.IsWholeStatement = is_contained({";", "{", "}"}, Tokens[First - 1]);
  // Its text is repeated at the semicolon, in the macro that they share.
  for (const Anchor &Start : Tokens.standIns(First))
    if (Start.Context == Dot.Context && Dot.Context == Write.Semicolon.Context)
      Write.Object = Tokens.tree()
                         .text(Span::between(Start.SpellingLoc.Begin,
                                             Dot.SpellingLoc.end()))
                         .str();
  if (Write.Object.empty() && Write.Texture != None)
    Write.Object = Tokens.spell(First, Field - 1);
}

/// Evaluates what is the same in every build, and gives up on the rest.
class ValueFinder {
public:
  ValueFinder(const ASTContext &Context, const TokenStream &Tokens)
      : Context(Context), Sources(Context.getSourceManager()), Tokens(Tokens) {}

  /// All that \p E can be; none if that is unknown.
  std::vector<double> valuesOf(const Expr *E) const {
    if (E->isInstantiationDependent() || E->containsErrors())
      return {};
    const Expr *Bare = E->IgnoreParenImpCasts();
    if (const auto *Chained = dyn_cast<BinaryOperator>(Bare);
        Chained && Chained->getOpcode() == BO_Assign)
      return valuesOf(Chained->getRHS());
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Bare)) {
      std::vector<double> Values = valuesOf(Choice->getTrueExpr());
      const std::vector<double> Others = valuesOf(Choice->getFalseExpr());
      if (Values.empty() || Others.empty() || varies(Choice->getQuestionLoc()))
        return {};
      llvm::append_range(Values, Others);
      return Values;
    }
    Expr::EvalResult Result;
    if (!E->EvaluateAsRValue(Result, Context) || varies(E))
      return {};
    if (Result.Val.isInt())
      return {static_cast<double>(Result.Val.getInt().getExtValue())};
    if (Result.Val.isFloat() && E->getType()->isRealFloatingType() &&
        Context.getTypeSize(E->getType()) <= 64)
      return {Result.Val.getFloat().convertToDouble()};
    return {};
  }

  bool spansBranches(const Stmt *Node) const {
    const Site Begin = Tokens.siteOf(Sources.getFileLoc(Node->getBeginLoc()));
    const Site End = Tokens.siteOf(Sources.getFileLoc(Node->getEndLoc()));
    return !Begin.valid() || Begin.File != End.File ||
           Tokens.tree()[Begin.File].Directives.hasBranchBetween(Begin.Offset,
                                                                 End.Offset);
  }

private:
  bool isConditional(SourceLocation Spelled) const {
    const Site Where = Tokens.siteOf(Spelled);
    return !Where.valid() || !Tokens.tree().conditionsAt(Where).empty();
  }

  /// Whether the token comes from a macro that a flag or an #if defines.
  bool varies(SourceLocation Token) const {
    while (Token.isMacroID()) {
      if (Sources.isMacroArgExpansion(Token)) {
        Token = Sources.getImmediateSpellingLoc(Token);
        continue;
      }
      if (isConditional(Sources.getSpellingLoc(Token)))
        return true;
      Token = Sources.getImmediateExpansionRange(Token).getBegin();
    }
    return false;
  }

  bool varies(const Stmt *Node) const {
    if (varies(Node->getBeginLoc()) || varies(Node->getEndLoc()) ||
        !isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr, ParenExpr,
             CastExpr, UnaryOperator, BinaryOperator, DeclRefExpr>(Node))
      return true;
    const auto *Name = dyn_cast<DeclRefExpr>(Node);
    if (!Name)
      return llvm::any_of(Node->children(),
                          [&](const Stmt *Child) { return varies(Child); });
    if (isLibrary(Name->getDecl()))
      return false;
    const auto *Constant = dyn_cast<VarDecl>(Name->getDecl());
    return !Constant || !Constant->getInit() ||
           isConditional(Sources.getFileLoc(Constant->getLocation())) ||
           spansBranches(Constant->getInit()) || varies(Constant->getInit());
  }

  const ASTContext &Context;
  const SourceManager &Sources;
  const TokenStream &Tokens;
};

void findValues(const FunctionDecl *D, const TokenStream &Tokens,
                const std::map<TokenIndex, SamplerWrite *> &Writes) {
  const ValueFinder Finder(D->getASTContext(), Tokens);
  for (SmallVector<const Stmt *> Pending{D->getBody()}; !Pending.empty();) {
    const Stmt *Node = Pending.pop_back_val();
    if (!Node)
      continue;
    llvm::append_range(Pending, Node->children());
    const auto *Assignment = dyn_cast<BinaryOperator>(Node);
    if (!Assignment || Assignment->getOpcode() != BO_Assign)
      continue;
    const Expr *Field = Assignment->getLHS()->IgnoreParens();
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Field);
    if (Element)
      Field = Element->getBase()->IgnoreParenImpCasts();
    const auto Entry = Writes.find(Tokens.indexOf(nameLocation(Field)));
    if (Entry == Writes.end() || Finder.spansBranches(Assignment))
      continue;
    Entry->second->Values = Finder.valuesOf(Assignment->getRHS());
    if (Element)
      if (const auto Axes = Finder.valuesOf(Element->getIdx());
          Axes.size() == 1 && Axes[0] >= 0)
        Entry->second->Axis = static_cast<unsigned>(Axes[0]);
  }
}

TokenIndex afterField(const TokenStream &Tokens, TokenIndex Field) {
  return Tokens[Field + 1] == "[" ? Tokens.skip(Field + 1) : Field + 1;
}

/// Whether the field is a whole argument of a macro or function that no header
/// declares.
bool goesToUnknownCallee(const ParsedUnit &Unit, TokenIndex Field) {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Open = Tokens.enclosing(Field);
  const TokenIndex Callee =
      Tokens[Open] == "(" ? Tokens.nameBefore(Open) : None;
  return Callee != None && !Unit.Info.Project[Callee] &&
         is_contained({",", ")"}, Tokens[afterField(Tokens, Field)]) &&
         is_contained({",", "("},
                      Tokens[startOfObject(Tokens, Field - 2) - 1]) &&
         !isKeywordBeforeBracket(Tokens[Callee]) &&
         effectOfCall(Tokens[Callee]) == CallEffect::Unknown &&
         errorInStatementAt(Unit, Callee);
}

/// In code that does not parse, `object.filterMode = mode` may write through
/// any reference whose address is taken.
void findWritesInUnparsedCode(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  for (TokenIndex At = 1; At < Tokens.size() && !Unit.Facts.Errors.empty();
       ++At)
    if (is_contained({".", "->"}, Tokens[At - 1]) && !Unit.Info.Explained[At] &&
        isAssignment(Tokens[afterField(Tokens, At)]))
      if (const LegacyName *Field =
              findLegacyName(Tokens[At], LegacyName::Field))
        Unit.Facts.SamplerWrites.push_back(
            {Tokens.anchor(At), None, Unit.Info.FunctionAt[At], Field});
}

void findWrites(ParsedUnit &Unit) {
  const TokenStream &Tokens = Unit.Tokens;
  // In code that does not parse, the AST has no node for the field.
  for (const TokenIndex Name : llvm::make_first_range(Unit.Info.Textures))
    if (Tokens[Name + 1] == "." && Name + 2 < Tokens.size())
      Unit.Info.ReferenceField.set(Name + 2);
  for (const TokenIndex At : Unit.Info.ReferenceField.set_bits()) {
    Unit.Info.Explained.set(At);
    if (!Unit.Info.Textures.contains(At - 2))
      Unit.Facts.FieldsOfValues.push_back(Tokens.anchor(At).FileLoc);
    if (!findLegacyName(Tokens[At], LegacyName::Field) || Unit.Info.Read[At])
      continue;
    const TokenIndex First = startOfObject(Tokens, At - 2);
    const bool IsIndexed = Tokens[At + 1] == "[";
    const TokenIndex After = afterField(Tokens, At);
    const bool Assigns = isAssignment(Tokens[After]) ||
                         is_contained({"++", "--"}, Tokens[First - 1]);
    // In code that does not parse, or is not instantiated, reads are unmarked.
    const bool Escapes = Tokens[First - 1] == "&" ||
                         (Tokens[At] == "addressMode" && !IsIndexed) ||
                         goesToUnknownCallee(Unit, At) ||
                         (Unit.Facts.Errors.empty() &&
                          is_contained({",", ")", ";"}, Tokens[After]));
    if (!Assigns && !Escapes)
      continue;
    SamplerWrite Write{Tokens.anchor(At),
                       Unit.Info.Textures.lookup_or(At - 2, None),
                       Unit.Info.FunctionAt[At], findLegacyName(Tokens[At])};
    if (Assigns)
      describeWrite(Unit, First, Write);
    Unit.Facts.SamplerWrites.push_back(std::move(Write));
  }
}

/// Another build may instantiate such a template with a reference. It may as
/// well be a cudaTextureDesc, so nothing can be added to the write.
void findWritesInUnusedTemplates(Extraction &From) {
  ParsedUnit &Unit = From.Unit;
  llvm::DenseSet<const FunctionDecl *> Instantiated;
  for (const FunctionDecl *D : From.Index.Functions)
    Instantiated.insert(D->getTemplateInstantiationPattern());
  for (const auto &[Name, Function] : From.Index.Names) {
    if (!isa<CXXDependentScopeMemberExpr>(Name) ||
        Instantiated.contains(Function))
      continue;
    const TokenIndex At = Unit.Tokens.indexOf(nameLocation(Name));
    if (At == None || Unit.Info.ReferenceField[At])
      continue;
    const LegacyName *Field =
        findLegacyName(Unit.Tokens[At], LegacyName::Field);
    if (Field && isAssignment(Unit.Tokens[afterField(Unit.Tokens, At)]))
      Unit.Facts.SamplerWrites.push_back(
          {Unit.Tokens.anchor(At), None, Unit.Info.FunctionAt[At], Field});
  }
}

} // namespace

TokenIndex startOfObject(const TokenStream &Tokens, TokenIndex Last) {
  for (;;) {
    while (is_contained({")", "]"}, Tokens[Last]) &&
           Tokens.partner(Last) != None) {
      const TokenIndex Open = Tokens.partner(Last);
      if (Tokens.nameBefore(Open) == None && Tokens[Open - 1] != "]")
        return Open;
      Last = Tokens[Open - 1] == "]" ? Open - 1 : Tokens.nameBefore(Open);
    }
    Last = Tokens.qualifierOf(Last);
    if (Tokens[Last - 1] != "." && Tokens[Last - 1] != "->")
      return Last;
    Last -= 2;
  }
}

void extractSamplerWrites(Extraction &From) {
  findWrites(From.Unit);
  findWritesInUnparsedCode(From.Unit);
  findWritesInUnusedTemplates(From);
  std::map<TokenIndex, SamplerWrite *> Writes;
  std::set<unsigned> Writers;
  for (SamplerWrite &Write : From.Unit.Facts.SamplerWrites) {
    Writes[Write.Field.Token] = &Write;
    Writers.insert(Write.Function);
  }
  // A client may instantiate a template in other ways, so only its text counts.
  for (const FunctionDecl *D : From.Index.Functions)
    if (!Writes.empty() && D->doesThisDeclarationHaveABody() &&
        !D->isTemplateInstantiation() &&
        Writers.contains(From.Functions.find(D)))
      findValues(D, From.Unit.Tokens, Writes);
}

} // namespace tex2obj
