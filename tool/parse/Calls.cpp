#include "tool/parse/AstQueries.h"
#include "tool/parse/Extractors.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/MapVector.h"

namespace tex2obj {

using namespace clang;

namespace {

/// What all instantiations say of the call whose list opens at one token.
struct CallSite {
  Call Made;
  bool Resolved = false;
  /// In a template, the callee depends on the template's arguments.
  bool Dependent = false;
  SmallVector<const NamedDecl *> Guesses;
  SmallVector<std::pair<const FunctionDecl *, const FunctionDecl *>> Instances;
};

class CallExtractor {
public:
  explicit CallExtractor(Extraction &From)
      : From(From), Unit(From.Unit), Tokens(Unit.Tokens),
        Functions(From.Functions) {}

  void run() {
    for (const auto &[Node, Within] : From.Index.Calls) {
      if (const auto *Called = dyn_cast<CallExpr>(Node))
        addCall(Called, Within);
      else if (const auto *Built = dyn_cast<CXXConstructExpr>(Node))
        addConstruction(Built);
    }
    addCasts();
    addOtherNames();
    distrustUnresolvedNames(From);
    if (!Unit.Facts.Errors.empty()) {
      recoverCalls();
      distrustUnnamedCalls(From);
    }
    for (auto &[Open, Each] : Sites)
      finish(Open, Each);
    if (!Unit.Facts.Errors.empty())
      distrustPointers();
  }

private:
  DeclaredFunction &function(unsigned Id) const {
    return Unit.Facts.Functions[Id];
  }
  bool runsOnDevice(unsigned Id) const {
    return Id != None && function(Id).Runs != Space::Host;
  }

  void freezeSignature(CallSite &Site, TokenIndex Where,
                       StringRef Reason) const {
    if (!Site.Made.Frozen)
      Site.Made.Frozen = {Tokens.anchor(Where).FileLoc, Reason.str()};
  }

  void addCallee(CallSite &Site, TokenIndex Open, unsigned Callee) const {
    if (!runsOnDevice(Callee))
      freezeSignature(
          Site, Open,
          "this call also reaches a function whose parameters are not ours to "
          "change");
    else if (!llvm::is_contained(Site.Made.Callees, Callee))
      Site.Made.Callees.push_back(Callee);
  }

  void consume(const Expr *Name) {
    if (const TokenIndex At = Tokens.indexOf(nameLocation(Name)); At != None)
      From.SettledNames.insert(At);
  }

  /// For an argument that may be a kernel's address, and goes into no pointer.
  void consumeAddress(const Expr *Argument) {
    const Expr *Kernel = stripAddress(Argument);
    consume(Kernel);
    for (const Stmt *Step = Argument;
         Step != Kernel && !Step->children().empty();
         Step = *Step->child_begin())
      HarmlessCasts.insert(Step);
  }

  /// The function that \p Target names, or the type of the pointer that it is.
  unsigned calleeOf(const Expr *Target, const FunctionDecl *Direct) {
    if (Direct && nameLocation(Target).isValid())
      return Functions.find(Direct);
    const FunctionProtoType *Type = functionTypeBehind(Target->getType());
    return Type ? Functions.pointerType(Type) : Functions.find(Direct);
  }

  void addCall(const CallExpr *Node, const FunctionDecl *Within) {
    const Expr *Target = Node->getCallee()->IgnoreParenImpCasts();
    const FunctionDecl *Direct = Node->getDirectCallee();
    // As a template's argument, a function is called through its type.
    const Expr *Written = Node->getCallee()->IgnoreImpCasts();
    if (isa<SubstNonTypeTemplateParmExpr>(Written))
      Target = Written;
    const TokenIndex Name = Tokens.indexOf(nameLocation(Target));
    const TokenIndex Close = Tokens.indexOf(Node->getRParenLoc());
    const TokenIndex Open = Tokens[Close] == ")" ? Tokens.partner(Close) : None;
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Node);
    consume(Target);
    if (Open == None || (Operator && Operator->getOperator() != OO_Call)) {
      Functions.freezeSignature(Functions.find(Direct),
                                Tokens.indexOf(Node->getExprLoc()),
                                "it is called implicitly here");
      return;
    }
    if (const CallEffect Effect = effectOfCall(Tokens[Name]);
        isGivenKernel(Effect) && !Unit.Info.Project[Name])
      return addKernelArguments(Node, Open, Effect);
    for (const auto &[Position, Argument] : llvm::enumerate(Node->arguments()))
      if ((isa<OverloadExpr>(stripAddress(Argument)) ||
           functionTypeBehind(stripAddress(Argument)->getType())) &&
          !Operator && !candidatesOf(Target).empty() &&
          onlyInspects(From, candidatesOf(Target).front(), Position))
        consumeAddress(Argument);

    CallSite &Site = Sites[Open];
    if (Name < Open && !Operator)
      Site.Made.At = Tokens.anchor(Name);
    if (isa<CUDAKernelCallExpr>(Node))
      Site.Made.Kind = Call::Launch;
    if (!Direct && (Target->isTypeDependent() || isa<OverloadExpr>(Target))) {
      Site.Dependent |= !isa<OverloadExpr>(Target);
      Site.Guesses = candidatesOf(Target);
      if (llvm::none_of(Site.Guesses, [](const NamedDecl *Named) {
            return Named->getAsFunction() != nullptr;
          }))
        Site.Guesses = membersNamed(
            classBehind(Target->getType()),
            Within
                ? Within->getASTContext().DeclarationNames.getCXXOperatorName(
                      OO_Call)
                : DeclarationName());
      return;
    }
    Site.Resolved = true;
    Site.Made.InTemplate |= Within && Within->isTemplateInstantiation();
    addCallee(Site, Open, calleeOf(Target, Direct));
    Site.Instances.emplace_back(Direct, Within);
    if (Site.Dependent && Direct && isa<CXXMethodDecl>(Direct) && !Operator)
      llvm::append_range(Site.Guesses,
                         membersNamed(cast<CXXMethodDecl>(Direct)->getParent(),
                                      Direct->getDeclName()));
  }

  /// cudaLaunchKernel, cudaFuncSetAttribute and the like.
  void addKernelArguments(const CallExpr *Node, TokenIndex Open,
                          CallEffect Effect) {
    for (const Expr *Argument : Node->arguments())
      consumeAddress(Argument);
    if (Effect == CallEffect::LaunchesTyped && Node->getNumArgs() > 1)
      return addTypedLaunch(stripAddress(Node->getArg(1)), Open);
    if (Effect != CallEffect::LaunchesFromArray ||
        Node->getNumArgs() <= ArgumentArrayPosition)
      return;
    const Expr *Kernel = stripAddress(Node->getArg(0));
    const FunctionProtoType *Type = functionTypeBehind(Kernel->getType());
    const SmallVector<const NamedDecl *> Named = candidatesOf(Kernel);
    CallSite &Site = Sites[Open];
    Site.Made.Kind = Call::ArgumentArray;
    if (!Type || Type->isDependentType()) {
      Site.Guesses = Named;
      return;
    }
    if (Site.Resolved && Site.Made.KernelParameters != Type->getNumParams())
      freezeSignature(Site, Open,
                      "this launch serves kernels with different parameters");
    Site.Resolved = true;
    Site.Made.KernelParameters = Type->getNumParams();
    addCallee(Site, Open,
              calleeOf(Kernel, Named.empty() ? nullptr
                                             : Named.front()->getAsFunction()));
  }

  /// Its arguments end as the kernel's do, and the compiler counts them.
  void addTypedLaunch(const Expr *Kernel, TokenIndex Open) {
    CallSite &Site = Sites[Open];
    Site.Made.Kind = Call::Launch;
    Site.Guesses = candidatesOf(Kernel);
    if (Kernel->isTypeDependent())
      return;
    const FunctionDecl *Direct =
        Site.Guesses.empty() ? nullptr : Site.Guesses.front()->getAsFunction();
    if (Direct && Direct->getMinRequiredArguments() < Direct->getNumParams())
      freezeSignature(Site, Open, "this launch's kernel has default arguments");
    Site.Resolved = true;
    addCallee(Site, Open, calleeOf(Kernel, Direct));
  }

  void addConstruction(const CXXConstructExpr *Node) {
    const unsigned Callee = Functions.find(Node->getConstructor());
    const TokenIndex At = Tokens.indexOf(Node->getLocation());
    TokenIndex Open = Tokens.indexOf(Node->getParenOrBraceRange().getBegin());
    const bool IsBareVariable = Open == None && Node->getNumArgs() == 0 &&
                                At != None && Tokens[At + 1] == ";" &&
                                Unit.inDevice(At);
    if ((Open == None && !IsBareVariable) || Node->getType()->isArrayType())
      return Functions.freezeSignature(Callee, At,
                                       "it is called implicitly here");
    if (IsBareVariable)
      Open = At;
    CallSite &Site = Sites[Open];
    Site.Resolved = true;
    Site.Made.LacksBrackets = IsBareVariable;
    addCallee(Site, Open, Callee);
  }

  /// The list of the call or launch that the name at \p At starts, if any.
  TokenIndex listAfter(TokenIndex At) const {
    TokenIndex Open = Tokens.afterName(At);
    if (Tokens[Open] == "<<<") {
      do
        Open = Tokens.find(">>>", Open + 1);
      while (Open != None && Tokens[Open + 1] != "(");
      return Open == None ? None : Open + 1;
    }
    return Tokens[Open] == "(" ? Open : None;
  }

  CallSite &siteFromTokens(TokenIndex Name, TokenIndex Open) {
    CallSite &Site = Sites[Open];
    Site.Made.At = Tokens.anchor(Name);
    if (Tokens[Tokens.afterName(Name)] == "<<<")
      Site.Made.Kind = Call::Launch;
    return Site;
  }

  /// Names of functions that are no valid call's callee.
  void addOtherNames() {
    IndexSet Typed;
    std::vector<std::tuple<TokenIndex, unsigned, bool>> Untyped;
    for (const auto &[Name, Within] : From.Index.Names) {
      const TokenIndex At = Tokens.indexOf(nameLocation(Name));
      if (!Tokens.isIdentifier(At) || From.SettledNames.contains(At))
        continue;
      for (const NamedDecl *Candidate : candidatesOf(Name)) {
        if (!Candidate->getAsFunction())
          continue;
        const unsigned Id = Functions.find(Candidate);
        const FunctionProtoType *Type = functionTypeBehind(Name->getType());
        if (const TokenIndex Open = listAfter(At); Open != None) {
          siteFromTokens(At, Open).Guesses.push_back(Candidate);
        } else if (const ParseError *Error = errorInStatementAt(Unit, At)) {
          Functions.freezeSignature(
              Id, At,
              "it is named in a statement that does not parse: " +
                  Error->Message);
        } else if (Type && !Type->isDependentType()) {
          Typed.insert(At);
          if (Within && Within->isTemplateInstantiation())
            Unit.Facts.Addresses.push_back({Tokens.anchor(At)});
          addAddress(At, Id, Functions.pointerType(Type));
        } else {
          Untyped.emplace_back(At, Id, Within && Within->isTemplated());
        }
      }
    }
    for (const auto &[At, Id, InTemplate] : Untyped) {
      if (Typed.contains(At) || Id == None)
        continue;
      if (InTemplate && Unit.Facts.Errors.empty())
        Unit.Facts.Addresses.push_back({Tokens.anchor(At), Id});
      else
        Functions.freezeSignature(
            Id, At, "its address is taken here, as an unknown type");
    }
  }

  void addAddress(TokenIndex At, unsigned Id, unsigned Pointer) {
    if (!runsOnDevice(Id))
      Functions.freezeSignature(Pointer, At,
                                "pointers of its type also hold this function");
    else if (function(Id).IsMethod)
      Functions.freezeSignature(Id, At, "its address is taken here");
    else
      Unit.Facts.Ties.emplace_back(Id, Pointer);
  }

  void addCasts() {
    for (const CastExpr *Cast : From.Index.FunctionCasts) {
      if (HarmlessCasts.contains(Cast))
        continue;
      const TokenIndex At = Tokens.indexOf(Cast->getBeginLoc());
      const StringRef Reason =
          "a kernel's address loses its type here, so a launch "
          "with too few arguments would still compile";
      freezeAddressed(From, Cast->getSubExpr(), At, Reason);
      if (const FunctionProtoType *Type = functionTypeBehind(Cast->getType()))
        Functions.freezeSignature(Functions.pointerType(Type), At, Reason);
    }
  }

  /// Calls that an error has cost their nodes.
  void recoverCalls() {
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (!Tokens.isIdentifier(At) || Unit.Info.Explained[At] ||
          llvm::none_of(Functions.named(Tokens[At]),
                        [&](unsigned Id) { return runsOnDevice(Id); }))
        continue;
      const TokenIndex Open = listAfter(At);
      if (Open == None || Tokens.isBeingDeclared(At) == Truth::Yes ||
          (Unit.Info.FunctionAt[At] == None && Tokens[Open - 1] != ">>>"))
        continue;
      siteFromTokens(At, Open);
      Unit.Info.Explained.set(At);
    }
  }

  /// A launch whose kernel an error has hidden may be through any pointer.
  void distrustPointers() {
    TokenIndex Hidden = None;
    for (TokenIndex At = 0; At < Tokens.size() && Hidden == None; ++At) {
      const TokenIndex Name = Tokens[At] == "<<<" ? Tokens.nameBefore(At) : At;
      if (Tokens[At] != "<<<" &&
          effectOfCall(Tokens[At]) != CallEffect::LaunchesFromArray)
        continue;
      const auto Site =
          Sites.find(Name == None ? listAfter(At - 1) : listAfter(Name));
      if (Site == Sites.end() ||
          (!Site->second.Resolved && Functions.named(Tokens[Name]).empty()))
        Hidden = At;
    }
    for (unsigned Id = 0; Id < Unit.Facts.Functions.size(); ++Id)
      if (function(Id).IsPointerType && Hidden != None)
        Functions.freezeSignature(
            Id, Hidden,
            "this launch does not parse, and could be through a pointer");
  }

  void guess(TokenIndex Open, CallSite &Site) const {
    Call &Use = Site.Made;
    const auto Consider = [&](unsigned Id) {
      if (runsOnDevice(Id) && Use.Arguments &&
          (function(Id).Runs == Space::Kernel) == (Use.Kind != Call::Plain) &&
          (Use.Kind == Call::ArgumentArray ||
           Functions.accepts(Id, Use.Arguments->Size)))
        addCallee(Site, Open, Id);
    };
    for (const NamedDecl *Guess : Site.Guesses)
      Consider(Functions.find(Guess));
    if (Site.Resolved)
      return;
    Use.Known = Call::ByName;
    if (Use.Kind == Call::ArgumentArray)
      return freezeSignature(Site, Open,
                             "the kernel that this launches is not known");
    const TokenIndex Name = Use.At.Token;
    const bool IsNamed = Name < Open && !Unit.Info.Project[Name];
    const bool OnObject = Tokens[Name - 1] == "." || Tokens[Name - 1] == "->";
    if (!Site.Guesses.empty())
      return;
    if (Site.Dependent)
      Use.Known = Call::OnUnknownObject;
    if (IsNamed) {
      for (const unsigned Id : Functions.named(Tokens[Name]))
        if (!(OnObject || Site.Dependent) || function(Id).IsMethod)
          Consider(Id);
    } else if (!Unit.Facts.Errors.empty()) {
      llvm::for_each(Functions.named("operator()"), Consider);
    }
  }

  /// A call that suits no function of its name owes that to a macro or a
  /// prototype that we did not see, unless the configuration is of our own
  /// making.
  void distrustMisfit(const CallSite &Site) const {
    const TokenIndex Name = Site.Made.At.Token;
    if (Unit.Facts.Errors.empty() || !Unit.Facts.Overrides.empty() ||
        !errorInStatementAt(Unit, Name))
      return;
    SmallVector<unsigned> Named;
    for (const NamedDecl *Guess : Site.Guesses)
      Named.push_back(Functions.find(Guess));
    if (Named.empty() &&
        !llvm::is_contained({".", "->", "::"}, Tokens[Name - 1]))
      llvm::append_range(Named, Functions.named(Tokens[Name]));
    // A host function of that name explains it better.
    if (llvm::all_of(Named, [&](unsigned Id) { return runsOnDevice(Id); }))
      for (const unsigned Id : Named)
        Functions.freezeSignature(
            Id, Name, "this call does not parse, nor suit its parameters");
  }

  void finish(TokenIndex Open, CallSite &Site) {
    Call &Use = Site.Made;
    if (Use.Callees.empty() && Site.Resolved && !Site.Dependent)
      return;
    if (!Use.At.valid())
      Use.At = Tokens.anchor(Open);
    Use.Arguments = Tokens.list(Open, /*OfDeclarations=*/false);
    Use.Caller = Unit.Info.FunctionAt[Open];
    Use.HasDependentCallee = Site.Dependent;
    guess(Open, Site);
    if (Use.Callees.empty() && !Site.Resolved)
      distrustMisfit(Site);
    // An empty one still shows that another parse's guess is not needed.
    if (Use.Callees.empty() && !Site.Resolved)
      return;
    for (const auto &[Kernel, Launcher] : Site.Instances)
      if (Use.Kind == Call::Launch && Kernel)
        From.Launches.push_back(
            {static_cast<unsigned>(Unit.Facts.Calls.size()), Kernel, Launcher});
    // Other units reach this launch by instantiating its template.
    if (Use.Caller != None && Use.InTemplate && Use.Kind != Call::Plain)
      for (const unsigned Callee : Use.Callees)
        function(Callee).LaunchingTemplates.push_back(
            function(Use.Caller).Name);
    Unit.Facts.Calls.push_back(std::move(Use));
  }

  Extraction &From;
  ParsedUnit &Unit;
  const TokenStream &Tokens;
  FunctionTable &Functions;
  std::map<TokenIndex, CallSite> Sites;
  llvm::DenseSet<const Stmt *> HarmlessCasts;
};

} // namespace

void freezeAddressed(Extraction &From, const Expr *Address, TokenIndex Where,
                     StringRef Reason) {
  const Expr *Target = stripAddress(Address);
  const auto *Name = dyn_cast<DeclRefExpr>(Target);
  const TokenIndex At = From.Unit.Tokens.indexOf(nameLocation(Target));
  if (Name && isa<FunctionDecl>(Name->getDecl()) && At != None &&
      From.Unit.Tokens[At] == plainName(Name->getDecl())) {
    From.SettledNames.insert(At);
    From.Functions.freezeSignature(From.Functions.find(Name->getDecl()), Where,
                                   Reason);
  } else if (const FunctionProtoType *Type =
                 functionTypeBehind(Target->getType())) {
    From.Functions.freezeSignature(From.Functions.pointerType(Type), Where,
                                   Reason);
  }
}

void extractCalls(Extraction &From) { CallExtractor(From).run(); }

} // namespace tex2obj
