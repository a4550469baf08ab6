#include "tool/parse/UnitSettings.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace tex2obj {

using namespace clang;

namespace {

/// The macros that the unit's compiler and flags would set, as a header.
std::string macroHeader(const Unit &Parsed, unsigned Toolkit,
                        const MacroValues &Overrides) {
  std::string Text;
  const auto Set = [&](StringRef Name, std::optional<std::string> Value) {
    Text += ("#undef " + Name.split('(').first + "\n").str();
    if (Value)
      Text += ("#define " + Name + " " + StringRef(*Value).split('\n').first +
               " \n\n")
                  .str();
  };
  if (Parsed.Lang == Language::Cuda) {
    Set("__NVCC__", "1");
    Set("__CUDACC_VER_MAJOR__", std::to_string(Toolkit / 1000));
    Set("__CUDACC_VER_MINOR__", std::to_string(Toolkit % 1000 / 10));
    Set("__CUDACC_VER_BUILD__", "0");
  } else {
    Set("__CUDACC__", std::nullopt);
    Set("__CUDA_ARCH__", std::nullopt);
  }
  if (Parsed.MeansOtherTextures)
    Set("texture", "texture_of_another_library");
  for (const std::string &Name : Parsed.AssumedMacros)
    Set(Name, "1");
  for (const StringRef Flag : Parsed.Flags.Macros) {
    const auto [Name, Value] = Flag.drop_front(2).split('=');
    if (Flag.starts_with("-U"))
      Set(Name, std::nullopt);
    else
      Set(Name, Flag.contains('=') ? Value.str() : "1");
  }
  for (const auto &[Name, Value] : Overrides)
    Set(Name, Value || Name.ends_with(AnyArguments)
                  ? std::optional(std::to_string(Value.value_or(0)))
                  : std::nullopt);
  return Text;
}

void configure(CompilerInvocation &Invocation, const Unit &Parsed,
               const std::string &MacroHeader) {
  const auto AddDirs = [&](ArrayRef<std::string> Dirs,
                           frontend::IncludeDirGroup Group) {
    for (const std::string &Dir : Dirs)
      // Old builds name an old toolkit, or the current one as if it were
      // theirs.
      if (!llvm::sys::fs::exists(Dir + "/cuda_runtime.h"))
        Invocation.getHeaderSearchOpts().AddPath(Dir, Group, false, true);
  };
  AddDirs(Parsed.Flags.IncludeDirs, frontend::Angled);
  AddDirs(Parsed.Includes.FoundDirs, frontend::Angled);
  AddDirs(Parsed.Flags.SystemIncludeDirs, frontend::System);
  std::vector<std::string> &Includes =
      Invocation.getPreprocessorOpts().Includes;
  Includes.push_back(MacroHeader);
  llvm::append_range(Includes, Parsed.Flags.ForcedIncludes);
}

} // namespace

void applyUnitSettings(ParseSetup &Setup, const Unit &Parsed,
                       const MacroValues &Overrides, const Prelude &Headers) {
  const std::string MacroHeader = "/tex2obj-unit/macros.h";
  Setup.addFile(MacroHeader, llvm::MemoryBuffer::getMemBufferCopy(macroHeader(
                                 Parsed, Headers.toolkitVersion(), Overrides)));
  configure(*Setup.Settings, Parsed, MacroHeader);
}

} // namespace tex2obj
