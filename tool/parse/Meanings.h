#ifndef TEX2OBJ_PARSE_MEANINGS_H
#define TEX2OBJ_PARSE_MEANINGS_H

#include "tool/parse/TokenStream.h"
#include "llvm/ADT/BitVector.h"

namespace tex2obj {

/// What the AST says of each token, as plain data for the rules.
struct Meanings {
  struct TypedefUse {
    const LegacyName *Type = nullptr;
    bool IsDependent = false;
  };

  /// The AST has a node for the name, or a rule has accounted for it.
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
  std::vector<unsigned> Owner;
  /// Names of texture variables, outside their declarations.
  llvm::DenseMap<TokenIndex, unsigned> Textures;
  /// Names of typedefs of texture<> and surface<>, outside their declarations.
  llvm::DenseMap<TokenIndex, TypedefUse> Typedefs;
  /// By the name of a removed host function: whether it is given a pointer.
  llvm::DenseMap<TokenIndex, std::optional<bool>> TakesPointer;
};

/// One parse, as the rules match it.
struct ParsedUnit {
  const TokenStream &Tokens;
  Meanings &Names;
  UnitFacts &Facts;

  /// The removed name that the token is, unless it means something else.
  const LegacyName *legacyAt(TokenIndex At) const {
    const bool IsMember = Tokens[At - 1] == "." || Tokens[At - 1] == "->";
    return Tokens.isIdentifier(At) && !Names.Project[At] && !IsMember
               ? findLegacyName(Tokens[At])
               : nullptr;
  }
  bool inDevice(TokenIndex At) const {
    const unsigned Owner = Names.Owner[At];
    return Owner != None && Facts.Functions[Owner].Runs != Space::Host;
  }
};

} // namespace tex2obj

#endif
