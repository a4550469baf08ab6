// A static texture of a class template is one texture for each specialization.
// Which one a launch must pass shows only in the instantiated call graph.

#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/QualTypeNames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using namespace clang;

namespace {

/// The name by which \p Launcher knows \p Argument; empty for none.
StringRef parameterFor(const TemplateArgument &Argument,
                       const FunctionDecl *Launcher) {
  const auto Search = [&](const TemplateDecl *Template,
                          const TemplateArgumentList *Values) -> StringRef {
    if (!Template || !Values)
      return "";
    for (const auto &[Parameter, Value] :
         llvm::zip(*Template->getTemplateParameters(), Values->asArray()))
      if (Value.structurallyEquals(Argument))
        return plainName(Parameter);
    return "";
  };
  const FunctionDecl *Pattern =
      Launcher ? Launcher->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return "";
  const StringRef Own = Search(Pattern->getDescribedFunctionTemplate(),
                               Launcher->getTemplateSpecializationArgs());
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Launcher->getDeclContext());
  const auto *Written = dyn_cast<CXXRecordDecl>(Pattern->getDeclContext());
  return !Own.empty() || !Class || !Written
             ? Own
             : Search(Written->getDescribedClassTemplate(),
                      &Class->getTemplateArgs());
}

std::vector<std::string> spellingsOf(const VarDecl *Holder,
                                     const FunctionDecl *Launcher) {
  const ASTContext &Context = Holder->getASTContext();
  const auto *Class = cast<CXXRecordDecl>(Holder->getDeclContext());
  const std::string Member = "::" + Holder->getNameAsString();
  std::vector<std::string> Spellings;
  const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  if (Special && Class->getDeclContext()->isFileContext()) {
    SmallVector<StringRef> Parameters;
    for (const TemplateArgument &Argument :
         Special->getTemplateArgs().asArray())
      Parameters.push_back(parameterFor(Argument, Launcher));
    if (!llvm::is_contained(Parameters, ""))
      Spellings.push_back(qualifiedName(Class) + "<" +
                          llvm::join(Parameters, ", ") + ">" + Member);
  }
  Spellings.push_back(TypeName::getFullyQualifiedName(
                          Context.getCanonicalTagType(Class), Context,
                          Context.getPrintingPolicy(), true) +
                      Member);
  return Spellings;
}

/// Whether other flags could turn one specialization into another: the unit has
/// a floating-point type, or a word of \p Spelling, from a typedef under #if or
/// from a macro that the build chooses.
bool mayBeOtherSpecialization(const Extraction &From, StringRef Spelling) {
  const TokenStream &Tokens = From.Unit.Tokens;
  const StringRef Arguments = Spelling.split('<').second.rsplit('>').first;
  const auto Matters = [&](StringRef Word) {
    return Word == "float" || Word == "double" ||
           (llvm::isAlnum(Word.front()) && Arguments.contains(Word));
  };
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens[At].empty() || !Matters(Tokens[At]))
      continue;
    if (From.Macros.reachBehind(At).varies())
      return true;
    if (Tokens[At - 1] != "typedef" && Tokens[At - 1] != "=" &&
        Tokens[At - 2] != "typedef")
      continue;
    const Site Where = Tokens.anchor(At).FileLoc;
    const Outline &Directives = Tokens.tree()[Where.File].Directives;
    if (const Branch &Around =
            Directives.Branches[Directives.branchAt(Where.Offset)];
        (Around.Previous || Around.Next) &&
        From.Unit.Info.FunctionAt[At] == None)
      return true;
  }
  return false;
}

} // namespace

void extractMemberHolders(Extraction &From) {
  using Key = const FunctionDecl *;
  llvm::DenseMap<Key, SmallVector<const VarDecl *>> Reads;
  for (const auto &[Name, Within] : From.Index.Names)
    for (const NamedDecl *Named : candidatesOf(Name))
      if (const unsigned Id = From.Textures.find(Named);
          Id != None && Within && !Within->isTemplated() &&
          From.Unit.Facts.Textures[Id].Kind ==
              DeclaredReference::TemplateMember) {
        const VarDecl *Holder = cast<VarDecl>(Named)->getCanonicalDecl();
        Reads[Within->getCanonicalDecl()].push_back(Holder);
        const TokenIndex At = From.Unit.Tokens.indexOf(nameLocation(Name));
        From.Unit.Facts.Specializations.insert(
            {Id, spellingsOf(Holder, nullptr).back(),
             At != None && From.Unit.inDevice(At)});
      }
  if (Reads.empty())
    return;
  llvm::DenseMap<Key, SmallVector<Key>> Callees;
  for (const auto &[Node, Within] : From.Index.Calls) {
    const auto *Called = dyn_cast<CallExpr>(Node);
    const auto *Built = dyn_cast<CXXConstructExpr>(Node);
    Key Callee = Built ? Built->getConstructor() : nullptr;
    if (Called)
      Callee = Called->getDirectCallee();
    if (Within && Callee)
      Callees[Within->getCanonicalDecl()].push_back(Callee->getCanonicalDecl());
  }
  llvm::StringMap<bool> Varying;
  for (const auto &[Call, Kernel, Launcher] : From.Launches) {
    llvm::SetVector<Key> Reached;
    Reached.insert(Kernel->getCanonicalDecl());
    std::map<unsigned, llvm::SetVector<const VarDecl *>> Holders;
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      for (const VarDecl *Holder : Reads.lookup(Reached[Next]))
        Holders[From.Textures.find(Holder)].insert(Holder);
      Reached.insert_range(Callees.lookup(Reached[Next]));
    }
    for (const auto &[Texture, Found] : Holders) {
      std::vector<std::string> Spellings = spellingsOf(Found.front(), Launcher);
      const auto [Varies, IsNew] = Varying.try_emplace(Spellings.back());
      if (IsNew)
        Varies->second = mayBeOtherSpecialization(From, Spellings.back());
      if (Found.size() > 1 || Varies->second)
        Spellings.clear();
      From.Unit.Facts.Calls[Call].Members.push_back({Texture, Spellings});
    }
  }
}

} // namespace tex2obj
