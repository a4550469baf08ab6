#include "tool/migrate/ForeignUsers.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "tool/model/DriverCalls.h"
#include "tool/model/SupportFiles.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// The string literals of a file that may hold kernel source, one to a line.
std::string stringsOf(const SourceFile &File) {
  std::string Strings;
  if (!File.mentions("nvrtcCreateProgram") &&
      !StringRef(File.Text).contains("#include \\\"") &&
      !StringRef(File.Text).contains("R\""))
    return Strings;
  for (const RawToken &Token : File.tokens())
    if (Token.Kind == RawToken::String && !Token.InDirective)
      Strings += Token.Text.str() + "\n";
  return Strings;
}

ForeignText read(const OtherSource &Source) {
  return {Source,
          llvm::expectedToOptional(readFileUpTo(Source.Path, MaxSourceBytes))
              .value_or("")};
}

/// What one text asks of the plan.
class Reviewer {
public:
  Reviewer(const ForeignText &Text, const std::set<FileId> &Compiled,
           const EditSet &Edits, AuditResult &Result)
      : Text(Text), Compiled(Compiled), Edits(Edits), Linked(Edits.Linked),
        Result(Result), Name(llvm::sys::path::filename(Text.Source.Path)) {}

  void run() {
    for (ReferenceId Id = 0; Id < Linked.References.size(); ++Id)
      checkReference(Id);
    for (const auto &[Kernel, Id] : Edits.Planned.KernelReads)
      checkKernel(Linked.Functions[Kernel].first(), Id);
    if (Text.DeclaresReference || (isTemplate() && !Text.Findings.empty()))
      keepCompiledFiles();
    if (isTemplate() || !Text.Includes.empty())
      keepSignatures();
  }

private:
  bool isTemplate() const { return Text.Source.Kind == OtherSource::Template; }

  void refuse(Owner Used, Site Where, const llvm::Twine &Message) {
    Code Id = Text.DeclaresReference ? Code::SourceInString : Code::DriverApi;
    if (isTemplate())
      Id = Code::OtherLanguage;
    Refused.insert(Edits.Planned.Groups.find(Used));
    if (Named.insert(Used).second)
      Result.Refusals.push_back({{Used}, Id, Where, (Name + Message).str()});
  }

  void checkReference(ReferenceId Id) {
    const Reference &Declared = Linked.References[Id];
    // A script that finds it too would break, so it still takes the leave.
    if (Edits.Planned.References[Id].IsFoundByName &&
        (Text.Findings.empty() ||
         Edits.Planned.Learned.LoadedByName.contains(Linked.keyOf(Id))))
      return;
    const std::string &Own = Declared.first().Name;
    const Site Where = Declared.first().NameToken.FileLoc;
    const bool IsCompiled = Compiled.contains(Where.File);
    if (!Text.Findings.empty() && !Declared.isUsedOnHost() && Text.quotes(Own))
      refuse(Id, Where, " finds " + inQuotes(Own) + " by name");
    else if (Text.ComputesLookup && !Declared.isUsedOnHost() &&
             (IsCompiled || !Text.DeclaresReference))
      refuse(Id, Where,
             " finds references by computed names, and nothing else binds " +
                 inQuotes(Own));
    else if (IsCompiled && Text.IsLoader && !Declared.isUsedOnHost())
      refuse(Id, Where,
             " loads this file, and nothing in C++ binds " + inQuotes(Own));
    else if (IsCompiled && !Text.Includes.empty() && Text.mentions(Own))
      refuse(Id, Where, " includes this file, and names " + inQuotes(Own));
  }

  void checkKernel(const DeclaredFunction &Kernel, ReferenceId Id) {
    const Site Where = Kernel.Signatures.front().Name.FileLoc;
    if (Text.IsLoader && Text.quotes(Kernel.Name) &&
        !Edits.Planned.References[Id].IsFoundByName &&
        (Compiled.contains(Where.File) ||
         !Linked.References[Id].isUsedOnHost()))
      refuse(Id, Where, " finds " + inQuotes(Kernel.Name) + " by name");
  }

  /// It has references of its own, which may go to any helper in them.
  void keepCompiledFiles() {
    for (const Edit &Change : Edits.All)
      if (Change.OwnedBy.hasGroup() &&
          Compiled.contains(Change.Where.Begin.File) &&
          !Refused.contains(Edits.Planned.Groups.find(Change.OwnedBy)))
        refuse(Change.OwnedBy, Change.Where.Begin,
               " compiles this file, and still uses references");
  }

  void keepSignatures() {
    for (const SignatureClass &Class : Edits.Planned.SignatureClasses)
      for (const FunctionId Member : Class.Members) {
        if (Class.Handles.empty())
          break;
        const DeclaredFunction &Changed = Linked.Functions[Member].first();
        const bool IsInSight =
            (isTemplate() && Changed.Runs == Space::Kernel) ||
            llvm::any_of(Changed.Signatures, [&](const Signature &Declared) {
              return Compiled.contains(Declared.Name.FileLoc.File);
            });
        if (!IsInSight || Changed.Name.empty() || !Text.mentions(Changed.Name))
          continue;
        for (const ReferenceId Id : llvm::make_first_range(Class.Handles))
          if (!Named.contains(Id))
            Result.avoidEdit(Edits.Planned, Id, Code::OtherLanguage,
                             {Changed.Signatures.front().Name.FileLoc,
                              Name.str() + " names " + inQuotes(Changed.Name) +
                                  ", and cannot be edited"});
      }
  }

  const ForeignText &Text;
  const std::set<FileId> &Compiled;
  const EditSet &Edits;
  const Program &Linked;
  AuditResult &Result;
  const StringRef Name;
  /// The groups that it refuses, and the owners that a message names.
  std::set<GroupId> Refused;
  std::set<Owner> Named;
};

} // namespace

ForeignUsers::ForeignUsers(const SourceTree &Tree, UnitList &Units) {
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const StringRef Text = Tree[Id].Text;
    CanCompile |= mayCompileSource(Text);
    HasMarkers |=
        !isSupportFile(Tree[Id].Path) && (Text.contains(markerSuffix(false)) ||
                                          Text.contains(markerSuffix(true)));
  }
  for (const OtherSource &Source : Units.project().OtherSources)
    // A template that a unit includes as it stands is parsed.
    if (Source.Kind != OtherSource::OtherDevice &&
        llvm::sys::path::filename(Source.Path) != "tex2obj.py" &&
        Tree.find(Source.Path) == NoFile)
      add(read(Source), Units);
  // A build file may write a source, or compile one to test the toolkit.
  for (const std::string &Path : Units.project().BuildFiles)
    if (!otherSourceKind(Path))
      if (ForeignText Text =
              read({Path, OtherSource::Template, /*IsReported=*/true});
          Text.DeclaresReference)
        add(std::move(Text), Units);
  for (FileId Id = 0, End = Tree.size(); Id < End; ++Id)
    if (ForeignText Strings({Tree[Id].Path}, stringsOf(Tree[Id]));
        !Strings.Includes.empty())
      add(std::move(Strings), Units);
}

void ForeignUsers::add(ForeignText Text, UnitList &Units) {
  CanCompile |= Text.MayCompile;
  if (Text.Findings.empty() && Text.Includes.empty() && !Text.IsLoader &&
      Text.Source.Kind != OtherSource::Template)
    return;
  std::set<FileId> Compiled;
  for (const std::string &Name :
       llvm::concat<const std::string>(Text.Includes, Text.FileNames))
    if (const FileId File = Units.graph().find(Text.Source.Path, Name);
        File != NoFile && !Compiled.contains(File)) {
      const Closure More = Units.graph().closureOf(File, Units.project().Flags);
      Compiled.insert(More.Files.begin(), More.Files.end());
    }
  Users.push_back({std::move(Text), std::move(Compiled)});
}

static bool migratesByName(const EditSet &Settled) {
  return llvm::any_of(Settled.Linked.References.ids(), [&](ReferenceId Id) {
    return Settled.Planned.Learned.LoadedByName.contains(
               Settled.Linked.keyOf(Id)) &&
           Settled.isMigrated(Id);
  });
}

/// Whether the lookup's line quotes just one word, which no kernel file here
/// has.
static bool seeksUnknownName(const EditSet &Settled, const Diagnostic &Lookup) {
  static const llvm::Regex Quoted(
      "^[^\"']*[(, ]b?[\"']([[:alnum:]_]+)[\"'] *[,)][^\"']*$");
  llvm::SmallVector<StringRef> Match;
  if (!Quoted.match(Lookup.Where.LineText, &Match) ||
      llvm::any_of(Settled.Linked.References, [&](const Reference &Known) {
        return Known.first().Name == Match[1];
      }))
    return false;
  for (FileId Id = 0; Id < Settled.Tree.size(); ++Id)
    for (const StringRef Suffix : {markerSuffix(false), markerSuffix(true)})
      // A macro pastes the suffix by itself.
      if (Settled.Tree[Id].mentions((Match[1] + Suffix).str()) ||
          Settled.Tree[Id].mentions(Suffix))
        return false;
  return true;
}

void ForeignUsers::addSupportFiles(EditSet &Settled) const {
  for (const User &Foreign : Users)
    if (const OtherSource &Source = Foreign.Text.Source;
        Source.IsReported && !Foreign.Text.Modules.empty() &&
        migratesByName(Settled))
      Settled.SupportFiles.try_emplace(
          joinPath(llvm::sys::path::parent_path(Source.Path), "tex2obj.py"));
}

std::vector<Diagnostic>
ForeignUsers::diagnostics(const EditSet &Settled) const {
  const bool Migrates = migratesByName(Settled);
  // A lookup is no error if its reference is migrated, or has one of its own.
  const bool AreLookupsCovered =
      Migrates || HasMarkers ||
      llvm::any_of(Settled.Planned.Findings, [](const Refusal &Finding) {
        return Finding.Id == Code::DriverApi && !Finding.Owners.empty();
      });
  const bool UsesPyCuda = llvm::any_of(
      Users, [](const User &Foreign) { return !Foreign.Text.Modules.empty(); });
  std::vector<Diagnostic> All;
  for (const User &Foreign : Users) {
    const ForeignText &Text = Foreign.Text;
    if (!Text.Source.IsReported)
      continue;
    if (Migrates && !Text.mentions("tex2obj"))
      llvm::append_range(All, Text.Modules);
    const bool IsPython =
        llvm::is_contained({".py", ".pyx", ".ipynb"},
                           llvm::sys::path::extension(Text.Source.Path));
    for (const Diagnostic &Finding : Text.Findings)
      if (Finding.Id == Code::SourceInString && !CanCompile)
        All.push_back(
            {Finding.Where, Code::DeclarationInString, Finding.Message});
      else if (Finding.Id != Code::DriverApi || !AreLookupsCovered ||
               seeksUnknownName(Settled, Finding) || Text.DeclaresReference)
        All.push_back(Finding);
      else if (Migrates && !(IsPython && UsesPyCuda))
        All.push_back({Finding.Where, Code::HostChange,
                       "make a texture or surface object here, and copy it to "
                       "the module's global of that name"});
  }
  return All;
}

void ForeignUsers::review(const EditSet &Edits, AuditResult &Result) const {
  for (const User &Foreign : Users)
    Reviewer(Foreign.Text, Foreign.Compiled, Edits, Result).run();
}

} // namespace tex2obj
