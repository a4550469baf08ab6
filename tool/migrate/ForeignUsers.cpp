#include "tool/migrate/ForeignUsers.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"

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
    if (!Text.Findings.empty())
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
  for (const OtherSource &Source : Units.project().OtherSources)
    // A template that a unit includes as it stands is parsed.
    if (Source.Kind != OtherSource::OtherDevice &&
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

std::vector<Diagnostic> ForeignUsers::diagnostics() const {
  std::vector<Diagnostic> All;
  for (const User &Foreign : Users)
    if (Foreign.Text.Source.IsReported)
      llvm::append_range(All, Foreign.Text.Findings);
  return All;
}

void ForeignUsers::review(const EditSet &Edits, AuditResult &Result) const {
  for (const User &Foreign : Users)
    Reviewer(Foreign.Text, Foreign.Compiled, Edits, Result).run();
}

} // namespace tex2obj
