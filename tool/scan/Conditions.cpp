#include "tool/scan/Conditions.h"
#include "tool/scan/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include <set>

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

std::optional<int64_t> numberIn(StringRef Text) {
  uint64_t Value = 0;
  if (Text.rtrim("uUlL").getAsInteger(0, Value))
    return std::nullopt;
  return static_cast<int64_t>(Value);
}

int precedenceOf(StringRef Operator) {
  return llvm::StringSwitch<int>(Operator)
      .Cases({"*", "/", "%"}, 10)
      .Cases({"+", "-"}, 9)
      .Cases({"<<", ">>"}, 8)
      .Cases({"<", "<=", ">", ">="}, 7)
      .Cases({"==", "!="}, 6)
      .Case("&", 5)
      .Case("^", 4)
      .Case("|", 3)
      .Cases({"&&", "and"}, 2)
      .Cases({"||", "or"}, 1)
      .Default(0);
}

int64_t apply(StringRef Operator, int64_t Left, int64_t Right) {
  // Unsigned, so that overflow wraps.
  const auto A = static_cast<uint64_t>(Left), B = static_cast<uint64_t>(Right);
  return static_cast<int64_t>(llvm::StringSwitch<uint64_t>(Operator)
                                  .Case("*", A * B)
                                  .Case("/", Right > 0 ? Left / Right : 0)
                                  .Case("%", Right > 0 ? Left % Right : 0)
                                  .Case("+", A + B)
                                  .Case("-", A - B)
                                  .Case("<<", A << (B % 64))
                                  .Case(">>", A >> (B % 64))
                                  .Case("<", Left < Right)
                                  .Case("<=", Left <= Right)
                                  .Case(">", Left > Right)
                                  .Case(">=", Left >= Right)
                                  .Case("==", A == B)
                                  .Case("!=", A != B)
                                  .Case("&", A & B)
                                  .Case("^", A ^ B)
                                  .Case("|", A | B)
                                  .Cases({"&&", "and"}, A && B)
                                  .Default(A || B));
}

bool isMacroName(const RawToken &Token) {
  return Token.Kind == RawToken::Identifier &&
         !llvm::is_contained({"defined", "true", "false", "and", "or", "not"},
                             Token.Text);
}

/// The name by which a macro is set. Skips its arguments in \p Rest.
std::string takeMacro(const RawToken &Name, ArrayRef<RawToken> &Rest) {
  if (Rest.empty() || Rest.front() != "(")
    return Name.Text.str();
  const unsigned Depth = Rest.front().Depth;
  Rest = Rest.drop_front().drop_while(
      [&](const RawToken &Token) { return Token.Depth > Depth; });
  Rest = Rest.drop_front(!Rest.empty());
  return Name.Text.str() + AnyArguments.str();
}

/// What a macro with no entry stands for.
enum class Unlisted { Undefined, Anything };

class Evaluator {
public:
  Evaluator(ArrayRef<RawToken> Tokens, const MacroValues &Macros,
            Unlisted Others = Unlisted::Undefined)
      : Rest(Tokens), Macros(Macros), IsProof(Others == Unlisted::Anything) {}

  std::optional<int64_t> run() {
    if (Rest.size() > MaxTokens)
      return std::nullopt;
    const Value Result = ternary();
    return Failed || !Rest.empty() ? std::nullopt : Result;
  }

private:
  /// None for one that depends on an unlisted macro.
  using Value = std::optional<int64_t>;
  static constexpr size_t MaxTokens = 2000;

  bool take(StringRef Text) {
    const bool Found = !Rest.empty() && Rest.front() == Text;
    Rest = Rest.drop_front(Found);
    return Found;
  }
  RawToken next() {
    Failed |= Rest.empty();
    return Rest.empty() ? RawToken() : Rest.consume_front();
  }
  Value lookUp(StringRef Name, bool WhetherDefined) const {
    const auto Entry = Macros.find(Name);
    if (Entry == Macros.end())
      return IsProof ? Value() : 0;
    return WhetherDefined ? Entry->second.has_value()
                          : Entry->second.value_or(0);
  }

  Value combine(StringRef Operator, Value Left, Value Right) const {
    if (Left && Right) {
      // A number here has no type, and these differ for an unsigned one.
      const bool NeedsType = llvm::is_contained(
          {"/", "%", "<", "<=", ">", ">=", "<<", ">>"}, Operator);
      return IsProof && NeedsType && (*Left < 0 || *Right < 0)
                 ? Value()
                 : apply(Operator, *Left, *Right);
    }
    const Value Known = Left ? Left : Right;
    if (Known == 0 && llvm::is_contained({"&&", "and", "&", "*"}, Operator))
      return 0;
    if (Known.value_or(0) != 0 && llvm::is_contained({"||", "or"}, Operator))
      return 1;
    return std::nullopt;
  }

  Value ternary() {
    const Value Test = binary(1);
    if (!take("?"))
      return Test;
    const Value Then = ternary();
    Failed |= !take(":");
    const Value Else = ternary();
    if (!Test)
      return Then == Else ? Then : std::nullopt;
    return *Test ? Then : Else;
  }

  Value binary(int Lowest) {
    Value Left = unary();
    while (!Rest.empty() && precedenceOf(Rest.front().Text) >= Lowest) {
      const StringRef Operator = next().Text;
      Left = combine(Operator, Left, binary(precedenceOf(Operator) + 1));
    }
    return Left;
  }

  Value unary() {
    if (take("!") || take("not"))
      return combine("==", 0, unary());
    if (take("-"))
      return combine("-", 0, unary());
    if (take("~"))
      return combine("^", -1, unary());
    if (take("+"))
      return unary();
    if (take("(")) {
      const Value Inner = ternary();
      Failed |= !take(")");
      return Inner;
    }
    if (take("defined")) {
      const bool Parenthesized = take("(");
      const Value Defined = lookUp(next().Text, /*WhetherDefined=*/true);
      Failed |= Parenthesized && !take(")");
      return Defined;
    }
    const RawToken Token = next();
    if (Token == "true" || Token == "false")
      return Token == "true";
    if (Token.Kind == RawToken::Identifier)
      return lookUp(takeMacro(Token, Rest), /*WhetherDefined=*/false);
    const std::optional<int64_t> Number = numberIn(Token.Text);
    Failed |= !Number;
    return Number.value_or(0);
  }

  ArrayRef<RawToken> Rest;
  const MacroValues &Macros;
  const bool IsProof;
  bool Failed = false;
};

/// No compiler defines these: their branches hold stubs that calm an editor.
constexpr std::array<StringRef, 7> EditorMacros = {
    "__INTELLISENSE__", "__RESHARPER__", "__CDT_PARSER__", "__JETBRAINS_IDE__",
    "__CLION_IDE__",    "Q_CREATOR_RUN", "IN_IDE_PARSER"};

/// Whether only `!`, `&&` and `||` join its macros, so that all that matters of
/// each is whether it is undefined, zero or neither.
bool isPurelyLogical(const std::string &Condition) {
  return Condition.find_first_of("<>=+-*/%^~?") == std::string::npos &&
         llvm::none_of(lexRaw(Condition),
                       [](const RawToken &Token) {
                         return Token == "&" || Token == "|";
                       }) &&
         llvm::none_of(macrosIn(Condition), [](StringRef Name) {
           return Name.ends_with(AnyArguments);
         });
}

/// Tries every setting that changes at most a given number of macros.
class Solver {
public:
  Solver(ArrayRef<std::string> Conditions, MacroValues Known)
      : Current(std::move(Known)) {
    std::set<int64_t> Numbers;
    for (const std::string &Condition : Conditions) {
      Lexed.push_back(lexRaw(Condition));
      for (const RawToken &Token : Lexed.back())
        if (const std::optional<int64_t> Number = numberIn(Token.Text))
          Numbers.insert(*Number);
      for (const std::string &Name : macrosIn(Condition)) {
        if (!llvm::is_contained(Names, Name) &&
            !llvm::is_contained(EditorMacros, Name))
          Names.push_back(Name);
        if (const std::optional<int64_t> Value = Current[Name])
          Numbers.insert(*Value);
      }
    }
    for (const int64_t Number : Numbers)
      for (const int64_t Step : {0, -1, 1})
        if (!llvm::is_contained(Values, apply("+", Number, Step)))
          Values.emplace_back(apply("+", Number, Step));
    if (llvm::any_of(Lexed, [](const std::vector<RawToken> &Tokens) {
          return llvm::is_contained(Tokens, "&");
        }))
      addBitMasks(Numbers);
  }

  std::optional<MacroValues> run() {
    for (size_t Changes = 0; Changes <= Names.size() && !gaveUp(); ++Changes)
      if (search(0, Changes))
        return Changed;
    return std::nullopt;
  }
  bool gaveUp() const { return Unreadable || Tries > MaxTries; }

private:
  static constexpr unsigned MaxTries = 50000;

  /// For `(MODE & 2) && (MODE & 4)`.
  void addBitMasks(const std::set<int64_t> &Numbers) {
    constexpr size_t MaxValues = 128;
    for (const int64_t Number : Numbers)
      for (const std::optional<int64_t> &Mask : std::vector(Values))
        if (Mask && Values.size() < MaxValues &&
            !llvm::is_contained(Values, *Mask | Number))
          Values.emplace_back(*Mask | Number);
    Values.emplace_back(-1);
  }

  bool holds() {
    ++Tries;
    return llvm::all_of(Lexed, [&](const std::vector<RawToken> &Tokens) {
      const std::optional<int64_t> Value = Evaluator(Tokens, Current).run();
      Unreadable |= !Value;
      return Value.value_or(0) != 0;
    });
  }

  bool search(size_t First, size_t Changes) {
    if (Changes == 0)
      return holds();
    for (size_t Index = First; Index < Names.size() && !gaveUp(); ++Index) {
      std::optional<int64_t> &Macro = Current[Names[Index]];
      const std::optional<int64_t> Before = Macro;
      for (const std::optional<int64_t> &Value : Values) {
        Macro = Value;
        if (Value != Before && search(Index + 1, Changes - 1)) {
          Changed[Names[Index]] = Value;
          return true;
        }
      }
      Macro = Before;
    }
    return false;
  }

  std::vector<std::vector<RawToken>> Lexed;
  std::vector<std::string> Names;
  std::vector<std::optional<int64_t>> Values{std::nullopt, 1, 0};
  MacroValues Current, Changed;
  unsigned Tries = 0;
  bool Unreadable = false;
};

} // namespace

std::optional<int64_t> evaluateCondition(const std::string &Condition,
                                         const MacroValues &Macros) {
  return Evaluator(lexRaw(Condition), Macros).run();
}

std::optional<int64_t> constantValue(const std::string &Condition,
                                     const MacroValues &Fixed) {
  return Evaluator(lexRaw(Condition), Fixed, Unlisted::Anything).run();
}

Truth canHold(const std::string &Condition, ArrayRef<std::string> Undefined) {
  MacroValues Fixed;
  for (const StringRef Name : EditorMacros)
    Fixed[Name.str()];
  for (const std::string &Name : Undefined)
    Fixed[Name];
  if (const std::optional<int64_t> Value = constantValue(Condition, Fixed))
    return *Value ? Truth::Yes : Truth::No;
  // The search tries few values, which is a proof only for plain logic.
  if (!Undefined.empty() || !isPurelyLogical(Condition))
    return Truth::Unknown;
  Solver Search(Condition, {});
  if (Search.run())
    return Truth::Yes;
  return Search.gaveUp() ? Truth::Unknown : Truth::No;
}

std::vector<std::string> macrosIn(const std::string &Condition) {
  std::vector<std::string> Names;
  const std::vector<RawToken> Tokens = lexRaw(Condition);
  for (ArrayRef<RawToken> Rest = Tokens; !Rest.empty();) {
    const RawToken &Token = Rest.consume_front();
    if (isMacroName(Token))
      Names.push_back(takeMacro(Token, Rest));
  }
  return Names;
}

std::optional<MacroValues> satisfy(ArrayRef<std::string> Conditions,
                                   const MacroValues &Known) {
  constexpr size_t MaxConditions = 256;
  if (Conditions.size() > MaxConditions)
    return std::nullopt;
  Solver Whole(Conditions, Known);
  if (std::optional<MacroValues> Changes = Whole.run();
      Changes || !Whole.gaveUp())
    return Changes;
  // Too many macros to search together: solve each condition by itself.
  MacroValues Changes, Current = Known;
  for (const std::string &Condition : Conditions)
    for (const auto &[Name, Value] :
         Solver(Condition, Current).run().value_or(MacroValues()))
      Changes[Name] = Current[Name] = Value;
  const bool Holds =
      llvm::all_of(Conditions, [&](const std::string &Condition) {
        return evaluateCondition(Condition, Current).value_or(0) != 0;
      });
  return Holds ? std::optional(Changes) : std::nullopt;
}

bool followFrom(ArrayRef<std::string> Conditions,
                ArrayRef<std::string> Holding) {
  return llvm::all_of(Conditions, [&](const std::string &Text) {
    return llvm::is_contained(Holding, Text);
  });
}

bool isDead(ArrayRef<std::string> Conditions) {
  // One condition at a time: a #define may come between two that contradict.
  return llvm::any_of(Conditions, [](const std::string &Condition) {
    return canHold(Condition) == Truth::No;
  });
}

} // namespace tex2obj
