#include "rules/Spelling.h"
#include "tool/plan/HandleTypes.h"
#include "llvm/ADT/StringExtras.h"

namespace tex2obj {

using llvm::StringRef;

std::string Spelling::name(StringRef Suffix) const {
  const Program &Linked = Planned.Linked;
  const StringRef Alias = Linked.aliasAt(Parse, At, Id);
  const StringRef Everywhere = Linked.Slots[Id].spelledName();
  const StringRef Stem = Alias.empty() ? Everywhere : Alias;
  if (Suffix.empty() || Stem == Linked.Slots[Id].first().Name)
    return (Stem + Suffix).str();
  return Stem != Everywhere && Linked.Tree.inMacroDefinition(At.Written.Begin)
             ? (Stem + "##" + Suffix).str()
             : (PasteMacro + "(" + Stem + ", " + Suffix + ")").str();
}

std::string Spelling::handleIn(const Scope &Within) const {
  return name(
      Within.nameOf(Id).substr(Planned.Linked.Slots[Id].first().Name.size()));
}

/// See tool/parse/distinct-handles.cuh.
static std::string distinct(SlotId Id) {
  return "__tex2obj_only<" + std::to_string(Id) + ">::";
}

std::string Spelling::take(StringRef Holder) const {
  const Texture &Declared = Planned.Linked.Slots[Id].first();
  if (Holder.empty())
    Holder = Declared.Qualified;
  std::string Named = Holder.drop_back(Declared.Name.size()).str() + name();
  if (!Planned.Slots[Id].Inline)
    Named += Planned.Slots[Id].Typed ? ".handle()" : ".object()";
  return Planned.Slots[Id].HasDistinctType
             ? distinct(Id) + "wrap(" + Named + ")"
             : Named;
}

std::string Spelling::source(const Source &From) const {
  if (From.Accessor == None)
    return take(From.Holder);
  const Accessor &Used = Planned.Accessors[From.Accessor];
  return (Used.Namespace.empty() ? "" : Used.Namespace + "::") + Used.Name +
         "()";
}

std::string Spelling::objectType() const {
  return Planned.Linked.Slots[Id].first().IsSurface ? "cudaSurfaceObject_t"
                                                    : "cudaTextureObject_t";
}

std::string Spelling::handleType() const {
  return Planned.Slots[Id].HasDistinctType
             ? distinct(Id) + "For<" + realHandleType() + ">"
             : realHandleType();
}

std::string Spelling::realHandleType() const {
  const Slot &Passed = Planned.Linked.Slots[Id];
  const Texture &Declared = Passed.first();
  if (!Planned.Slots[Id].Typed)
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

ArgumentPlace argumentAt(const TokenStream &Tokens, TokenIndex First,
                         TokenIndex Last) {
  for (;; --First, ++Last) {
    const TokenIndex Open = Tokens.enclosing(First);
    if (Tokens[Open] != "(" ||
        (First != Open + 1 && Tokens[First - 1] != ",") ||
        (Tokens[Last + 1] != ")" && Tokens[Last + 1] != ","))
      return {};
    const std::vector<TokenIndex> Commas =
        Tokens.commas(Open, Tokens.partner(Open), /*OfDeclarations=*/false);
    if (const TokenIndex Callee = Tokens.nameBefore(Open); Callee != None)
      return {Callee, Open,
              static_cast<unsigned>(llvm::lower_bound(Commas, First) -
                                    Commas.begin())};
    if (!Commas.empty())
      return {};
  }
}

} // namespace tex2obj
