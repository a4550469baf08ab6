#include "tool/scan/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::is_contained;
using llvm::StringRef;

constexpr unsigned NoNode = UINT32_MAX;
/// Deeper statements are read as an expression, which keeps the stack small.
constexpr unsigned MaxNesting = 200;

bool opens(StringRef Text) {
  return Text.size() == 1 && StringRef("([{").contains(Text[0]);
}
bool closes(StringRef Text) {
  return Text.size() == 1 && StringRef(")]}").contains(Text[0]);
}

/// Each reader takes a range of tokens, adds its nodes after those in Open, and
/// returns where it stopped.
class Builder {
public:
  Builder(ArrayRef<CodeToken> Tokens, ArrayRef<CodeEvent> Events,
          const Outline &Directives)
      : Tokens(Tokens), Partners(pairBrackets(Tokens)), Events(Events),
        Directives(Directives), Branch(Tokens.empty() ? 0 : Tokens[0].Branch) {}

  ControlFlow run() {
    Flow.Successors.resize(Events.size());
    Flow.Entry = mark();
    Flow.Exit = addNode();
    readStatements(0, Tokens.size());
    addEventsBefore(NoNode);
    enter(Flow.Exit);
    return std::move(Flow);
  }

private:
  using Nodes = llvm::SmallVector<unsigned, 2>;

  StringRef text(unsigned At) const {
    return At < Tokens.size() ? Tokens[At].Text : "";
  }
  unsigned skip(unsigned At) const {
    return At < Tokens.size() ? std::max(At, Partners[At]) + 1 : At;
  }
  bool isInInnerBranch(unsigned At) const {
    return At < Tokens.size() && Tokens[At].Branch != Branch &&
           Directives.encloses(Branch, Tokens[At].Branch);
  }

  unsigned addNode() {
    Flow.Successors.emplace_back();
    return Flow.Successors.size() - 1;
  }
  void jump(unsigned To) {
    for (const unsigned From : std::exchange(Open, {}))
      Flow.Successors[From].push_back(To);
  }
  unsigned enter(unsigned Node) {
    jump(Node);
    Open = {Node};
    return Node;
  }
  unsigned mark() { return enter(addNode()); }
  unsigned label(StringRef Name) {
    const auto [Entry, IsNew] = Labels.try_emplace(Name);
    if (IsNew)
      Entry->second = addNode();
    return Entry->second;
  }

  void addEventsBefore(unsigned At, bool AreOptional = false) {
    for (; NextEvent < Events.size(); ++NextEvent) {
      const CodeEvent &Event = Events[NextEvent];
      if (Event.Token > At || (Event.Token == At && !Event.IsBefore))
        return;
      const bool IsOptional =
          AreOptional || Event.IsOptional || isInInnerBranch(Event.Token);
      const unsigned Bypass = IsOptional ? mark() : NoNode;
      enter(NextEvent);
      if (Event.MayReturn)
        Flow.Successors[NextEvent].push_back(Flow.Exit);
      if (IsOptional)
        Open.push_back(Bypass);
    }
  }

  void readExpression(unsigned At, unsigned End) {
    for (unsigned OptionalUntil = 0; At < End; ++At) {
      if (NextEvent == Events.size() || Events[NextEvent].Token > End)
        return;
      if (At >= OptionalUntil && is_contained({"&&", "||", "?"}, text(At)))
        for (OptionalUntil = At; OptionalUntil < End &&
                                 !closes(text(OptionalUntil)) &&
                                 text(OptionalUntil) != ";";)
          OptionalUntil = skip(OptionalUntil);
      // A lambda's body, or a block that is given to a macro.
      if (text(At) == "{" && Events[NextEvent].Token < Partners[At] &&
          Depth < MaxNesting)
        At = readLoopBody(At, skip(At), mark()) - 1;
      addEventsBefore(At + 1, At < OptionalUntil);
    }
  }

  unsigned readBrackets(unsigned At) {
    readExpression(At, skip(At));
    return skip(At);
  }

  void readStatements(unsigned At, unsigned End) {
    while (At < End)
      At = readStatement(At, End);
  }

  unsigned readBranch(unsigned At, unsigned End) {
    unsigned Inner = Tokens[At].Branch;
    while (Directives.Branches[Inner].Parent != Branch)
      Inner = Directives.Branches[Inner].Parent;
    const llvm::SaveAndRestore KeepBranch(Branch, Inner);
    const unsigned Bypass = mark();
    while (At < End && Directives.encloses(Inner, Tokens[At].Branch))
      At = readStatement(At, End);
    Open.push_back(Bypass);
    return At;
  }

  /// Whether the condition in these brackets holds only after a CUDA error.
  bool testsForFailure(unsigned Bracket) const {
    const auto Holds = [&](StringRef Text) {
      return is_contained(
          llvm::map_range(Tokens.slice(Bracket, skip(Bracket) - Bracket),
                          [](const CodeToken &Token) { return Token.Text; }),
          Text);
    };
    if (Holds("cudaSuccess") || Holds("CUDA_SUCCESS"))
      return Holds("!=") && !Holds("||");
    while (text(Bracket + 1) == "(" && skip(Bracket + 1) == Partners[Bracket])
      ++Bracket;
    if (skip(Bracket) == Bracket + 3)
      return is_contained(Statuses, text(Bracket + 1));
    return text(Bracket + 1).starts_with("cuda") &&
           skip(Bracket + 2) + 1 == skip(Bracket);
  }

  unsigned readIf(unsigned At, unsigned End) {
    const unsigned Bracket = At + 1 + (text(At + 1) == "constexpr");
    At = readBrackets(Bracket);
    const unsigned Test = mark();
    if (Bracket < End && testsForFailure(Bracket))
      Flow.Failures.push_back(mark());
    At = readStatement(At, End);
    const Nodes Then = std::exchange(Open, {Test});
    if (At < End && text(At) == "else")
      At = readStatement(At + 1, End);
    llvm::append_range(Open, Then);
    return At;
  }

  /// The loop starts again at \p Head, and may end where it stands now.
  unsigned readLoopBody(unsigned At, unsigned End, unsigned Head) {
    const unsigned Test = mark();
    const llvm::SaveAndRestore KeepBreak(Break, addNode());
    const llvm::SaveAndRestore KeepContinue(Continue, Head);
    At = readStatement(At, End);
    jump(Head);
    Open = {Test};
    enter(Break);
    return At;
  }

  unsigned readFor(unsigned At, unsigned End) {
    const unsigned Close = skip(At + 1);
    llvm::SmallVector<unsigned> Parts;
    for (unsigned Next = At + 2; Next < Close; Next = skip(Next))
      if (text(Next) == ";")
        Parts.push_back(Next + 1);
    if (Parts.size() != 2)
      Parts = {At, Close};
    readExpression(At, Parts[0]);
    const unsigned Head = mark();
    readExpression(Parts[0], Parts[1]);
    const Nodes Tested = std::exchange(Open, {});
    const unsigned Increment = mark();
    readExpression(Parts[1], Close);
    jump(Head);
    Open = Tested;
    return readLoopBody(Close, End, Increment);
  }

  unsigned readDo(unsigned At, unsigned End) {
    const unsigned Head = mark();
    const llvm::SaveAndRestore KeepBreak(Break, addNode());
    const llvm::SaveAndRestore KeepContinue(Continue, addNode());
    At = readStatement(At + 1, End);
    enter(Continue);
    const bool RunsOnce =
        is_contained({"0", "false"}, text(At + 2)) && text(At + 3) == ")";
    if (text(At) == "while")
      At = readBrackets(At + 1);
    if (const unsigned Test = mark(); !RunsOnce)
      Flow.Successors[Test].push_back(Head);
    enter(Break);
    return At + (text(At) == ";");
  }

  unsigned readSwitch(unsigned At, unsigned End) {
    At = readBrackets(At + 1);
    const llvm::SaveAndRestore KeepSwitch(Switch, mark());
    const llvm::SaveAndRestore KeepBreak(Break, addNode());
    const llvm::SaveAndRestore KeepDefault(HasDefault, false);
    Open.clear();
    At = readStatement(At, End);
    if (!HasDefault)
      Open.push_back(Switch);
    enter(Break);
    return At;
  }

  unsigned readCase(unsigned At, unsigned End) {
    HasDefault |= text(At) == "default";
    Open.push_back(Switch == NoNode ? Flow.Entry : Switch);
    mark();
    while (At < End && text(At) != ":")
      At = skip(At);
    return At + 1;
  }

  unsigned readTry(unsigned At, unsigned End) {
    const unsigned Start = mark(), FirstEvent = NextEvent;
    const unsigned Handlers = addNode();
    {
      const llvm::SaveAndRestore KeepCatch(Catch, Handlers);
      At = readStatement(At + 1, End);
    }
    Flow.Successors[Start].push_back(Handlers);
    for (unsigned Event = FirstEvent; Event < NextEvent; ++Event)
      Flow.Successors[Event].push_back(Handlers);
    while (At < End && text(At) == "catch") {
      const Nodes Earlier = std::exchange(Open, {Handlers});
      At = readStatement(skip(At + 1), End);
      llvm::append_range(Open, Earlier);
    }
    return At;
  }

  /// A declaration, an expression or a jump.
  unsigned readSimple(unsigned First, unsigned End) {
    unsigned At = First;
    // A macro's use may lack the semicolon.
    do {
      if (is_contained({"cudaError_t", "cudaError", "CUresult"}, text(At)))
        Statuses.push_back(text(At + 1));
      At = skip(At);
    } while (At < End && text(At - 1) != ";" &&
             !is_contained({"if", "else", "for", "while", "do", "switch",
                            "case", "return", "break"},
                           text(At)));
    readExpression(First, std::min(At, End));
    const StringRef Word = text(First);
    const auto OrExit = [&](unsigned To) {
      return To == NoNode ? Flow.Exit : To;
    };
    if (Word == "throw" && Catch != NoNode)
      Flow.Successors[mark()].push_back(Catch);
    if (Word == "return" || Word == "throw")
      jump(Flow.Exit);
    else if (Word == "break" || Word == "continue")
      jump(OrExit(Word == "break" ? Break : Continue));
    else if (Word == "goto")
      jump(OrExit(hasLabel(text(First + 1)) ? label(text(First + 1)) : NoNode));
    return At;
  }

  bool hasLabel(StringRef Name) const {
    return Labels.contains(Name) ||
           llvm::any_of(llvm::seq<unsigned>(Tokens.size()), [&](unsigned At) {
             return text(At) == Name && text(At + 1) == ":";
           });
  }

  unsigned readStatement(unsigned At, unsigned End) {
    if (At >= End)
      return End;
    addEventsBefore(At);
    const llvm::SaveAndRestore KeepDepth(Depth, Depth + 1);
    const StringRef Word = text(At);
    if (Depth > MaxNesting) {
      const unsigned Head = mark();
      addEventsBefore(End, /*AreOptional=*/true);
      Flow.Successors[mark()].append({Head, Flow.Exit});
      return End;
    }
    if (isInInnerBranch(At))
      return readBranch(At, End);
    if (Word == "{" && Partners[At] > At) {
      readStatements(At + 1, Partners[At]);
      addEventsBefore(skip(At));
      return skip(At);
    }
    if (Word == "if")
      return readIf(At, End);
    if (Word == "for" || Word == "while")
      return readFor(At, End);
    if (Word == "do")
      return readDo(At, End);
    if (Word == "switch")
      return readSwitch(At, End);
    if (Word == "case" || Word == "default")
      return readCase(At, End);
    if (Word == "try")
      return readTry(At, End);
    if (text(At + 1) == ":") {
      enter(label(Word));
      return At + 2;
    }
    // A macro such as `FOR_EACH(x) {`, or an `else` that an #if cut off.
    if (Word == "else" || (text(At + 1) == "(" && text(skip(At + 1)) == "{")) {
      const unsigned Head = mark();
      return readLoopBody(Word == "else" ? At + 1 : readBrackets(At + 1), End,
                          Head);
    }
    return readSimple(At, End);
  }

  ArrayRef<CodeToken> Tokens;
  std::vector<unsigned> Partners;
  ArrayRef<CodeEvent> Events;
  const Outline &Directives;
  ControlFlow Flow;
  /// The nodes from which control reaches the next token.
  Nodes Open;
  unsigned NextEvent = 0, Branch, Depth = 0;
  unsigned Break = NoNode, Continue = NoNode, Switch = NoNode, Catch = NoNode;
  bool HasDefault = false;
  std::map<StringRef, unsigned> Labels;
  /// Variables that hold a CUDA status.
  std::vector<StringRef> Statuses;
};

} // namespace

std::vector<unsigned> pairBrackets(ArrayRef<CodeToken> Tokens) {
  std::vector<unsigned> Partners(Tokens.size()), Open;
  for (unsigned At = 0; At < Tokens.size(); ++At) {
    Partners[At] = At;
    if (opens(Tokens[At].Text)) {
      Open.push_back(At);
    } else if (closes(Tokens[At].Text) && !Open.empty()) {
      std::swap(Partners[At], Partners[Open.back()]);
      Open.pop_back();
    }
  }
  return Partners;
}

bool isKeywordBeforeBracket(StringRef Word) {
  // clang-format off
  static const llvm::StringSet<> Keywords = {
      "if", "else", "for", "while", "do", "switch", "case", "catch", "return",
      "throw", "new", "delete", "sizeof", "alignof", "decltype", "typeid",
      "noexcept", "constexpr", "static_assert", "defined", "operator", "asm",
      "volatile", "void", "bool", "char", "short", "int", "long", "unsigned",
      "float", "double", "const", "static_cast", "const_cast", "dynamic_cast",
      "reinterpret_cast"};
  // clang-format on
  return Word.ends_with("__") || Keywords.contains(Word);
}

ControlFlow buildControlFlow(ArrayRef<CodeToken> Tokens,
                             ArrayRef<CodeEvent> Events,
                             const Outline &Directives) {
  return Builder(Tokens, Events, Directives).run();
}

} // namespace tex2obj
