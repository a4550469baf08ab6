#include "tool/inputs/CompileFlags.h"
#include "tool/inputs/CommandLine.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace tex2obj {
namespace {

enum class Dialect { Nvcc, Host };

enum class Meaning {
  IncludeDir,
  SystemIncludeDir,
  ForcedInclude,
  Define,
  Undefine,
  Standard,
  Language,
  Relocatable,
  DefaultStream,
  OptionsFile,
  HostFlags,
  /// Its value might look like one of the flags above.
  Skip,
};

/// An option that takes a value, as the next word or after "=".
struct Option {
  StringLiteral Short, Long;
  Meaning Means;
  /// The value may also follow the short name directly.
  bool Joins = false;
};

constexpr Option NvccOptions[] = {
    {"-I", "--include-path", Meaning::IncludeDir, true},
    {"-isystem", "--system-include", Meaning::SystemIncludeDir, true},
    {"-include", "--pre-include", Meaning::ForcedInclude},
    {"-D", "--define-macro", Meaning::Define, true},
    {"-U", "--undefine-macro", Meaning::Undefine, true},
    {"-std", "--std", Meaning::Standard},
    {"-x", "--x", Meaning::Language},
    {"-arch", "--gpu-architecture", Meaning::Skip},
    {"-code", "--gpu-code", Meaning::Skip},
    {"-gencode", "--generate-code", Meaning::Skip},
    {"-rdc", "--relocatable-device-code", Meaning::Relocatable},
    {"-default-stream", "--default-stream", Meaning::DefaultStream},
    {"-optf", "--options-file", Meaning::OptionsFile},
    {"-Xcompiler", "--compiler-options", Meaning::HostFlags},
    {"-Xarchive", "--archive-options", Meaning::Skip},
    {"-Xcicc", "--cicc-options", Meaning::Skip},
    {"-Xcudafe", "--cudafe-options", Meaning::Skip},
    {"-Xfatbin", "--fatbin-options", Meaning::Skip},
    {"-Xlinker", "--linker-options", Meaning::Skip},
    {"-Xnvlink", "--nvlink-options", Meaning::Skip},
    {"-Xptxas", "--ptxas-options", Meaning::Skip},
    {"-run-args", "--run-args", Meaning::Skip},
    {"-o", "--output-file", Meaning::Skip},
};

constexpr Option HostOptions[] = {
    {"-I", "--include-directory", Meaning::IncludeDir, true},
    {"-iquote", "", Meaning::IncludeDir, true},
    {"-isystem", "", Meaning::SystemIncludeDir, true},
    {"-idirafter", "", Meaning::SystemIncludeDir, true},
    {"-include-pch", "", Meaning::Skip},
    {"-include", "--include", Meaning::ForcedInclude, true},
    {"-imacros", "--imacros", Meaning::ForcedInclude, true},
    {"-D", "--define-macro", Meaning::Define, true},
    {"-U", "--undefine-macro", Meaning::Undefine, true},
    {"-std", "--std", Meaning::Standard},
    {"-x", "--language", Meaning::Language, true},
    {"--cuda-gpu-arch", "--offload-arch", Meaning::Skip},
    {"@", "", Meaning::OptionsFile, true},
    {"-Xassembler", "", Meaning::Skip},
    {"-Xlinker", "", Meaning::Skip},
    {"-o", "--output", Meaning::Skip},
};

bool takesList(Meaning Means) {
  return is_contained({Meaning::IncludeDir, Meaning::SystemIncludeDir,
                       Meaning::ForcedInclude, Meaning::Define,
                       Meaning::Undefine, Meaning::OptionsFile,
                       Meaning::HostFlags},
                      Means);
}

struct Match {
  const Option *Found = nullptr;
  /// None if the value is the next word.
  std::optional<StringRef> Value;
};

Match matchOption(StringRef Arg, ArrayRef<Option> Options) {
  for (const Option &Candidate : Options) {
    for (StringRef Name : {Candidate.Short, Candidate.Long}) {
      StringRef Rest = Arg;
      if (Name.empty() || !Rest.consume_front(Name))
        continue;
      if (Rest.empty())
        return {&Candidate, std::nullopt};
      if (Rest.consume_front("=") ||
          (Candidate.Joins && Name == Candidate.Short))
        return {&Candidate, Rest};
    }
  }
  return {};
}

/// 0 for a name that is not a C++ standard's.
unsigned yearOfStandard(StringRef Name) {
  if (!Name.consume_front("c++") && !Name.consume_front("gnu++"))
    return 0;
  return StringSwitch<unsigned>(Name)
      .Case("98", 1998)
      .Case("03", 2003)
      .Cases({"11", "0x"}, 2011)
      .Cases({"14", "1y"}, 2014)
      .Cases({"17", "1z"}, 2017)
      .Cases({"20", "2a"}, 2020)
      .Cases({"23", "2b"}, 2023)
      .Cases({"26", "2c"}, 2026)
      .Default(0);
}

std::optional<Language> languageNamed(StringRef Name) {
  return StringSwitch<std::optional<Language>>(Name)
      .Cases({"c", "c-header"}, Language::C)
      .Cases({"c++", "c++-header"}, Language::Cxx)
      .Cases({"cu", "cuda"}, Language::Cuda)
      .Default(std::nullopt);
}

bool startsWithName(StringRef Text) {
  return !Text.empty() && (isAlpha(Text[0]) || Text[0] == '_' ||
                           Text[0] == '$' || !isASCII(Text[0]));
}

/// nvcc hands a path to a shell, which drops any quotes left around it.
StringRef unquoted(StringRef Path) { return Path.trim('"'); }

Error add(std::vector<std::string> &Paths, StringRef Path, unsigned Limit,
          const Option &Flag) {
  if (Paths.size() == Limit)
    return createStringError("one command gives '" + Flag.Short +
                             "' more than " + Twine(Limit) + " times");
  Paths.push_back(Path.str());
  return Error::success();
}

class FlagReader {
public:
  explicit FlagReader(StringRef WorkingDir) : WorkingDir(WorkingDir) {}

  Expected<CompileFlags> readAll(ArrayRef<std::string> Args, Dialect Spelling) {
    if (Error Failure = read(Args, Spelling))
      return Failure;
    return std::move(Flags);
  }

private:
  Error read(ArrayRef<std::string> Args, Dialect Spelling) {
    SaveAndRestore Nested(Depth, Depth + 1);
    if (Depth > MaxFlagNesting + 1)
      return createStringError("options files are nested more than " +
                               Twine(MaxFlagNesting) +
                               " deep; does one name itself?");
    bool IsNvcc = Spelling == Dialect::Nvcc;
    std::vector<std::string> Words = unwrapForwarded(Args);
    // "-Xcompiler -include -Xcompiler x.h" is one flag to the host compiler.
    std::vector<std::string> HostWords;
    for (size_t I = 0; I < Words.size(); ++I) {
      StringRef Arg = Words[I];
      auto [Found, Value] = matchOption(
          Arg, IsNvcc ? ArrayRef<Option>(NvccOptions) : HostOptions);
      if (!Found) {
        readSwitch(Arg);
        continue;
      }
      if (!Value && I + 1 == Words.size())
        return createStringError("the flag '" + Arg + "' needs a value");
      StringRef Text = Value ? *Value : StringRef(Words[++I]);
      for (const std::string &Item : IsNvcc &&takesList(Found->Means)
                                         ? splitList(Text)
                                         : std::vector{Text.str()}) {
        if (Found->Means == Meaning::HostFlags)
          append_range(HostWords, splitWords(Item));
        else if (Error Failure = apply(*Found, Item, Spelling))
          return Failure;
      }
    }
    return HostWords.empty() ? Error::success() : readForHost(HostWords);
  }

  /// Opens up the ways to pass a flag straight to the preprocessor.
  static std::vector<std::string> unwrapForwarded(ArrayRef<std::string> Args) {
    std::vector<std::string> Words;
    for (StringRef Arg : Args) {
      if (Arg.consume_front("-Wp,"))
        append_range(Words, splitList(Arg));
      else if (Arg != "-Xclang" && Arg != "-Xpreprocessor")
        Words.push_back(Arg.str());
    }
    return Words;
  }

  /// nvcc's own -std and -x outrank those that it only passes on.
  Error readForHost(ArrayRef<std::string> Words) {
    SaveAndRestore OwnLanguage(Flags.ForcedLanguage);
    std::optional<unsigned> OwnStandard = Flags.Standard;
    Error Result = read(Words, Dialect::Host);
    if (OwnStandard)
      Flags.Standard = OwnStandard;
    return Result;
  }

  void readSwitch(StringRef Arg) {
    if (is_contained({"-dc", "--device-c", "-fgpu-rdc", "-fcuda-rdc"}, Arg))
      Flags.RelocatableDeviceCode = true;
    else if (is_contained({"-dw", "--device-w", "-fno-gpu-rdc"}, Arg))
      Flags.RelocatableDeviceCode = false;
    else if (Arg == "-ansi")
      Flags.Standard = 1998;
  }

  Error apply(const Option &Flag, StringRef Value, Dialect Spelling) {
    // A host compiler knows more values than matter here, such as -std=c99.
    auto Expect = [&](bool Known, StringRef Choices) -> Error {
      if (Known || Spelling == Dialect::Host)
        return Error::success();
      return createStringError("the flag '" + Flag.Short + "' takes " +
                               Choices + ", not '" + Value + "'");
    };
    if (Value.contains('\0'))
      return createStringError("the flag '" + Flag.Short +
                               "' holds a zero byte");
    switch (Flag.Means) {
    case Meaning::IncludeDir:
      return add(Flags.IncludeDirs, resolve(Value), MaxIncludeDirs, Flag);
    case Meaning::SystemIncludeDir:
      return add(Flags.SystemIncludeDirs, resolve(Value), MaxIncludeDirs, Flag);
    case Meaning::ForcedInclude:
      return add(Flags.ForcedIncludes, unquoted(Value), MaxForcedIncludes,
                 Flag);
    case Meaning::Define:
    case Meaning::Undefine:
      if (!startsWithName(Value))
        return createStringError("the flag '" + Flag.Short +
                                 "' takes a macro's name, not '" + Value + "'");
      Flags.Macros.push_back((Flag.Short + Value).str());
      break;
    case Meaning::Standard:
      if (unsigned Year = yearOfStandard(Value))
        Flags.Standard = Year;
      return Expect(yearOfStandard(Value) != 0, "a standard such as c++17");
    case Meaning::Language:
      Flags.ForcedLanguage = languageNamed(Value);
      return Expect(Flags.ForcedLanguage.has_value(), "c, c++ or cu");
    case Meaning::Relocatable:
      Flags.RelocatableDeviceCode = Value == "true";
      return Expect(Value == "true" || Value == "false", "true or false");
    case Meaning::DefaultStream:
      if (Value == "per-thread")
        Flags.Macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      return Expect(is_contained({"legacy", "null", "per-thread"}, Value),
                    "legacy, null or per-thread");
    case Meaning::OptionsFile:
      return readOptionsFile(resolve(Value), Spelling);
    case Meaning::HostFlags:
    case Meaning::Skip:
      break;
    }
    return Error::success();
  }

  Error readOptionsFile(StringRef Path, Dialect Spelling) {
    Expected<std::string> Text = readFileUpTo(Path, MaxOptionsFileBytes);
    if (!Text)
      return createStringError("cannot read the options file: " +
                               toString(Text.takeError()));
    BytesRead += Text->size();
    if (++FilesRead > MaxOptionsFiles || BytesRead > MaxOptionsFileBytes)
      return createStringError(
          "one command's options files pass the limit of " +
          Twine(MaxOptionsFiles) + " files or " +
          Twine(MaxOptionsFileBytes / MiB) + " MiB at '" + Path + "'");
    if (StringRef(*Text).contains('\0'))
      return createStringError("the options file '" + Path +
                               "' is UTF-16 or binary; save it as UTF-8");
    return read(splitWords(withoutByteOrderMark(*Text)), Spelling);
  }

  std::string resolve(StringRef Path) const {
    return resolvePath(unquoted(Path), WorkingDir);
  }

  StringRef WorkingDir;
  CompileFlags Flags;
  unsigned Depth = 0, FilesRead = 0;
  uint64_t BytesRead = 0;
};

/// A forced include is looked for in the working folder, then as #include does.
std::string findForcedInclude(StringRef Name, const CompileFlags &Flags,
                              StringRef WorkingDir) {
  std::string Nearby = resolvePath(Name, WorkingDir);
  if (Name.starts_with("/") || sys::fs::exists(Nearby))
    return Nearby;
  for (const std::string &Folder :
       concat<const std::string>(Flags.IncludeDirs, Flags.SystemIncludeDirs))
    if (sys::fs::exists(joinPath(Folder, Name)))
      return resolvePath(Name, Folder);
  return Name.str();
}

Expected<CompileFlags> parseFlags(ArrayRef<std::string> Args,
                                  StringRef WorkingDir, Dialect Spelling) {
  Expected<CompileFlags> Flags = FlagReader(WorkingDir).readAll(Args, Spelling);
  if (!Flags)
    return Flags;
  for (std::string &Name : Flags->ForcedIncludes)
    Name = findForcedInclude(Name, *Flags, WorkingDir);
  return Flags;
}

} // namespace

Expected<CompileFlags> parseNvccFlags(ArrayRef<std::string> Args,
                                      StringRef WorkingDir) {
  return parseFlags(Args, WorkingDir, Dialect::Nvcc);
}

Expected<CompileFlags> parseHostFlags(ArrayRef<std::string> Args,
                                      StringRef WorkingDir) {
  return parseFlags(Args, WorkingDir, Dialect::Host);
}

void appendFlags(CompileFlags &Flags, const CompileFlags &Later) {
  append_range(Flags.IncludeDirs, Later.IncludeDirs);
  append_range(Flags.SystemIncludeDirs, Later.SystemIncludeDirs);
  append_range(Flags.ForcedIncludes, Later.ForcedIncludes);
  append_range(Flags.Macros, Later.Macros);
  if (Later.Standard)
    Flags.Standard = Later.Standard;
  if (Later.RelocatableDeviceCode)
    Flags.RelocatableDeviceCode = Later.RelocatableDeviceCode;
  if (Later.ForcedLanguage)
    Flags.ForcedLanguage = Later.ForcedLanguage;
}

} // namespace tex2obj
