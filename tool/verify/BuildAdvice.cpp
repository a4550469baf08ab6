#include "tool/verify/BuildAdvice.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "tool/report/Text.h"
#include "tool/verify/Toolkits.h"
#include "tool/verify/common/Folders.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <set>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

/// The oldest that CUDA 13 takes. Newer GPUs run its PTX.
constexpr StringRef PortableArchitecture = "75";

bool holds(StringRef Text, const Twine &Pattern) {
  return Regex(Pattern.str(), Regex::Newline | Regex::IgnoreCase).match(Text);
}

std::string pathFrom(StringRef Folder, StringRef Path) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

/// `CUDA_DIR = /usr/local/cuda`
struct Assignment {
  /// Such as "Makefile:4".
  std::string Where;
  std::string Name, Value;
  /// `?=`, which the environment overrides.
  bool IsDefault;
};

/// What the makefiles say that a command starts from, with those they include.
class Makefiles {
public:
  Makefiles(StringRef Root, StringRef Copy, StringRef Command)
      : Root(Root), Copy(Copy) {
    if (!holds(Command, "(^|[^a-z])g?make([^a-z]|$)"))
      return;
    SmallVector<StringRef> Words;
    SplitString(Command, Words, " \t\n;&|()'\"");
    std::string Folder = Root.str();
    for (auto [Index, Word] : enumerate(Words)) {
      auto ValueOf = [&](StringRef Option) -> StringRef {
        auto Own = ArrayRef(Words).drop_front(Index + 1).take_until(isMake);
        const StringRef *Found = find(Own, Option);
        return Own.end() - Found > 1 ? Found[1] : "";
      };
      if (Word == "cd" && Index + 1 < Words.size())
        Folder = resolvePath(Words[Index + 1], Folder);
      if (!isMake(Word))
        continue;
      std::string Start =
          ValueOf("-C").empty() ? Folder : resolvePath(ValueOf("-C"), Folder);
      if (!ValueOf("-f").empty())
        read(ValueOf("-f"), Start);
      else
        for (StringRef Name : {"GNUmakefile", "makefile", "Makefile"})
          read(Name, Start);
    }
  }

  std::vector<Assignment> Assignments;
  /// The folders beside the root that they name.
  std::set<std::string> Outside;
  /// All their text, without comments.
  std::string Text;

private:
  static bool isMake(StringRef Word) {
    return Word == "make" || Word == "gmake";
  }

  std::string expand(StringRef Words) const {
    std::string Result = Words.str();
    for (const Assignment &Each : reverse(Assignments))
      if (size_t At = Result.find("$(" + Each.Name + ")"); At != Result.npos)
        Result.replace(At, Each.Name.size() + 3, Each.Value);
    return Result;
  }

  void noteIfOutside(StringRef Word, StringRef Start) {
    Word = Word.substr(Word.find("../"));
    if (Word.empty())
      return;
    std::string Path = resolvePath(Word, Start);
    if (sys::fs::is_regular_file(Path))
      Path = sys::path::parent_path(Path).str();
    if (sys::fs::exists(Path) && !isWithin(Path, Root) && !isWithin(Root, Path))
      Outside.insert(Path);
  }

  void read(StringRef Name, StringRef Start) {
    static const Regex Sets(
        "^ *(export +)?([A-Za-z_][A-Za-z0-9_]*)[ \t]*([:?+]?)=[ \t]*(.*)$");
    std::string Path = resolvePath(Name, Start);
    // The copy also has those that `configure` wrote.
    auto Contents = expectedToOptional(readFileUpTo(
        isWithin(Path, Root) ? joinPath(Copy, pathFrom(Root, Path)) : Path,
        MaxSourceBytes));
    if (!Contents || !Seen.insert(Path).second)
      return;
    unsigned Number = 0;
    for (StringRef Line : split(*Contents, '\n')) {
      ++Number;
      Line = Line.split('#').first.rtrim();
      Text += (Line + "\n").str();
      SmallVector<StringRef> Parts, Words;
      if (Sets.match(Line, &Parts))
        Assignments.push_back({formatv("{0}:{1}", pathFrom(Root, Path), Number),
                               Parts[2].str(), Parts[4].str(),
                               Parts[3] == "?"});
      std::string Expanded = expand(Line);
      SplitString(Expanded, Words);
      for (StringRef Word : Words)
        noteIfOutside(Word, Start);
      if (!Words.empty() && Words[0].ltrim('-') == "include")
        for (StringRef Included : drop_begin(Words))
          read(Included, Start);
    }
  }

  StringRef Root, Copy;
  std::set<std::string> Seen;
};

class Advisor {
public:
  explicit Advisor(const FailedBuild &Build)
      : Build(Build), Make(Build.Root, Build.Copy, Build.Command) {}

  std::vector<std::string> advise() {
    adviseLibraries();
    if (shows("unsupported (GNU|clang) version"))
      Advice.insert(
          "that toolkit needs an older host compiler, such as g++-11: "
          "name it with CUDAHOSTCXX or nvcc's -ccbin");
    if (Build.Command.empty()) {
      adviseDefaultBuild();
    } else {
      adviseFolders();
      adviseToolkit();
      adviseArchitecture();
    }
    return {Advice.begin(), Advice.end()};
  }

private:
  bool shows(const Twine &Pattern) const { return holds(Build.Log, Pattern); }

  bool isSetByCommand(const Assignment &Variable) const {
    return holds(Build.Command, "(^|[^A-Za-z0-9_])" + Variable.Name + "=");
  }

  void adviseLibraries() {
    for (StringRef Name :
         {"cublas", "cufft", "curand", "cusolver", "cusparse", "nppc", "nvrtc"})
      if ((shows("(CUDA(_|::)|cannot find -l)" + Name) ||
           shows("-l" + Name + "\\.\\.\\. no") ||
           holds(Make.Text, "=.*-l" + Name)) &&
          none_of(libraryFolders(Build.Cuda.Root), [&](StringRef Folder) {
            return sys::fs::exists(Folder + "/lib" + Name + ".so");
          }))
        Advice.insert("that toolkit lacks cuBLAS, cuFFT and their like: run "
                      "`tex2obj-get-legacy-cuda --libraries`");
  }

  void adviseDefaultBuild() {
    auto Has = [&](StringRef Name) {
      return sys::fs::exists(joinPath(Build.Root, Name));
    };
    StringRef Command = Has("configure")  ? "./configure && make"
                        : Has("Makefile") ? "make"
                        : Has("CMakeLists.txt")
                            ? "cmake -B build && cmake --build build"
                            : "";
    if (Command.empty()) {
      Advice.insert("give nvcc's flags after `--`, or use --build and --run");
      return;
    }
    Advice.insert("the project has a build of its own: give --build " +
                  shellQuoted(Command) + ", and --run");
    for (std::string &Next :
         adviceFor({"", Command, Build.Root, Build.Copy, Build.Cuda}))
      Advice.insert(std::move(Next));
  }

  void adviseFolders() {
    if (Make.Outside.empty()) {
      if (shows("\\.\\./.*(No such file|not an existing)"))
        Advice.insert("only the folder that holds each PATH is copied, and the "
                      "commands start there: name the other folders that the "
                      "build needs as PATHs");
      return;
    }
    std::string Here = resolvePath("."),
                Paths = shellQuoted(pathFrom(Here, Build.Root));
    StringRef Top = Build.Root, Last;
    for (const std::string &Folder : Make.Outside) {
      if (!Last.empty() && isWithin(Folder, Last))
        continue;
      Last = Folder;
      Paths += " " + shellQuoted(pathFrom(Here, Folder));
      while (!isWithin(Folder, Top))
        Top = sys::path::parent_path(Top);
    }
    Advice.insert(formatv("the build reads outside the copied folder: name the "
                          "other folders too, "
                          "as in `tex2obj verify {0}`, and begin --build and "
                          "--run with `cd {1} &&`",
                          Paths, shellQuoted(pathFrom(Top, Build.Root))));
  }

  void adviseToolkit() {
    static const Regex FixedPath("^/[^ $]*cuda[-.0-9]*((/[^ ]*)?)$",
                                 Regex::IgnoreCase);
    std::map<std::string, std::string> Environment = environmentFor(Build.Cuda);
    bool IsLocated = false;
    for (const Assignment &Each : Make.Assignments) {
      SmallVector<StringRef> Parts;
      if (!FixedPath.match(Each.Value, &Parts) || isSetByCommand(Each) ||
          (Each.IsDefault && Environment.contains(Each.Name)) ||
          !(holds(Each.Name, "CUDA") || Parts[1].ends_with("/nvcc")) ||
          !sys::fs::exists(Build.Cuda.Root + Parts[1]))
        continue;
      IsLocated = true;
      Advice.insert(
          formatv("{0} names a fixed toolkit: give make {1}=\"$CUDA_PATH{2}\"",
                  Each.Where, Each.Name, Parts[1]));
    }
    if (!IsLocated &&
        shows("texture is not a template|identifier \"(texture|"
              "surface)\" is undefined|nvcc: .*(not found|No such)"))
      Advice.insert("the build must take nvcc from PATH, $NVCC or $CUDA_PATH");
  }

  /// \p Variable with its architectures replaced, if one of them is too old.
  static std::optional<std::string>
  withNewArchitecture(const Assignment &Variable) {
    static const Regex Named("(sm|compute)_([12][0-9]|3[0-2])([^0-9]|$)"),
        Bare("^([0-9]{2} +)*([12][0-9]|3[0-2])( +[0-9]{2})*$");
    if (holds(Variable.Name, "SM|ARCH") && Bare.match(Variable.Value))
      return PortableArchitecture.str();
    if (!Named.match(Variable.Value))
      return std::nullopt;
    std::string Value = Variable.Value;
    static const Regex Listed("--?(gencode|generate-code)[= ]+[^ ]+ *");
    if (Listed.match(Value)) {
      while (Listed.match(Value))
        Value = Listed.sub("", Value);
      Value =
          (StringRef(Value + " ").ltrim() + "-arch=sm_" + PortableArchitecture)
              .str();
    }
    while (Named.match(Value))
      Value = Named.sub(("\\1_" + PortableArchitecture + "\\3").str(), Value);
    return Value;
  }

  void adviseArchitecture() {
    std::set<std::string> Located;
    for (const Assignment &Each : Make.Assignments)
      if (auto Value = withNewArchitecture(Each);
          Value && !isSetByCommand(Each) &&
          holds(Make.Text, "[({]" + Each.Name + "[)}]") &&
          Located.insert(Each.Name).second) {
        Advice.insert(formatv(
            "{0} asks for an architecture that {1} lacks: give make {2}={3}",
            Each.Where, nameOf(Build.Cuda), Each.Name, shellQuoted(*Value)));
      }
    if (Located.empty() &&
        shows("gpu architecture|not defined for option 'gpu-"))
      Advice.insert(
          formatv("{0} lacks an architecture that the build asks for: set the "
                  "build's variable to sm_{1} in --build",
                  nameOf(Build.Cuda), PortableArchitecture));
  }

  const FailedBuild &Build;
  Makefiles Make;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Advice;
};

} // namespace

std::vector<std::string> adviceFor(const FailedBuild &Build) {
  return Advisor(Build).advise();
}

std::string firstErrors(StringRef Log) {
  constexpr size_t MaxLines = 5;
  SmallVector<StringRef> Lines = to_vector(split(Log, '\n'));
  auto Errors = filter_to_vector(Lines, [](StringRef Line) {
    return Line.contains("error") || Line.contains("fatal");
  });
  return join(Errors.empty() ? ArrayRef(Lines).take_back(MaxLines)
                             : ArrayRef(Errors).take_front(MaxLines),
              "\n");
}

} // namespace tex2obj::verifier
