// With --arch sm_80,sm_90:
//
//   SMS ?= 35 52 80          ->  SMS ?= 90 80
//   -arch=sm_30              ->  -arch=sm_80, whose PTX runs on the later one
//   -gencode ...code=sm_30   ->  one such clause for each

#include "tool/buildfiles/ArchitectureItems.h"
#include "tool/buildfiles/Reviews.h"
#include "tool/model/Removals.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;
using Item = ArchitectureItem;

bool isRejected(const Item &Named) {
  return llvm::any_of(Named.Numbers, [](StringRef Number) {
    return architectureNumber(Number) < OldestArchitecture;
  });
}

bool makesMachineCode(const Item &Named) {
  return llvm::any_of(Named.Targets, [](StringRef Target) {
    return Target.starts_with("sm_");
  });
}

/// What \p Old makes, for the architecture \p Wanted.
std::vector<std::string> targetsOf(const Item &Old, StringRef Wanted) {
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Targets;
  for (const StringRef Target : Old.Targets)
    Targets.insert((Target.split('_').first + "_" + Wanted).str());
  return Targets.takeVector();
}

std::string respell(const Item &Old, StringRef Wanted) {
  const StringRef First = Old.Numbers.front(), Last = Old.Numbers.back();
  const StringRef Before = spanning(Old.Text, First.take_front(0));
  StringRef After = Old.Text.drop_front(Last.end() - Old.Text.begin());
  std::string Number = Wanted.str();
  if (Old.Kind == Item::Clause) {
    const StringRef Code =
        StringRef(First.end(), Old.Numbers[1].begin() - First.end());
    Number += Code.drop_back(Old.Targets.front().size() - Old.Numbers[1].size())
                  .str() +
              llvm::join(targetsOf(Old, Wanted), ",");
  } else if (First.contains('.')) {
    Number.insert(Wanted.rtrim("af").size() - 1, ".");
  }
  if (After.starts_with("("))
    After = After.split(')').second;
  return (Before + Number + After).str();
}

class ListEditor {
public:
  ListEditor(BuildFile &File, ArrayRef<std::string> Wanted)
      : File(File), Wanted(Wanted) {}

  void run(ArrayRef<Item> Items) {
    while (!Items.empty()) {
      size_t Size = 1;
      while (Size < Items.size() && continues(Items[Size - 1], Items[Size]))
        ++Size;
      if (const ArrayRef<Item> List = Items.take_front(Size);
          llvm::any_of(List, isRejected))
        review(List);
      Items = Items.drop_front(Size);
    }
  }

private:
  static StringRef gapBetween(const Item &First, const Item &Second) {
    return {First.Text.end(),
            static_cast<size_t>(Second.Text.begin() - First.Text.end())};
  }
  StringRef before(const Item &Named) const {
    return spanning(File.lineAround(Named.Text), Named.Text.take_front(0));
  }
  StringRef after(const Item &Named) const {
    const StringRef End = Named.Text.take_back(0);
    return spanning(End, File.lineAround(End)).rtrim();
  }

  /// The one line that reads the Make variable; empty if there are more.
  StringRef onlyUseOf(StringRef Variable) const {
    const std::string Use = ("$(" + Variable + ")").str();
    return File.code().count(Use) == 1
               ? File.lineAround(File.code().substr(File.code().find(Use)))
               : "";
  }

  /// Whether the two always reach the same command.
  bool continues(const Item &First, const Item &Second) const {
    const StringRef Gap = gapBetween(First, Second);
    if (First.Kind != Second.Kind)
      return false;
    const bool LineEndsList =
        File.Language == BuildFile::Make || File.Language == BuildFile::Shell;
    if (Gap.ltrim(" \t\r\n\\;,\"'").empty())
      return !LineEndsList || Gap.count('\n') <= Gap.count('\\');
    // `FLAGS += clause` on each line, or a variable for each that one line
    // joins.
    const StringRef Head = before(Second),
                    Variable = File.variableBefore(Second.Text);
    if (Variable.empty() || after(First) != after(Second) ||
        !Gap.drop_front(after(First).size())
             .drop_back(std::min(Head.size(), Gap.size() - after(First).size()))
             .trim()
             .empty())
      return false;
    if (const StringRef Earlier = File.variableBefore(First.Text);
        Earlier != Variable)
      return !onlyUseOf(Variable).empty() &&
             onlyUseOf(Variable).begin() == onlyUseOf(Earlier).begin();
    return Head.contains("+=") || Head.contains("APPEND") ||
           Head.count(Variable) > 1;
  }

  /// The option that it is the value of, such as `-arch`; empty for none.
  StringRef optionBefore(const Item &Named) const {
    const StringRef Before =
        spanning(File.code(), Named.Text.take_front(0)).rtrim("= \t\\;,\"'[");
    for (const StringRef Option :
         {"-arch", "--gpu-architecture", "--gpu-name", "-code", "--gpu-code"})
      if (Before.ends_with(Option))
        return Option;
    return "";
  }

  /// `ifeq ($(GPU),sm_30)` makes the value a choice among the file's branches.
  bool isCompared(StringRef Variable, ArrayRef<Item> List) const {
    return llvm::any_of(llvm::split(File.code(), '\n'), [&](StringRef Line) {
      return Line.contains(Variable) && File.isInCondition(Line) &&
             llvm::any_of(List, [&](const Item &Named) {
               return Line.contains(Named.Text);
             });
    });
  }

  /// What goes between two items; none if the place takes only one.
  std::optional<std::string> separatorOf(ArrayRef<Item> List) const {
    const Item &First = List.front();
    if (List.size() > 1)
      if (const StringRef Gap = gapBetween(First, List[1]);
          Gap == File.original(Gap) &&
          File.variableBefore(First.Text) == File.variableBefore(List[1].Text))
        return Gap.str();
    if (List.size() > 1 && First.Kind != Item::Clause)
      return gapBetween(First, List[1]).str();
    const std::string Variable = File.variableBefore(First.Text).upper();
    const bool IsQuoted =
        before(First).ends_with("\"") || before(First).ends_with("'");
    if (File.Language == BuildFile::Xml && !First.Text.starts_with("-"))
      return First.Kind == Item::Clause ? std::optional(";") : std::nullopt;
    if (First.Kind == Item::Clause
            ? !First.Text.starts_with("-")
            : !optionBefore(First).empty() ||
                  (!Variable.ends_with("S") &&
                   !StringRef(Variable).contains("LIST") &&
                   !StringRef(Variable).contains("_BIN")))
      return optionBefore(First).ends_with("code") ? std::optional(",")
                                                   : std::nullopt;
    if (const StringRef Inner =
            First.Text
                .drop_while([](char C) { return C == '-' || llvm::isAlpha(C); })
                .split("arch=")
                .first;
        First.Kind == Item::Clause && Inner != "=")
      return Inner.str();
    if (File.Language == BuildFile::Python && IsQuoted)
      return (before(First).take_back() + ", " + before(First).take_back())
          .str();
    return File.Language == BuildFile::CMake && First.Kind != Item::Clause &&
                   IsQuoted
               ? ";"
               : " ";
  }

  /// The oldest serves where only one fits, since later GPUs run its PTX.
  ArrayRef<std::string> wantedFor(const Item &Old, ArrayRef<Item> List,
                                  bool TakesSeveral) const {
    if (makesMachineCode(Old))
      return TakesSeveral ? Wanted : Wanted.take_front();
    return llvm::any_of(List, makesMachineCode) ? Wanted.take_back()
                                                : Wanted.take_front();
  }

  void edit(ArrayRef<Item> List) {
    const std::optional<std::string> Separator = separatorOf(List);
    std::set<std::string> Present;
    for (const Item &Named : List)
      if (!isRejected(Named))
        Present.insert(Named.Targets.begin(), Named.Targets.end());
    std::string Result;
    for (const auto &[Index, Old] : llvm::enumerate(List)) {
      std::vector<std::string> Items;

      if (!isRejected(Old))
        Items.push_back(File.original(Old.Text).str());
      else
        for (const StringRef Number :
             wantedFor(Old, List, Separator.has_value())) {
          const size_t Known = Present.size();
          for (const std::string &Target : targetsOf(Old, Number))
            Present.insert(Target);
          if (Present.size() > Known)
            Items.push_back(respell(Old, Number));
        }
      if (!Items.empty() && !Result.empty())
        Result += File.original(gapBetween(List[Index - 1], Old));
      Result += llvm::join(Items, Separator.value_or(""));
    }
    File.replace(spanning(List.front().Text, List.back().Text), Result);
  }

  void review(ArrayRef<Item> List) {
    const Item &First = List.front();
    const bool IsFlag =
        First.Kind == Item::Clause || !optionBefore(First).empty();
    if (File.isInMessage(First.Text) ||
        (!IsFlag && File.isInCondition(First.Text)))
      return;
    const StringRef Variable = File.variableBefore(First.Text);
    const bool IsAssigned =
        !Variable.empty() && !llvm::isDigit(Variable.front()) &&
        (First.Kind == Item::Number || File.Language == BuildFile::CMake ||
         StringRef(Variable.end(), First.Text.begin() - Variable.end())
             .contains('='));
    const bool CanEdit = IsFlag || (IsAssigned && !isCompared(Variable, List));
    if (CanEdit && !Wanted.empty())
      return edit(List);
    const char *Fix =
        CanEdit ? "use sm_75 or later; `--arch sm_80` makes the change"
                : "where nvcc is given it, use sm_75 or later";
    for (const Item &Named : List)
      if (isRejected(Named))
        File.note(
            Named.Numbers.front(), Code::RemovedFeature,
            "CUDA 13 cannot build for 'sm_" +
                std::to_string(architectureNumber(Named.Numbers.front())) +
                "': " + Fix,
            BuildStop{"architectures that CUDA 13 rejects", Fix});
  }

  BuildFile &File;
  const ArrayRef<std::string> Wanted;
};

void noteComputed(BuildFile &File, StringRef Where) {
  const char *Fix = "see that it comes to sm_75 or later";
  if (!File.isInMessage(Where) && !File.isInCondition(Where))
    File.note(
        Where, Code::BuildChange,
        std::string("this architecture is computed: ") + Fix,
        BuildStop{"architectures that are computed, and may be too old", Fix});
}

} // namespace

void reviewArchitectures(BuildReview &Review) {
  // The second picks from nvcc's help, and cuts sm_100 to sm_10.
  static const llvm::Regex Selected(
      R"(cuda_select_nvcc_arch_flags *\(|(sm|compute)_(\[0-9\]){2}[^[*+])",
      llvm::Regex::IgnoreCase);
  const ArchitectureVariables Variables(Review.Files);
  llvm::StringSet<> GivenNumbers;
  for (BuildFile &File : Review.Files) {
    const std::vector<Item> Items = findArchitectures(File, Variables);
    for (const Item &Named : Items)
      if (Named.Kind == Item::Number)
        GivenNumbers.insert(File.variableBefore(Named.Text));
    ListEditor(File, Review.Options.Architectures).run(Items);
  }
  for (BuildFile &File : Review.Files) {
    for (const Match &Groups : findComputedArchitectures(File))
      if (const llvm::StringSet<> Sources =
              Variables.sourcesOf(File, Groups.back());
          llvm::none_of(Sources.keys(), [&](StringRef Name) {
            return GivenNumbers.contains(Name);
          }))
        noteComputed(File, Groups[0]);
    for (const StringRef Word : {"_arch_flags", "_ARCH_FLAGS", "_[0-9]"})
      for (const Match &Groups : File.findAll(Selected, Word))
        noteComputed(File, Groups[0]);
  }
}

} // namespace tex2obj
