// What the passes of one parse share. None of it outlives the parse.

#ifndef TEX2OBJ_PARSE_TOKENINFO_H
#define TEX2OBJ_PARSE_TOKENINFO_H

#include "tool/parse/IndexSets.h"
#include "tool/parse/TokenStream.h"
#include "llvm/ADT/BitVector.h"

namespace tex2obj {

/// What the AST says of each token.
struct TokenInfo {
  struct TypedefUse {
    const LegacyName *Type = nullptr;
    bool IsDependent = false;
    /// The `<...>` that an alias template with dependent arguments stands for.
    std::string Arguments;
  };

  /// The AST has a node for the name, or a pass has accounted for it.
  llvm::BitVector Explained;
  /// It declares or names something of the project's own.
  llvm::BitVector Project;
  /// It names a field of a reference; and that field is only read.
  llvm::BitVector ReferenceField, Read;
  /// It names a removed host function whose last argument is a number.
  llvm::BitVector EndsWithSize;
  /// It names a surface's read or write, whose value has the same type in every
  /// configuration, and one that surface objects take.
  llvm::BitVector HasPlainValue;
  /// It names a texture through a macro that the build may define otherwise.
  llvm::BitVector MayBeOtherTexture;
  /// The innermost function around each token, its signature included.
  std::vector<unsigned> FunctionAt;
  /// Names of texture variables, outside their declarations.
  IndexMap<unsigned> Textures;
  /// Names of typedefs of texture<> and surface<>, outside their declarations.
  IndexMap<TypedefUse> Typedefs;
  /// By the name of a removed host function: whether it is given a pointer.
  IndexMap<std::optional<bool>> TakesPointer;
};

/// One parse, as the passes that make facts see it.
struct ParsedUnit {
  const TokenStream &Tokens;
  TokenInfo &Info;
  UnitFacts &Facts;

  /// The removed name that the token is, unless it means something else.
  const LegacyName *legacyAt(TokenIndex At) const {
    const bool IsMember = Tokens[At - 1] == "." || Tokens[At - 1] == "->";
    const LegacyName *Name =
        Tokens.isIdentifier(At) && !Info.Project[At] && !IsMember
            ? findLegacyName(Tokens[At])
            : nullptr;
    const bool IsInNamespace =
        Tokens[At - 1] == "::" && Tokens.isIdentifier(At - 2);
    return Name && Name->isTemplate() && IsInNamespace ? nullptr : Name;
  }
  bool inDevice(TokenIndex At) const {
    const unsigned Around = Info.FunctionAt[At];
    return Around != None && Facts.Functions[Around].Runs != Space::Host;
  }
};

} // namespace tex2obj

#endif
