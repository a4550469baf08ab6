// Gives each host function its steps, in the orders that its tokens allow. The
// AST names the callees; a call that it has lost goes by its name.

#include "tool/parse/AstQueries.h"
#include "tool/parse/CallSteps.h"
#include "tool/parse/HostCode.h"
#include "tool/parse/OtherBuilds.h"
#include "tool/scan/ControlFlow.h"
#include "clang/AST/ASTLambda.h"

namespace tex2obj {

using namespace clang;

namespace {

class BodyExtractor {
public:
  explicit BodyExtractor(Extraction &From)
      : From(From), Unit(From.Unit), Tokens(Unit.Tokens),
        Bodies(Unit.Facts.Flow.Bodies), Others(Unit) {}

  void run() {
    Bodies.emplace_back();
    Drafts.emplace_back();
    std::vector<std::pair<const FunctionDecl *, unsigned>> Defined;
    for (const FunctionDecl *D : From.Index.Functions)
      if (const unsigned Id = addBody(D); Id != None)
        Defined.emplace_back(D, Id);
    assignTokens();
    for (const auto &[D, Id] : Defined)
      findCallSteps(D, Unit, Ids, Drafts[Id].Found);
    addStepsOutsideFunctions();
    addStepsByName();
    addBinds();
    addWrites();
    for (unsigned Id = 0; Id < Bodies.size(); ++Id)
      finish(Bodies[Id], Drafts[Id]);
  }

private:
  struct BodyDraft {
    /// Member initializers come before the body.
    TokenIndex First = 0, Brace = 0, Last = 0;
    FoundSteps Found;
  };

  unsigned addBody(const FunctionDecl *D) {
    if (!D->doesThisDeclarationHaveABody() || D->isImplicit() ||
        D->isDefaulted() || !D->getBody() || runsOnlyOnDevice(D))
      return None;
    const TokenIndex Brace = Tokens.indexOf(D->getBody()->getBeginLoc());
    const TokenIndex Last = Tokens[Brace] == "{"
                                ? Tokens.partner(Brace)
                                : Tokens.indexOf(D->getBody()->getEndLoc());
    if (Brace == None || Last == None || Last < Brace)
      return None;
    const auto [Entry, IsNew] = Ids.try_emplace(Brace, Bodies.size());
    if (!IsNew)
      return Entry->second;
    const auto *Method = dyn_cast<CXXMethodDecl>(D);
    const bool Constructs = isa<CXXConstructorDecl>(D);
    HostBody &Body = Bodies.emplace_back();
    Body.Class = Method ? plainName(Method->getParent()) : "";
    Body.Name = Constructs ? Body.Class : D->getNameAsString();
    Body.Where = Tokens.anchor(Brace).FileLoc;
    Body.RunsUnnamed =
        !D->getIdentifier() && !Constructs && !isLambdaCallOperator(D);
    Drafts.push_back(
        {Constructs ? std::min(Tokens.indexOf(D->getLocation()) + 1, Brace)
                    : Brace,
         Brace, Last});
    return Entry->second;
  }

  void assignTokens() {
    Owners.assign(Tokens.size(), 0);
    std::vector<unsigned> Order;
    llvm::append_range(Order, llvm::seq<unsigned>(1, Drafts.size()));
    // Inner bodies start later, and so are written last.
    llvm::sort(Order, [&](unsigned A, unsigned B) {
      return Drafts[A].First < Drafts[B].First;
    });
    for (const unsigned Id : Order)
      std::fill(Owners.begin() + Drafts[Id].First,
                Owners.begin() + Drafts[Id].Last + 1, Id);
  }

  void addStepsOutsideFunctions() {
    for (const NamedDecl *D : From.Index.NonLocals) {
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        findCallSteps(Variable->getInit(), Unit, Ids, Drafts[0].Found);
      else if (const auto *Kernel = dyn_cast<FunctionDecl>(D);
               Kernel && runsOnlyOnDevice(Kernel))
        for (const ParmVarDecl *Parameter : Kernel->parameters())
          findCallSteps(Parameter->getInit(), Unit, Ids, Drafts[0].Found);
    }
  }

  PendingStep &add(TokenIndex At, HostStep What) {
    return Drafts[Owners[At]].Found.Steps.emplace_back(std::move(What),
                                                       CodeEvent{At});
  }

  void addStepsByName() {
    const bool HasErrors = !Unit.Facts.Errors.empty();
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      const FoundSteps &Steps = Drafts[Owners[At]].Found;
      if (Tokens[At] != ")" || Steps.Resolved.contains(At) ||
          (!Steps.Unresolved.contains(At) && (!HasErrors || !Owners[At])))
        continue;
      const TokenIndex Open = Tokens.partner(At);
      const TokenIndex Name = Open == None ? None : Tokens.nameBefore(Open);
      if (Tokens[Open - 1] == ">>>" && Name == None)
        add(At, {HostStep::Launch});
      else if (Name == None && Steps.Unresolved.contains(At))
        add(At, {HostStep::Indirect});
      else if (Name != None && !Unit.legacyAt(Name) &&
               !isKeywordBeforeBracket(Tokens[Name]) &&
               (Steps.Unresolved.contains(At) || isLostCall(Name)))
        add(At, stepByName(Tokens[Name], Tokens[Open + 1],
                           Tokens.skip(Open + 2) == At))
            .When.IsOptional = true;
    }
  }

  /// After an error, which may have dropped its statement from the AST.
  bool isLostCall(TokenIndex Name) const {
    return !Unit.Info.Explained[Name] &&
           !Tokens.isIdentifier(Tokens.qualifierOf(Name) - 1);
  }

  /// A reference's expression, and when a variable in it last changed.
  std::string identify(TokenIndex First, TokenIndex Last) const {
    const auto IsPart = [&](TokenIndex At) {
      return Tokens.isIdentifier(At) &&
             llvm::any_of(llvm::seq_inclusive(First, Last), [&](TokenIndex In) {
               return Tokens[In] == Tokens[At];
             });
    };
    TokenIndex At = First;
    while (Owners[First] && At > Drafts[Owners[First]].First) {
      --At;
      const bool Counts = llvm::is_contained({"++", "--"}, Tokens[At]);
      if (Counts ? IsPart(At - 1) || IsPart(At + 1)
                 : llvm::is_contained({"=", "+=", "-="}, Tokens[At]) &&
                       IsPart(At - 1))
        break;
    }
    return Tokens.spell(First, Last) + "@" + std::to_string(At);
  }

  void addBinds() {
    for (const ApiCall &Api : Unit.Facts.ApiCalls) {
      const TokenIndex Open = Tokens.afterName(Api.Name.Token);
      const std::optional<List> Items = Tokens.list(Open, false);
      const unsigned Position = Api.Api->Position;
      if (!Items || Items->Size <= Position ||
          (!Api.Api->binds() && Api.Api->Replacement != "unbind"))
        continue;
      HostStep Step{Api.Api->binds() ? HostStep::Bind : HostStep::Unbind};
      Step.Texture = Api.Texture;
      Step.Where = Api.Name.FileLoc;
      const TokenIndex First =
          (Position ? Items->Commas[Position - 1] : Items->Open).Token + 1;
      const Anchor &After =
          Position + 1 < Items->Size ? Items->Commas[Position] : Items->Close;
      if (Api.Texture == None)
        Step.Name =
            identify(First + llvm::is_contained({"&", "*"}, Tokens[First]),
                     After.Token - 1);
      const Site Written = Api.Name.SpellingLoc.Begin;
      add(Items->Close.Token, std::move(Step)).When.IsOptional =
          Written.valid() && Tokens.tree().inMacroDefinition(Written) &&
          !Tokens.tree().conditionsAt(Written).empty();
    }
  }

  void addWrites() {
    for (const auto &[Index, Each] :
         llvm::enumerate(Unit.Facts.SamplerWrites)) {
      const TokenIndex Field = Each.Field.Token;
      HostStep Step{HostStep::Write};
      Step.Texture = Each.Texture;
      Step.WriteIndex = Index;
      Step.Where = Each.Field.FileLoc;
      if (Each.Texture == None && Each.Api)
        Step.Name = identify(std::min(startOfObject(Tokens, Field - 2), Field),
                             Field - 2);
      add(Each.Semicolon.valid() ? Each.Semicolon.Token : Field,
          std::move(Step));
    }
  }

  /// Adds what other builds would, and tells the tokens their branches.
  void addOtherBuilds(const HostBody &Body, BodyDraft &Made,
                      std::vector<CodeToken> &Code) {
    const Site Begin = Tokens.anchor(Made.First).FileLoc;
    const Site End = Tokens.anchor(Made.Last).FileLoc;
    if (Begin.File != Body.Where.File || End.File != Begin.File || End < Begin)
      return;
    const Outline &Directives = Tokens.tree()[Begin.File].Directives;
    const auto Texts = Others.textsIn(Span::between(Begin, End));
    if (Texts.empty() && !Directives.hasBranchBetween(Begin.Offset, End.Offset))
      return;
    for (const OtherBuilds::Text &Arguments : Texts)
      for (PendingStep &Pending : Made.Found.Steps)
        if (Arguments.MayBeDropped && Pending.When.Token != None)
          if (const Site Where = Tokens.anchor(Pending.When.Token).FileLoc;
              Where >= Site{Begin.File, Arguments.Offset} &&
              Where < Arguments.Written.end())
            Pending.When.IsOptional = true;
    auto Next = Texts.begin();
    for (TokenIndex At = Made.First; At <= Made.Last; ++At) {
      Site Where = Tokens.anchor(At).FileLoc;
      if (Where.File != Begin.File)
        Where = Begin;
      Code[At - Made.First].Branch = Directives.branchAt(Where.Offset);
      for (; Next != Texts.end() && Next->Offset <= Where.Offset; ++Next) {
        if (&Drafts[Owners[At]] != &Made || Unit.Info.FunctionAt[At] == None ||
            Unit.Facts.Functions[Unit.Info.FunctionAt[At]].Runs ==
                Space::Device)
          continue;
        HostStep Unseen{HostStep::Unparsed};
        Unseen.Text = Next->Written;
        Unseen.Where = {Begin.File, Next->Offset};
        Made.Found.Steps.push_back({Unseen, {At, true, true, Next->MayJump}});
      }
    }
  }

  void finish(HostBody &Body, BodyDraft &Made) {
    std::vector<CodeToken> Code;
    if (Body.Where.valid()) {
      for (TokenIndex At = Made.First; At <= Made.Last; ++At)
        Code.push_back({At < Made.Brace ? ";" : Tokens[At]});
      addOtherBuilds(Body, Made, Code);
    }
    std::vector<PendingStep> &Steps = Made.Found.Steps;
    for (PendingStep &Pending : Steps)
      if (!Code.empty() &&
          (Pending.When.Token < Made.First || Pending.When.Token > Made.Last))
        Pending.When.Token = Made.First;
    llvm::stable_sort(Steps, [](const PendingStep &A, const PendingStep &B) {
      return std::pair(A.When.Token, !A.When.IsBefore) <
             std::pair(B.When.Token, !B.When.IsBefore);
    });
    std::vector<CodeEvent> Events;
    std::set<
        std::tuple<TokenIndex, HostStep::Form, std::string, unsigned, Span>>
        Seen;
    for (auto &[What, When] : Steps) {
      // Each instantiation gives most steps again.
      if (!Seen.emplace(When.Token, What.Kind, What.Class + What.Name,
                        std::min(What.Body, What.WriteIndex), What.Text)
               .second)
        continue;
      // What text adds before a token is inside any list that the token ends.
      What.At = When.Token - (When.IsBefore && Tokens[When.Token] == ")");
      if (!What.Where.valid() && When.Token != None)
        What.Where = Tokens.anchor(When.Token).FileLoc;
      When.Token -= Made.First;
      When.IsOptional |= Code.empty();
      Events.push_back(When);
      Body.Steps.push_back(std::move(What));
    }
    if (Events.empty())
      Code.clear();
    static const Outline NoDirectives;
    Body.Order = buildControlFlow(
        Code, Events,
        Code.empty() ? NoDirectives
                     : Tokens.tree()[Body.Where.File].Directives);
  }

  Extraction &From;
  ParsedUnit &Unit;
  const TokenStream &Tokens;
  std::vector<HostBody> &Bodies;
  OtherBuilds Others;
  std::vector<BodyDraft> Drafts;
  BodyIds Ids;
  /// The innermost body around each token.
  std::vector<unsigned> Owners;
};

Site endOfDeclarator(const TokenStream &Tokens, TokenIndex Name) {
  const std::vector<Anchor> StandIns = Tokens.standIns(Name);
  for (const Anchor &Token : StandIns)
    if (Token.Context == Tokens.anchor(Name + 1).Context &&
        Token.SpellingLoc.valid())
      return Token.SpellingLoc.end();
  // The name ends a macro, and the semicolon follows the macro's use.
  for (const Anchor &Token : StandIns)
    if (Token.Context == Tokens.anchor(Name - 1).Context &&
        Token.SpellingLoc.valid())
      return Token.SpellingLoc.end();
  return {};
}

} // namespace

void extractHostBodies(Extraction &From) {
  BodyExtractor(From).run();
  for (const DeclaredReference &Declared : From.Unit.Facts.Textures)
    From.Unit.Facts.Flow.DeclaratorEnds.push_back(
        endOfDeclarator(From.Unit.Tokens, Declared.NameToken.Token));
}

} // namespace tex2obj
