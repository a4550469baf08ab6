#include "tool/scan/TopLevel.h"
#include "tool/scan/Definitions.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::is_contained;
using llvm::StringRef;

/// Takes the brackets that \p Rest starts with, and all between them.
ArrayRef<RawToken> takeGroup(ArrayRef<RawToken> &Rest) {
  const RawToken *First = Rest.begin();
  const bool CountsAngles = *First == "<";
  int Depth = 0, Angles = 0;
  do {
    const StringRef Text = Rest.consume_front().Text;
    Depth += is_contained({"(", "[", "{"}, Text) -
             is_contained({")", "]", "}"}, Text);
    if (CountsAngles && Depth == 0 &&
        is_contained({"<", ">", ">>", ">>>"}, Text))
      Angles += static_cast<int>(Text.count('<') - Text.count('>'));
  } while (!Rest.empty() && (Depth > 0 || (Angles > 0 && Rest.front() != ";")));
  return {First, Rest.begin()};
}

/// Reads one declaration.
class ItemReader {
public:
  explicit ItemReader(ArrayRef<RawToken> &Rest) : Rest(Rest) {}

  TopLevelItem read() {
    while (!Rest.empty() && Rest.front() != "}") {
      const RawToken &Token = Rest.front();
      if (is_contained({"(", "[", "{"}, Token.Text) ||
          (Token == "<" && !IsPastName)) {
        const ArrayRef<RawToken> Group = takeGroup(Rest);
        if (Token == "(" && std::exchange(AwaitsOperands, false) &&
            !is_contained(Group, "="))
          addNeeds(Group);
        if (Token == "{" && IsFunction && !startsWith({",", "{"}))
          break;
        continue;
      }
      if (Rest.consume_front() == ";")
        break;
      if (Token == "=" || Token == "operator")
        readEndOfName(Token);
      else if (Token == "," && !IsFunction)
        IsPastName = false;
      else if (Token.Kind == RawToken::Identifier && !IsPastName)
        readWord(Token.Text);
    }
    if (IsUnclear)
      Item.Names.clear();
    return std::move(Item);
  }

private:
  bool startsWith(std::initializer_list<StringRef> Texts) const {
    return !Rest.empty() && is_contained(Texts, Rest.front().Text);
  }

  void readEndOfName(const RawToken &Token) {
    if (Token == "operator" && !IsPastName) {
      AwaitsOperands = Qualifier.empty() && IsTemplate;
      addFunction("");
    }
    IsPastName = true;
  }

  void addNeeds(ArrayRef<RawToken> Arguments) {
    for (size_t At = 1; At < Arguments.size() && !is_contained(Arguments, "::");
         ++At)
      if (Arguments[At] == "<")
        Item.Needs.push_back(Arguments[At - 1].Text);
  }

  void addName(StringRef Name) {
    // A member is reached through its class, even if no call names it.
    for (const StringRef Known : {IsInClassTemplate ? "" : Name, Qualifier})
      if (!Known.empty())
        Item.Names.push_back(Known);
  }

  void addFunction(StringRef Name) {
    addName(Name);
    IsUnclear |= Item.Names.empty();
    IsFunction = IsPastName = true;
  }

  void readWord(StringRef Word) {
    Item.IsTypedef |= Word == "typedef" || Word == "using";
    IsTemplate |= Word == "template";
    if (Word == "template" || Word.starts_with("__") || Word == "alignas" ||
        Word == "decltype" || Word == "final")
      return;
    const ArrayRef<RawToken> Arguments =
        startsWith({"<"}) ? takeGroup(Rest) : ArrayRef<RawToken>();
    if (startsWith({"("})) {
      // A macro's use, or a declarator in parentheses.
      IsUnclear |= Word.upper() == Word ||
                   (Rest.size() > 1 && is_contained({"*", "&"}, Rest[1].Text));
      addFunction(Word);
    } else if (startsWith({";", "=", "[", ",", "{", ":", "final"})) {
      addName(Word);
      addNeeds(Arguments);
      if (startsWith({":"}))
        Rest = Rest.drop_until(
            [](const RawToken &Token) { return Token == "{" || Token == ";"; });
    }
    Qualifier = startsWith({"::"}) ? Word : "";
    IsInClassTemplate = !Qualifier.empty() && !Arguments.empty();
  }

  ArrayRef<RawToken> &Rest;
  TopLevelItem Item;
  StringRef Qualifier;
  bool IsFunction = false, IsTemplate = false, IsInClassTemplate = false;
  bool IsPastName = false, AwaitsOperands = false, IsUnclear = false;
};

/// The tokens of a `namespace a {` or an `extern "C" {` that starts \p Code.
size_t lengthOfScopeHead(ArrayRef<RawToken> Code) {
  const ArrayRef<RawToken> Head = Code.take_until([](const RawToken &Token) {
    return is_contained({"{", "}", ";", "(", "="}, Token.Text);
  });
  const bool Opens = Head.size() < Code.size() && *Head.end() == "{" &&
                     (is_contained(Head, "namespace") ||
                      (!Head.empty() && Head.back().Kind == RawToken::String));
  return Opens ? Head.size() + 1 : 0;
}

} // namespace

std::vector<TopLevelItem> findTopLevelItems(const SourceFile &File) {
  const Span Whole{{File.Id, 0}, static_cast<uint32_t>(File.Text.size())};
  const std::vector<RawToken> Code = codeIn(File, Whole);
  std::vector<TopLevelItem> Items;
  Site Begin = Whole.Begin;
  int Scopes = 0;
  for (ArrayRef<RawToken> Rest = Code; !Rest.empty() && Scopes >= 0;) {
    if (const size_t Head = lengthOfScopeHead(Rest)) {
      Rest = Rest.drop_front(Head);
      ++Scopes;
    } else if (Rest.front() == "}") {
      Rest = Rest.drop_front();
      --Scopes;
    } else {
      Items.push_back(ItemReader(Rest).read());
      const Site End{File.Id, std::prev(Rest.begin())->end()};
      Items.back().Text = Span::between(std::exchange(Begin, End), End);
    }
  }
  // Macros or branches have hidden a brace, and so perhaps a function's head.
  if (Scopes != 0) {
    Items.clear();
    Begin = Whole.Begin;
  }
  Items.push_back({Span::between(Begin, Whole.end())});
  for (const MacroDefinition &Macro : File.Directives.Macros) {
    const std::vector<RawToken> Body = codeIn(File, textOfMacro(File, Macro));
    Begin.Offset = Macro.Begin;
    for (ArrayRef<RawToken> Rest = Body; Begin.Offset < Macro.End;) {
      TopLevelItem Item;
      Site End{File.Id, Macro.End};
      if (!Rest.empty() && Rest.front() == "template") {
        Item = ItemReader(Rest).read();
        End.Offset = std::prev(Rest.begin())->end();
      }
      Items.push_back({Span::between(std::exchange(Begin, End), End),
                       {Macro.Name},
                       std::move(Item.Needs),
                       /*IsMacro=*/true});
    }
  }
  return Items;
}

} // namespace tex2obj
