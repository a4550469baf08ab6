// Reads raw memory as numbers of some type, for tolerances and messages.

#ifndef TEX2OBJ_VERIFY_COMMON_ELEMENT_H
#define TEX2OBJ_VERIFY_COMMON_ELEMENT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace tex2obj::verifier {

/// The type of the numbers in some memory. A vector counts as its components.
struct Element {
  enum Family : char { Signed = 'i', Unsigned = 'u', Float = 'f' };

  Family Kind;
  unsigned Bytes;

  bool operator==(const Element &) const = default;

  /// Such as "f32" or "u8".
  std::string name() const;
  static std::optional<Element> fromName(llvm::StringRef Name);
  /// What a demangled parameter type, such as "float4 const*", points to.
  static std::optional<Element> fromPointerType(llvm::StringRef Type);
  /// The type under which most of \p Memory reads as likely numbers.
  static Element guess(llvm::StringRef Memory);

  /// The value whose bits are the low bytes of \p Bits.
  double value(uint64_t Bits) const;
  std::string print(uint64_t Bits) const;
};

/// Up to \p Bytes bytes at \p Offset, fewer at the end of \p Memory.
uint64_t bitsAt(llvm::StringRef Memory, uint64_t Offset, unsigned Bytes);

} // namespace tex2obj::verifier

#endif
