#include "tool/verify/BuildAdvice.h"
#include "tool/inputs/Paths.h"
#include "tool/report/Text.h"
#include "tool/verify/Makefiles.h"
#include "tool/verify/Toolkits.h"
#include "tool/verify/common/Folders.h"
#include "tool/verify/common/Records.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

/// The oldest that CUDA 13 takes. Newer GPUs run its PTX.
constexpr StringRef PortableArchitecture = "75";

bool holds(StringRef Text, const Twine &Pattern) {
  return Regex(Pattern.str(), Regex::Newline | Regex::IgnoreCase).match(Text);
}

class Advisor {
public:
  explicit Advisor(const FailedBuild &Build)
      : Build(Build), Make(Build.Root, Build.Copy, Build.Command) {}

  BuildAdvice advise() {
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
      adviseRuntime();
      adviseOwnLibraries();
    }
    adviseHeader();
    return {{Advice.begin(), Advice.end()}, Variables, MadeFirst};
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
    for (const std::string &Next :
         adviceFor({"", Command, Build.Root, Build.Copy, Build.Cuda}).Lines)
      Advice.insert(Next);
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
          isWithin(Each.Value, Build.Cuda.Root) ||
          (Each.Operator == "?" && Environment.contains(Each.Name)) ||
          !(holds(Each.Name, "CUDA") || Parts[1].ends_with("/nvcc")) ||
          !sys::fs::exists(Build.Cuda.Root + Parts[1]))
        continue;
      IsLocated = true;
      Variables[Each.Name] = Build.Cuda.Root + Parts[1].str();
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
      Value = StringRef(Value).trim().str() + " -arch=sm_" +
              PortableArchitecture.str();
      return StringRef(Value).ltrim().str();
    }
    while (Named.match(Value))
      Value = Named.sub(("\\1_" + PortableArchitecture + "\\3").str(), Value);
    return Value;
  }

  void adviseArchitecture() {
    std::set<std::string> Located;
    for (const Assignment &First : Make.Assignments) {
      if (!withNewArchitecture(First))
        continue;
      Assignment Each = Make.lastOf(First);
      if (auto Value = withNewArchitecture(Each);
          Value && !isSetByCommand(Each) &&
          holds(Make.Text, "[({]" + Each.Name + "[)}]") &&
          Located.insert(Each.Name).second) {
        Variables[Each.Name] = *Value;
        Advice.insert(formatv(
            "{0} asks for an architecture that {1} lacks: give make {2}={3}",
            Each.Where, nameOf(Build.Cuda), Each.Name, shellQuoted(*Value)));
      }
    }
    if (Located.empty() &&
        shows("gpu architecture|not defined for option 'gpu-"))
      Advice.insert(
          formatv("{0} lacks an architecture that the build asks for: set the "
                  "build's variable to sm_{1} in --build",
                  nameOf(Build.Cuda), PortableArchitecture));
  }

  void adviseRuntime() {
    if (!shows("undefined reference to .(__)?cuda(Malloc|Register|Get|Free)"))
      return;
    std::string Line = "the link lacks the CUDA runtime: ";
    for (std::string Name : {"LDLIBS", "LIBS"}) {
      if (!holds(Make.Text, "[({]" + Name + "[)}]"))
        continue;
      auto First = std::ranges::find(Make.Assignments, Name, &Assignment::Name);
      std::string Value =
          First == Make.Assignments.end() ? "" : Make.lastOf(*First).Value;
      Variables[Name] = StringRef(Value + " -lcudart").ltrim();
      Advice.insert(Line + "give make " + Name + "=" +
                    shellQuoted(Variables[Name]));
      return;
    }
    Advice.insert(Line + "add -lcudart to it");
  }

  /// The shallowest file of the copy that \p Accepts, by its path in there.
  std::string findFile(function_ref<bool(StringRef)> Accepts) const {
    std::string Found;
    consumeError(forEachFile(Build.Copy, [&](StringRef Name) {
      if ((Found.empty() || Name.size() < Found.size()) && Accepts(Name))
        Found = Name;
      return Error::success();
    }));
    return Found;
  }

  void adviseOwnLibraries() {
    static const Regex NotFound("cannot find -l([-A-Za-z0-9_]+)");
    SmallVector<StringRef> Parts;
    for (StringRef Rest = Build.Log; NotFound.match(Rest, &Parts);
         Rest = Rest.substr(Parts[0].end() - Rest.begin())) {
      std::string Library = "lib" + Parts[1].str();
      std::string Makefile = findFile([&](StringRef Name) {
        if (!sys::path::filename(Name).equals_insensitive("makefile"))
          return false;
        auto Text = expectedToOptional(mapFile(joinPath(Build.Copy, Name)));
        return Text && holds((*Text)->getBuffer(),
                             "^[^#:= \t]*" + Library + "\\.(a|so) *:");
      });
      StringRef Folder = sys::path::parent_path(Makefile);
      if (Folder.empty())
        continue;
      MadeFirst.push_back(Folder.str());
      Advice.insert(formatv("{0} builds {1}: run `make -C {2}` before the make "
                            "that links",
                            Makefile, Library, shellQuoted(Folder)));
    }
  }

  void adviseHeader() {
    static const Regex NotFound("fatal error: ([^ :.][^ :]*): No such file");
    SmallVector<StringRef> Parts;
    if (!NotFound.match(Build.Log, &Parts))
      return;
    std::string Header = Parts[1].str();
    std::string Found =
        findFile([&](StringRef Name) { return Name.ends_with("/" + Header); });
    Advice.insert(
        Found.empty()
            ? Header +
                  " is not in the tree: install it, or name its folder with -I"
            : Header + " lies in " +
                  shellQuoted(StringRef(Found).drop_back(Header.size() + 1)) +
                  ": name that folder with -I");
  }

  const FailedBuild &Build;
  std::map<std::string, std::string> Variables;
  std::vector<std::string> MadeFirst;
  Makefiles Make;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Advice;
};

} // namespace

bool BuildAdvice::add(const BuildAdvice &Later) {
  auto AddNew = [](std::vector<std::string> &To, ArrayRef<std::string> From) {
    for (const std::string &Each : From)
      if (!is_contained(To, Each))
        To.push_back(Each);
  };
  size_t Before = MakeVariables.size() + MadeFirst.size();
  AddNew(Lines, Later.Lines);
  AddNew(MadeFirst, Later.MadeFirst);
  MakeVariables.insert(Later.MakeVariables.begin(), Later.MakeVariables.end());
  return MakeVariables.size() + MadeFirst.size() > Before;
}

BuildAdvice adviceFor(const FailedBuild &Build) {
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
