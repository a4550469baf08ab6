#include "tool/verify/runner/Numbers.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <cmath>

using namespace llvm;

namespace tex2obj::verifier {

/// Takes a number such as `12`, `.5` or `3.0e-7` from the start of \p Text.
static StringRef takeNumber(StringRef &Text) {
  StringRef Rest = Text.drop_while(isDigit);
  if (Rest.size() > 1 && Rest[0] == '.' && isDigit(Rest[1]))
    Rest = Rest.drop_front().drop_while(isDigit);
  if (StringRef Power = Rest;
      Rest.size() < Text.size() && Power.consume_front_insensitive("e") &&
      (Power.consume_front("-") || Power.consume_front("+")))
    Rest = Power.drop_while(isDigit);
  return std::exchange(Text, Rest).drop_back(Rest.size());
}

/// Whether the lines are the same but for numbers, and \p Agree takes each pair
/// of those that differs.
static bool differInNumbers(StringRef A, StringRef B,
                            function_ref<bool(StringRef, StringRef)> Agree) {
  while (!A.empty() && !B.empty()) {
    StringRef Left = takeNumber(A), Right = takeNumber(B);
    if (Left.empty() && Right.empty()) {
      if (A.front() != B.front())
        return false;
      A = A.drop_front();
      B = B.drop_front();
    } else if (Left != Right &&
               (Left.empty() || Right.empty() || !Agree(Left, Right))) {
      return false;
    }
  }
  return A.empty() && B.empty();
}

bool differInLineNumbers(StringRef Original, StringRef Migrated,
                         const Settings &How) {
  static const Regex NamesAPlace(
      "line|\\.(c|cc|cpp|cxx|cu|cuh|h|hpp)([^a-z]|$)", Regex::IgnoreCase);
  return differInNumbers(Original, Migrated, [&](StringRef A, StringRef B) {
    uint64_t Left = 0, Right = 0;
    if (A.getAsInteger(10, Left) || B.getAsInteger(10, Right) ||
        !How.OriginalLines.contains(Left) || !How.MigratedLines.contains(Right))
      return false;
    // The statement may have been rewritten.
    return set_intersects(How.OriginalLines.at(Left),
                          How.MigratedLines.at(Right)) ||
           NamesAPlace.match(Original);
  });
}

/// What the last digit of \p Number counts.
static double lastPlace(StringRef Number) {
  size_t End = Number.find_insensitive('e');
  int Power = 0;
  if (End != StringRef::npos)
    Number.substr(End + 1).ltrim('+').getAsInteger(10, Power);
  return std::pow(10,
                  Power - static_cast<double>(
                              Number.take_front(End).split('.').second.size()));
}

double relativeDifference(StringRef Original, StringRef Migrated) {
  double Largest = 0;
  bool OnlyFractions =
      differInNumbers(Original, Migrated, [&](StringRef A, StringRef B) {
        double Left = 0, Right = 0;
        if ((all_of(A, isDigit) && all_of(B, isDigit)) || A.getAsDouble(Left) ||
            B.getAsDouble(Right))
          return false;
        // `%g` drops trailing zeros, so the longer shows the precision.
        double Excess = std::abs(Left - Right) -
                        1.01 * std::min(lastPlace(A), lastPlace(B));
        if (Excess > 0)
          Largest = std::max(Largest, Excess / std::max(Left, Right));
        return true;
      });
  return OnlyFractions ? Largest : INFINITY;
}

} // namespace tex2obj::verifier
