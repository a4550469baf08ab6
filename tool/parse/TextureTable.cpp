#include "tool/parse/TextureTable.h"
#include "tool/parse/AstQueries.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using namespace clang;

/// What a typedef for the texel stands for, unless a macro or an #if has a say.
static std::string plainTexelOf(const DeclaratorDecl *D,
                                const TokenStream &Tokens) {
  const auto *Type = D->getType()->getAs<TemplateSpecializationType>();
  if (!Type || Type->isTypeAlias() ||
      Type->template_arguments().front().getKind() != TemplateArgument::Type)
    return "";
  QualType Texel = Type->template_arguments().front().getAsType();
  if (!Texel->getAs<TypedefType>() || Texel->isDependentType())
    return "";
  while (const auto *Typedef = Texel->getAs<TypedefType>()) {
    const TypedefNameDecl *Alias = Typedef->getDecl();
    if (isLibrary(Alias))
      break;
    const TokenIndex First = Tokens.indexOf(Alias->getBeginLoc());
    const TokenIndex Last = Tokens.indexOf(Alias->getEndLoc());
    if (First == None || Last == None || Alias->isInvalidDecl() ||
        Alias->getDeclContext()->isRecord())
      return "";
    for (TokenIndex At = First; At <= Last; ++At)
      if (Tokens.comesFromMacro(At) || Tokens[At] == "decltype" ||
          Tokens[At] == "<" ||
          !Tokens.tree().conditionsAt(Tokens.anchor(At).FileLoc).empty())
        return "";
    Texel = Alias->getUnderlyingType();
  }
  return Texel.getCanonicalType().getAsString(
      D->getASTContext().getPrintingPolicy());
}

TextureTable::TextureTable(const AstIndex &Index,
                           const llvm::StringSet<> &ChangingMacros,
                           ParsedUnit &Unit)
    : Index(Index), ChangingMacros(ChangingMacros), Unit(Unit) {
  for (const DeclaratorDecl *D : Index.Holders)
    add(D);
  if (!Unit.Facts.Errors.empty())
    recoverDeclarations();
  llvm::StringMap<unsigned> Namesakes;
  for (const auto &Each : ByQualifiedName)
    ++Namesakes[Unit.Facts.Textures[Each.second].Name];
  for (DeclaredReference &Declared : Unit.Facts.Textures)
    Declared.NameIsShared =
        Namesakes[Declared.Name] > 1 ||
        Index.OtherNames.contains(Declared.Name) ||
        (!Declared.Where.Namespace.empty() &&
         Index.Scoped.contains(
             StringRef(Declared.Qualified).drop_front(2).split("::").first));
  findMentions();
  if (!Unit.Facts.Errors.empty())
    recoverMentions();
}

unsigned TextureTable::find(const NamedDecl *D) const {
  const auto Entry = ByToken.find(Unit.Tokens.indexOf(D->getLocation()));
  return Entry == ByToken.end() || !isa<VarDecl, FieldDecl>(D) ? None
                                                               : Entry->second;
}

TokenIndex TextureTable::typeBetween(TokenIndex First, TokenIndex Last) const {
  for (TokenIndex At = First; At < Last && Last != None; ++At)
    if (const LegacyName *Name = Unit.legacyAt(At);
        Name && Name->isTemplate() && Unit.Tokens[At + 1] == "<")
      return At;
  return None;
}

/// A spelling that holds in any scope, for a texel type that is written as the
/// name \p Written; empty for none.
std::string TextureTable::qualifyTexel(const DeclaratorDecl *D,
                                       StringRef Written,
                                       DeclaredReference &Declared) const {
  const auto *Type = D->getType()->getAs<TemplateSpecializationType>();
  if (!Type || Type->isTypeAlias() ||
      Type->template_arguments().front().getKind() != TemplateArgument::Type)
    return "";
  const QualType Texel = Type->template_arguments().front().getAsType();
  const auto *Typedef = Texel->getAs<TypedefType>();
  if (!Typedef || plainName(Typedef->getDecl()) != Written ||
      !Typedef->getDecl()
           ->getDeclContext()
           ->getRedeclContext()
           ->isFileContext())
    return "";
  const std::string Qualified = qualifiedName(Typedef->getDecl());
  const StringRef Scope = StringRef(Qualified).rsplit("::").first;
  const bool HasOneMeaning =
      llvm::all_of(Index.Scoped.lookup(Written), [&](const NamedDecl *Named) {
        const auto *Namesake = dyn_cast<TypedefNameDecl>(Named);
        const bool CanShadow =
            Named->isTemplateParameter() ||
            !Named->getDeclContext()->getRedeclContext()->isFileContext() ||
            qualifiedName(Named).starts_with((Scope + "::").str());
        return !CanShadow ||
               (Namesake &&
                ASTContext::hasSameType(Namesake->getUnderlyingType(), Texel));
      });
  if (HasOneMeaning)
    Declared.Type.TexelNamespace = Scope;
  const bool IsShadowed =
      Scope.empty()
          ? !HasOneMeaning
          : Index.Scoped.contains(Scope.drop_front(2).split("::").first);
  return Qualified.substr(IsShadowed ? 0 : 2);
}

std::vector<std::string>
TextureTable::argumentsOf(const DeclaratorDecl *D, TokenIndex Type,
                          DeclaredReference &Declared) const {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Close = Tokens.closingAngle(Type + 1);
  if (Close == None || Tokens[Close] != ">")
    return {};
  std::vector<TokenIndex> Ends = Tokens.commas(Type + 1, Close, true);
  Ends.push_back(Close);
  std::vector<std::string> Arguments;
  TokenIndex Before = Type + 1;
  for (const TokenIndex End : Ends) {
    bool FromMacro = false, IsScoped = false;
    const Anchor Left = Tokens.anchor(Before), Right = Tokens.anchor(End);
    for (TokenIndex At = Before + 1; At < End; ++At) {
      const Anchor Token = Tokens.anchor(At);
      IsScoped |= Index.Scoped.contains(Tokens[At]) && Tokens.isIdentifier(At);
      FromMacro |= Token.Context != Left.Context &&
                   Token.SpellingLoc.Begin != Token.FileLoc;
    }
    if (IsScoped) {
      if (FromMacro || !Arguments.empty() ||
          Tokens.qualifierOf(End - 1) != Before + 1 ||
          Arguments.emplace_back(qualifyTexel(D, Tokens[End - 1], Declared))
              .empty())
        return {};
    } else if (!FromMacro) {
      Arguments.push_back(Tokens.spell(Before + 1, End - 1));
    } else if (Left.Context == Right.Context && Left.SpellingLoc.valid()) {
      // A macro's name is kept, as its value may depend on the configuration.
      const StringRef Written =
          Tokens.tree()
              .text(Span::between(Left.SpellingLoc.end(),
                                  Right.SpellingLoc.Begin))
              .trim();
      // In a macro, any other word may be a parameter.
      if ((Tokens.tree().inMacroDefinition(Left.SpellingLoc.Begin) &&
           !Written.starts_with("cudaTextureType") &&
           !Written.starts_with("cudaSurfaceType")) ||
          ChangingMacros.contains(Written) ||
          Written.find_first_of("\n/(") != StringRef::npos)
        return {};
      Arguments.push_back(Written.str());
    } else {
      return {};
    }
    Before = End;
  }
  return Arguments;
}

void TextureTable::describeType(const DeclaratorDecl *D, TokenIndex Type,
                                DeclaredReference &Declared) const {
  const TokenStream &Tokens = Unit.Tokens;
  const auto *Typedef = D->getType()->getAs<TypedefType>();
  if (Type == None && Typedef) {
    const TypedefNameDecl *Alias = Typedef->getDecl();
    if (Alias->getDeclContext()->getRedeclContext()->isFileContext())
      Declared.Type.Typedef = Alias->getDeclContext()->isTranslationUnit()
                                  ? Alias->getNameAsString()
                                  : qualifiedName(Alias);
    if (!Declared.Type.Typedef.empty())
      Type = typeBetween(Tokens.indexOf(Alias->getBeginLoc()),
                         Tokens.indexOf(Alias->getEndLoc()));
  }
  if (Type == None)
    return;
  Declared.Type.Where = Tokens.anchor(Type).FileLoc;
  Declared.Type.Arguments = argumentsOf(D, Type, Declared);
  if (!Tokens.comesFromMacro(Type + 2))
    Declared.Type.PlainTexel = plainTexelOf(D, Tokens);
  const Anchor First = Tokens.anchor(Type),
               Last = Tokens.anchor(Tokens.afterName(Type) - 1);
  if (First.Context == Last.Context && First.SpellingLoc.valid())
    Declared.Type.Text =
        Span::between(First.SpellingLoc.Begin, Last.SpellingLoc.end());
}

void TextureTable::add(const DeclaratorDecl *D) {
  const TokenStream &Tokens = Unit.Tokens;
  const TokenIndex Name = Tokens.indexOf(D->getLocation());
  const TokenIndex First = Tokens.indexOf(D->getBeginLoc());
  if (Name == None || First == None || ByToken.contains(Name))
    return;
  const TokenIndex Type = typeBetween(First, Name);
  const LegacyName *Kind = legacyTypeBehind(D->getType());
  if (!Kind && Type != None &&
      !llvm::is_contained({"*", "&"}, Tokens[Tokens.qualifierOf(Name) - 1]))
    Kind = findLegacyName(Tokens[Type]);
  // In device code, such a variable holds a handle that was passed in.
  if (!Kind || Unit.inDevice(Name))
    return;
  if (isa<ParmVarDecl>(D)) {
    // A template's parameter is a copy only in some instantiations.
    if (Unit.Info.FunctionAt[Name] != None &&
        (Type != None || D->getType()->getAs<TypedefType>()))
      Unit.Facts.Copies.push_back(Tokens.anchor(Name).FileLoc);
    return;
  }

  const auto *Variable = dyn_cast<VarDecl>(D);
  DeclaredReference Declared{
      .NameToken = Tokens.anchor(Name),
      .Name = D->getNameAsString(),
      .Qualified = qualifiedName(D),
      .Where = extentOf(D, First, Tokens.find(";", Name), Tokens)};
  Declared.IsSurface = Kind->Name == "surface";
  if (Variable && Variable->hasExternalStorage())
    Declared.Links = DeclaredReference::Linkage::Extern;
  else if (!Variable || Variable->isStaticDataMember() ||
           Variable->getStorageClass() != SC_None ||
           Variable->isInAnonymousNamespace())
    Declared.Links = DeclaredReference::Linkage::Stated;
  if (!Variable || Variable->isLocalVarDecl() || Tokens[Name + 1] == "[")
    Declared.Kind = DeclaredReference::NeverWorked;
  else if (Variable->isStaticDataMember() &&
           (Variable->isTemplated() ||
            isa<ClassTemplateSpecializationDecl>(Variable->getDeclContext())))
    Declared.Kind = DeclaredReference::TemplateMember;
  if (Variable && Variable->isLocalVarDecl())
    Declared.WrittenIn = DeclaredReference::Context::Function;
  else if (D->getLexicalDeclContext()->isRecord())
    Declared.WrittenIn = DeclaredReference::Context::Class;
  Declared.HasInitializer = !llvm::is_contained({";", ","}, Tokens[Name + 1]);
  Declared.Type.IsSpelled = Type != None;
  describeType(D, Type, Declared);

  const unsigned Own = Unit.Facts.Textures.size();
  ByToken[Name] =
      Declared.Kind == DeclaredReference::NeverWorked
          ? Own
          : ByQualifiedName.try_emplace(Declared.Qualified, Own).first->second;
  Unit.Facts.Textures.push_back(std::move(Declared));
}

/// An error before `texture<float> table;`, such as an unknown macro, costs the
/// declaration its node. The texture is listed all the same. Its name stays
/// unexplained, so the audit refuses it unless another parse does better.
void TextureTable::recoverDeclarations() {
  const TokenStream &Tokens = Unit.Tokens;
  for (TokenIndex Type = 0; Type < Tokens.size(); ++Type) {
    const LegacyName *Kind =
        Tokens.isIdentifier(Type) && Tokens[Type + 1] == "<"
            ? findLegacyName(Tokens[Type])
            : nullptr;
    if (!Kind || !Kind->isTemplate())
      continue;
    const TokenIndex Name = Tokens.afterName(Type);
    if (!Tokens.isIdentifier(Name) || Unit.Info.Explained[Name] ||
        Unit.Info.FunctionAt[Name] != None ||
        Tokens[Tokens.enclosing(Name)] == "(" ||
        !llvm::is_contained({";", ",", "(", "="}, Tokens[Name + 1]) ||
        llvm::is_contained({"::", "typedef"}, Tokens[Type - 1]) ||
        llvm::any_of(Index.NonLocals, [&](const NamedDecl *D) {
          return isa<TemplateDecl>(D) && plainName(D) == Tokens[Type];
        }))
      continue;
    DeclaredReference Lost{.NameToken = Tokens.anchor(Name),
                           .Name = Tokens[Name].str()};
    Lost.Qualified = "::" + Lost.Name;
    Lost.Where = {Tokens.anchor(Type), Tokens.anchor(Tokens.find(";", Name))};
    Lost.IsSurface = Kind->Name == "surface";
    Lost.Type.IsSpelled = true;
    Unit.Info.Project.reset(Type);
    ByToken[Name] =
        ByQualifiedName.try_emplace(Lost.Qualified, Unit.Facts.Textures.size())
            .first->second;
    Unit.Facts.Textures.push_back(std::move(Lost));
  }
}

void TextureTable::findMentions() {
  for (const auto &[Name, Function] : Index.Names) {
    const TokenIndex At = Unit.Tokens.indexOf(nameLocation(Name));
    for (const NamedDecl *Candidate : candidatesOf(Name))
      if (const unsigned Found = find(Candidate);
          Found != None && At != None && !ByToken.contains(At) &&
          Unit.Tokens[At] == plainName(Candidate))
        Unit.Info.Textures[At] = Found;
  }
}

/// A name that an error has cost its node still means the texture, if no other
/// thing by that name can be in scope.
void TextureTable::recoverMentions() {
  const TokenStream &Tokens = Unit.Tokens;
  llvm::StringMap<unsigned> ByName;
  for (const auto &Each : ByQualifiedName) {
    const auto [Entry, IsNew] =
        ByName.try_emplace(Unit.Facts.Textures[Each.second].Name, Each.second);
    if (!IsNew)
      Entry->second = None;
  }
  std::vector<TokenIndex> Candidates;
  std::set<std::pair<unsigned, StringRef>> Shadowed;
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    const auto Entry =
        Tokens.isIdentifier(At) ? ByName.find(Tokens[At]) : ByName.end();
    if (Entry == ByName.end() || Entry->second == None ||
        Unit.Info.Textures.contains(At) || ByToken.contains(At) ||
        Tokens[At - 1] == "." || Tokens[At - 1] == "->")
      continue;
    if (Unit.Facts.Textures[Entry->second].Kind ==
            DeclaredReference::TemplateMember &&
        Tokens[At - 1] != "::")
      continue;
    if (Unit.Info.Explained[At] || Tokens.isIdentifier(At + 1) ||
        Tokens.isBeingDeclared(At) != Truth::No)
      Shadowed.emplace(Unit.Info.FunctionAt[At], Tokens[At]);
    else if (At > Unit.Facts.Textures[Entry->second].NameToken.Token)
      Candidates.push_back(At);
  }
  for (const TokenIndex At : Candidates)
    if (!Shadowed.contains({Unit.Info.FunctionAt[At], Tokens[At]})) {
      Unit.Info.Textures[At] = ByName[Tokens[At]];
      Unit.Info.Explained.set(At);
    }
}

} // namespace tex2obj
