#include "tool/parse/Prelude.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include <set>

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr StringRef OwnFolder = "/tex2obj-prelude";

std::string cudaLayer() {
  std::string Text =
#include "prelude.cuh.inc"
#define HOST(Name, ...) "__TEX2OBJ_HOST(" #Name ")\n"
#define SURFACE(Shape, Coordinates)                                            \
  "__TEX2OBJ_SURFACE(" #Shape ", " Coordinates ")\n"
#include "tool/scan/LegacyApi.def"
      ;
  const auto AddFetch = [&](StringRef Name, StringRef Rest) {
    Text += ("__TEX2OBJ_FETCH(" + Name + ", __tex2obj_" +
             (Name.ends_with("gather") ? "gather, " : "fetch, ") + Rest + ")\n")
                .str();
  };
#define FETCH(Name, Shape, Coordinates)                                        \
  AddFetch(#Name, #Shape ", " Coordinates);
#include "tool/scan/LegacyApi.def"
  // For the support header, when the result is checked.
  return Text + "#include <atomic>\n";
}

bool isStandardHeader(StringRef Name) {
  return llvm::is_contained(
      {"algorithm", "array",      "bitset",        "chrono",        "complex",
       "cstdint",   "cstdio",     "cstring",       "ctime",         "deque",
       "fstream",   "functional", "iomanip",       "iostream",      "iterator",
       "limits",    "list",       "map",           "math.h",        "memory",
       "mutex",     "numeric",    "queue",         "random",        "set",
       "sstream",   "stdexcept",  "stdio.h",       "string",        "thread",
       "tuple",     "utility",    "unordered_map", "unordered_set", "vector"},
      Name);
}

bool isThrustHeader(StringRef Name) {
  return Name.starts_with("thrust/") && !Name.contains("/detail/") &&
         !Name.contains("/system/");
}

std::vector<std::string> driverArguments(const Toolkit &Kit,
                                         unsigned Standard) {
  std::vector<std::string> Arguments = {
      "clang++", "-x", "cuda", "-fsyntax-only", "--cuda-device-only",
      "--cuda-gpu-arch=sm_75", "-Xclang", "-target-sdk-version=12.8",
      "-fgpu-rdc", "-nocudalib", "-nocudainc", "--cuda-path=" + OwnFolder.str(),
      "-resource-dir", TEX2OBJ_CLANG_RESOURCE_DIR,
      Standard >= 2020 ? "-std=gnu++20" : "-std=gnu++17", "-w",
      "-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics",
      // Warnings that are errors by default, for code that nvcc accepts.
      "-Wno-everything", "-Xclang", "-fcuda-allow-variadic-functions",
      "-isystem", OwnFolder.str()};
  for (const std::string &Dir : Kit.IncludeDirs)
    // Debian's is /usr/include, which must stay after the C++ library's
    // folders.
    Arguments.insert(Arguments.end(),
                     {Dir == "/usr/include" ? "-idirafter" : "-isystem", Dir});
  Arguments.insert(Arguments.end(), {"-idirafter", OwnFolder.str() + "/absent",
                                     OwnFolder.str() + "/layer0.h"});
  return Arguments;
}

} // namespace

llvm::Expected<std::unique_ptr<Prelude>>
Prelude::create(const Toolkit &Kit, llvm::ArrayRef<const Unit *> Expected,
                bool Shortcuts) {
  std::unique_ptr<Prelude> Made(new Prelude);
  Made->Version = Kit.Version;
  std::set<std::string> Headers;
  unsigned Year = 0;
  for (const Unit *Each : Expected) {
    Year = std::max(Year, Each->Flags.Standard.value_or(0));
    if (Shortcuts)
      Headers.insert(Each->Includes.LibraryHeaders.begin(),
                     Each->Includes.LibraryHeaders.end());
  }
  Made->Texts[Cuda] = cudaLayer();
  for (const std::string &Name : Headers)
    if (isStandardHeader(Name) || isThrustHeader(Name))
      Made->Texts[isThrustHeader(Name) ? Thrust : Standard] +=
          "#if __has_include(<" + Name + ">)\n#include <" + Name +
          ">\n#endif\n";

  const auto Own = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Add = [&](const llvm::Twine &Name, StringRef Text) {
    Own->addFile(OwnFolder + "/" + Name, 0,
                 llvm::MemoryBuffer::getMemBufferCopy(Text));
  };
  for (const Layer Each : {Cuda, Standard, Thrust}) {
    const std::string Name = "text" + std::to_string(Each) + ".h";
    Add(Name, Made->Texts[Each]);
    Add("layer" + llvm::Twine(Each) + ".h", "#include <" + Name + ">\n");
  }
  // Clang's wrapper includes these, and not every toolkit has them.
  Add("curand_mtgp32_kernel.h", "#define CURAND_MTGP32_KERNEL_H\n");
  Add("absent/texture_fetch_functions.h", "");
  const auto Overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Overlay->pushOverlay(Own);
  Made->Files = Overlay;

  const std::vector<std::string> Arguments = driverArguments(Kit, Year);
  clang::CreateInvocationOptions Options;
  Options.VFS = Made->Files;
  Made->Settings = clang::createInvocation(
      llvm::map_to_vector(Arguments,
                          [](const std::string &Each) { return Each.c_str(); }),
      Options);
  if (!Made->Settings)
    return llvm::createStringError("cannot set Clang up for CUDA");
  Made->Settings->getFrontendOpts().DisableFree = false;
  Made->Settings->getFrontendOpts().SkipFunctionBodies = Shortcuts;
  Made->Settings->getPreprocessorOpts().DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::All;
  Made->Settings->getPreprocessorOpts().AllowPCHWithCompilerErrors = true;

  if (const std::error_code Failure =
          llvm::sys::fs::createUniqueDirectory("tex2obj", Made->Folder))
    return llvm::createStringError(Failure, "cannot make a temporary folder: " +
                                                Failure.message());
  if (llvm::Error Failure = Made->precompile(Cuda))
    return llvm::createStringError("cannot parse the CUDA headers in " +
                                   Kit.Root + ": " +
                                   toString(std::move(Failure)));
  return Made;
}

Prelude::~Prelude() {
  if (!Folder.empty())
    std::ignore = llvm::sys::fs::remove_directories(Folder);
}

std::string Prelude::pathOf(Layer Which) const {
  while (!Usable[Which])
    Which = static_cast<Layer>(Which - 1);
  return (Folder + "/layer" + llvm::Twine(Which) + ".pch").str();
}

llvm::Error Prelude::precompile(Layer Which) {
  const auto Invocation =
      Which == Cuda ? std::make_shared<clang::CompilerInvocation>(*Settings)
                    : invocation(static_cast<Layer>(Which - 1));
  clang::FrontendOptions &Frontend = Invocation->getFrontendOpts();
  const std::string Name = "/layer" + std::to_string(Which);
  Frontend.Inputs = {{OwnFolder.str() + Name + ".h",
                      Settings->getFrontendOpts().Inputs.front().getKind()}};
  Frontend.OutputFile = (Folder + Name + ".pch").str();
  Frontend.ProgramAction = clang::frontend::GeneratePCH;
  llvm::sys::RemoveFileOnSignal(Frontend.OutputFile);

  clang::TextDiagnosticBuffer Messages;
  clang::CompilerInstance Compiler(Invocation);
  Compiler.setVirtualFileSystem(Files);
  Compiler.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);
  clang::GeneratePCHAction Action;
  Compiler.ExecuteAction(Action);
  if (Messages.err_begin() != Messages.err_end())
    return llvm::createStringError(Messages.err_begin()->second);
  Usable[Which] = true;
  return llvm::Error::success();
}

Prelude::Layer Prelude::bestLayerFor(const Unit &Parsed) const {
  const std::vector<std::string> &Headers = Parsed.Includes.LibraryHeaders;
  if (llvm::any_of(Headers, isThrustHeader))
    return Thrust;
  return llvm::any_of(Headers, isStandardHeader) ? Standard : Cuda;
}

std::shared_ptr<clang::CompilerInvocation> Prelude::invocation(Layer Base) {
  // A layer that fails to build only costs time: units include its headers.
  for (const Layer Each : {Standard, Thrust})
    if (Each <= Base && !Texts[Each].empty())
      std::call_once(Built[Each],
                     [&] { llvm::consumeError(precompile(Each)); });
  auto Invocation = std::make_shared<clang::CompilerInvocation>(*Settings);
  Invocation->getPreprocessorOpts().ImplicitPCHInclude = pathOf(Base);
  return Invocation;
}

} // namespace tex2obj
