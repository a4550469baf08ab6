// What one parse of one unit, in one configuration, has to say. Plain data:
// indices point into the same UnitFacts, and sites merge across parses.

#ifndef TEX2OBJ_FACTS_FACTS_H
#define TEX2OBJ_FACTS_FACTS_H

#include "tool/facts/HostFacts.h"
#include "tool/facts/RemovedUse.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/Units.h"
#include <map>
#include <set>

namespace tex2obj {

/// Where a declaration stands.
struct Extent {
  Anchor First, Last;
  /// Such as "::a::b"; empty for the global namespace.
  std::string Namespace;
  bool InExternC = false;
  /// In a class, a function or an unnamed namespace.
  bool Nested = false;
};

/// One declaration of a texture or surface variable.
struct Texture {
  enum Storage { Global, TemplateMember, NeverWorked };

  Anchor NameToken;
  std::string Name;
  /// The macro use that stands for its name throughout the unit, if one does:
  /// the `RAMP` of `texture<float> RAMP;`.
  std::string MacroName;
  /// From `::`, without unnamed namespaces.
  std::string Qualified;
  Extent Where;
  Storage Kind = Global;
  bool IsSurface = false;
  bool IsExtern = false;
  bool HasStorageClass = false;
  bool InFunction = false, InClass = false;
  /// Something else in the unit has its name or its namespace's, other than a
  /// local.
  bool NameIsShared = false;
  /// `texture<...>` is written in the declaration itself.
  bool SpellsType = false;
  /// The typedef that spells its type, qualified, if one does.
  std::string Typedef;
  /// The text of `texture<...>`, if it is written in one piece.
  Span TypeText;
  bool HasInitializer = false;
  /// It starts with a macro that stands for its type alone.
  bool StartsWithTypeMacro = false;
  /// Where `texture<...>` is written, in the declaration or the typedef.
  Site TypeSite;
  /// The template arguments as written; empty if they could mean something else
  /// elsewhere in the unit.
  std::vector<std::string> Arguments;
  /// Such as "::a::b", if code in there needs no qualifier on the first one.
  std::string TexelNamespace;
};

enum class Space { Host, Device, HostAndDevice, Kernel };

struct Signature {
  Anchor Name;
  /// Missing for host functions, and where the brackets cannot be found.
  std::optional<List> Parameters;
  Extent Where;
  bool IsDefinition = false;
};

/// A function or template as written, or the type of a function pointer.
struct Function {
  std::string Name;
  std::string Qualified;
  /// What links it to a declaration in another unit; empty if nothing can.
  std::string Symbol;
  /// Tells overloads with one symbol apart.
  std::string ParameterTypes;
  unsigned ParameterCount = 0;
  Space Runs = Space::Host;
  bool IsMethod = false;
  bool IsTemplate = false;
  bool IsPointerType = false;
  bool IsExternC = false;
  /// Virtual, and neither it nor its class is `final`.
  bool CanBeOverridden = false;
  /// A functor that is handed to a library, such as Thrust.
  bool GoesToLibrary = false;
  std::vector<Signature> Signatures;
  /// Why its parameters cannot change.
  std::optional<Obstacle> Fixed;
  std::optional<Carrier> Holds;
  /// Hashes of the names that it uses for anything but textures, sorted.
  std::vector<uint64_t> OtherNames;
  /// Names by which other code can come to call it, such as its class's.
  std::vector<std::string> Aliases;

  bool isDefined() const {
    return std::ranges::any_of(Signatures, &Signature::IsDefinition);
  }
};

/// A function's address, taken in a template.
struct TemplateAddress {
  Anchor Name;
  /// What it may mean, if this unit never instantiates the template.
  unsigned Guess = None;
};

/// Which specialization of a template's static texture a launch reads.
struct MemberHolder {
  unsigned Texture = None;
  /// Ways to spell it at the launch, best first; none if it reads several.
  std::vector<std::string> Spellings;
};

/// A use of one specialization of a template's static texture, such as the
/// `Cache<float>::ref` that `Cache<T>::ref` comes to.
struct SpecializationUse {
  unsigned Texture = None;
  std::string Spelling;
  bool InDevice = false;
  auto operator<=>(const SpecializationUse &) const = default;
};

/// Which argument of cudaLaunchKernel is the array.
constexpr unsigned ArgumentArrayPosition = 3;

struct Call {
  enum Form { Plain, Launch, ArgumentArray };

  Form Kind = Plain;
  Anchor At;
  unsigned Caller = None;
  /// In all instantiations. They must take the same parameters.
  std::vector<unsigned> Callees;
  /// For ArgumentArray, those of cudaLaunchKernel.
  std::optional<List> Arguments;
  /// The `x` of `T x;`, which has no list.
  bool LacksBrackets = false;
  /// Never instantiated here: the callees are those that its name could mean.
  bool Guessed = false;
  /// Never instantiated here, and on an object of unknown type.
  bool Opaque = false;
  bool InTemplate = false;
  /// Why it cannot be given more arguments.
  std::optional<Obstacle> Fixed;
  /// For ArgumentArray: how many parameters the kernel has.
  unsigned KernelParameters = 0;
  /// One for each instantiation that reads such a texture.
  std::vector<MemberHolder> Members;
};

/// A texture variable's name, used.
struct Mention {
  enum Role { Fetched, Field, ApiArgument, Value };

  unsigned Texture = None;
  unsigned Function = None;
  /// The name, and the start of its qualifier.
  Anchor Name, First;
  /// The outermost text that stands for it in a macro's definition, and outside
  /// any, where macros are involved.
  Span AsParameter, AsMacroUse;
  bool InDevice = false;
  Role Use = Value;
  /// The `tex2D` or `surf2Dread`, and its template arguments if it has any.
  Anchor Fetch;
  const LegacyName *FetchApi = nullptr;
  Span FetchArguments;
  /// The channel that a gather asks for; None unless it is a literal.
  unsigned Channel = 0;
  /// A plain object would not serve in every configuration: the `real value` of
  /// `surf2Dwrite(value, ...)`, or a name that `#ifndef TABLE` makes.
  bool NeedsTypedHandle = false;
};

/// How a macro's expansion, or one inclusion of a file, names a texture.
struct Alias {
  unsigned Context = 0;
  unsigned Texture = None;
  std::string Text;
};

/// A use of `texture`, `textureReference` and the like, or of a typedef of one.
struct TypeUse {
  Anchor Name;
  const LegacyName *Type = nullptr;
  unsigned Function = None;
  /// The start of the typedef's qualified name; invalid for the type itself.
  Anchor TypedefBegin;
  bool InDevice = false;
  bool IsDependent = false;
  /// The use of a macro that expands to just this type, if it comes from one.
  Span MacroUse;
  /// Its `<...>`, with macros expanded.
  std::string Arguments;
  /// A `*` or `&` follows, so that an incomplete type will do.
  bool IsBehindPointer = false;
  /// The `struct` of `struct textureReference;`.
  Anchor ForwardKeyword;
  /// The variables that it declares.
  std::vector<unsigned> Textures;
};

/// A reference, handed to a function that is not defined here.
struct Handover {
  Site Where;
  std::string Callee;
  /// None for an undeclared function, or a library's.
  unsigned Function = None;
};

/// An identifier that error recovery dropped from the AST.
struct LostName {
  Site Where;
  Site Shown;
  std::string Name;
};

struct ParseError {
  Site Where;
  std::string Message;
  /// Clang's number for the diagnostic, or for the first of its family.
  unsigned Kind = 0;
  /// The name that it is about, if any.
  std::string Subject;
  bool IsUndeclaredName = false, IsMissingHeader = false;
  TokenIndex Near = None;
};

/// Which of several device functions or kernels a call chose.
struct OverloadChoice {
  Site Call, Callee;
  auto operator<=>(const OverloadChoice &) const = default;
};

struct UnitFacts {
  UnitId Unit = 0;
  /// What this parse changed to turn branches on.
  MacroValues Overrides;
  /// Why the parse was given up, with no facts; empty if it was not.
  std::string Failure;
  std::vector<ParseError> Errors;
  std::set<OverloadChoice> Overloads;
  /// Files and their branches that were on.
  std::set<std::pair<FileId, unsigned>> Active;
  /// The macros that the files' conditions name.
  MacroValues Macros;
  /// How often a token that is written once was seen, where that is in a
  /// macro's definition or more than once.
  std::map<Site, unsigned> Expansions;

  std::vector<Texture> Textures;
  std::vector<Function> Functions;
  /// Functions that must take the same parameters, such as overriders.
  std::vector<std::pair<unsigned, unsigned>> Ties;
  std::vector<Call> Calls;
  std::vector<TemplateAddress> Addresses;
  HostFlow Flow;
  std::vector<Mention> Mentions;
  std::set<SpecializationUse> Specializations;
  std::vector<Alias> Aliases;
  std::vector<TypeUse> Types;
  /// The names of typedefs of the removed types, or of the classes that hold
  /// them.
  std::set<std::string> Typedefs;
  std::vector<ApiCall> ApiCalls;
  std::vector<SamplerWrite> SamplerWrites;
  /// Uses of a field of a reference that is not named, as through a pointer.
  std::vector<Site> FieldsOfValues;
  std::vector<Handover> ReferenceHandovers;
  /// A reference's address passes through `void*`.
  bool ErasesReferences = false;
  /// Copies of a reference on the host, and lookups by a string.
  std::vector<Site> Copies, NameLookups;
  std::vector<LostName> Lost;
  std::vector<RemovedUse> RemovedUses;

  unsigned expansionsOf(Site Where) const {
    const auto Found = Expansions.find(Where);
    return Found == Expansions.end() ? 1 : Found->second;
  }
};

} // namespace tex2obj

#endif
