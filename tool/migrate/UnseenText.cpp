#include "tool/migrate/UnseenText.h"
#include "tool/inputs/Paths.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

ArrayRef<RawToken> tokensAfter(const SourceTree &Tree, Site Where) {
  const SourceFile &File = Tree[Where.File];
  return File.tokens().drop_front(File.tokenAt(Where.Offset) + 1);
}

/// Whether \p Rest can follow a variable's name, but no parameter's or
/// function's.
bool endsVariableName(ArrayRef<RawToken> Rest) {
  if (Rest.size() > 1 && Rest[0] == "(")
    return Rest[1].Kind == RawToken::Number || Rest[1] == "false" ||
           Rest[1] == "true";
  return !Rest.empty() &&
         (Rest[0] == ";" || (Rest[0] == "," && Rest[0].Depth == 0));
}

/// Whether the `texture` at \p Where starts `texture<...> name;`.
bool declaresVariable(const SourceTree &Tree, Site Where) {
  const SourceFile &File = Tree[Where.File];
  const ArrayRef<RawToken> Tokens = File.tokens();
  const size_t At = File.tokenAt(Where.Offset);
  if (llvm::is_contained(Tokens.take_front(At).take_back(3), "typedef"))
    return false;
  ArrayRef<RawToken> Rest = tokensAfter(Tree, Where);
  if (Rest.empty() || Rest.front() != "<")
    return false;
  int Open = 0;
  while (!Rest.empty() && Rest.front() != ";") {
    const StringRef Text = Rest.consume_front().Text;
    Open += static_cast<int>(Text.count('<') - Text.count('>'));
    if (Open <= 0)
      break;
  }
  if (Rest.size() < 2 || Rest.front().Kind != RawToken::Identifier)
    return false;
  if (Tokens[At].InDirective)
    return Rest[1] == ";" || Rest[1] == "##" || !Rest[1].InDirective ||
           Rest[1].StartsDirective;
  return endsVariableName(Rest.drop_front());
}

class Reviewer {
public:
  explicit Reviewer(const Plan &Planned)
      : Linked(Planned.Linked), Tree(Linked.Tree) {
    for (const auto &[Id, Known] : Linked.References.withIds())
      ByName[Known.first().Name].push_back(Id);
  }

  std::vector<Refusal> run(ArrayRef<NameOccurrence> Api) {
    warnOfMissingHeaders();
    refuseLostDeclarations();
    for (const UnitFacts &Facts : Linked.Parses)
      refuseLostTypedefUses(Facts);
    for (const NameOccurrence &Occurrence : Api)
      if (findLegacyName(Occurrence.Name)->isTemplate())
        checkQuotedDeclaration(Occurrence);
      else
        checkArgument(Occurrence);
    noteHipBranch();
    return std::move(Refusals);
  }

private:
  bool isActive(const UnitFacts &Facts, Site Where) const {
    return Facts.Active.contains(Tree.regionOf(Where));
  }

  /// Once for each name, in the configuration that the flags give.
  void warnOfMissingHeaders() {
    std::map<StringRef, Site> Places;
    for (const UnitFacts &Facts : Linked.Parses)
      for (const auto &[Where, Name, Angled] :
           Linked.Units[Facts.Unit].Includes.Missing) {
        if (!isActive(Facts, Where))
          continue;
        Incomplete.insert(Facts.Unit);
        if (!Angled && Facts.Overrides.empty() && Tree[Where.File].Editable)
          Places[Name] = std::min(Places[Name], Where);
      }
    for (const auto &[Name, Where] : Places)
      Refusals.push_back({{},
                          Code::MissingHeader,
                          Where,
                          inQuotes(Name) +
                              " was not found; try `-- -I FOLDER`, with the "
                              "folder that holds it"});
  }

  /// `UNKNOWN_MACRO texture<float> table;` leaves no variable in the AST.
  void refuseLostDeclarations() {
    for (const UnitFacts &Facts : Linked.Parses)
      for (const TypeUse &Use : Facts.Types) {
        Typed.insert(Use.Name.SpellingLoc.Begin);
        if (!Use.Textures.empty() || Use.Function != None)
          Understood.emplace(Use.Name.SpellingLoc.Begin, Use.Name.FileLoc);
      }
    for (const UnitFacts &Facts : Linked.Parses)
      for (const TypeUse &Use : Facts.Types) {
        const Site Written = Use.Name.SpellingLoc.Begin,
                   Shown = Use.Name.FileLoc;
        if (Facts.Errors.empty() || !Use.Type->isTemplate() ||
            !Written.valid() || Understood.contains({Written, Shown}) ||
            !declaresVariable(Tree, Written))
          continue;
        const ParseError *Nearest = &Facts.Errors.front();
        for (const ParseError &Error : Facts.Errors)
          if (Error.Near <= Use.Name.Token)
            Nearest = &Error;
        refuseLost(Facts, Shown, *Nearest);
      }
  }

  /// In `UNKNOWN_MACRO Floats table;` the typedef's name is taken for the
  /// variable's, and the error follows it.
  void refuseLostTypedefUses(const UnitFacts &Facts) {
    if (Facts.Typedefs.empty())
      return;
    for (const ParseError &Error : Facts.Errors) {
      const SourceFile &File = Tree[Error.Where.File];
      const ArrayRef<RawToken> Tokens = File.tokens();
      const size_t At = File.tokenAt(Error.Where.Offset);
      if (At == 0 || At >= Tokens.size() ||
          Tokens[At - 1].end() != Error.Where.Offset ||
          Tokens[At].Kind != RawToken::Identifier ||
          !Facts.Typedefs.contains(Tokens[At - 1].Text.str()) ||
          !endsVariableName(Tokens.drop_front(At + 1)))
        continue;
      const Site Name{File.Id, Tokens[At].Offset};
      if (!ByName.contains(Tokens[At].Text))
        refuseLost(Facts, Name, Error);
    }
  }

  void refuseLost(const UnitFacts &Facts, Site Where, const ParseError &Error) {
    Refusals.push_back(
        {{Owner::valuesOf(Facts.Unit)},
         Code::UnparsedMention,
         Where,
         "a reference is declared in code that does not parse: " +
             Error.Message});
  }

  /// `SOURCE(texture<float> table; ...)`, where the macro makes a string.
  void checkQuotedDeclaration(const NameOccurrence &Occurrence) {
    const SourceFile &File = Tree[Occurrence.Where.File];
    if (File.tokens()[File.tokenAt(Occurrence.Where.Offset)].Depth == 0 ||
        Typed.contains(Occurrence.Where) ||
        !declaresVariable(Tree, Occurrence.Where) ||
        llvm::none_of(Linked.Parses, [&](const UnitFacts &Facts) {
          return isActive(Facts, Occurrence.Where);
        }))
      return;
    Refusals.push_back({{},
                        Code::SourceInString,
                        Occurrence.Where,
                        "this macro's argument declares a reference that no "
                        "compiler sees until it is used as text"});
  }

  /// A use of the reference in a header that no parse had together with it.
  void checkStandIn(Site Where, ReferenceId Id) {
    const Reference &Known = Linked.References[Id];
    if (!Linked.Units.isOnlyInOrphans(Where.File) ||
        llvm::any_of(Linked.References, [&](const Reference &Other) {
          return llvm::any_of(Other.Mentions, [&](Ref<Mention> Use) {
            return Use->Name.SpellingLoc.Begin == Where;
          });
        }))
      return;
    if (llvm::any_of(Known.Declarations, [&](Ref<DeclaredReference> Declared) {
          return llvm::is_contained(
              Linked.Units.standInsFor(Linked.unitOf(Declared.Parse)),
              Where.File);
        }))
      Refusals.push_back({{Id},
                          Code::UnparsedMention,
                          Where,
                          "other flags could include this file, which uses " +
                              inQuotes(Known.first().Name) +
                              "; give the build's flags, or remove the file"});
  }

  /// A bind or fetch of a name that only a missing header or an includer can
  /// declare.
  void checkArgument(const NameOccurrence &Occurrence) {
    ArrayRef<RawToken> Rest = tokensAfter(Tree, Occurrence.Where);
    if (Rest.empty() || Rest.front() != "(")
      return;
    const std::vector<ArrayRef<RawToken>> Arguments = takeList(Rest);
    const unsigned Position = findLegacyName(Occurrence.Name)->Position;
    if (Position >= Arguments.size() || Arguments[Position].empty())
      return;
    const ArrayRef<RawToken> Argument = Arguments[Position];
    const RawToken &Name = Argument.back();
    if (Argument.size() != (Argument.front() == "&" ? 2 : 1))
      return;
    const Site Where{Occurrence.Where.File, Name.Offset};
    for (const ReferenceId Id : ByName.lookup(Name.Text))
      checkStandIn(Where, Id);
    if (Incomplete.empty() || ByName.contains(Name.Text))
      return;
    std::vector<Owner> Owners;
    for (const UnitFacts &Facts : Linked.Parses) {
      if (!isActive(Facts, Where))
        continue;
      if (!Incomplete.contains(Facts.Unit) ||
          llvm::none_of(Facts.Errors, [&](const ParseError &Error) {
            return Error.Where == Where;
          }))
        return;
      Owners.push_back(Owner::valuesOf(Facts.Unit));
    }
    if (!Owners.empty())
      Refusals.push_back({std::move(Owners), Code::UnparsedMention, Where,
                          inQuotes(Name.Text) +
                              " is used as a reference, but is not declared in "
                              "any header that was found"});
  }

  /// The first branch that a HIP macro decides, if references are compiled with
  /// it.
  void noteHipBranch() {
    std::set<FileId> Files;
    for (const UnitFacts &Facts : Linked.Parses)
      if (!Facts.Textures.empty())
        for (const FileId File : Linked.Units[Facts.Unit].Includes.Files)
          if (Tree[File].Editable)
            Files.insert(File);
    for (const FileId File : Files)
      for (const Branch &Conditional : Tree[File].Directives.Branches)
        if (StringRef(Conditional.Condition).contains("HIP") ||
            StringRef(Conditional.Condition).contains("ROCM"))
          for (const std::string &Name : macrosIn(Conditional.Condition))
            if (isHipMacro(Name))
              return Refusals.push_back({{},
                                         Code::HipBranch,
                                         {File, Conditional.Begin},
                                         hipMessage(Name)});
  }

  std::string hipMessage(const std::string &Macro) const {
    if (llvm::is_contained(Linked.Units.project().Flags.Macros, "-U" + Macro))
      return "the HIP build is left behind: its branches are not migrated";
    return "migrated code is for CUDA, not HIP; `-- -U" + Macro +
           "` leaves HIP's branches out";
  }

  const Program &Linked;
  const SourceTree &Tree;
  llvm::StringMap<llvm::SmallVector<ReferenceId, 1>> ByName;
  /// The units that lack a header.
  std::set<UnitId> Incomplete;
  /// Where some parse saw a removed type, and saw what it declares.
  std::set<Site> Typed;
  std::set<std::pair<Site, Site>> Understood;
  std::vector<Refusal> Refusals;
};

} // namespace

void addLikelyCauses(Plan &Planned) {
  const Program &Linked = Planned.Linked;
  for (Refusal &Finding : Planned.Findings) {
    if (!llvm::is_contained({Code::OutsideFunction, Code::UnparsedMention,
                             Code::MacroConflict, Code::ResultDoesNotParse},
                            Finding.Id))
      continue;
    std::string Cause;
    for (const UnitFacts &Facts : Linked.Parses) {
      if (!Facts.Active.contains(Linked.Tree.regionOf(Finding.Where)))
        continue;
      for (const auto &[Name, Value] : Facts.Overrides)
        if (Value && isHipMacro(Name))
          Cause = "; HIP is the likely cause, and `-- -U" + Name +
                  "` migrates for CUDA alone";
      for (const auto &[Where, Name, Angled] :
           Linked.Units[Facts.Unit].Includes.Missing)
        if (Cause.empty() && Angled &&
            Facts.Active.contains(Linked.Tree.regionOf(Where)))
          Cause = "; " + inQuotes(Name) + " was not found";
    }
    Finding.Message += Cause;
  }
}

std::vector<Diagnostic> noteFilesLeftOut(const SourceTree &Tree,
                                         const Project &Input) {
  std::vector<Diagnostic> Notes;
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const SourceFile &File = Tree[Id];
    if (File.Editable ||
        (!File.mentions("texture") && !File.mentions("surface")) ||
        llvm::none_of(Input.Paths, [&](StringRef Path) {
          return isWithin(File.Path, Path);
        }))
      continue;
    for (const RawToken &Token : File.tokens())
      if (const Site Where{Id, Token.Offset};
          (Token == "texture" || Token == "surface") &&
          declaresVariable(Tree, Where) && !isDead(Tree.conditionsAt(Where))) {
        Notes.push_back({Tree.locate(Where), Code::LeftOut,
                         "this file declares a reference, but is excluded or "
                         "ignored by git"});
        break;
      }
  }
  return Notes;
}

std::vector<Refusal> reviewUnseenText(const Plan &Planned,
                                      ArrayRef<NameOccurrence> Api) {
  return Reviewer(Planned).run(Api);
}

} // namespace tex2obj
