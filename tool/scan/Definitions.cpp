#include "tool/scan/Definitions.h"
#include "tool/scan/ControlFlow.h"
#include <map>

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::is_contained;
using llvm::StringRef;

ArrayRef<RawToken> slice(const SourceFile &File, Span Text) {
  const size_t First = File.tokenAt(Text.Begin.Offset);
  return File.tokens().slice(First, File.tokenAt(Text.end().Offset) - First);
}

class FunctionFinder {
public:
  explicit FunctionFinder(const SourceFile &File)
      : File(File),
        Tokens(codeIn(
            File, {{File.Id, 0}, static_cast<uint32_t>(File.Text.size())})) {
    std::vector<CodeToken> Code;
    Code.reserve(Tokens.size());
    for (const RawToken &Token : Tokens)
      Code.push_back({Token.Text});
    Partners = pairBrackets(Code);
  }

  std::vector<RawFunction> run() {
    std::vector<StringRef> Scopes{""};
    Head Seen;
    for (unsigned At = 0; At < Tokens.size(); ++At) {
      const StringRef Text = Tokens[At].Text;
      if (Text == "}" && Scopes.size() > 1)
        Scopes.pop_back();
      if (Text == ";" || Text == "}") {
        Seen = {};
      } else if (Text != "{" || Seen.IsInitializer ||
                 (Seen.InMemberInitializers &&
                  !is_contained({")", "}"}, text(At - 1)))) {
        note(At, Seen);
        At = std::max(At, Partners[At]);
      } else if (Seen.Name.empty()) {
        Scopes.push_back(std::exchange(Seen, {}).Scope);
      } else {
        At = addFunction(At, std::exchange(Seen, {}), Scopes.back());
      }
    }
    return std::move(Functions);
  }

private:
  /// What the tokens of a declaration have shown so far.
  struct Head {
    std::string Name;
    StringRef Scope;
    unsigned ParametersEnd = 0;
    bool IsInitializer = false, InMemberInitializers = false;
    bool OnHost = false, OnDevice = false;
    int OpenAngles = 0;
  };

  StringRef text(unsigned At) const {
    return At < Tokens.size() ? Tokens[At].Text : "";
  }

  /// The name before the `(` or `::` at \p At, past any template arguments.
  unsigned nameBefore(unsigned At) const {
    for (int Depth = 0; At > 0 && text(At - 1) != ";";) {
      --At;
      const int Closed = text(At) == ">" ? 1 : text(At) == ">>" ? 2 : 0;
      if (Depth == 0 && !Closed)
        return At;
      Depth += Closed - (text(At) == "<");
    }
    return Tokens.size();
  }

  void note(unsigned At, Head &Seen) const {
    const StringRef Text = text(At);
    Seen.OnHost |= Text == "__host__";
    Seen.OnDevice |= Text == "__device__" || Text == "__global__";
    if (Seen.InMemberInitializers || Seen.Name == "operator") {
      return;
    }
    Seen.OpenAngles += (Text == "<") - (Text == ">") - 2 * (Text == ">>");
    if (Seen.OpenAngles > 0)
      return;
    if (Text == "operator") {
      Seen.Name = Text;
    } else if (is_contained({"class", "struct", "union", "namespace", "enum"},
                            Text)) {
      Seen.Name.clear();
      Seen.Scope = text(At + 1);
    } else if (Text == "=") {
      Seen.IsInitializer = true;
    } else if (Text == ":") {
      Seen.InMemberInitializers =
          text(At - 1) == ")" || text(At - 1) == "noexcept";
    } else if (Text == "(") {
      noteParameters(At, Seen);
    }
  }

  void noteParameters(unsigned Open, Head &Seen) const {
    unsigned Name = nameBefore(Open);
    if (Name == Tokens.size() || Tokens[Name].Kind != RawToken::Identifier ||
        is_contained({"throw", "noexcept", "decltype", "alignas", "__align__",
                      "__attribute__", "__declspec"},
                     text(Name)))
      return;
    Seen.Name = text(Name);
    if (text(Name - 1) == "~")
      Seen.Name.insert(0, text(--Name));
    Seen.Scope = text(Name - 1) == "::" ? text(nameBefore(Name - 1)) : "";
    Seen.ParametersEnd = Partners[Open];
  }

  unsigned addFunction(unsigned Brace, const Head &Seen, StringRef Enclosing) {
    const unsigned Last =
        Partners[Brace] > Brace ? Partners[Brace] : Tokens.size() - 1;
    const unsigned First =
        Seen.InMemberInitializers ? Seen.ParametersEnd + 1 : Brace;
    Functions.push_back({Seen.Name,
                         Seen.Scope.empty() ? Enclosing : Seen.Scope,
                         {File.Id, Tokens[Brace].Offset},
                         Span::between({File.Id, Tokens[First].Offset},
                                       {File.Id, Tokens[Last].end()}),
                         Seen.OnDevice && !Seen.OnHost});
    return Last;
  }

  const SourceFile &File;
  std::vector<RawToken> Tokens;
  std::vector<unsigned> Partners;
  std::vector<RawFunction> Functions;
};

} // namespace

std::vector<RawFunction> findFunctions(const SourceFile &File) {
  return FunctionFinder(File).run();
}

Span textOfMacro(const SourceFile &File, const MacroDefinition &Macro) {
  const Site End{File.Id, Macro.End};
  // Past `#`, `define` and the name.
  ArrayRef<RawToken> Rest =
      slice(File, Span::between({File.Id, Macro.Begin}, End));
  if (Rest.size() <= 3)
    return {End};
  const bool HasParameters = Rest[3] == "(" && Rest[3].Offset == Rest[2].end();
  Rest = Rest.drop_front(2);
  if (HasParameters)
    Rest = Rest.drop_until([](const RawToken &Token) { return Token == ")"; });
  return Rest.size() < 2 ? Span{End}
                         : Span::between({File.Id, Rest[1].Offset}, End);
}

ArrayRef<RawToken> tokensIn(const SourceTree &Tree, Span Text) {
  return slice(Tree[Text.Begin.File], Text);
}

bool isNeverOn(const SourceFile &File, uint32_t Offset) {
  const Outline &Directives = File.Directives;
  for (unsigned At = Directives.branchAt(Offset); At;
       At = Directives.Branches[At].Parent)
    if (Directives.Branches[At].Condition == "0")
      return true;
  return false;
}

std::vector<RawToken> codeIn(const SourceFile &File, Span Text) {
  const Outline &Directives = File.Directives;
  const bool IsMacro =
      Directives.macroAt(Text.Begin.Offset + 1) &&
      Directives.macroAt(Text.Begin.Offset + 1)->End >= Text.end().Offset;
  std::vector<RawToken> Code;
  std::map<unsigned, std::vector<size_t>> Unclosed;
  for (const RawToken &Token : slice(File, Text)) {
    if ((Token.InDirective && !IsMacro) || isNeverOn(File, Token.Offset))
      continue;
    const unsigned Branch = Directives.branchAt(Token.Offset);
    if (const unsigned Previous = Directives.Branches[Branch].Previous;
        Previous && Directives.Branches[Previous].Condition != "0") {
      std::vector<size_t> &Open = Unclosed[Branch];
      if (is_contained({"(", "{"}, Token.Text)) {
        Open.push_back(Code.size());
      } else if (is_contained({")", "}"}, Token.Text)) {
        if (Open.empty())
          continue;
        Open.pop_back();
      }
    }
    Code.push_back(Token);
  }
  for (const std::vector<size_t> &Open : llvm::make_second_range(Unclosed))
    for (const size_t At : Open)
      Code[At].Text = "";
  std::erase(Code, "");
  return Code;
}

} // namespace tex2obj
