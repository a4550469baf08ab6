// What one parse says of texture and surface references: their declarations,
// and the uses of their names and types. A `Texture` or `Function` field is an
// index into the same parse's Textures or Functions.

#ifndef TEX2OBJ_MODEL_REFERENCEFACTS_H
#define TEX2OBJ_MODEL_REFERENCEFACTS_H

#include "tool/model/Anchor.h"
#include "tool/model/LegacyApi.h"
#include <set>

namespace tex2obj {

/// How a declaration gives its type: the `texture<float, 2>` of
/// `texture<float, 2> image;`, or the same in a typedef.
struct ReferenceType {
  /// `texture<...>` is written in the declaration itself.
  bool IsSpelled = false;
  /// The declaration starts with a macro that stands for its type alone.
  bool StartsWithMacro = false;
  /// The typedef that spells it, qualified, if one does.
  std::string Typedef;
  /// Where `texture<...>` is written, in the declaration or the typedef.
  Site Where;
  /// The text of `texture<...>`, if it is written in one piece.
  Span Text;
  /// The template arguments as written; empty if they could mean something else
  /// elsewhere in the unit.
  std::vector<std::string> Arguments;
  /// Such as "::a::b", if code in there needs no qualifier on the first one.
  std::string TexelNamespace;
  /// What the first one stands for, if it is a typedef that no flag changes.
  std::string PlainTexel;
};

/// `texture<float, 2> image;` or `surface<void, 2> canvas;`
struct DeclaredReference {
  enum Form {
    Global,
    /// `template <class T> struct Cache { static texture<T> ref; };`
    TemplateMember,
    /// A local, a member or an array, which CUDA 11 could not bind either.
    NeverWorked,
  };
  enum class Linkage {
    Unstated,
    Extern,
    /// By `static`, a class or an unnamed namespace.
    Stated,
  };
  enum class Context { Namespace, Class, Function };

  Anchor NameToken;
  std::string Name;
  /// The macro use that stands for its name throughout the unit, if one does:
  /// the `RAMP` of `texture<float> RAMP;`.
  std::string MacroName;
  /// From `::`, without unnamed namespaces.
  std::string Qualified;
  Extent Where;
  ReferenceType Type;
  Form Kind = Global;
  Linkage Links = Linkage::Unstated;
  Context WrittenIn = Context::Namespace;
  bool IsSurface = false;
  bool HasInitializer = false;
  /// Something else in the unit has its name or its namespace's, other than a
  /// local.
  bool NameIsShared = false;

  bool isExtern() const { return Links == Linkage::Extern; }
};

/// A use of one specialization of a template's static texture, such as the
/// `Cache<float>::ref` that `Cache<T>::ref` comes to.
struct SpecializationUse {
  unsigned Texture = None;
  std::string Spelling;
  bool InDevice = false;
  auto operator<=>(const SpecializationUse &) const = default;
};

/// A reference's name, used: the `image` of `tex2D(image, x, y)`.
struct Mention {
  enum Role {
    Fetched,
    Field,
    ApiArgument,
    Value,
    /// `asm("tex.1d.v4.f32.s32 {...}, [image, {%4}];" : ...)`
    InAssembly,
  };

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
  /// The references of this name, if other flags could make it mean another:
  /// the `cells` of `grid::cells`, after `namespace grid = fine;`.
  std::vector<unsigned> Namesakes;

  /// In assembly: the number that a new input would have, the token that it
  /// would follow, and whether it would be the first input.
  unsigned Operand = 0;
  Anchor EndOfInputs;
  bool StartsInputs = false;
};

/// How a macro's expansion, or one inclusion of a file, names a texture: the
/// `name` of `#define READ(name) tex1Dfetch(name, 0)`.
struct MacroSpelling {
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
  /// Its `<...>`, with macros expanded; for an alias template, those it stands
  /// for.
  std::string Arguments;
  /// A `*` or `&` follows, so that an incomplete type will do.
  bool IsBehindPointer = false;
  /// The `struct` of `struct textureReference;`.
  Anchor ForwardKeyword;
  /// The variables that it declares.
  std::vector<unsigned> Textures;
};

/// `library(&image)`: a reference, handed to a function that is not defined
/// here.
struct Escape {
  Site Where;
  std::string Callee;
  /// None for an undeclared function, or a library's.
  unsigned Function = None;
};

/// `using stage::source;`
struct UsingDeclaration {
  unsigned Texture = None;
  /// The `using`, the name and the `;`.
  Anchor First, Name, Last;
};

struct ReferenceFacts {
  std::vector<DeclaredReference> Textures;
  std::vector<Mention> Mentions;
  std::vector<UsingDeclaration> Usings;
  std::set<SpecializationUse> Specializations;
  std::vector<MacroSpelling> MacroSpellings;
  std::vector<TypeUse> Types;
  /// The names of typedefs of the removed types, or of the classes that hold
  /// them.
  std::set<std::string> Typedefs;
  /// `pointer->normalized`: a field of a reference that is not named.
  std::vector<Site> FieldsOfValues;
  std::vector<Escape> Escapes;
  /// `(void *)&image`
  bool ErasesReferences = false;
  /// `void setUp(texture<float> copy)`, on the host.
  std::vector<Site> Copies;
  /// `cudaBindTexture(0, "image", ...)`
  std::vector<Site> NameLookups;
};

} // namespace tex2obj

#endif
