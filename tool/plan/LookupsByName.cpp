// A reference that the driver API finds by name becomes a device-side variable
// of that name. Each call of the programs that look it up must then go through
// the support code, so they and all that they look up are migrated together.

#include "tool/model/DriverCalls.h"
#include "tool/model/SupportFiles.h"
#include "tool/plan/Plan.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/ControlFlow.h"
#include "tool/scan/Declarators.h"
#include "tool/scan/Definitions.h"
#include "tool/scan/PastedNames.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

struct DriverName {
  Span Where;
  StringRef Text;
  DriverCall Kind;
  bool IsCalled;
  /// Of a lookup, unless the name is computed.
  StringRef Sought;
};

void addDriverNames(const SourceTree &Tree, const SourceFile &File,
                    std::vector<DriverName> &Names) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
    const RawToken &Token = Tokens[At];
    // As in `dlsym(driver, "cuLaunchKernel")`, but not in a message.
    const bool IsLoaded =
        Token.Kind == RawToken::String && At > 3 &&
        llvm::any_of(Tokens.slice(At - 4, 4), [](const RawToken &Before) {
          return Before == "dlsym" || Before.Text.ends_with("GetProcAddress");
        });
    const StringRef Text = IsLoaded ? Token.Text.trim('"') : Token.Text;
    const DriverCall Kind = classifyDriverCall(Text);
    if (Kind == DriverCall::Unrelated ||
        isDead(Tree.conditionsAt({File.Id, Token.Offset})))
      continue;
    ArrayRef<RawToken> Rest = Tokens.drop_front(At + 1);
    DriverName Name{spanOf(File.Id, Token), Text, Kind,
                    !IsLoaded && Rest.front() == "(" &&
                        Tokens[At - 1] != "define" && Tokens[At - 1] != "." &&
                        Tokens[At - 1] != "->" && Tokens[At - 1] != "CUDAAPI" &&
                        isBeingDeclared(Tokens, At) != Truth::Yes};
    if (Name.IsCalled && Kind == DriverCall::Lookup)
      if (const auto Arguments = takeList(Rest);
          !Arguments.empty() && Arguments.back().size() == 1 &&
          Arguments.back().front().Kind == RawToken::String)
        Name.Sought = Arguments.back().front().Text.trim('"');
    Names.push_back(Name);
  }
}

/// The function or class that takes the list after the name at \p At, unless
/// it is known to launch nothing behind the support code's back.
StringRef calleeAt(ArrayRef<RawToken> Tokens, size_t At) {
  const RawToken &Before = Tokens[At - 1];
  const bool IsDeclared = isBeingDeclared(Tokens, At) == Truth::Yes;
  // A method may be a container's.
  if (!llvm::is_contained({"(", "{"}, Tokens[At + 1].Text) ||
      isKeywordBeforeBracket(Tokens[At].Text) ||
      llvm::is_contained({".", "->", ":", ","}, Before.Text) ||
      (IsDeclared && Before.Kind != RawToken::Identifier))
    return {};
  At -= IsDeclared;
  const StringRef Name = Tokens[At].Text;
  const bool IsKnown =
      Name == "auto" || Name.starts_with(SupportPrefix) ||
      (Name.starts_with(DriverPrefix) && !Name.starts_with("cudaLaunch")) ||
      (At > 1 && Tokens[At - 1] == "::" && Tokens[At - 2] == "std") ||
      effectOfCall(Name) == CallEffect::Harmless;
  return IsKnown ? StringRef() : Name;
}

class LookupPlanner {
public:
  explicit LookupPlanner(Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree) {}

  void run() {
    for (const ReferenceId Id : Linked.References.ids())
      if (isLoadedWithLeave(Id))
        findByName(Id);
    bool HasLookup = false;
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      HasLookup |= Tree[Id].mentions("cuModuleGetTexRef") ||
                   Tree[Id].mentions("cuModuleGetSurfRef");
    for (FileId Id = 0; HasLookup && Id < Tree.size(); ++Id)
      if (const SourceFile &File = Tree[Id];
          !isSupportFile(File.Path) && !Tree.isForeign({Id, 0}) &&
          !isDriversHeader(File) &&
          llvm::any_of(std::array{"Ref", "cuLaunch", "ArrayDestroy"},
                       [&](StringRef Part) {
                         return StringRef(File.Text).contains(Part);
                       }))
        addDriverNames(Tree, File, Names);
    for (FileId Id = 0; HasLookup && Id < Tree.size(); ++Id)
      if (Tree[Id].Editable && !isSupportFile(Tree[Id].Path))
        findEscapes(Tree[Id]);
    if (HasLookup)
      findPastedNames();
    for (const DriverName &Name : Names)
      if (Name.Kind == DriverCall::Lookup && Name.IsCalled &&
          Tree[Name.Where.Begin.File].Editable)
        planLookup(Name);
  }

private:
  /// A project may keep a copy of cuda.h.
  static bool isDriversHeader(const SourceFile &File) {
    return llvm::sys::path::filename(File.Path) == "cuda.h";
  }

  /// `GPU(LaunchKernel)` has no token to rename.
  void findPastedNames() {
    PastedNames Pasted(Tree);
    for (const StringRef Launch : DriverLaunches)
      for (const Site Use : Pasted.usesThatMaySpell(Launch))
        if (!isDead(Tree.conditionsAt(Use)))
          PastedLaunches.emplace(Use, Launch);
  }

  static bool definesClass(const SourceFile &File, StringRef Name) {
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 1; At + 1 < Tokens.size(); ++At)
      if (Tokens[At] == Name && Tokens[At + 1] != ";" &&
          llvm::is_contained({"struct", "class"}, Tokens[At - 1].Text))
        return true;
    return false;
  }

  bool isDefinedHere(StringRef Name) const {
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (const SourceFile &File = Tree[Id];
          File.mentions(Name) &&
          (definesClass(File, Name) ||
           llvm::any_of(File.Directives.Macros,
                        [&](const MacroDefinition &Macro) {
                          return Macro.Name == Name;
                        }) ||
           llvm::any_of(findFunctions(File), [&](const RawFunction &Defined) {
             return Defined.Name == Name;
           })))
        return true;
    return false;
  }

  /// After `CUfunction kernel`, the `launch` of `launch(kernel)` or the
  /// `Launcher` of `Launcher run{kernel}`, if no file has it.
  void findEscapes(const SourceFile &File) {
    const std::array<StringRef, 4> Types{"CUfunction", "CUmodule", "CUtexref",
                                         "CUsurfref"};
    if (llvm::none_of(Types,
                      [&](StringRef Type) { return File.mentions(Type); }))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    llvm::StringSet<> Handles;
    for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
      const RawToken &Token = Tokens[At];
      if (Token.Kind != RawToken::Identifier)
        continue;
      if (llvm::is_contained(Types, Tokens[At - 1].Text))
        Handles.insert(Token.Text);
      const StringRef Callee = calleeAt(Tokens, At);
      if (Callee.empty() || llvm::is_contained(Types, Callee))
        continue;
      ArrayRef<RawToken> Rest = Tokens.drop_front(At + 1);
      if (llvm::any_of(takeList(Rest),
                       [&](ArrayRef<RawToken> Argument) {
                         return Argument.size() == 1 &&
                                Handles.contains(Argument.front().Text);
                       }) &&
          !isDead(Tree.conditionsAt({File.Id, Token.Offset})) &&
          !isDefinedHere(Callee))
        Escapes.emplace(Site{File.Id, Token.Offset}, Callee);
    }
  }

  bool isLoadedWithLeave(ReferenceId Id) const {
    return Planned.Learned.LoadedByName.contains(Linked.keyOf(Id));
  }

  bool mayLink(FileId A, FileId B) const {
    const UnitList &Units = Linked.Units;
    return Units.including(A).empty() || Units.including(B).empty() ||
           llvm::any_of(Units.including(A), [&](UnitId Own) {
             return llvm::any_of(Units.including(B), [&](UnitId Other) {
               return Units.mayLink(Own, Other);
             });
           });
  }

  /// Whether a unit, which may be built as a module, has its own copy of the
  /// reference in an extern "C" kernel, and never binds it.
  bool hasCopyWithoutHost(const Reference &Subject) const {
    std::set<UnitId> Readers;
    for (const Ref<Mention> &Use : Subject.Mentions)
      if (Use->InDevice && Use->Function != None &&
          Linked.Parses[Use.Parse].Functions[Use->Function].IsExternC)
        llvm::set_union(Readers,
                        Linked.Units.including(Use->Name.FileLoc.File));
    for (const Ref<Mention> &Use : Subject.Mentions)
      if (!Use->InDevice)
        for (const UnitId Host : Linked.Units.including(Use->Name.FileLoc.File))
          Readers.erase(Host);
    return !Subject.IsShared && !Readers.empty();
  }

  std::vector<Owner> soughtBy(const DriverName &Lookup) const {
    const FileId File = Lookup.Where.Begin.File;
    std::vector<Owner> Sought;
    for (const auto &[Id, Declared] : Linked.References.withIds())
      if (Lookup.Sought.empty()
              ? !Declared.isUsedOnHost() || hasCopyWithoutHost(Declared)
              : (Declared.first().Name == Lookup.Sought ||
                 (Lookup.Sought.starts_with("_Z") &&
                  Lookup.Sought.contains(Declared.first().Name))) &&
                    (!Declared.isUsedOnHost() || hasCopyWithoutHost(Declared) ||
                     Linked.mayBeMeantIn(Id, File)))
        Sought.emplace_back(Id);
    return Sought;
  }

  void findByName(ReferenceId Id) {
    ReferencePlan &Chosen = Planned.References[Id];
    if (std::exchange(Chosen.IsFoundByName, true))
      return;
    Chosen.Passing = HandlePassing::DeviceVariable;
    Chosen.VariableKeepsName = true;
    const Reference &Subject = Linked.References[Id];
    for (const Ref<DeclaredReference> &Declared : Subject.Declarations) {
      const char *Why = nullptr;
      if (Subject.isUsedOnHost())
        Why = " is found by name, and used through the runtime API too";
      else if (Declared->Kind != DeclaredReference::Global ||
               Declared->Where.Nested ||
               (!Declared->Where.Namespace.empty() &&
                !Declared->Where.InExternC))
        Why = " is found by its mangled name; declare it at file scope";
      if (Why)
        Planned.Findings.push_back({{Id},
                                    Code::NoRoute,
                                    Declared->NameToken.FileLoc,
                                    inQuotes(Declared->Name) + Why});
    }
  }

  /// With the user's leave, what stops the host's migration is theirs to do.
  void object(const std::vector<Owner> &Sought, Site Where,
              const llvm::Twine &Cause, const llvm::Twine &Step) {
    if (!Sought.empty() && llvm::all_of(Sought, [&](Owner Each) {
          return isLoadedWithLeave(Each.reference());
        }))
      Planned.Findings.push_back({{},
                                  Code::HostChange,
                                  Where,
                                  (Cause + ": " + Step).str(),
                                  Sought.front()});
    else
      Planned.Findings.push_back({Sought, Code::DriverApi, Where, Cause.str()});
  }

  void planLookup(const DriverName &Lookup) {
    const Site Where = Lookup.Where.Begin;
    const std::vector<Owner> Sought = soughtBy(Lookup);
    if (Sought.empty())
      return refuseProgramOf(Lookup);
    for (const Owner Found : Sought) {
      findByName(Found.reference());
      Planned.Groups.join(Sought.front(), Found);
    }
    bool Launches = false;
    std::set<FileId> Loaders;
    for (const DriverName &Name : Names) {
      const Site Place = Name.Where.Begin;
      if (!mayLink(Where.File, Place.File))
        continue;
      if (Name.IsCalled && Name.Kind == DriverCall::Unsupported) {
        object(Sought, Place, inQuotes(Name.Text) + " has no replacement",
               "port this call by hand");
      } else if (Name.IsCalled && (Name.Kind != DriverCall::DestroysArray ||
                                   Tree[Place.File].Editable)) {
        Launches |= Name.Kind == DriverCall::Launch;
        const auto [Entry, IsNew] =
            Renamed.try_emplace(Name.Where, Sought.front());
        Planned.Groups.join(Entry->second, Sought.front());
        if (IsNew)
          Planned.DriverCalls.emplace_back(Name.Where,
                                           Sought.front().reference());
      } else if (Name.Kind != DriverCall::DestroysArray &&
                 Loaders.insert(Place.File).second) {
        object(Sought, Place,
               inQuotes(Name.Text) + " is named here, and not called",
               "calls made through this must go to tex2obj_driver.h, which "
               "must be linked with the driver");
      }
    }
    for (const auto &[Place, Callee] : Escapes)
      if (mayLink(Where.File, Place.File))
        object(Sought, Place,
               "a module, kernel or reference is handed to " +
                   inQuotes(Callee) + ", which is not defined under PATH",
               "its driver calls must go to tex2obj_driver.h");
    for (const auto &[Place, Launch] : PastedLaunches)
      if (mayLink(Where.File, Place.File))
        object(Sought, Place, "this macro may paste " + inQuotes(Launch),
               "call tex2objUpdate(function, stream) before the launch");
    if (!Launches)
      object(Sought, Where,
             "no launch was found in the program that makes this lookup",
             "call tex2objUpdate(function, stream) before each");
  }

  /// The setters that it shares with other lookups can serve only one kind.
  void refuseProgramOf(const DriverName &Lookup) {
    std::vector<Owner> Others;
    for (const DriverName &Name : Names)
      if (Name.Kind == DriverCall::Lookup && Name.IsCalled &&
          mayLink(Lookup.Where.Begin.File, Name.Where.Begin.File))
        llvm::append_range(Others, soughtBy(Name));
    object(Others, Lookup.Where.Begin,
           inQuotes(Lookup.Text) +
               " finds a reference that no kernel file here declares",
           "it will find none in a module that is not migrated");
    if (!Others.empty() &&
        Renamed.try_emplace(Lookup.Where, Others.front()).second)
      Planned.DriverCalls.emplace_back(Lookup.Where,
                                       Others.front().reference());
  }

  Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  std::vector<DriverName> Names;
  std::map<Span, Owner> Renamed;
  std::map<Site, StringRef> Escapes, PastedLaunches;
};

} // namespace

void findLookupsByName(Plan &Planned) { LookupPlanner(Planned).run(); }

} // namespace tex2obj
