#include "tool/parse/Parser.h"
#include "tool/inputs/Limits.h"
#include "tool/model/SupportFiles.h"
#include "tool/parse/Crashes.h"
#include "tool/parse/ErrorCollector.h"
#include "tool/parse/Extractors.h"
#include "tool/parse/HostCode.h"
#include "tool/parse/Overloads.h"
#include "tool/parse/PreprocessorWatcher.h"
#include "tool/parse/RemovedUses.h"
#include "tool/parse/UnitSettings.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

namespace tex2obj {

using namespace clang;

namespace {

/// nvcc gives a definition its prototype's `__device__`. Clang takes it for a
/// host function, whose fetches would be errors.
void inheritDeviceMark(FunctionDecl &Defined) {
  if (Defined.hasAttr<CUDADeviceAttr>() || Defined.hasAttr<CUDAGlobalAttr>() ||
      Defined.hasAttr<CUDAHostAttr>() || !Defined.getIdentifier() ||
      Defined.isTemplated() || Defined.getPreviousDecl())
    return;
  ASTContext &Context = Defined.getASTContext();
  for (NamedDecl *Namesake :
       Defined.getDeclContext()->getRedeclContext()->noload_lookup(
           Defined.getDeclName()))
    if (auto *Prototype = dyn_cast<FunctionDecl>(Namesake);
        Prototype && Prototype->hasAttr<CUDADeviceAttr>() &&
        !Prototype->isDefined() && !Prototype->isFromASTFile() &&
        ASTContext::hasSameType(Prototype->getType(), Defined.getType())) {
      Defined.addAttr(CUDADeviceAttr::CreateImplicit(Context));
      if (Prototype->hasAttr<CUDAHostAttr>())
        Defined.addAttr(CUDAHostAttr::CreateImplicit(Context));
      Defined.setPreviousDeclaration(Prototype);
      Defined.setInvalidDecl(false);
      return;
    }
}

class Consumer : public ASTConsumer {
public:
  Consumer(std::function<bool(const Decl &)> Skips,
           std::function<void(ASTContext &)> Done)
      : Skips(std::move(Skips)), Done(std::move(Done)) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    if (FunctionDecl *Defined = D->getAsFunction())
      inheritDeviceMark(*Defined);
    return Skips(*D);
  }
  void HandleTranslationUnit(ASTContext &Context) override { Done(Context); }

private:
  std::function<bool(const Decl &)> Skips;
  std::function<void(ASTContext &)> Done;
};

class Action : public ASTFrontendAction {
public:
  /// Of a \p Revised tree, only the errors are wanted.
  Action(SourceTree &Tree, UnitFacts &Facts, ErrorCollector &Errors,
         const Revision *Revised)
      : Tree(Tree), Facts(Facts), Errors(Errors), Revised(Revised) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // The consumer is asked about each body only with this on.
    SkipsBodies = Compiler.getFrontendOpts().SkipFunctionBodies;
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    Tokens = std::make_unique<TokenStream>(Compiler.getSourceManager(), Tree);
    Errors.Tokens = Tokens.get();
    Preprocessor &Source = Compiler.getPreprocessor();
    auto Owned = std::make_unique<PreprocessorWatcher>(Source, *Tokens, Facts);
    Watcher = Owned.get();
    Source.addPPCallbacks(std::move(Owned));
    if (!Revised || !Facts.Overrides.empty())
      watchTokens(Source);
    return std::make_unique<Consumer>(
        [this](const Decl &D) { return SkipsBodies && canSkipBody(D); },
        [this](ASTContext &Context) {
          Facts.Overloads = findOverloadChoices(Context, *Tokens);
          if (!Revised)
            extract(Context);
        });
  }

private:
  void watchTokens(Preprocessor &Source) {
    // Also those that only the preprocessor sees, as macros can double there.
    Source.setPreprocessToken(true);
    Source.setTokenWatcher([this, &Source, Expanded = 0U,
                            Parsed = 0U](const Token &Seen) mutable {
      Watcher->restoreUndefined();
      if (Revised)
        return;
      if (Seen.isNot(tok::eof))
        Expanded = Seen.getLocation().isMacroID() ? Expanded + 1 : 0;
      if (Expanded > MaxExpandedTokens) {
        Facts.Failure =
            "one use of a macro in this unit expands past the limit of " +
            std::to_string(MaxExpandedTokens / 1'000'000) + " million tokens";
        abandon();
      }
      if (std::exchange(Parsed, Source.getTokenCount()) !=
          Source.getTokenCount())
        Tokens->record(Seen);
    });
  }

  bool canSkipBody(const Decl &D) const {
    const SourceManager &Sources = D.getASTContext().getSourceManager();
    const SourceLocation Where = Sources.getExpansionLoc(D.getLocation());
    if (Sources.isInSystemHeader(Where) ||
        isSupportFile(Sources.getFilename(Where)))
      return true;
    // A template can be given what changed without naming it.
    return Revised && !D.isTemplated() &&
           Revised->Untouched.contains(Tokens->siteOf(Where));
  }

  void extract(ASTContext &Context) {
    Tokens->finish();
    Watcher->finish();
    Facts.Expansions = Tokens->countExpansions();
    for (auto [Error, Location] : llvm::zip(Facts.Errors, Errors.Locations))
      Error.Near = Tokens->indexOf(Location);

    TokenInfo Info;
    ParsedUnit Unit{*Tokens, Info, Facts};
    const AstIndex Index = indexAst(Context, Unit);
    FunctionTable Functions(Index, Unit);
    const TextureTable Textures(Index, Watcher->changingMacros(), Unit);
    Extraction From{Index, Unit, Functions, Textures};
    // Each pass may read what those before it have added.
    extractEscapes(From);
    extractSamplerWrites(From);
    extractHostBodies(From);
    extractCalls(From);
    tieAlternatives(From);
    freezeForUnseenDeclarations(From);
    extractMacroMadeNames(From);
    extractSurfaceValues(From);
    extractCapturingCallables(From);
    extractMemberHolders(From);
    Functions.collectOtherNames();
    extractRemovedUses(Context, Unit);
    extractTypeUses(Unit);
    extractMentions(From);
    extractAssemblyUses(Unit);

    if (Facts.Errors.empty())
      return;
    for (TokenIndex At = 0; At < Tokens->size(); ++At)
      if (Tokens->isIdentifier(At) && !Info.Explained[At])
        if (const Anchor Lost = Tokens->anchor(At); Lost.SpellingLoc.valid())
          Facts.Lost.push_back(
              {Lost.SpellingLoc.Begin, Lost.FileLoc, (*Tokens)[At].str()});
  }

  SourceTree &Tree;
  UnitFacts &Facts;
  ErrorCollector &Errors;

  const Revision *Revised;
  std::unique_ptr<TokenStream> Tokens;
  PreprocessorWatcher *Watcher = nullptr;
  bool SkipsBodies = false;
};

} // namespace

UnitFacts Parser::run(UnitId Id, const MacroValues &Overrides,
                      const Revision *Revised) const {
  const Unit &Parsed = Units[Id];
  const Replacements Unchanged;
  for (Prelude::Layer Layer = Headers.layerFor(Parsed);;
       Layer = Prelude::Cuda) {
    ParseSetup Setup = Headers.setupOn(Layer);
    Setup.Files = projectFiles(Setup.Files, Tree, Units.graph(),
                               Revised ? Revised->Texts : Unchanged);
    Setup.setInput(Tree[Parsed.Main].Path);
    applyUnitSettings(Setup, Parsed, Overrides, Headers);
    UnitFacts Facts{{Id, Overrides}};
    ErrorCollector Errors(Facts);
    const bool Survived = survives([&] {
      // On the heap, so that what a crash leaves registered stays valid.
      const auto Owned = std::make_unique<CompilerInstance>(Setup.Settings);
      CompilerInstance &Compiler = *Owned;
      Compiler.setVirtualFileSystem(Setup.Files);
      Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
      // Otherwise a missing header would hide every use after it.
      Compiler.getDiagnostics().setFatalsAsError(true);
      Action Parse(Tree, Facts, Errors, Revised);
      Compiler.ExecuteAction(Parse);
    });
    if (!Survived)
      return {{Id, Overrides,
               Facts.Failure.empty() ? "Clang crashed on this file"
                                     : Facts.Failure}};
    if (!Errors.BlamesLibrary || Layer == Prelude::Cuda)
      return Facts;
    Headers.noteClash(Errors.ClashingFile, Layer);
  }
}

UnitFacts Parser::parse(UnitId Unit, const MacroValues &Overrides) const {
  return run(Unit, Overrides, /*Revised=*/nullptr);
}

UnitFacts Parser::check(const UnitFacts &Before,
                        const Revision &Revised) const {
  UnitFacts After = run(Before.Unit, Before.Overrides, &Revised);
  if (!After.Failure.empty())
    After.Errors.push_back({{Units[Before.Unit].Main, 0}, After.Failure});
  return After;
}

} // namespace tex2obj
