#include "tool/verify/common/Element.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include <bit>
#include <cmath>

using namespace llvm;

namespace tex2obj::verifier {

uint64_t bitsAt(StringRef Memory, uint64_t Offset, unsigned Bytes) {
  StringRef Part = Memory.substr(Offset, Bytes);
  uint64_t Bits = 0;
  copy(Part, reinterpret_cast<char *>(&Bits));
  return Bits;
}

std::string Element::name() const {
  return static_cast<char>(Kind) + std::to_string(Bytes * 8);
}

std::optional<Element> Element::fromName(StringRef Name) {
  for (Family Kind : {Signed, Unsigned, Float})
    for (unsigned Bytes : {1, 2, 4, 8})
      if (Element Type{Kind, Bytes}; Type.name() == Name && Name != "f8")
        return Type;
  return std::nullopt;
}

std::optional<Element> Element::fromPointerType(StringRef Type) {
  Type.consume_back(" restrict");
  if (!Type.consume_back("*"))
    return std::nullopt;
  Type.consume_back(" volatile");
  Type.consume_back(" const");
  return fromName(
      StringSwitch<StringRef>(Type.rtrim("1234"))
          .Case("__half", "f16")
          .Case("float", "f32")
          .Case("double", "f64")
          .Cases({"char", "signed char"}, "i8")
          .Cases({"uchar", "unsigned char", "bool"}, "u8")
          .Case("short", "i16")
          .Cases({"ushort", "unsigned short"}, "u16")
          .Case("int", "i32")
          .Cases({"uint", "unsigned int"}, "u32")
          .Cases({"long", "long long", "longlong"}, "i64")
          .Cases({"ulong", "unsigned long", "unsigned long long", "ulonglong"},
                 "u64")
          .Default(""));
}

Element Element::guess(StringRef Memory) {
  // Small integers read as tiny numbers, and so do a fifth of the low halves of
  // doubles as tiny or huge ones.
  for (Element Type : {Element{Float, 4}, Element{Float, 8}}) {
    uint64_t NonZero = 0, Likely = 0;
    for (uint64_t Offset = 0; Offset < Memory.size(); Offset += Type.Bytes) {
      uint64_t Bits = bitsAt(Memory, Offset, Type.Bytes);
      double Size = std::abs(Type.value(Bits));
      NonZero += Bits != 0;
      Likely += Size > 1e-30 && Size < 1e30;
    }
    if (NonZero != 0 && Likely * 20 >= NonZero * 19)
      return Type;
  }
  return {Signed, 4};
}

double Element::value(uint64_t Bits) const {
  if (Kind == Signed)
    return SignExtend64(Bits, Bytes * 8);
  if (Kind == Unsigned)
    return Bits;
  if (Bytes == 2)
    return APFloat(APFloat::IEEEhalf(), APInt(16, Bits)).convertToDouble();
  return Bytes == 4 ? std::bit_cast<float>(static_cast<uint32_t>(Bits))
                    : std::bit_cast<double>(Bits);
}

std::string Element::print(uint64_t Bits) const {
  if (Kind == Signed)
    return std::to_string(SignExtend64(Bits, Bytes * 8));
  if (Kind == Unsigned)
    return std::to_string(Bits);
  if (std::isnan(value(Bits)))
    return formatv("nan({0:x})", Bits);
  return formatv("{0}", format(Bytes == 8 ? "%.17g" : "%.9g", value(Bits)));
}

} // namespace tex2obj::verifier
