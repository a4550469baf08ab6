#include "tool/migrate/RunTimeUses.h"
#include "tool/inputs/FileKinds.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Assembly.h"
#include "tool/scan/ForeignText.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

class Finder {
public:
  explicit Finder(const Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree) {}

  std::vector<Refusal> run() {
    for (const UnitFacts &Facts : Linked.Parses)
      for (const Mention &Use : Facts.Mentions)
        if (Use.Use == Mention::InAssembly)
          Operands.insert(Use.Name.SpellingLoc.Begin);
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      CanCompile |= mayCompileSource(Tree[Id].Text);
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (Tree[Id].Editable && !isSupportFile(Tree[Id].Path))
        checkFile(Tree[Id]);
    checkUnboundTextures();
    return std::move(Refusals);
  }

private:
  /// A kernel that cuModuleGetFunction finds is launched with no handle.
  void checkLookup(const SourceFile &File, size_t At) {
    const ArrayRef<RawToken> Tokens = File.tokens();
    StringRef Name;
    for (size_t Next = At + 2;
         Next < Tokens.size() && Tokens[Next].Depth > Tokens[At].Depth; ++Next)
      if (Tokens[Next].Kind == RawToken::String)
        Name = Tokens[Next].Text.trim('"');
    for (const auto &[Kernel, Id] : Planned.KernelReads)
      if (Linked.Functions[Kernel].first().Name == Name &&
          Linked.mayBeMeantIn(Id, File.Id) &&
          !Planned.References[Id].IsFoundByName)
        Refusals.push_back(
            {{Id},
             Code::DriverApi,
             {File.Id, Tokens[At].Offset},
             inQuotes(Tokens[At].Text) +
                 " finds by name what would change in " +
                 llvm::sys::path::filename(
                     Tree[Linked.References[Id].first().NameToken.FileLoc.File]
                         .Path)
                     .str()});
  }

  void checkString(Site Where, StringRef Text) {
    if (findReferenceDeclaration(Text) != StringRef::npos)
      Refusals.push_back(
          {{},
           CanCompile ? Code::SourceInString : Code::DeclarationInString,
           Where,
           "this string declares a reference"});
    if (endsBeforeTextureOperand(Text))
      for (const ReferenceId Id : Linked.References.ids())
        if (Linked.mayBeMeantIn(Id, Where.File))
          Refusals.push_back({{Id},
                              Code::NoRoute,
                              Where,
                              "inline assembly may name a reference in its "
                              "next string; write the name in this one"});
    for (const StringRef Name : findTextureOperands(Text)) {
      const Site Operand{
          Where.File,
          Where.Offset + static_cast<uint32_t>(Name.begin() - Text.begin())};
      for (const auto &[Id, Declared] : Linked.References.withIds())
        if (Declared.first().Name == Name &&
            Linked.mayBeMeantIn(Id, Where.File) && !Operands.contains(Operand))
          Refusals.push_back({{Id},
                              Code::NoRoute,
                              Where,
                              "inline assembly names " + inQuotes(Name) +
                                  ", and cannot take an operand here; call a "
                                  "fetch function instead"});
    }
  }

  void checkFile(const SourceFile &File) {
    const auto Mentions = [&](StringRef Word) { return File.mentions(Word); };
    const bool HasAssembly =
        Mentions("asm") || Mentions("__asm") || Mentions("__asm__");
    if (!HasAssembly &&
        llvm::none_of(NamedCalls,
                      [&](const CallRow &Row) {
                        return Row.second == CallEffect::FindsKernel &&
                               Mentions(Row.first);
                      }) &&
        !StringRef(File.Text).contains("texture") &&
        !StringRef(File.Text).contains("surface"))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
      const Site Where{File.Id, Token.Offset};
      const bool IsLookup =
          effectOfCall(Token.Text) == CallEffect::FindsKernel && At > 0 &&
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
      if (Declared.isRead() && !Declared.isUsedOnHost() &&
          !Planned.References[Id].IsFoundByName)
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
  /// The names in assembly that become operands.
  std::set<Site> Operands;
  bool CanCompile = false;
  std::vector<Refusal> Refusals;
};

} // namespace

bool isLiftedByLeave(const Program &Linked, const Refusal &Finding) {
  return Finding.Id == Code::DriverApi && !Finding.Owners.empty() &&
         llvm::all_of(Finding.Owners, [&](Owner Refused) {
           return Refused.isReference() &&
                  !Linked.References[Refused.reference()].isUsedOnHost();
         });
}

void offerByName(Plan &Planned) {
  std::optional<Refusal> Offer;
  std::erase_if(Planned.Findings, [&](const Refusal &Finding) {
    if (!isLiftedByLeave(Planned.Linked, Finding))
      return false;
    if (Offer)
      llvm::append_range(Offer->Owners, Finding.Owners);
    else
      Offer = Finding;
    return true;
  });
  if (!Offer)
    return;
  Offer->Message += "; `--by-name` migrates the kernel files, and lists what "
                    "to change in the host";
  Planned.Findings.push_back(*Offer);
}

std::vector<Refusal> refuseRunTimeUses(const Plan &Planned) {
  return Finder(Planned).run();
}

} // namespace tex2obj
