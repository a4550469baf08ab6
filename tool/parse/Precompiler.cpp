#include "tool/parse/Precompiler.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

namespace tex2obj {

using namespace clang;

namespace {

/// Leaves out the lists that Clang keeps for diagnostics in the library's own
/// code. Every parse would load all their declarations, which took longer than
/// most units do.
class LeanGenerator : public PCHGenerator {
public:
  using PCHGenerator::PCHGenerator;

  void InitializeSema(Sema &Started) override {
    Semantics = &Started;
    PCHGenerator::InitializeSema(Started);
  }
  void HandleTranslationUnit(ASTContext &Context) override {
    Semantics->DeclsToCheckForDeferredDiags.clear();
    Semantics->UndefinedButUsed.clear();
    Semantics->UnusedFileScopedDecls.erase(
        Semantics->UnusedFileScopedDecls.begin(nullptr, /*LocalOnly=*/true),
        Semantics->UnusedFileScopedDecls.end());
    getDiagnostics().ResetPragmas();
    PCHGenerator::HandleTranslationUnit(Context);
  }

private:
  Sema *Semantics = nullptr;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(std::string Path) : Path(std::move(Path)) {}

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<LeanGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(), Path, "", Result,
        Compiler.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>());
  }

  const std::string Path;
  const std::shared_ptr<PCHBuffer> Result = std::make_shared<PCHBuffer>();
};

} // namespace

ParseSetup ParseSetup::copy() const {
  return {std::make_shared<CompilerInvocation>(*Settings), Files};
}

void ParseSetup::setInput(StringRef Path) const {
  FrontendInputFile &Input = Settings->getFrontendOpts().Inputs.front();
  Input = {Path, Input.getKind()};
}

void ParseSetup::addFile(StringRef Path,
                         std::unique_ptr<llvm::MemoryBuffer> Contents) {
  const auto Added = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Added->addFile(Path, 0, std::move(Contents));
  const auto Both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Files);
  Both->pushOverlay(Added);
  Files = Both;
}

llvm::Expected<ParseSetup> precompile(const ParseSetup &Base,
                                      const std::string &Header) {
  const ParseSetup Own = Base.copy();
  Own.setInput(Header);
  Own.Settings->getLangOpts().CompilingPCH = true;
  // Otherwise every parse would repeat the instantiations.
  Own.Settings->getLangOpts().PCHInstantiateTemplates = true;

  TextDiagnosticBuffer Messages;
  CompilerInstance Compiler(Own.Settings);
  Compiler.setVirtualFileSystem(Own.Files);
  Compiler.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);
  Action Generate(Header + ".pch");
  Compiler.ExecuteAction(Generate);
  if (Messages.err_begin() != Messages.err_end())
    return llvm::createStringError(Messages.err_begin()->second);

  ParseSetup Setup = Base.copy();
  Setup.Settings->getPreprocessorOpts().ImplicitPCHInclude = Generate.Path;
  Setup.addFile(Generate.Path, std::make_unique<llvm::SmallVectorMemoryBuffer>(
                                   std::move(Generate.Result->Data)));
  return Setup;
}

} // namespace tex2obj
