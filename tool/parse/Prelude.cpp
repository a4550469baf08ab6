#include "tool/parse/Prelude.h"
#include "tool/model/LegacyApi.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr StringRef OwnFolder = "/tex2obj-prelude";

std::string cudaLayer() {
  std::string Text =
#include "prelude.cuh.inc"
// In this order.
#include "distinct-handles.cuh.inc"
#define HOST(Name, ...) "__TEX2OBJ_HOST(" #Name ")\n"
#define SURFACE(Shape, Coordinates)                                            \
  "__TEX2OBJ_SURFACE(" #Shape ", " Coordinates ")\n"
#include "tool/model/LegacyApi.def"
      ;
  const auto AddFetch = [&](StringRef Name, StringRef Rest) {
    Text += ("__TEX2OBJ_FETCH(" + Name + ", __tex2obj_" +
             (Name.ends_with("gather") ? "gather, " : "fetch, ") + Rest + ")\n")
                .str();
  };
#define FETCH(Name, Shape, Coordinates)                                        \
  AddFetch(#Name, #Shape ", " Coordinates);
#include "tool/model/LegacyApi.def"
  // As templates, they lose to the toolkit's own and to a project's.
  Text +=
#define INTRINSIC(Name, New, Result, Parameters)                               \
  "template <class = void> __device__ " #Result " " #Name #Parameters ";\n"
#include "tool/model/Removals.def"
      ;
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

std::string includeIfPresent(StringRef Name) {
  return llvm::formatv("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n",
                       Name);
}

/// The includes of the \p Expected units that \p Belongs picks.
std::string includesOf(llvm::ArrayRef<const Unit *> Expected,
                       bool (*Belongs)(StringRef)) {
  std::set<StringRef> Headers;
  for (const Unit *Compiled : Expected)
    for (const StringRef Name : Compiled->Includes.LibraryHeaders)
      if (Belongs(Name))
        Headers.insert(Name);
  return llvm::join(llvm::map_range(Headers, includeIfPresent), "");
}

/// Thrust's CUDA backend is over half of its text, and code that does not name
/// it sees the same interface from another.
bool namesCudaBackend(const Unit &Parsed, const SourceTree &Tree) {
  return Prelude::bestLayerFor(Parsed) == Prelude::Thrust &&
         llvm::any_of(Parsed.Includes.Files, [&](FileId Id) {
           const SourceFile &File = Tree[Id];
           return File.mentions("cub") || File.mentions("cuda_cub") ||
                  File.mentions("THRUST_DEVICE_SYSTEM") ||
                  (File.mentions("cuda") && File.mentions("thrust"));
         });
}

/// Picks the other backend, and adds what programs get through CUDA's without
/// including it.
std::string withoutCudaBackend(const std::string &Includes) {
  std::string Text =
      "#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP\n" + Includes;
  for (const StringRef Name :
       {"execution_policy", "extrema", "fill", "for_each", "functional",
        "generate", "sequence", "swap", "system_error", "tabulate", "transform",
        "transform_reduce", "iterator/constant_iterator",
        "iterator/counting_iterator", "iterator/discard_iterator",
        "iterator/zip_iterator"})
    Text += includeIfPresent(("thrust/" + Name + ".h").str());
  return Text;
}

std::string headerOf(Prelude::Layer Which) {
  return llvm::formatv("{0}/layer{1}.h", OwnFolder, static_cast<int>(Which));
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withOwnHeaders(llvm::ArrayRef<std::string> Texts) {
  const auto Own = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Add = [&](const llvm::Twine &Path, StringRef Text) {
    Own->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Text));
  };
  // Only an included file counts as a system header.
  for (const auto &[Which, Text] : llvm::enumerate(Texts)) {
    const std::string Name = "text" + std::to_string(Which) + ".h";
    Add(OwnFolder + "/" + Name, Text);
    Add(headerOf(static_cast<Prelude::Layer>(Which)),
        "#include <" + Name + ">\n");
  }
  // Clang's wrapper includes this, and not every toolkit has it.
  Add(OwnFolder + "/curand_mtgp32_kernel.h",
      "#define CURAND_MTGP32_KERNEL_H\n");
  for (const StringRef Name : RemovedHeaders)
    Add(OwnFolder + "/absent/" + Name, "");
  const auto Overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Overlay->pushOverlay(Own);
  return Overlay;
}

} // namespace

llvm::Expected<std::unique_ptr<Prelude>>
Prelude::create(const Toolkit &Kit, const SourceTree &Tree,
                llvm::ArrayRef<const Unit *> Expected, bool Shortcuts) {
  std::unique_ptr<Prelude> Headers(new Prelude);
  Headers->Version = Kit.Version;
  Headers->Texts[Cuda] = cudaLayer();
  if (Shortcuts) {
    Headers->Texts[Standard] = includesOf(Expected, isStandardHeader);
    Headers->Texts[Thrust] = includesOf(Expected, isThrustHeader);
  }
  if (!Headers->Texts[Thrust].empty() &&
      llvm::none_of(Expected, [&](const Unit *Compiled) {
        return namesCudaBackend(*Compiled, Tree);
      }))
    Headers->Texts[Thrust] = withoutCudaBackend(Headers->Texts[Thrust]);

  unsigned Year = 0;
  for (const Unit *Compiled : Expected)
    Year = std::max(Year, Compiled->Flags.Standard.value_or(0));
  const std::vector<std::string> Arguments = driverArguments(Kit, Year);
  clang::CreateInvocationOptions Options;
  Options.VFS = withOwnHeaders(Headers->Texts);
  const ParseSetup Bare{
      clang::createInvocation(
          llvm::map_to_vector(
              Arguments, [](const std::string &Text) { return Text.c_str(); }),
          Options),
      Options.VFS};
  if (!Bare.Settings)
    return llvm::createStringError("cannot set Clang up for CUDA");
  Bare.Settings->getFrontendOpts().DisableFree = false;
  Bare.Settings->getFrontendOpts().SkipFunctionBodies = Shortcuts;
  Bare.Settings->getPreprocessorOpts().DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::All;

  if (llvm::Error Failure =
          precompile(Bare, headerOf(Cuda)).moveInto(Headers->Setups[Cuda]))
    return llvm::createStringError("cannot parse the CUDA headers in " +
                                   Kit.Root + ": " +
                                   toString(std::move(Failure)));
  return Headers;
}

Prelude::Layer Prelude::bestLayerFor(const Unit &Parsed) {
  const std::vector<std::string> &Headers = Parsed.Includes.LibraryHeaders;
  if (llvm::any_of(Headers, isThrustHeader))
    return Thrust;
  return llvm::any_of(Headers, isStandardHeader) ? Standard : Cuda;
}

Prelude::Layer Prelude::layerFor(const Unit &Parsed) {
  const Layer Best = bestLayerFor(Parsed);
  const std::scoped_lock Lock(ClashesMutex);
  const bool Clashed = llvm::any_of(Parsed.Includes.Files, [&](FileId File) {
    return Clashes.contains({File, Best});
  });
  return Chosen.try_emplace(&Parsed, Clashed ? Cuda : Best).first->second;
}

void Prelude::noteClash(FileId File, Layer With) {
  const std::scoped_lock Lock(ClashesMutex);
  Clashes.emplace(File, With);
}

ParseSetup Prelude::setupOn(Layer Base) {
  if (Base != Cuda)
    std::call_once(Built[Base], [&] {
      Setups[Base] = setupOn(static_cast<Layer>(Base - 1));
      // A layer that fails to build only costs time: units include its headers.
      if (!Texts[Base].empty())
        llvm::consumeError(
            precompile(Setups[Base], headerOf(Base)).moveInto(Setups[Base]));
    });
  return Setups[Base].copy();
}

} // namespace tex2obj
