#include "tool/verify/NvccCommands.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace tex2obj::verifier {

/// Relative where it can be, since nvcc hands its paths to a shell and splits
/// them at commas.
static std::string inCopy(const NvccInput &Input, StringRef Path) {
  std::string Real = resolvePath(Path, Input.WorkingDir);
  auto Root = find_if(Input.Roots,
                      [&](StringRef Each) { return isWithin(Real, Each); });
  if (Root == Input.Roots.end())
    return Real;
  StringRef Below = Real == *Root ? "" : relativeTo(Real, *Root);
  return sys::fs::exists(joinPath(Input.Copy, Below)) ? ("./" + Below).str()
                                                      : Real;
}

static std::string listInCopy(const NvccInput &Input, StringRef Paths) {
  return join(map_range(split(Paths, ','),
                        [&](StringRef Path) { return inCopy(Input, Path); }),
              ",");
}

namespace {
struct TypedFlags {
  std::vector<std::string> Options;
  /// Sources, objects and libraries, which nvcc takes only when it links.
  std::vector<std::string> Files;
};
} // namespace

static TypedFlags relocateFlags(const NvccInput &Input) {
  const Regex TakesPaths(
      "^(-I|-L|-isystem|-include|-optf|--(include-path|library-path|"
      "system-include|pre-include|options-file))=?(.*)$");
  TypedFlags Result;
  for (ArrayRef<std::string> Rest = Input.Flags; !Rest.empty();) {
    StringRef Flag = Rest.consume_front();
    SmallVector<StringRef> Parts;
    if (TakesPaths.match(Flag, &Parts) && !(Parts[3].empty() && Rest.empty())) {
      Result.Options.emplace_back(Parts[1]);
      Result.Options.push_back(listInCopy(
          Input, Parts[3].empty() ? Rest.consume_front() : Parts[3]));
    } else if (!Flag.starts_with("-") &&
               (languageOfSource(Flag) ||
                is_contained({".o", ".a", ".so"},
                             sys::path::extension(Flag)))) {
      Result.Files.push_back(inCopy(Input, Flag));
    } else {
      Result.Options.emplace_back(Flag);
    }
  }
  return Result;
}

static std::vector<std::string> includeFlagsOf(const NvccInput &Input,
                                               const CompileCommand &Unit) {
  std::vector<std::string> Flags;
  const CompileFlags &Known = Unit.Flags;
  for (auto [Option, Paths] : {std::pair("-I", &Known.IncludeDirs),
                               std::pair("-isystem", &Known.SystemIncludeDirs)})
    for (StringRef Path : *Paths)
      append_values(Flags, Option, inCopy(Input, Path));
  return Flags;
}

/// What a compile database says beyond the typed flags, which Unit repeats.
static std::vector<std::string> databaseFlagsOf(const NvccInput &Input,
                                                const CompileCommand &Unit,
                                                const CompileFlags &Typed) {
  std::vector<std::string> Flags;
  const CompileFlags &Known = Unit.Flags;
  for (const std::string &Path : Known.ForcedIncludes)
    if (!is_contained(Typed.ForcedIncludes, Path))
      append_values(Flags, "-include", inCopy(Input, Path));
  for (const std::string &Macro : Known.Macros)
    if (!is_contained(Typed.Macros, Macro))
      Flags.push_back(join(split(Macro, ','), "\\,"));
  if (Known.Standard > 2003U && !Typed.Standard && Unit.Lang != Language::C)
    Flags.push_back(formatv("-std=c++{0}", *Known.Standard % 100));
  if (Known.RelocatableDeviceCode == true && !Typed.RelocatableDeviceCode)
    Flags.emplace_back("-rdc=true");
  if (Unit.Lang == Language::Cuda && !Typed.ForcedLanguage)
    append_values(Flags, "-x", "cu");
  return Flags;
}

NvccCommands nvccCommands(const NvccInput &Input) {
  TypedFlags Given = relocateFlags(Input);
  // The project could not have been loaded with flags that do not parse.
  CompileFlags Typed = cantFail(parseNvccFlags(Input.Flags, Input.WorkingDir));
  NvccCommands Result;
  StringSet<> Seen;
  for (const CompileCommand &Unit : Input.Units) {
    std::string Source = inCopy(Input, Unit.File);
    if (!Source.starts_with("./") || !Seen.insert(Source).second)
      continue;
    erase(Given.Files, Source);
    std::string Object = formatv("{0}/{1}.o", Input.Objects, Seen.size());
    std::vector<std::string> &Compile = Result.Compile.emplace_back(
        std::vector<std::string>{"-c", Source, "-o", Object});
    append_range(Compile, includeFlagsOf(Input, Unit));
    append_range(Compile, databaseFlagsOf(Input, Unit, Typed));
    append_range(Compile, Given.Options);
    Result.Link.push_back(Object);
  }
  append_range(Result.Link, Given.Files);
  // With -x, nvcc would take the objects for sources.
  for (ArrayRef<std::string> Rest = Given.Options; !Rest.empty();) {
    StringRef Flag = Rest.consume_front();
    if (!is_contained({"-x", "--x"}, Flag.split('=').first))
      Result.Link.emplace_back(Flag);
    else if (!Flag.contains('=') && !Rest.empty())
      Rest.consume_front();
  }
  append_values(Result.Link, "-o", ProgramName);
  return Result;
}

} // namespace tex2obj::verifier
