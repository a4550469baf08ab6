#include "tool/migrate/SharedText.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "tool/scan/ForeignText.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;
using llvm::sys::path::filename;

bool testsForOpenCl(const SourceFile &File) {
  return File.mentions("__OPENCL_VERSION__") ||
         File.mentions("__OPENCL_C_VERSION__");
}

bool buildsOpenClPrograms(const SourceFile &File) {
  return File.mentions("clCreateProgramWithSource") ||
         File.mentions("clBuildProgram") ||
         llvm::any_of(File.Directives.Includes,
                      [](const IncludeDirective &Include) {
                        return StringRef(Include.Name).contains("CL/");
                      });
}

bool mayHaveCudaHeaders(const Unit &Parsed, const Toolkit &Cuda) {
  return Parsed.Lang == Language::Cuda || !Parsed.Includes.Missing.empty() ||
         llvm::any_of(Parsed.Includes.LibraryHeaders, [&](StringRef Name) {
           return isRemovedHeader(Name) ||
                  llvm::any_of(Cuda.IncludeDirs, [&](StringRef Dir) {
                    // Debian's folder holds the C library's headers too.
                    return llvm::sys::fs::exists(Dir + "/" + Name) &&
                           (Dir != "/usr/include" || Name.starts_with("cu") ||
                            Name.ends_with("_types.h"));
                  });
         });
}

bool isCudaWord(ArrayRef<RawToken> Tokens, size_t At) {
  if (const LegacyName *Api = findLegacyName(Tokens[At].Text))
    return Api->isTemplate() ? At + 1 < Tokens.size() && Tokens[At + 1] == "<"
                             : Api->Kind != LegacyName::Field;
  return llvm::is_contained({"<<<", "__global__", "__device__", "__shared__",
                             "__constant__", "cudaMalloc", "cudaMemcpy",
                             "cudaError_t", "cudaTextureObject_t"},
                            Tokens[At].Text);
}

bool isOffWithoutCuda(const std::string &Condition, bool IsCxx) {
  MacroValues Fixed{{"__OPENCL_VERSION__", 120},
                    {"__OPENCL_C_VERSION__", 120},
                    {"__cplusplus", std::nullopt}};
  if (IsCxx)
    Fixed = {{"__OPENCL_VERSION__", std::nullopt},
             {"__OPENCL_C_VERSION__", std::nullopt}};
  for (const std::string &Name : macrosIn(Condition))
    if (const StringRef Word = Name;
        (Word.contains("CUDA") || Word.contains("NVCC")) &&
        !Word.contains("NO_") && !Word.contains("WITHOUT") &&
        !Word.contains("DISABLE"))
      Fixed[Name];
  return constantValue(Condition, Fixed) == 0 || isDead(Condition);
}

bool isOffWithoutCuda(const SourceFile &File, uint32_t Offset, bool IsCxx) {
  return llvm::any_of(
      File.Directives.conditionsOf(File.Directives.branchAt(Offset)),
      [&](const std::string &Text) { return isOffWithoutCuda(Text, IsCxx); });
}

} // namespace

/// Its macros are unknown, but it cannot take a branch with CUDA's own words.
bool SharedText::compiles(const Build &Other, const SourceFile &File,
                          uint32_t Offset) {
  if (isOffWithoutCuda(File, Offset, Other.IsCxx))
    return false;
  const Outline &Directives = File.Directives;
  const unsigned Region = Directives.branchAt(Offset);
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
    if (!isCudaWord(Tokens, At) || Other.Defined.contains(Token.Text))
      continue;
    const MacroDefinition *Macro = Directives.macroAt(Token.Offset);
    if (Directives.encloses(Directives.branchAt(Token.Offset), Region) &&
        (!Token.InDirective || (Macro && Macro == Directives.macroAt(Offset))))
      return false;
  }
  return true;
}

void SharedText::addBuild(Build NewBuild, const SourceFile &Main,
                          const Closure &Includes) {
  const auto AddMacros = [&](const SourceFile &File) {
    for (const MacroDefinition &Macro : File.Directives.Macros)
      if (isCudaWord({RawToken{Macro.Name}}, 0) &&
          !isOffWithoutCuda(File, Macro.Begin, NewBuild.IsCxx))
        NewBuild.Defined.insert(Macro.Name);
  };
  AddMacros(Main);
  for (const FileId File : Includes.Files)
    AddMacros(Tree[File]);
  const Build &Added = Builds.emplace_back(std::move(NewBuild));
  std::set<FileId> Reached{Main.Id};
  for (llvm::SmallVector<FileId> Pending{Main.Id}; !Pending.empty();) {
    const FileId From = Pending.pop_back_val();
    for (const Closure::Edge &Inclusion : Includes.Edges)
      if (Inclusion.From == From && !Reached.contains(Inclusion.To) &&
          compiles(Added, From == Main.Id ? Main : Tree[From],
                   Inclusion.Directive->Begin)) {
        Reached.insert(Inclusion.To);
        Pending.push_back(Inclusion.To);
      }
  }
  for (const FileId File : Reached)
    if (File != NoFile && (!Added.IsCxx || File != Main.Id))
      BuildsOf.emplace(File, &Added);
}

void SharedText::findFilesLoadedBy(const SourceFile &Host) {
  for (const RawToken &Token : Host.tokens())
    if (Token.Kind == RawToken::String && !Token.InDirective)
      for (const std::string &Name : quotedFileNames(Token.Text))
        if (const FileId File = Units.graph().find(Host.Path, Name);
            File != NoFile)
          addBuild({"as OpenCL by " + filename(Host.Path).str()}, Tree[File],
                   Units.graph().closureOf(File, Units.project().Flags));
}

void SharedText::findOtherDeviceBuilds() {
  const Project &Input = Units.project();
  for (FileId Id = 0, End = Tree.size(); Id < End; ++Id) {
    TreeTestsForOpenCl |= testsForOpenCl(Tree[Id]);
    if (buildsOpenClPrograms(Tree[Id]))
      findFilesLoadedBy(Tree[Id]);
  }
  for (const OtherSource &Source : Input.OtherSources) {
    if (Source.Kind != OtherSource::OtherDevice)
      continue;
    // It stays out of the tree, where its names would be taken for CUDA's.
    SourceFile Main(
        Source.Path,
        llvm::expectedToOptional(readFileUpTo(Source.Path, MaxSourceBytes))
            .value_or(""),
        /*Editable=*/false);
    Main.Id = Tree.find(Source.Path);
    Closure Includes;
    for (const IncludeDirective &Include : Main.Directives.Includes)
      if (const FileId File = Units.graph().find(Main.Path, Include.Name);
          File != NoFile) {
        const Closure More = Units.graph().closureOf(File, Input.Flags);
        Includes.Edges.push_back({Main.Id, File, &Include});
        llvm::append_range(Includes.Edges, More.Edges);
        llvm::append_range(Includes.Files, More.Files);
      }
    addBuild({"as part of " + filename(Main.Path).str()}, Main, Includes);
  }
}

void SharedText::findBuildsOf(FileId File) {
  const Project &Input = Units.project();
  if (TreeTestsForOpenCl) {
    const Closure Includes = Units.graph().closureOf(File, Input.Flags);
    if (llvm::any_of(Includes.Files,
                     [&](FileId Id) { return testsForOpenCl(Tree[Id]); }))
      addBuild({"as OpenCL"}, Tree[File], Includes);
  }
  if (llvm::none_of(Units.including(File), [&](UnitId Id) {
        return Units[Id].Lang == Language::Cuda;
      }))
    return;
  for (const UnitId Id : Units.including(File))
    if (const SourceFile &Main = Tree[Units[Id].Main];
        StudiedUnits.insert(Id).second &&
        !mayHaveCudaHeaders(Units[Id], Input.Cuda))
      addBuild({"as part of " + filename(Main.Path).str(), /*IsCxx=*/true},
               Main, Units[Id].Includes);
}

void SharedText::review(const EditSet &Edits, AuditResult &Result) {
  std::set<std::pair<FileId, Owner>> Reported;
  std::set<std::pair<Site, Owner>> Seen;
  for (const Edit &Change : Edits.All) {
    const Site Where = Change.Where.Begin;
    if (!Change.OwnedBy.hasGroup() || !Where.valid())
      continue;
    if (Studied.empty())
      findOtherDeviceBuilds();
    if (Studied.insert(Where.File).second)
      findBuildsOf(Where.File);
    const auto [First, Past] = BuildsOf.equal_range(Where.File);
    if (First == Past || !Seen.emplace(Where, Change.OwnedBy).second)
      continue;
    for (auto Other = First; Other != Past; ++Other)
      if (compiles(*Other->second, Tree[Where.File], Where.Offset) &&
          Reported.emplace(Where.File, Change.OwnedBy).second)
        Result.avoidEdit(Edits.Planned, Change.OwnedBy, Code::SharedSource,
                         {Where, "this text is also compiled without CUDA, " +
                                     Other->second->Name});
  }
}

} // namespace tex2obj
