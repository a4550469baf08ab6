#include "tool/parse/FunctionTable.h"
#include "tool/parse/AstQueries.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace tex2obj {

using namespace clang;

namespace {

template <class Attribute> bool isMarked(const FunctionDecl *D) {
  return llvm::any_of(D->specific_attrs<Attribute>(),
                      [](const Attribute *A) { return !A->isImplicit(); });
}

const FunctionDecl *functionAround(const FunctionDecl *Lambda) {
  return dyn_cast<FunctionDecl>(Lambda->getParent()->getParent());
}

Space spaceOf(const FunctionDecl *D) {
  if (isMarked<CUDAGlobalAttr>(D))
    return Space::Kernel;
  if (isMarked<CUDADeviceAttr>(D))
    return isMarked<CUDAHostAttr>(D) ? Space::HostAndDevice : Space::Device;
  if (!isLambdaCallOperator(D) || !functionAround(D))
    return Space::Host;
  const Space Outer = spaceOf(functionAround(D));
  return Outer == Space::Kernel ? Space::Device : Outer;
}

/// Such a lambda sees the parameters of the function around it.
bool isPartOfItsParent(const FunctionDecl *D) {
  if (!isLambdaCallOperator(D) || !functionAround(D))
    return false;
  return spaceOf(D) == Space::Host ||
         (spaceOf(functionAround(D)) != Space::Host &&
          cast<CXXMethodDecl>(D)->getParent()->getLambdaCaptureDefault() !=
              LCD_None);
}

std::string parameterTypes(const FunctionDecl *D) {
  std::string Types;
  for (const ParmVarDecl *Parameter : D->parameters())
    Types += Parameter->getType()
                 .getCanonicalType()
                 .getUnqualifiedType()
                 .getAsString() +
             ",";
  return Types;
}

StringRef whyUnchangeable(const FunctionDecl *D) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
  if (isa<CXXDestructorDecl, CXXConversionDecl>(D) ||
      (Constructor && Constructor->isCopyOrMoveConstructor()) ||
      (D->isOverloadedOperator() && D->getOverloadedOperator() != OO_Call))
    return "this kind of function cannot take another parameter";
  if (isLibrary(D))
    return "a library declares this function";
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
    if (llvm::any_of(Method->overridden_methods(), isLibrary))
      return "this function overrides a library's";
  return "";
}

} // namespace

FunctionTable::FunctionTable(const AstIndex &Index, ParsedUnit &Unit)
    : Unit(Unit) {
  for (const FunctionDecl *D : Index.Functions)
    if (!D->isImplicit() && !D->isTemplateInstantiation() &&
        !isPartOfItsParent(D))
      add(D);
  for (const FunctionDecl *D : Index.Functions)
    tieRelatives(D);
  assignTokens();
  addExplicitInstantiations();
  addPointerTypes(Index);
}

unsigned FunctionTable::find(const NamedDecl *D) const {
  const FunctionDecl *Function = D ? D->getAsFunction() : nullptr;
  if (!Function || Function->isImplicit())
    return None;
  // An instantiation stands where its template does.
  return ByDeclaration.lookup_or(
      Function->getCanonicalDecl(),
      ByToken.lookup_or(Unit.Tokens.indexOf(Function->getLocation()), None));
}

ArrayRef<unsigned> FunctionTable::named(StringRef Name) const {
  const auto Entry = ByName.find(Name);
  if (Entry == ByName.end())
    return {};
  return Entry->second;
}

bool FunctionTable::accepts(unsigned Function, unsigned Arguments) const {
  return llvm::any_of(Unit.Facts.Functions[Function].Signatures,
                      [&](const Signature &Declared) {
                        const std::optional<List> &List = Declared.Parameters;
                        return List && (Arguments == List->Size ||
                                        Arguments >= List->FirstVariable);
                      });
}

void FunctionTable::freezeSignature(unsigned Function, TokenIndex Where,
                                    const Twine &Reason) {
  if (Function != None && !Unit.Facts.Functions[Function].Frozen)
    Unit.Facts.Functions[Function].Frozen = {Unit.Tokens.anchor(Where).FileLoc,
                                             Reason.str()};
}

/// Clang keeps apart a definition that omits its declaration's `__device__`,
/// and declarations with errors; nvcc does not.
unsigned FunctionTable::findTwin(const FunctionDecl *D) const {
  for (const unsigned Other : named(D->getNameAsString())) {
    const FunctionDecl *Earlier = Declarations[Other];
    if ((D->isInvalidDecl() || Earlier->isInvalidDecl()) &&
        !(D->doesThisDeclarationHaveABody() &&
          Unit.Facts.Functions[Other].isDefined()) &&
        D->getDeclContext()->getRedeclContext()->Equals(
            Earlier->getDeclContext()->getRedeclContext()) &&
        parameterTypes(D) == parameterTypes(Earlier))
      return Other;
  }
  return None;
}

unsigned FunctionTable::describe(const FunctionDecl *D, TokenIndex Name) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  DeclaredFunction Declared;
  Declared.Name = D->getNameAsString();
  Declared.Qualified = qualifiedName(D);
  Declared.Runs = spaceOf(D);
  Declared.IsMethod = Method != nullptr;
  Declared.IsExternC = !D->isInvalidDecl() && D->isExternC();
  Declared.IsTemplate = D->isTemplated();
  Declared.ParameterCount = D->getNumParams();
  if (!Method && !D->isStatic() && !D->isInAnonymousNamespace()) {
    Declared.Symbol =
        Declared.IsExternC ? "::" + Declared.Name : Declared.Qualified;
    Declared.ParameterTypes = parameterTypes(D);
  }
  if (Method && !D->getIdentifier()) {
    const std::string Class = plainName(Method->getParent()).str();
    Declared.UnnamedMemberOf = Class;
    if (isa<CXXConstructorDecl>(D))
      Declared.Name = Class;
  }
  const unsigned Id = Unit.Facts.Functions.size();
  ByName[D->getNameAsString()].push_back(Id);
  Declarations.push_back(D);
  Unit.Facts.Functions.push_back(std::move(Declared));
  if (const StringRef Reason = whyUnchangeable(D); !Reason.empty())
    freezeSignature(Id, Name, Reason);
  return Id;
}

Signature FunctionTable::signatureOf(const FunctionDecl *D, Space Runs) const {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Name = Tokens.indexOf(D->getLocation());
  const FunctionTypeLoc Type = D->getFunctionTypeLoc();
  TokenIndex Open = Type ? Tokens.indexOf(Type.getLParenLoc()) : None;
  // A member's explicit specialization starts out with its template's brackets.
  if (Tokens[Open] != "(" || Open < Name)
    Open = Tokens[Name] == "operator" ? Tokens.find("(", Name + 2)
                                      : Tokens.afterName(Name);
  if (Tokens[Open] != "(")
    Open = None;

  // The tokens tell where it ends, also when an error has cost it its body.
  TokenIndex Last = Open != None ? Open : Name;
  while (Last < Tokens.size() && Tokens[Last] != ";" &&
         !(Tokens[Last] == "{" &&
           !(isa<CXXConstructorDecl>(D) && Tokens.nameBefore(Last) != None)))
    Last = Tokens.skip(Last);
  const bool IsDefinition = Tokens[Last] == "{";
  TokenIndex First = Name;
  while (First > 0 && !isLambdaCallOperator(D) &&
         !llvm::is_contained({";", "{", "}", ":"}, Tokens[First - 1]))
    --First;

  Signature Result{Tokens.anchor(Name)};
  Result.IsDefinition = IsDefinition;
  Result.Where =
      extentOf(D, First, IsDefinition ? Tokens.partner(Last) : Last, Tokens);
  if (Runs != Space::Host && Tokens[Open] == "(")
    Result.Parameters = Tokens.list(Open, /*OfDeclarations=*/true);
  // `[] { ... }` has an empty list without brackets, before its body.
  if (Runs != Space::Host && isLambdaCallOperator(D) && IsDefinition &&
      Tokens[Last - 1] == "]")
    Result.Parameters = List{Tokens.anchor(Last), Tokens.anchor(Last)};
  return Result;
}

void FunctionTable::add(const FunctionDecl *D) {
  const TokenIndex Name = Unit.Tokens.indexOf(D->getLocation());
  if (Name == None || ByToken.contains(Name))
    return;
  unsigned Id = ByDeclaration.lookup_or(D->getCanonicalDecl(), None);
  if (Id == None)
    Id = findTwin(D);
  if (Id == None)
    Id = describe(D, Name);
  ByDeclaration[D->getCanonicalDecl()] = ByToken[Name] = Id;
  DeclaredFunction &Entry = Unit.Facts.Functions[Id];
  if (Entry.Runs == Space::Host)
    Entry.Runs = spaceOf(D);
  Entry.Signatures.push_back(signatureOf(D, Entry.Runs));
}

void FunctionTable::tieRelatives(const FunctionDecl *D) {
  const unsigned Own = find(D);
  const auto Tie = [&](const NamedDecl *Relative) {
    if (const unsigned Other = find(Relative);
        Own != None && Other != None && Other != Own)
      Unit.Facts.Ties.emplace_back(Own, Other);
  };
  Tie(D->getPrimaryTemplate());
  Tie(D->getInstantiatedFromMemberFunction());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
    llvm::for_each(Method->overridden_methods(), Tie);
}

void FunctionTable::assignTokens() {
  std::vector<std::tuple<TokenIndex, TokenIndex, unsigned>> Ranges;
  for (const auto &[Id, Entry] : llvm::enumerate(Unit.Facts.Functions))
    for (const Signature &Declared : Entry.Signatures)
      if (Declared.Where.Last.valid())
        Ranges.emplace_back(Declared.Where.First.Token,
                            Declared.Where.Last.Token, Id);
  // Inner functions start later, and so are written last.
  llvm::sort(Ranges);
  for (const auto &[First, Last, Id] : Ranges)
    std::fill(Unit.Info.FunctionAt.begin() + First,
              Unit.Info.FunctionAt.begin() + Last + 1, Id);
}

/// The functions that a name outside any function means, by the namespaces
/// around it and its qualifier; all of that name if those do not tell.
std::vector<unsigned> FunctionTable::lookUp(TokenIndex Name) const {
  const TokenStream &Tokens = Unit.Tokens;
  const auto PathEndingAt = [&](TokenIndex Last) {
    std::string Path;
    for (TokenIndex At = Tokens.qualifierOf(Last); At <= Last;
         At = Tokens.isIdentifier(At) ? Tokens.afterName(At) : At + 1)
      if (Tokens.isIdentifier(At))
        Path += "::" + Tokens[At].str();
    return Path;
  };
  std::string Scope;
  for (TokenIndex Brace = Tokens.enclosing(Name); Brace != None;
       Brace = Tokens.enclosing(Brace))
    if (Tokens.isIdentifier(Brace - 1))
      Scope.insert(0, PathEndingAt(Brace - 1));
  for (StringRef Outer = Scope;; Outer = Outer.rsplit("::").first) {
    std::vector<unsigned> Found;
    for (const unsigned Id : named(Tokens[Name]))
      if (Unit.Facts.Functions[Id].Qualified ==
          Outer.str() + PathEndingAt(Name))
        Found.push_back(Id);
    if (!Found.empty())
      return Found;
    if (Outer.empty())
      return named(Tokens[Name]).vec();
  }
}

/// The AST has no node for `template void f<int>(int);`.
void FunctionTable::addExplicitInstantiations() {
  const TokenStream &Tokens = Unit.Tokens;
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens[At] != "template" || Tokens[At + 1] == "<" ||
        llvm::is_contained({"::", ".", "->"}, Tokens[At - 1]))
      continue;
    TokenIndex Close = Tokens.find(";", At);
    if (Close == None)
      continue;
    Close -= Tokens[Close - 1] == "const" ? 2 : 1;
    const TokenIndex Open = Tokens.partner(Close);
    const TokenIndex Name = Open == None ? None : Tokens.nameBefore(Open);
    const std::optional<List> Parameters = Tokens.list(Open, true);
    if (Name == None || !Parameters)
      continue;
    unsigned Previous = None;
    for (const unsigned Id : lookUp(Name)) {
      if (!Declarations[Id]->isTemplated() || !accepts(Id, Parameters->Size))
        continue;
      Unit.Info.Explained.set(Name);
      std::fill_n(Unit.Info.FunctionAt.begin() + At, Close - At, Id);
      if (Previous != None)
        Unit.Facts.Ties.emplace_back(Previous, Id);
      else
        Unit.Facts.Functions[Id].Signatures.push_back(
            {Tokens.anchor(Name), Parameters});
      Previous = Id;
    }
  }
}

unsigned FunctionTable::pointerType(const FunctionProtoType *Type) {
  const auto [Entry, IsNew] =
      ByType.try_emplace(Type, Unit.Facts.Functions.size());
  if (IsNew) {
    DeclaredFunction Declared;
    Declared.ParameterTypes = QualType(Type, 0).getAsString();
    Declared.Runs = Space::Device;
    Declared.IsPointerType = true;
    Unit.Facts.Functions.push_back(std::move(Declared));
  }
  return Entry->second;
}

void FunctionTable::addPointerTypes(const AstIndex &Index) {
  std::set<std::pair<TokenIndex, unsigned>> Seen;
  for (const auto &[Written, Declaration] : Index.FunctionTypes) {
    const TokenIndex Open = Unit.Tokens.indexOf(Written.getLParenLoc());
    if (Written.getType()->isDependentType() || Unit.Tokens[Open] != "(")
      continue;
    const unsigned Id = pointerType(functionTypeBehind(Written.getType()));
    if (!Seen.emplace(Open, Id).second)
      continue;
    DeclaredFunction &Entry = Unit.Facts.Functions[Id];
    Entry.Signatures.push_back(
        {Unit.Tokens.anchor(Open), Unit.Tokens.list(Open, true)});
    Entry.Signatures.back().PointerName = plainName(Declaration);
  }
}

void FunctionTable::collectOtherNames() {
  const TokenStream &Tokens = Unit.Tokens;
  std::set<size_t> Callers;
  for (const Call &Use : Unit.Facts.Calls)
    Callers.insert(Use.Caller);
  for (auto [Id, Entry] : llvm::enumerate(Unit.Facts.Functions)) {
    if (Entry.Runs == Space::Host && !Callers.contains(Id))
      continue;
    for (const Signature &Declared : Entry.Signatures) {
      if (!Declared.Parameters && !Declared.Where.Last.valid())
        continue;
      const TokenIndex Last = Declared.Where.Last.valid()
                                  ? Declared.Where.Last.Token
                                  : Declared.Parameters->Close.Token;
      const TokenIndex First = Declared.Parameters
                                   ? Declared.Parameters->Open.Token
                                   : Declared.Name.Token;
      for (TokenIndex At = First; At < Last; ++At)
        if (Tokens.isIdentifier(At) && !Unit.Info.Textures.contains(At) &&
            (!llvm::is_contained({".", "->", "::"}, Tokens[At - 1]) ||
             Tokens[Tokens.qualifierOf(At) - 1] == "using"))
          Entry.OtherNames.push_back(hashName(Tokens[At]));
    }
    llvm::sort(Entry.OtherNames);
    Entry.OtherNames.erase(llvm::unique(Entry.OtherNames),
                           Entry.OtherNames.end());
  }
}

} // namespace tex2obj
