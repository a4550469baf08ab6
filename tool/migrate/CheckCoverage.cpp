#include "tool/migrate/CheckCoverage.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

/// One way in which a parse meets the edits. Those that are equal in two parses
/// need checking in one.
using Context = std::tuple<Site, Site, std::string>;

class ContextFinder {
public:
  ContextFinder(const EditSet &Edits,
                llvm::ArrayRef<NameOccurrence> Occurrences,
                llvm::ArrayRef<FileChange> SupportFiles)
      : Edits(Edits), Tree(Edits.Tree) {
    std::set<std::string> Texts;
    for (const Edit &Change : Edits.All) {
      Edited.insert(Change.Where.Begin.File);
      Texts.insert(Change.Text);
    }
    // The other names only lead a unit to calls, which are contexts themselves.
    for (const NameOccurrence &Occurrence : Occurrences)
      if (Occurrence.OwnedBy.hasGroup() || findLegacyName(Occurrence.Name))
        Named.insert(Tree.regionOf(Occurrence.Where));
    for (const FileChange &Support : SupportFiles)
      Texts.insert(Support.After);
    llvm::StringSet<> Words;
    for (const std::string &Text : Texts)
      for (const RawToken &Token : lexRaw(Text))
        Words.insert(Token.Text);
    for (FileId File = 0; File < Tree.size(); ++File)
      for (const MacroDefinition &Macro : Tree[File].Directives.Macros)
        if (Words.contains(Macro.Name))
          Named.insert(Tree.regionOf({File, Macro.Begin}));
  }

  bool isEdited(FileId File) const { return Edited.contains(File); }

  std::vector<Context> contextsOf(unsigned Parse) const {
    const UnitFacts &Facts = Edits.Linked.Parses[Parse];
    const Unit &Parsed = Edits.Linked.Units[Facts.Unit];
    std::vector<Context> All;
    const std::string Build = std::to_string(static_cast<int>(Parsed.Lang)) +
                              llvm::join(Parsed.Flags.Macros, "");
    for (const Region &Area : Facts.Active)
      if (isEdited(Area.first) || Named.contains(Area))
        All.push_back({{Area.first, Area.second}, {}, Build});
    for (const auto &[From, To, Directive] : Parsed.Includes.Edges)
      if (!Directive->AtFileScope)
        All.push_back({{From, Directive->Begin}, {}, "nested"});
    for (const ParseError &Error : Facts.Errors)
      if (isEdited(Error.Where.File))
        All.emplace_back(Error.Where, Site(), Error.Subject);
    for (const OverloadChoice &Choice : Facts.Overloads)
      if (isEdited(Choice.Callee.File))
        All.emplace_back(Choice.Call, Choice.Callee, "");
    for (const Site Field : Facts.FieldsOfValues)
      All.emplace_back(Field, Site(), "field");
    for (const SpecializationUse &Use : Facts.Specializations)
      All.emplace_back(Site(), Site(), Use.Spelling);

    std::set<TokenIndex> Values;
    for (const Mention &Use : Facts.Mentions) {
      const DeclaredReference &Declared = Facts.Textures[Use.Texture];
      All.emplace_back(Use.Name.FileLoc, Declared.NameToken.FileLoc,
                       Declared.Name +
                           llvm::join(Declared.Type.Arguments, ","));
      if (Use.Use == Mention::Value)
        Values.insert(Use.Name.Token);
    }
    for (const Call &Use : Facts.Calls) {
      if (Use.Callees.empty() || !Use.Arguments)
        continue;
      const auto Value = Values.upper_bound(Use.Arguments->Open.Token);
      if (!Edits.Planned.calleeOf({Parse, &Use}).Handles.empty() ||
          (Value != Values.end() && *Value < Use.Arguments->Close.Token))
        for (const unsigned Callee : Use.Callees)
          for (const Signature &Declared : Facts.Functions[Callee].Signatures)
            All.emplace_back(Use.At.FileLoc, Declared.Name.FileLoc,
                             Use.isGuessed() ? "guess" : "call");
    }
    return All;
  }

private:
  const EditSet &Edits;
  const SourceTree &Tree;
  std::set<FileId> Edited;
  /// The branches that name what changes, or define a word of the new text.
  std::set<Region> Named;
};

} // namespace

CheckCoverage coverEdits(const EditSet &Edits,
                         llvm::ArrayRef<NameOccurrence> Occurrences,
                         llvm::ArrayRef<FileChange> SupportFiles,
                         llvm::function_ref<bool(unsigned Parse)> IsWanted) {
  const ContextFinder Finder(Edits, Occurrences, SupportFiles);
  const llvm::ArrayRef<UnitFacts> Parses = Edits.Linked.Parses;
  std::vector<unsigned> Affected;
  for (const auto &[Parse, Facts] : llvm::enumerate(Parses))
    if (IsWanted(Parse) && llvm::any_of(Facts.Active, [&](const Region &Area) {
          return Finder.isEdited(Area.first);
        }))
      Affected.push_back(Parse);
  // Those that are needed anyway go first.
  std::ranges::stable_partition(Affected, [&](unsigned Parse) {
    return Finder.isEdited(Edits.Linked.Units[Parses[Parse].Unit].Main);
  });
  CheckCoverage Coverage;
  std::set<Context> Covered;
  for (const unsigned Parse : Affected) {
    const size_t Before = Covered.size();
    for (Context &Met : Finder.contextsOf(Parse))
      Covered.insert(std::move(Met));
    (Covered.size() > Before ? Coverage.Covering : Coverage.Repeating)
        .push_back(&Parses[Parse]);
  }
  return Coverage;
}

} // namespace tex2obj
