#include "tool/plan/RawBodies.h"
#include "tool/model/PastedCalls.h"
#include "tool/scan/ControlFlow.h"
#include "tool/scan/Declarators.h"

namespace tex2obj {
namespace {

using llvm::is_contained;
using llvm::StringRef;

class RawReader {
public:
  RawReader(const SourceFile &File, std::vector<RawToken> Given)
      : File(File), Tokens(std::move(Given)) {
    for (const RawToken &Token : Tokens)
      Code.push_back({Token.Text, File.Directives.branchAt(Token.Offset)});
    Partners = pairBrackets(Code);
  }

  HostBody readStatements() {
    for (unsigned At = 0; At < Tokens.size(); ++At)
      read(At);
    return finish(Code);
  }

  HostBody readDeclarations() {
    bool InInitializer = false;
    for (unsigned At = 0; At < Tokens.size(); ++At) {
      InInitializer = text(At) == "=" || (InInitializer && text(At) != ";");
      if (!InInitializer && text(At) == "(")
        At = Partners[At];
      else if (InInitializer || (isName(At) && isName(At + 1)))
        read(At);
    }
    for (auto &[When, What] : Steps)
      When.IsOptional = true;
    return finish({});
  }

private:
  StringRef text(unsigned At) const {
    return At < Tokens.size() ? Tokens[At].Text : "";
  }
  bool isName(unsigned At) const {
    return At < Tokens.size() && Tokens[At].Kind == RawToken::Identifier &&
           !isKeywordBeforeBracket(text(At));
  }
  bool isMember(unsigned At) const {
    return is_contained({".", "->"}, text(At - 1));
  }

  /// The token after the name and its template arguments.
  unsigned afterName(unsigned Name) const {
    if (text(Name + 1) != "<")
      return Name + 1;
    int Depth = 0;
    for (unsigned At = Name + 1;
         !is_contained({"", ";", "{", ")", "&&", "||"}, text(At));
         At = std::max(At, Partners[At]) + 1) {
      Depth += (text(At) == "<") - (text(At) == ">") - 2 * (text(At) == ">>");
      if (Depth <= 0)
        return At + 1;
    }
    return Name + 1;
  }

  HostStep &add(unsigned Name, unsigned Done, HostStep::Form Kind,
                StringRef Text, bool IsOptional = false) {
    HostStep Step{Kind, Text.str()};
    Step.Where = {File.Id, Tokens[Name].Offset};
    if (Name < ReceiverEnd)
      Step.Receiver = Receiver;
    return Steps.emplace_back(CodeEvent{Done, false, IsOptional}, Step).second;
  }

  void readCall(unsigned Name, unsigned Open) {
    const unsigned Close = Partners[Open];
    const LegacyName *Api =
        lookUpMaybePasted(text(Name), [](StringRef Function) {
          return findLegacyName(Function, LegacyName::Host);
        });
    // `Image copy(original)` declares a variable; `FAIL exit(1)` does not.
    const bool Declares =
        isBeingDeclared({text(Name - 2), text(Name - 1), text(Name),
                         text(Open)}) == Truth::Yes &&
        effectOfCall(text(Name)) == CallEffect::Unknown;
    if (Api) {
      add(Name, Close, Api->binds() ? HostStep::Bind : HostStep::Unbind, "",
          true);
    } else if (!Declares) {
      const HostStep Called =
          stepByName(text(Name), text(Open + 1),
                     Open + 2 < Close && Partners[Open + 2] + 1 == Close);
      // A method's namesake in the project need not be the one that is meant.
      add(Name, Close, Called.Kind, Called.Name, isMember(Name));
    }
    if (const CallEffect Effect = effectOfCall(text(Name));
        Effect != CallEffect::Unknown) {
      Receiver = Effect;
      ReceiverEnd = Close;
    }
  }

  void read(unsigned At) {
    const StringRef Text = text(At);
    if (Text == "<<<" || (Text == "<<" && text(At + 1) == "<")) {
      add(At, At, HostStep::Launch, isName(At - 1) ? text(At - 1) : "");
    } else if (Text == "(" &&
               (text(At - 1) == "]" ||
                (text(At - 1) == ")" && text(Partners[At - 1] + 1) == "*")) &&
               !is_contained({"{", "mutable", "->"}, text(Partners[At] + 1))) {
      add(At, Partners[At], HostStep::Indirect, "");
    } else if (Text == "[" && !isName(At - 1) &&
               !is_contained({")", "]"}, text(At - 1))) {
      readLambda(At);
    }
    if (!isName(At))
      return;
    const unsigned After = afterName(At);
    if (text(After) == "(")
      readCall(At, After);
    else if (isMember(At) && findLegacyName(Text, LegacyName::Field))
      add(At, At, HostStep::Write, text(At - 2), true);
    else if (!isMember(At) && (!isName(At - 1) || isName(After)) &&
             !is_contained({"*", "&", "::", "=", ".", "->", "["}, text(After)))
      add(At, At, HostStep::Mentioned, Text, true);
  }

  void readLambda(unsigned Captures) {
    unsigned At = Captures;
    while (!is_contained({"", ";", ",", ")", "{"}, text(At)))
      At = std::max(At, Partners[At]) + 1;
    if (text(At) == "{")
      add(Captures, Captures, HostStep::Address, "").Text = Span::between(
          {File.Id, Tokens[At].Offset}, {File.Id, Tokens[Partners[At]].end()});
  }

  HostBody finish(llvm::ArrayRef<CodeToken> Statements) {
    llvm::stable_sort(Steps, [](const auto &A, const auto &B) {
      return A.first.Token < B.first.Token;
    });
    HostBody Body;
    std::vector<CodeEvent> Events;
    for (auto &[When, What] : Steps) {
      Events.push_back(When);
      Body.Steps.push_back(std::move(What));
    }
    Body.Order = buildControlFlow(Statements, Events, File.Directives);
    return Body;
  }

  const SourceFile &File;
  std::vector<RawToken> Tokens;
  std::vector<CodeToken> Code;
  std::vector<unsigned> Partners;
  std::vector<std::pair<CodeEvent, HostStep>> Steps;
  /// The last call of a function in the table: its effect, and its `)`.
  CallEffect Receiver = CallEffect::Unknown;
  unsigned ReceiverEnd = 0;
};

} // namespace

HostBody readRawBody(const SourceFile &File, Span Text) {
  HostBody Body = RawReader(File, codeIn(File, Text)).readStatements();
  Body.Where = Text.Begin;
  return Body;
}

HostBody readRawFileScope(const SourceFile &File,
                          llvm::ArrayRef<RawFunction> Functions) {
  std::vector<RawToken> Outside;
  for (const RawToken &Token :
       codeIn(File, {{File.Id, 0}, static_cast<uint32_t>(File.Text.size())})) {
    while (!Functions.empty() &&
           Functions.front().Text.end().Offset <= Token.Offset)
      Functions = Functions.drop_front();
    if (Functions.empty() || Token.Offset < Functions.front().Text.Begin.Offset)
      Outside.push_back(Token);
    else if (Token.Offset == Functions.front().Brace.Offset)
      Outside.push_back({";", Token.Offset});
  }
  return RawReader(File, std::move(Outside)).readDeclarations();
}

} // namespace tex2obj
