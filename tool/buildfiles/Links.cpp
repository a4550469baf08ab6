// What compiles with CUDA 13 and then fails to link. It reads raw tokens, since
// the files concerned need not use a texture, and so need not have been parsed.

#include "tool/buildfiles/Reviews.h"
#include "tool/scan/Conditions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;
namespace path = llvm::sys::path;

/// The lines, with those that a backslash continues as one.
std::vector<StringRef> logicalLines(StringRef Text) {
  std::vector<StringRef> Lines;
  for (const StringRef Line : llvm::split(Text, '\n'))
    if (!Lines.empty() && Lines.back().rtrim('\r').ends_with("\\"))
      Lines.back() = spanning(Lines.back(), Line);
    else
      Lines.push_back(Line);
  return Lines;
}

/// Every value that a file gives each variable, whatever its conditions.
using Values = llvm::StringMap<std::vector<StringRef>>;

Values readVariables(const BuildFile &File) {
  Values Variables;
  for (const StringRef Line : logicalLines(File.code()))
    if (const StringRef Name = Line.split('=').first.rtrim(":?+").trim();
        Line.contains('=') && llvm::all_of(Name, isWordCharacter))
      Variables[Name].push_back(Line.split('=').second);
  return Variables;
}

/// A variable that the file lacks stays as it is written.
void addWords(StringRef Text, const Values &Variables,
              llvm::StringSet<> &Expanded, std::vector<StringRef> &Words) {
  llvm::SmallVector<StringRef> Written;
  llvm::SplitString(Text, Written, " \t\r\n\\\"");
  for (const StringRef Word : Written) {
    const StringRef Name =
        Word.ltrim('@').starts_with("$") ? Word.trim("@$(){}") : "";
    if (!Variables.contains(Name))
      Words.push_back(Word.ltrim('@'));
    else if (Expanded.insert(Name).second)
      for (const StringRef Value : Variables.at(Name))
        addWords(Value, Variables, Expanded, Words);
  }
}

void reviewLinksByC(BuildFile &File, bool MayEdit) {
  if (!File.code().contains("cudart") ||
      (File.Language != BuildFile::Make && File.Language != BuildFile::Shell))
    return;
  const Values Variables = readVariables(File);
  const BuildStop Stop{
      "a C compiler links CUDA code, which now needs the C++ library",
      "add -lstdc++"};
  for (const StringRef Line : logicalLines(File.code())) {
    if (File.Language == BuildFile::Make && !Line.starts_with("\t"))
      continue;
    llvm::StringSet<> Expanded;
    std::vector<StringRef> Words;
    addWords(Line, Variables, Expanded, Words);
    const auto Runtime = llvm::find_if(Words, [](StringRef Word) {
      return Word == "-lcudart" || Word == "-lcudart_static";
    });
    if (Runtime == Words.end() ||
        !llvm::is_contained({"$(CC)", "${CC}", "cc", "gcc", "clang", "icc",
                             "mpicc", "gfortran", "mpif90"},
                            path::filename(Words.front())) ||
        llvm::is_contained(Words, "-c") ||
        llvm::is_contained(Words, "-lstdc++"))
      continue;
    if (!MayEdit) {
      File.note(Line.ltrim(), Code::BuildChange, Stop.message(), Stop);
    } else if (!File.isReplaced(*Runtime)) {
      File.replace(*Runtime, Runtime->str() + " -lstdc++");
      File.note(*Runtime, Code::BuildChange,
                Stop.Cause + ", so this gets -lstdc++", std::nullopt);
    }
  }
}

struct Kernel {
  FileId File;
  bool IsTemplate;
};

llvm::StringMap<std::vector<Kernel>>
findKernelDefinitions(const SourceTree &Tree) {
  llvm::StringMap<std::vector<Kernel>> Kernels;
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    if (!Tree[Id].mentions("__global__"))
      continue;
    bool IsTemplate = false, IsKernel = false;
    StringRef Name, Previous;
    for (const RawToken &Token : Tree[Id].tokens()) {
      if (Token.InDirective)
        continue;
      IsTemplate |= Token == "template";
      IsKernel |= Token == "__global__";
      if (Token == "(" && Token.Depth == 0 && !Previous.starts_with("__"))
        Name = Previous;
      if (Token == "{" && IsKernel)
        Kernels[Name].push_back({Id, IsTemplate});
      if (llvm::is_contained({"{", "}", ";"}, Token.Text))
        IsTemplate = IsKernel = false;
      Previous = Token.Text;
    }
  }
  return Kernels;
}

/// The name before the `<<<` at \p At, past any template arguments.
const RawToken &launchedAt(ArrayRef<RawToken> Tokens, size_t At) {
  for (int Depth = 0; At > 1;) {
    const StringRef Text = Tokens[--At].Text;
    if (Depth == 0 && !Text.starts_with(">"))
      break;
    Depth += static_cast<int>(Text.count('>') - Text.count('<'));
  }
  return Tokens[At];
}

class LaunchReviewer {
public:
  explicit LaunchReviewer(BuildReview &Review)
      : Review(Review), Tree(Review.Tree), Units(Review.Units),
        Kernels(findKernelDefinitions(Tree)),
        LinksStubs(llvm::any_of(
            std::initializer_list<StringRef>{"template-stub", "-rdc",
                                             "--relocatable", "-dc ",
                                             "SEPARABLE_COMP"},
            [&](StringRef Word) { return Review.anyFileHas(Word); })),
        HidesKernels(
            (Review.anyFileHas("-shared") || Review.anyFileHas(" SHARED")) &&
            !Review.anyFileHas("hidden-visibility")) {}

  void review(const SourceFile &File) {
    if (!File.Editable || !StringRef(File.Text).contains("<<<"))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (const auto &[At, Token] : llvm::enumerate(Tokens))
      if (Token == "<<<" && At > 0)
        for (const UnitId Id : Units.including(File.Id))
          reviewLaunch({File.Id, launchedAt(Tokens, At).Offset},
                       launchedAt(Tokens, At).Text, Id);
  }

private:
  void reviewLaunch(Site Where, StringRef Name, UnitId Id) {
    const Unit &Launcher = Units[Id];
    const auto Definitions = Kernels.find(Name);
    if (Definitions == Kernels.end() || Launcher.IsOrphan ||
        Noted.contains(Where) ||
        llvm::any_of(Definitions->second,
                     [&](const Kernel &Defined) {
                       return Launcher.Includes.contains(Defined.File);
                     }) ||
        isDead(Tree.conditionsAt(Where)))
      return;
    for (const Kernel &Defined : Definitions->second) {
      const bool MayBeInLibrary =
          Tree[Launcher.Main].Directives.DefinesMain ||
          path::parent_path(Tree[Defined.File].Path) !=
              path::parent_path(Tree[Launcher.Main].Path);
      if (llvm::none_of(Units.including(Defined.File), [&](UnitId Definer) {
            return Units.mayLink(Id, Definer);
          }))
        continue;
      if (Defined.IsTemplate && !LinksStubs &&
          Launcher.Flags.RelocatableDeviceCode != true)
        return note(
            Where, Code::RemovedFeature, Name,
            {"a template kernel is launched outside the file that defines it",
             "give nvcc -static-global-template-stub=false"});
      if (HidesKernels && MayBeInLibrary)
        return note(Where, Code::BuildChange, Name,
                    {"a kernel is launched from outside its shared library, if "
                     "it is in one",
                     "give nvcc -device-entity-has-hidden-visibility=false"});
    }
  }

  void note(Site Where, Code Id, StringRef Name, const BuildStop &Stop) {
    Noted.insert(Where);
    Review.Result.Diagnostics.push_back(
        {Tree.locate(Where),
         Id,
         "'" + Name.str() + "': " + Stop.message(),
         {},
         Stop});
  }

  BuildReview &Review;
  const SourceTree &Tree;
  const UnitList &Units;
  const llvm::StringMap<std::vector<Kernel>> Kernels;
  const bool LinksStubs, HidesKernels;
  std::set<Site> Noted;
};

} // namespace

void reviewLinks(BuildReview &Review) {
  for (BuildFile &File : Review.Files)
    reviewLinksByC(File, Review.mayEdit() && Review.Options.FixRemovedApis);
  LaunchReviewer Launches(Review);
  for (FileId Id = 0; Id < Review.Tree.size(); ++Id)
    Launches.review(Review.Tree[Id]);
}

} // namespace tex2obj
