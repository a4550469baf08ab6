#include "tool/migrate/RunTimeUses.h"
#include "tool/inputs/FileKinds.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/ForeignText.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

bool findsByName(StringRef Function) {
  return llvm::is_contained(
      {CallEffect::FindsReference, CallEffect::FindsKernel},
      effectOfCall(Function));
}

class Finder {
public:
  explicit Finder(const Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree) {}

  std::vector<Refusal> run() {
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (Tree[Id].Editable && !isSupportFile(Tree[Id].Path))
        checkFile(Tree[Id]);
    checkUnboundTextures();
    return std::move(Refusals);
  }

private:
  /// The textures that a driver API call at \p At may look up.
  std::vector<Owner> lookedUp(const SourceFile &File, size_t At) const {
    const ArrayRef<RawToken> Tokens = File.tokens();
    StringRef Name;
    for (size_t Next = At + 2;
         Next < Tokens.size() && Tokens[Next].Depth > Tokens[At].Depth; ++Next)
      if (Tokens[Next].Kind == RawToken::String)
        Name = Tokens[Next].Text.trim('"');
    std::vector<Owner> Owners;
    if (effectOfCall(Tokens[At].Text) == CallEffect::FindsKernel) {
      for (const auto &[Kernel, Id] : Planned.KernelReads)
        if (Linked.Functions[Kernel].first().Name == Name &&
            Linked.mayBeMeantIn(Id, File.Id))
          Owners.emplace_back(Id);
      return Owners;
    }
    const bool IsCompiled = !Linked.Units.isOnlyInOrphans(File.Id);
    for (const auto &[Id, Declared] : Linked.References.withIds()) {
      const bool HostUsesIt = Declared.isUsedOnHost();
      if ((Name.empty() ? !HostUsesIt && IsCompiled
                        : Declared.first().Name == Name) &&
          (Linked.mayBeMeantIn(Id, File.Id) || !HostUsesIt))
        Owners.emplace_back(Id);
    }
    return Owners;
  }

  void checkLookup(const SourceFile &File, size_t At) {
    const RawToken &Token = File.tokens()[At];
    std::vector<Owner> Owners = lookedUp(File, At);
    if (Owners.empty() && effectOfCall(Token.Text) == CallEffect::FindsKernel)
      return;
    std::string Message =
        inQuotes(Token.Text) + " finds by name what would change";
    if (!Owners.empty())
      Message += " in " + llvm::sys::path::filename(
                              Tree[Linked.References[Owners[0].reference()]
                                       .first()
                                       .NameToken.FileLoc.File]
                                  .Path)
                              .str();
    Refusals.push_back(
        {std::move(Owners), Code::DriverApi, {File.Id, Token.Offset}, Message});
  }

  void checkString(Site Where, StringRef Text) {
    if (findReferenceDeclaration(Text) != StringRef::npos)
      Refusals.push_back({{},
                          Code::SourceInString,
                          Where,
                          "this string declares a reference"});
    llvm::SmallVector<StringRef> Match;
    if (!Text.contains('[') || !Operand.match(Text, &Match))
      return;
    for (const auto &[Id, Declared] : Linked.References.withIds())
      if (Declared.first().Name == Match[1] &&
          Linked.mayBeMeantIn(Id, Where.File))
        Refusals.push_back({{Id},
                            Code::NoRoute,
                            Where,
                            "inline assembly names " + inQuotes(Match[1]) +
                                "; call a fetch function instead"});
  }

  void checkFile(const SourceFile &File) {
    const auto Mentions = [&](StringRef Word) { return File.mentions(Word); };
    const bool HasAssembly =
        Mentions("asm") || Mentions("__asm") || Mentions("__asm__");
    if (!HasAssembly &&
        llvm::none_of(NamedCalls,
                      [&](const CallRow &Row) {
                        return findsByName(Row.first) && Mentions(Row.first);
                      }) &&
        !StringRef(File.Text).contains("texture") &&
        !StringRef(File.Text).contains("surface"))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
      const Site Where{File.Id, Token.Offset};
      const bool IsLookup = findsByName(Token.Text) && At > 0 &&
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

  /// A loader would have its name in a string. Units that name only unchanged
  /// functions are not parsed.
  bool isNamedInHostCode(StringRef Kernel) const {
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (Tree[Id].mentions(Kernel) &&
          languageOfSource(Tree[Id].Path) == Language::Cxx &&
          !Tree[Id].mentions("__global__"))
        return true;
    return false;
  }

  /// The textures of kernels that only a loader can reach: they have a plain
  /// symbol, and no launch, address or prototype.
  std::map<ReferenceId, FunctionId> findLoadableKernels() const {
    std::set<unsigned> Launched;
    for (const Ref<Call> &Use : Linked.Calls)
      Launched.insert(
          Planned.ClassIds[Linked.functionOf(Use.Parse, Use->Callees.front())]);
    std::map<ReferenceId, FunctionId> Loadable;
    for (const auto &[Kernel, Id] : Planned.KernelReads) {
      const SignatureClass &Own =
          Planned.SignatureClasses[Planned.ClassIds[Kernel]];
      if (!Launched.contains(Planned.ClassIds[Kernel]) && !Own.Frozen &&
          Own.Members.size() == 1 &&
          llvm::all_of(Linked.Functions[Kernel].Versions,
                       [](Ref<DeclaredFunction> Declared) {
                         return Declared->IsExternC &&
                                llvm::all_of(
                                    Declared->Signatures,
                                    std::mem_fn(&Signature::IsDefinition));
                       }))
        Loadable.emplace(Id, Kernel);
    }
    return Loadable;
  }

  /// With no use on the host, a texture may be bound from outside C++.
  void checkUnboundTextures() {
    std::set<Owner> Unbound;
    for (const auto &[Id, Declared] : Linked.References.withIds())
      if (Declared.isRead() && !Declared.isUsedOnHost())
        Unbound.insert(Id);
    for (const Refusal &Finding : Refusals)
      for (const Owner Refused : Finding.Owners)
        Unbound.erase(Refused);
    for (const auto &[Id, Kernel] : findLoadableKernels())
      if (Unbound.contains(Id) &&
          !isNamedInHostCode(Linked.Functions[Kernel].first().Name))
        Refusals.push_back(
            {{Id},
             Code::DriverApi,
             Linked.References[Id].first().NameToken.FileLoc,
             "nothing here binds " +
                 inQuotes(Linked.References[Id].first().Name) +
                 " or launches " +
                 inQuotes(Linked.Functions[Kernel].first().Name) +
                 ", so a loader must find them by name"});
  }

  const Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  /// The `[image, {` of PTX's texture and surface instructions.
  const llvm::Regex Operand{"\\[ *([[:alpha:]_][[:alnum:]_]*) *, *[{%]"};
  std::vector<Refusal> Refusals;
};

} // namespace

std::vector<Refusal> refuseRunTimeUses(const Plan &Planned) {
  return Finder(Planned).run();
}

} // namespace tex2obj
