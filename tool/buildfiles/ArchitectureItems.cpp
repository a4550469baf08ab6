#include "tool/buildfiles/ArchitectureItems.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// Not a piece of a file's name, a path or a longer word.
bool standsAlone(const BuildFile &File, StringRef Part) {
  const StringRef All = File.code();
  const char Before = Part.begin() == All.begin() ? ' ' : Part.begin()[-1];
  const char After = Part.end() == All.end() ? ' ' : *Part.end();
  return !isWordCharacter(Before) && !isWordCharacter(After) &&
         !StringRef("./-$").contains(Before) &&
         !StringRef("./").contains(After);
}

bool isNamedForArchitectures(StringRef Name) {
  const std::string Upper = Name.upper();
  const auto Has = [&](StringRef Word) {
    return StringRef(Upper).contains(Word);
  };
  const auto HasAny = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(Words, Has);
  };
  return Upper == "SMS" || (HasAny({"CUDA", "GPU", "NVCC"}) &&
                            HasAny({"ARCH", "CAPAB", "_SM", "COMPUTE"}) &&
                            !HasAny({"BIT", "VERSION", "MIN", "MAX", "MAJOR"}));
}

/// Takes a `-gencode` before it, and the quotes around its list of code.
StringRef wholeClause(const BuildFile &File, const Match &Groups) {
  const StringRef Opening = Groups[1];
  const StringRef Clause(
      Groups[0].begin(),
      std::min<size_t>(Groups[0].size() + Opening.size(),
                       File.code().end() - Groups[0].begin()));
  const StringRef Before =
      spanning(File.code(), Clause.take_front(0)).rtrim("= \t\r\n\\;,\"'");
  for (const StringRef Flag : {"-gencode", "--generate-code"})
    if (Before.ends_with(Flag))
      return spanning(Before.take_back(Flag.size()), Clause);
  return Clause;
}

void addNames(const BuildFile &File, std::vector<ArchitectureItem> &Items) {
  static const llvm::Regex Name("(sm|compute)_([0-9]{2,3}[af]?)"),
      Clause(
          R"(arch=compute_[0-9]+[af]?,code=([[\"']*)(,?(sm|compute)_[0-9]+[af]?)+)"),
      Pair("compute_[0-9]+[af]?,(sm|compute)_[0-9]+[af]?");
  std::vector<StringRef> Clauses;
  for (const Match &Groups : File.findAll(Clause, "arch="))
    Clauses.push_back(wholeClause(File, Groups));
  if (File.Language == BuildFile::Xml && Clauses.empty())
    for (const Match &Groups : File.findAll(Pair, "compute_"))
      Clauses.push_back(Groups[0]);
  std::vector<Match> Names = File.findAll(Name, "sm_");
  for (Match &Groups : File.findAll(Name, "compute_"))
    if (!File.lineAround(Groups[0]).contains("sm_"))
      Names.push_back(std::move(Groups));
  llvm::sort(Names, [](const Match &A, const Match &B) {
    return A[0].begin() < B[0].begin();
  });
  const auto *Around = Clauses.data(), *Past = Around + Clauses.size();
  for (const Match &Groups : Names) {
    while (Around != Past && Around->end() <= Groups[0].begin())
      ++Around;
    if (Around == Past || Groups[0].begin() < Around->begin()) {
      if (standsAlone(File, Groups[0]))
        Items.push_back({ArchitectureItem::Name,
                         Groups[0],
                         {Groups[2]},
                         {Groups[0].str()}});
    } else if (Items.empty() || Items.back().Text.begin() != Around->begin()) {
      // The first name of a clause is what the code is compiled from.
      Items.push_back({ArchitectureItem::Clause, *Around, {Groups[2]}});
    } else {
      Items.back().Numbers.push_back(Groups[2]);
      Items.back().Targets.push_back(Groups[0].str());
    }
  }
}

bool isKnownArchitecture(unsigned Number) {
  return llvm::is_contained({10, 11, 12, 13,  20,  21,  30,  32,  35, 37, 50,
                             52, 53, 60, 61,  62,  70,  72,  75,  80, 86, 87,
                             88, 89, 90, 100, 101, 103, 110, 120, 121},
                            Number);
}

void addNumbers(const BuildFile &File, const ArchitectureVariables &Variables,
                std::vector<ArchitectureItem> &Items) {
  static const llvm::Regex Number(
      R"(^([0-9]{1,2}\.?[0-9][af]?)(\([0-9.]+\))?(\+PTX|-real|-virtual)?)");
  StringRef Previous;
  for (StringRef Rest = File.code();
       !(Rest = Rest.drop_until(llvm::isDigit)).empty();) {
    const StringRef Digits = Rest.take_while(llvm::isDigit), Start = Rest;
    Rest = Rest.drop_front(Digits.size());
    const bool Continues =
        Previous.data() && Previous.end() <= Start.begin() &&
        StringRef(Previous.end(), Start.begin() - Previous.end())
            .ltrim(" \t\r\n\\;,\"'")
            .empty();
    Match Groups;
    if ((!Continues &&
         !Variables.holdsNumbers(File, File.variableBefore(Start))) ||
        !Number.match(Start.take_front(24), &Groups) ||
        !standsAlone(File, Groups[0]) ||
        !isKnownArchitecture(architectureNumber(Groups[1])))
      continue;
    const std::string Plain = std::to_string(architectureNumber(Groups[1]));
    Items.push_back({ArchitectureItem::Number,
                     Groups[0],
                     {Groups[1]},
                     {(Groups[3] == "-virtual" ? "compute_" : "sm_") + Plain}});
    Previous = Groups[0];
    Rest = Start.drop_front(Previous.size());
  }
}

} // namespace

unsigned architectureNumber(StringRef Written) {
  unsigned Number = 0;
  for (const char Character : Written)
    if (llvm::isDigit(Character))
      Number = (Number * 10) + (Character - '0');
  return Number;
}

std::vector<Match> findComputedArchitectures(const BuildFile &File) {
  static const llvm::Regex Computed(
      R"((sm|compute)_(\$+[({]?|@|%|\{|["'] *\+)([A-Za-z_][A-Za-z0-9_]*)?)");
  std::vector<Match> Matches = File.findAll(Computed, "sm_");
  llvm::append_range(Matches, File.findAll(Computed, "compute_"));
  std::erase_if(Matches, [&](const Match &Groups) {
    return Groups[1].begin() != File.code().begin() &&
           !StringRef(" \t=,\"'[;").contains(Groups[1].begin()[-1]);
  });
  return Matches;
}

ArchitectureVariables::ArchitectureVariables(const BuildFiles &Files) {
  static const llvm::Regex Use(
      R"((\$[({]?|IN LISTS +)([A-Za-z_][A-Za-z0-9_]*))");
  for (const BuildFile &File : Files) {
    const std::vector<Match> Computed = findComputedArchitectures(File);
    if (Computed.empty())
      continue;
    for (const StringRef Word : {"$", "IN LISTS"})
      for (const Match &Groups : File.findAll(Use, Word))
        Sources[&File][File.variableBefore(Groups[0])].push_back(Groups[2]);
    for (const Match &Groups : Computed)
      for (const llvm::StringSet<> Names = sourcesOf(File, Groups.back());
           const StringRef Name : Names.keys())
        (Name.size() > 3 && Name == Name.upper() ? Shared : Local[&File])
            .insert(Name);
  }
}

llvm::StringSet<> ArchitectureVariables::sourcesOf(const BuildFile &File,
                                                   StringRef Name) const {
  llvm::StringSet<> Names;
  const auto Known = Sources.find(&File);
  for (llvm::SmallVector<StringRef> Pending{Name}; !Pending.empty();)
    if (const StringRef Next = Pending.pop_back_val();
        !Next.empty() && Names.insert(Next).second && Known != Sources.end())
      llvm::append_range(Pending, Known->second.lookup(Next));
  return Names;
}

bool ArchitectureVariables::holdsNumbers(const BuildFile &File,
                                         StringRef Name) const {
  const auto Own = Local.find(&File);
  return Shared.contains(Name) ||
         (Own != Local.end() && Own->second.contains(Name)) ||
         isNamedForArchitectures(Name);
}

std::vector<ArchitectureItem>
findArchitectures(const BuildFile &File,
                  const ArchitectureVariables &Variables) {
  std::vector<ArchitectureItem> Items;
  addNames(File, Items);
  if (File.Language != BuildFile::Xml)
    addNumbers(File, Variables, Items);
  llvm::sort(Items, [](const ArchitectureItem &A, const ArchitectureItem &B) {
    return A.Text.begin() < B.Text.begin();
  });
  return Items;
}

} // namespace tex2obj
