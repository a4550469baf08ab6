// A reference that the driver API finds by name becomes a device-side variable
// of that name. Each call of the programs that look it up must then go through
// the support code, so they and all that they look up are migrated together.

#include "tool/plan/Plan.h"
#include "tool/scan/DriverUses.h"
#include "llvm/ADT/SetOperations.h"

namespace tex2obj {
namespace {

bool hasPlainSymbol(const DeclaredReference &Declared) {
  return Declared.Kind == DeclaredReference::Global && !Declared.Where.Nested &&
         (Declared.Where.Namespace.empty() || Declared.Where.InExternC);
}

class LookupPlanner {
public:
  explicit LookupPlanner(Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree),
        Uses(findDriverUses(Tree)) {}

  void run() {
    for (const ReferenceId Id : Linked.References.ids())
      if (isLoadedWithLeave(Id))
        findByName(Id);
    for (const DriverName &Name : Uses.Names)
      if (Name.Kind == DriverCall::Lookup && Name.IsCalled &&
          Tree[Name.Where.Begin.File].Editable)
        planLookup(Name);
  }

private:
  bool isLoadedWithLeave(ReferenceId Id) const {
    return Planned.Learned.LoadedByName.contains(Linked.keyOf(Id));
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
              ? (!Declared.isUsedOnHost() || hasCopyWithoutHost(Declared)) &&
                    (Uses.HasMangledName || hasPlainSymbol(Declared.first()))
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
      else if (!hasPlainSymbol(*Declared))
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
    for (const DriverName &Name : Uses.Names) {
      const Site Place = Name.Where.Begin;
      if (!Linked.Units.mayLinkFiles(Where.File, Place.File))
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
    for (const auto &[Place, Callee] : Uses.Escapes)
      if (Linked.Units.mayLinkFiles(Where.File, Place.File))
        object(Sought, Place,
               "a module, kernel or reference is handed to " +
                   inQuotes(Callee) + ", which is not defined under PATH",
               "its driver calls must go to tex2obj_driver.h");
    for (const auto &[Place, Launch] : Uses.PastedLaunches)
      if (Linked.Units.mayLinkFiles(Where.File, Place.File))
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
    for (const DriverName &Name : Uses.Names)
      if (Name.Kind == DriverCall::Lookup && Name.IsCalled &&
          Linked.Units.mayLinkFiles(Lookup.Where.Begin.File,
                                    Name.Where.Begin.File))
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
  const DriverUses Uses;
  std::map<Span, Owner> Renamed;
};

} // namespace

void findLookupsByName(Plan &Planned) { LookupPlanner(Planned).run(); }

} // namespace tex2obj
