#include "rules/LateValues.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <charconv>
#include <cmath>

namespace tex2obj {
namespace {

using llvm::StringRef;

/// As many as a holder has room for.
constexpr size_t MaxLateValues = 32;

/// All that the field can hold, by value; none for a number.
std::vector<StringRef> choicesOf(StringRef Field) {
  if (Field == "addressMode")
    return {"cudaAddressModeWrap", "cudaAddressModeClamp",
            "cudaAddressModeMirror", "cudaAddressModeBorder"};
  if (Field.ends_with_insensitive("filterMode"))
    return {"cudaFilterModePoint", "cudaFilterModeLinear"};
  if (llvm::is_contained({"normalized", "sRGB", "disableTrilinearOptimization"},
                         Field))
    return {"0", "1"};
  return {};
}

std::vector<std::string> valuesOf(StringRef Field,
                                  std::optional<double> Constant) {
  const std::vector<StringRef> Choices = choicesOf(Field);
  if (!Constant || !std::isfinite(*Constant))
    return {Choices.begin(), Choices.end()};
  if (!Choices.empty()) // A flag is on for any value but 0.
    return {Choices[static_cast<size_t>(
                        std::min(std::abs(*Constant),
                                 static_cast<double>(Choices.size() - 1)))]
                .str()};
  if (Field == "maxAnisotropy")
    return {llvm::formatv("{0:F0}", std::trunc(*Constant))};
  std::array<char, 32> Digits{};
  const std::string Number(
      Digits.begin(),
      std::to_chars(Digits.begin(), Digits.end(), static_cast<float>(*Constant))
          .ptr);
  return {Number + (Number.find_first_of(".e") == Number.npos ? ".0f" : "f")};
}

} // namespace

void LateValues::add(StringRef Field, std::optional<unsigned> Axis,
                     std::optional<double> Constant) {
  std::vector<std::string> Names{Field.str()};
  if (Field == "addressMode")
    Names = {"addressMode0", "addressMode1", "addressMode2"};
  for (const auto &[Index, Name] : llvm::enumerate(Names))
    if (Names.size() == 1 || Axis.value_or(Index) == Index)
      for (const std::string &Value : valuesOf(Field, Constant))
        if (Values.size() < MaxLateValues)
          Values.emplace(Name, Value);
}

Placed LateValues::spellAt(const SourceTree &Tree, Site NameEnd) const {
  const SourceFile &File = Tree[NameEnd.File];
  std::vector<std::string> Pairs;
  Pairs.reserve(Values.size());
  for (const auto &[Field, Value] : Values)
    Pairs.push_back("{tex2obj::Late::" + Field + ", " + Value + "}");
  const bool InMacro = Tree.inMacroDefinition({File.Id, NameEnd.Offset - 1});
  const std::string Break = (InMacro ? " \\\n" : "\n") +
                            File.indentation(NameEnd.Offset).str() +
                            File.style().Indent;
  const std::string List =
      Break + "{" + llvm::join(Pairs, "," + Break + " ") + "}";

  // An initializer's own arguments follow the list.
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  size_t Open = File.tokenAt(NameEnd.Offset);
  const auto IsAnyOf = [&](std::initializer_list<StringRef> Texts) {
    return Open + 1 < Tokens.size() &&
           llvm::is_contained(Texts, Tokens[Open].Text);
  };
  if (IsAnyOf({"="}))
    while (Open + 1 < Tokens.size() && !IsAnyOf({"(", "{", ";"}))
      ++Open;
  if (!IsAnyOf({"(", "{"}))
    return {{NameEnd}, "(" + List + ")"};
  const bool IsEmpty = Tokens[Open + 1] == ")" || Tokens[Open + 1] == "}";
  return {{{File.Id, Tokens[Open].end()}}, List + (IsEmpty ? "" : ", ")};
}

} // namespace tex2obj
