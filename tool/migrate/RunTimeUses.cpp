#include "tool/migrate/RunTimeUses.h"
#include "tool/runtime/SupportFiles.h"
#include "tool/scan/ForeignText.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

constexpr std::array<StringRef, 3> Lookups = {
    "cuModuleGetTexRef", "cuModuleGetSurfRef", "cuModuleGetFunction"};

class Finder {
public:
  explicit Finder(const Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree) {}

  std::vector<Refusal> run() {
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (Tree[Id].Editable && !isSupportFile(Tree[Id].Path))
        checkFile(Tree[Id]);
    checkUnboundTextures();
    return std::move(Found);
  }

private:
  /// The textures that a driver API call at \p At may look up.
  std::vector<unsigned> lookedUp(const SourceFile &File, size_t At) const {
    const ArrayRef<RawToken> Tokens = File.tokens();
    StringRef Name;
    for (size_t Next = At + 2;
         Next < Tokens.size() && Tokens[Next].Depth > Tokens[At].Depth; ++Next)
      if (Tokens[Next].Kind == RawToken::String)
        Name = Tokens[Next].Text.trim('"');
    std::vector<unsigned> Owners;
    if (Tokens[At] == "cuModuleGetFunction") {
      for (const auto &[Kernel, Id] : Planned.KernelReads)
        if (Linked.Routines[Kernel].first().Name == Name &&
            Linked.mayBeMeantIn(Id, File.Id))
          Owners.push_back(Id);
      return Owners;
    }
    const bool IsCompiled =
        llvm::any_of(Linked.Units.including(File.Id),
                     [&](UnitId Id) { return !Linked.Units[Id].IsOrphan; });
    for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots)) {
      const bool HostUsesIt = Each.isUsedOnHost();
      if ((Name.empty() ? !HostUsesIt && IsCompiled
                        : Each.first().Name == Name) &&
          (Linked.mayBeMeantIn(Id, File.Id) || !HostUsesIt))
        Owners.push_back(Id);
    }
    return Owners;
  }

  void checkLookup(const SourceFile &File, size_t At) {
    const RawToken &Token = File.tokens()[At];
    std::vector<unsigned> Owners = lookedUp(File, At);
    if (Owners.empty() && Token == "cuModuleGetFunction")
      return;
    std::string Message =
        inQuotes(Token.Text) + " finds by name what would change";
    if (!Owners.empty())
      Message +=
          " in " +
          llvm::sys::path::filename(
              Tree[Linked.Slots[Owners[0]].first().NameToken.Shown.File].Path)
              .str();
    Found.push_back(
        {std::move(Owners), Code::DriverApi, {File.Id, Token.Offset}, Message});
  }

  void checkString(Site Where, StringRef Text) {
    if (findReferenceDeclaration(Text) != StringRef::npos)
      Found.push_back({{},
                       Code::SourceInString,
                       Where,
                       "this string declares a reference"});
    llvm::SmallVector<StringRef> Match;
    if (!Text.contains('[') || !Operand.match(Text, &Match))
      return;
    for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
      if (Each.first().Name == Match[1] && Linked.mayBeMeantIn(Id, Where.File))
        Found.push_back({{static_cast<unsigned>(Id)},
                         Code::NoRoute,
                         Where,
                         "inline assembly names " + inQuotes(Match[1]) +
                             "; call a fetch function instead"});
  }

  void checkFile(const SourceFile &File) {
    const auto Mentions = [&](StringRef Each) { return File.mentions(Each); };
    const bool HasAssembly =
        Mentions("asm") || Mentions("__asm") || Mentions("__asm__");
    if (!HasAssembly && llvm::none_of(Lookups, Mentions) &&
        !StringRef(File.Text).contains("texture") &&
        !StringRef(File.Text).contains("surface"))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
      const Site Where{File.Id, Token.Offset};
      const bool IsLookup = llvm::is_contained(Lookups, Token.Text) && At > 0 &&
                            At + 1 < Tokens.size() && Tokens[At + 1] == "(";
      if ((Token.Kind != RawToken::String && !IsLookup) ||
          isDead(Tree.conditionsAt(Where)))
        continue;
      if (IsLookup)
        checkLookup(File, At);
      else
        checkString(Where, Token.Text);
    }
  }

  /// The textures of kernels that only a loader can reach: they have a plain
  /// symbol, and no launch, address or prototype.
  std::map<SlotId, RoutineId> findLoadableKernels() const {
    std::set<unsigned> Launched;
    for (const Ref<Call> &Each : Linked.Calls)
      Launched.insert(
          Planned
              .ScopeIds[Linked.routineOf(Each.Parse, Each->Callees.front())]);
    std::map<SlotId, RoutineId> Loadable;
    for (const auto &[Kernel, Id] : Planned.KernelReads) {
      const Scope &Own = Planned.Scopes[Planned.ScopeIds[Kernel]];
      if (!Launched.contains(Planned.ScopeIds[Kernel]) && !Own.Fixed &&
          Own.Members.size() == 1 &&
          llvm::all_of(
              Linked.Routines[Kernel].Versions, [](Ref<Function> Each) {
                return Each->IsExternC &&
                       llvm::all_of(Each->Signatures,
                                    std::mem_fn(&Signature::IsDefinition));
              }))
        Loadable.emplace(Id, Kernel);
    }
    return Loadable;
  }

  /// With no use on the host, a texture may be bound from outside C++.
  void checkUnboundTextures() {
    std::set<unsigned> Unbound;
    for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
      if (Each.isRead() && !Each.isUsedOnHost())
        Unbound.insert(Id);
    for (const Refusal &Each : Found)
      for (const unsigned Id : Each.Owners)
        Unbound.erase(Id);
    for (const auto &[Id, Kernel] : findLoadableKernels())
      if (Unbound.contains(Id))
        Found.push_back({{Id},
                         Code::DriverApi,
                         Linked.Slots[Id].first().NameToken.Shown,
                         "nothing here binds " +
                             inQuotes(Linked.Slots[Id].first().Name) +
                             " or launches " +
                             inQuotes(Linked.Routines[Kernel].first().Name) +
                             ", so a loader must find them by name"});
  }

  const Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  /// The `[image, {` of PTX's texture and surface instructions.
  const llvm::Regex Operand{"\\[ *([[:alpha:]_][[:alnum:]_]*) *, *[{%]"};
  std::vector<Refusal> Found;
};

} // namespace

std::vector<Refusal> refuseRunTimeUses(const Plan &Planned) {
  return Finder(Planned).run();
}

} // namespace tex2obj
