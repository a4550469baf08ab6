// -std=c++11  ->  -std=c++17, where the build compiles Thrust, CUB or libcu++.

#include "tool/buildfiles/Reviews.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

bool isCcclHeader(StringRef Name) {
  return Name.starts_with("thrust/") || Name.starts_with("cub/") ||
         Name.starts_with("cuda/");
}

bool needsCxx17(const Unit &Compiled) {
  return !Compiled.IsOrphan &&
         llvm::any_of(Compiled.Includes.LibraryHeaders, isCcclHeader);
}

/// They moved to a folder that only nvcc adds by itself.
void noteHostIncludes(BuildReview &Review,
                      llvm::ArrayRef<const Unit *> Needing) {
  const BuildStop Stop{
      "a host file includes Thrust, CUB or libcu++, which moved",
      "unless nvcc compiles it, add the toolkit's include/cccl with -I"};
  if (Review.Files.empty() || Review.anyFileHas("cccl") ||
      Review.anyFileHas("CCCL"))
    return;
  std::set<FileId> Files;
  for (const Unit *Compiled : Needing)
    if (Compiled->Lang != Language::Cuda)
      Files.insert(Compiled->Includes.Files.begin(),
                   Compiled->Includes.Files.end());
  for (const FileId Id : Files)
    for (const IncludeDirective &Include : Review.Tree[Id].Directives.Includes)
      if (const Site Where{Id, Include.Begin};
          isCcclHeader(Include.Name) && Review.Tree[Id].Editable &&
          Review.Tree.conditionsAt(Where).empty()) {
        Review.Result.Diagnostics.push_back({Review.Tree.locate(Where),
                                             Code::BuildChange,
                                             Stop.message(),
                                             {},
                                             Stop});
        break;
      }
}

/// A Makefile or CMakeLists.txt serves its folder. Any may include the others.
bool mayCompile(const BuildFile &File, StringRef Source) {
  const std::string Name = path::filename(File.Path).lower();
  return (Name != "makefile" && Name != "cmakelists.txt" &&
          File.Language != BuildFile::Xml) ||
         isWithin(Source, path::parent_path(File.Path));
}

bool isForNvcc(const BuildFile &File, StringRef Setting) {
  const StringRef Line = File.lineAround(Setting);
  return Line.contains_insensitive("nvcc") ||
         Line.contains_insensitive("cuda") ||
         Line.contains_insensitive("cuflags");
}

/// Whether it is in a Make variable that only the host's compiler is given.
bool isForHostAlone(const BuildFiles &Files, const BuildFile &File,
                    StringRef Setting) {
  static const llvm::Regex Assigns("^ *([A-Za-z_]+)[ \t]*[:?+]?="),
      RunsHostCompiler(
          R"(^[[:blank:]]+@?(\$[({](CC|CXX|ICC|ICPC|MPICXX)[)}]|g\+\+|gcc) )"),
      CallsNvccSo("^ *(CC|CXX)[ \t]*[:?]?=.*nvcc", llvm::Regex::IgnoreCase);
  Match Groups;
  if (File.Language != BuildFile::Make || isForNvcc(File, Setting) ||
      !Assigns.match(File.lineAround(Setting), &Groups))
    return false;
  const llvm::Regex Use(("\\$[({]" + Groups[1] + "[):}]").str());
  return llvm::all_of(Files, [&](const BuildFile &Other) {
    return Other.findAll(CallsNvccSo, "=").empty() &&
           llvm::all_of(Other.findAll(Use, Groups[1]), [&](const Match &Place) {
             return RunsHostCompiler.match(Other.lineAround(Place[0]));
           });
  });
}

} // namespace

void reviewStandards(BuildReview &Review) {
  static const llvm::Regex Standard(
      "(-*std[=: ]+'?(c|gnu)\\+\\+|(CXX|CUDA)_STANDARD[ "
      "\t\"=]+|(cxx|cuda)_std_|stdcpp)(98|03|0x|11|1y|14)");
  std::vector<const Unit *> Needing;
  for (UnitId Id = 0; Id < Review.Units.size(); ++Id)
    if (needsCxx17(Review.Units[Id]) &&
        Review.Tree[Review.Units[Id].Main].Editable)
      Needing.push_back(&Review.Units[Id]);
  noteHostIncludes(Review, Needing);
  const bool HasSupportHeader =
      llvm::any_of(Review.Result.Changes, [](const FileChange &Change) {
        return path::filename(Change.Path) == "tex2obj.h";
      });
  for (BuildFile &File : Review.Files) {
    std::vector<Match> Settings = File.findAll(Standard, "std");
    for (Match &Groups : File.findAll(Standard, "_STANDARD"))
      if (!File.lineAround(Groups[0]).contains("std"))
        Settings.push_back(std::move(Groups));
    std::erase_if(Settings, [&](const Match &Groups) {
      return File.isInMessage(Groups[0]) || File.isInCondition(Groups[0]);
    });
    const bool NvccHasOwn = llvm::any_of(Settings, [&](const Match &Groups) {
      return isForNvcc(File, Groups[0]);
    });
    for (const Match &Groups : Settings) {
      // C++17 rejects some old host code, so the host's own setting stays if it
      // can.
      const bool MayReachNvcc =
          NvccHasOwn ? isForNvcc(File, Groups[0])
                     : !Needing.empty() &&
                           !isForHostAlone(Review.Files, File, Groups[0]);
      const bool IsTooOld = llvm::any_of(Needing, [&](const Unit *Compiled) {
        return mayCompile(File, Review.Tree[Compiled->Main].Path) &&
               (Compiled->Lang != Language::Cuda || MayReachNvcc);
      });
      const char *Fix = "raise it to 17; `--arch sm_80` makes the change";
      if (IsTooOld && Review.mayEdit())
        File.replace(Groups.back(), "17");
      else if (IsTooOld)
        File.note(
            Groups[0], Code::BuildChange,
            std::string("CUDA 13's Thrust and CUB reject this standard: ") +
                Fix,
            BuildStop{"a C++ standard that Thrust and CUB reject", Fix});
      else if (HasSupportHeader &&
               (Groups.back() == "98" || Groups.back() == "03"))
        File.note(Groups[0], Code::OldStandard,
                  "the support header needs C++11: raise '" + Groups[0].str() +
                      "' where it applies to a migrated file",
                  BuildStop{"a C++ standard that the support header rejects",
                            "raise it to 11"});
    }
  }
}

} // namespace tex2obj
