#include "rules/Spelling.h"
#include "rules/HostStyle.h"
#include "tool/plan/HandleTypes.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using llvm::StringRef;

std::string Spelling::name(StringRef Suffix) const {
  const Program &Linked = Planned.Linked;
  const StringRef Alias = Linked.macroSpellingAt(Parse, At, Id);
  const StringRef Everywhere = Linked.References[Id].spelledName();
  const StringRef Stem = Alias.empty() ? Everywhere : Alias;
  if (Suffix.empty() || Stem == Linked.References[Id].first().Name)
    return (Stem + Suffix).str();
  return Stem != Everywhere &&
                 Linked.Tree.inMacroDefinition(At.SpellingLoc.Begin)
             ? (Stem + "##" + Suffix).str()
             : (PasteMacro + "(" + Stem + ", " + Suffix + ")").str();
}

std::string Spelling::handleIn(const SignatureClass &Within) const {
  return name(Within.nameOf(Id).substr(
      Planned.Linked.References[Id].first().Name.size()));
}

/// See tool/parse/distinct-handles.cuh.
static std::string distinct(ReferenceId Id) {
  return "__tex2obj_only<" + std::to_string(Id) + ">::";
}

std::string Spelling::take(StringRef Holder) const {
  const DeclaredReference &Declared = Planned.Linked.References[Id].first();
  if (Holder.empty())
    Holder = Declared.Qualified;
  std::string Named = Holder.drop_back(Declared.Name.size()).str() + name();
  Named = styleOf(Planned, Id).handleOf(Named, Planned.References[Id].Typed);
  // `(image.object)()` is safe from the project's macro of that name.
  if (const StringRef Call = Named;
      Call.ends_with("()") &&
      Planned.Linked.Units.definesMacro(At.FileLoc.File,
                                        Call.drop_back(2).rsplit('.').second))
    Named = ("(" + Call.drop_back(2) + ")()").str();
  return Planned.References[Id].HasDistinctType
             ? distinct(Id) + "wrap(" + Named + ")"
             : Named;
}

std::string Spelling::launchArgument(const LaunchArgument &From) const {
  if (From.Accessor == None)
    return take(From.Holder);
  const Accessor &Used = Planned.Accessors[From.Accessor];
  return (Used.Namespace.empty() ? "" : Used.Namespace + "::") + Used.Name +
         "()";
}

std::string Spelling::objectType() const {
  return Planned.Linked.References[Id].first().IsSurface
             ? "cudaSurfaceObject_t"
             : "cudaTextureObject_t";
}

std::string Spelling::handleType() const {
  return Planned.References[Id].HasDistinctType
             ? distinct(Id) + "For<" + realHandleType() + ">"
             : realHandleType();
}

std::string Spelling::realHandleType() const {
  const Reference &Passed = Planned.Linked.References[Id];
  const DeclaredReference &Declared = Passed.first();
  if (!Planned.References[Id].Typed)
    return objectType();
  if (const std::optional<std::string> Portable = portableHandleType(Passed);
      Portable && name() == Passed.spelledName())
    return *Portable;
  return "decltype(" +
         StringRef(Declared.Qualified).drop_back(Declared.Name.size()).str() +
         name() + ")::Handle";
}

std::string withSuffix(StringRef Stem, StringRef CamelSuffix) {
  return Stem.str() +
         (Stem.contains('_')
              ? "_" + llvm::convertToSnakeFromCamelCase(CamelSuffix)
              : CamelSuffix.str());
}

std::string LocalNames::make(const SourceFile &File, Site Statement,
                             const std::string &Wanted) {
  std::vector<Site> &Users = Taken[{File.Id, Wanted}];
  if (!llvm::is_contained(Users, Statement))
    Users.push_back(Statement);
  const size_t Number = llvm::find(Users, Statement) - Users.begin() + 1;
  std::string Name = Number == 1 ? Wanted : Wanted + std::to_string(Number);
  while (File.mentions(Name))
    Name += "_";
  return Name;
}

} // namespace tex2obj
