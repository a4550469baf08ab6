// No token names a constructor, an operator() or a pointer's target where it is
// called, so an error in device code can hide such a call from the audit too.

#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "clang/AST/DeclTemplate.h"

namespace tex2obj {

using namespace clang;

namespace {

using Classes = llvm::DenseSet<const CXXRecordDecl *>;

/// The type of what a mention of \p D gives.
QualType typeThrough(const NamedDecl *D) {
  const ASTContext &Context = D->getASTContext();
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->getReturnType();
  if (const auto *Value = dyn_cast<ValueDecl>(D))
    return Context.getBaseElementType(Value->getType());
  if (const auto *Typedef = dyn_cast<TypedefNameDecl>(D))
    return Context.getBaseElementType(Typedef->getUnderlyingType());
  const auto *Class = dyn_cast<CXXRecordDecl>(D);
  return Class ? QualType(Context.getCanonicalTagType(Class)) : QualType();
}

/// Finds the classes that a function can have an object of.
class Reach {
public:
  explicit Reach(const Extraction &From) : From(From) {
    for (const NamedDecl *D : From.Index.NonLocals)
      ByName[plainName(D)].push_back(D);
    for (const FunctionDecl *D : From.Index.Functions)
      Instances[From.Functions.find(D)].push_back(D);
  }

  /// Their names, for the function at \p Id.
  llvm::StringSet<> of(unsigned Id) const {
    const TokenStream &Tokens = From.Unit.Tokens;
    llvm::StringSet<> Names;
    for (const Signature &Declared : From.Unit.Facts.Functions[Id].Signatures)
      for (TokenIndex At = Declared.Where.First.Token;
           Declared.Where.Last.valid() && At < Declared.Where.Last.Token; ++At)
        if (Tokens.isIdentifier(At))
          Names.insert(Tokens[At]);
    Classes Found;
    for (const StringRef Name : Names.keys())
      for (const NamedDecl *D : ByName.lookup(Name))
        collectClasses(typeThrough(D), Found);
    for (const FunctionDecl *D : Instances.lookup(Id)) {
      if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
        collectClasses(typeThrough(Method->getParent()), Found);
      if (const TemplateArgumentList *Given =
              D->getTemplateSpecializationArgs())
        collectArguments(Given->asArray(), Found);
    }
    for (const CXXRecordDecl *Class : Found)
      Names.insert(plainName(Class));
    return Names;
  }

private:
  const Extraction &From;
  llvm::StringMap<std::vector<const NamedDecl *>> ByName;
  llvm::DenseMap<uint64_t, std::vector<const FunctionDecl *>> Instances;
};

} // namespace

void distrustUnnamedCalls(Extraction &From) {
  const UnitFacts &Facts = From.Unit.Facts;
  std::map<unsigned, const ParseError *> Broken;
  for (const ParseError &Error : Facts.Errors)
    if (Error.Near != None && From.Unit.inDevice(Error.Near))
      Broken.try_emplace(From.Unit.Info.FunctionAt[Error.Near], &Error);
  if (Broken.empty())
    return;
  const auto Distrust = [&](unsigned Id, const ParseError &Error) {
    From.Functions.freezeSignature(Id, Error.Near,
                                   "an error here could hide a call of it: " +
                                       Error.Message);
  };
  for (const auto &[Target, Other] : Facts.Ties)
    if (Facts.Functions[Target].Runs != Space::Kernel &&
        Facts.Functions[Other].IsPointerType)
      Distrust(Target, *Broken.begin()->second);

  std::vector<unsigned> Unnamed;
  for (const auto &[Id, Declared] : llvm::enumerate(Facts.Functions))
    if (Declared.UnnamedMemberOf && Declared.Runs != Space::Host)
      Unnamed.push_back(Id);
  const Reach Objects(From);
  for (const auto &[Caller, Error] : Broken) {
    const llvm::StringSet<> Reached = Objects.of(Caller);
    for (const unsigned Id : Unnamed)
      // A lambda's class has no name to tell it by.
      if (const std::string Class =
              Facts.Functions[Id].UnnamedMemberOf.value_or("");
          Class.empty() || Reached.contains(Class))
        Distrust(Id, *Error);
  }
}

} // namespace tex2obj
