#include "tool/migrate/StaleUses.h"
#include "tool/runtime/SupportFiles.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

/// What follows the `<...>` or `<<<...>>>` that \p Rest may start with.
ArrayRef<RawToken> skipAngles(ArrayRef<RawToken> Rest) {
  while (!Rest.empty() && Rest.front().Text.starts_with("<"))
    for (int Open = 0; !Rest.empty();) {
      const StringRef Text = Rest.consume_front().Text;
      if (Text == ";" || Text == "{")
        return {};
      if (Text.find_first_not_of("<>") == StringRef::npos)
        Open += static_cast<int>(Text.count('<') - Text.count('>'));
      if (Open <= 0)
        break;
    }
  return Rest;
}

/// The name that a declaration gives after its type, at the start of \p Rest.
StringRef declaredName(ArrayRef<RawToken> Rest) {
  Rest = skipAngles(Rest).drop_while([](const RawToken &Each) {
    return llvm::is_contained({">", "*", "&", "const"}, Each.Text);
  });
  return !Rest.empty() && Rest.front().Kind == RawToken::Identifier
             ? Rest.front().Text
             : "";
}

bool isHandleType(const RawToken &Token) {
  return llvm::is_contained(
      {"cudaTextureObject_t", "cudaSurfaceObject_t", "Handle", "SurfaceHandle"},
      Token.Text);
}

bool followsType(ArrayRef<RawToken> Tokens, size_t At) {
  return At > 0 && Tokens[At - 1].Kind == RawToken::Identifier &&
         Tokens[At - 1] != "return" && Tokens[At - 1] != "else";
}

} // namespace

StaleUses::StaleUses(const SourceTree &Tree, const UnitList &Units)
    : Tree(Tree), Units(Units) {
  std::vector<const SourceFile *> Files;
  for (FileId Id = 0; Id < Tree.size(); ++Id)
    if (!isSupportFile(Tree[Id].Path))
      Files.push_back(&Tree[Id]);
  for (const SourceFile *File : Files)
    if (File->mentions("tex2obj"))
      findHolders(*File);
  if (Holders.empty())
    return;
  for (const SourceFile *File : Files)
    findFunctions(*File);
  for (const SourceFile *File : Files)
    if (File->Editable)
      findSuspects(*File);
}

void StaleUses::findHolders(const SourceFile &File) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 2; At < Tokens.size(); ++At)
    if (Tokens[At - 2] == "tex2obj" &&
        (Tokens[At] == "Texture" || Tokens[At] == "Surface"))
      if (const StringRef Name = declaredName(Tokens.drop_front(At + 1));
          !Name.empty() && Tokens[At].Depth == 0)
        Holders.insert(Name);
}

void StaleUses::findFunctions(const SourceFile &File) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
    ArrayRef<RawToken> Rest = Tokens.drop_front(At + 1);
    if (isHandleType(Token))
      Handles.insert(declaredName(Rest));
    else if (llvm::is_contained({"int", "unsigned", "size_t", "float", "uint"},
                                Token.Text))
      Numbers.insert(declaredName(Rest));
    if (Token.Kind != RawToken::Identifier || Rest.empty() ||
        Rest.front() != "(")
      continue;
    const std::vector<ArrayRef<RawToken>> Parameters = takeList(Rest);
    MigratedFunction Found{{File.Id, Token.Offset}};
    for (const ArrayRef<RawToken> Each : Parameters) {
      if (Each.size() > 1 && Holders.contains(Each.back().Text) &&
          llvm::any_of(Each.drop_back(), isHandleType)) {
        Found.Holder = Each.back().Text;
        Found.Position = Found.Total;
      }
      Found.Required += !llvm::is_contained(Each, "=");
      ++Found.Total;
    }
    if (!Found.Holder.empty())
      Functions[Token.Text].push_back(Found);
    else if (followsType(Tokens, At))
      Others.insert(Token.Text);
  }
}

bool StaleUses::isNumber(ArrayRef<RawToken> Argument) const {
  return llvm::none_of(Argument,
                       [&](const RawToken &Each) {
                         return Holders.contains(Each.Text) ||
                                Handles.contains(Each.Text) || Each == "(" ||
                                Each == "[";
                       }) &&
         llvm::any_of(Argument, [&](const RawToken &Each) {
           return Each.Kind == RawToken::Number || Each == "threadIdx" ||
                  Each == "blockIdx" || Numbers.contains(Each.Text);
         });
}

void StaleUses::checkCall(const SourceFile &File, size_t At,
                          ArrayRef<ArrayRef<RawToken>> Arguments, Span Call) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  const StringRef Name = Tokens[At].Text;
  if (const LegacyName *Api = findLegacyName(Name)) {
    for (const ArrayRef<RawToken> Each : Arguments)
      if (Api->isDeviceFunction() && Each.size() == 1 &&
          Holders.contains(Each.front().Text))
        Suspects.push_back({Call, Name, Each.front().Text});
    return;
  }
  for (const MigratedFunction &Callee : Functions[Name]) {
    const bool IsInSight =
        llvm::any_of(Units.including(File.Id), [&](UnitId Id) {
          return Units[Id].Includes.contains(Callee.Name.File);
        });
    if (!IsInSight || Arguments.size() >= Callee.Total ||
        llvm::any_of(Arguments, [&](ArrayRef<RawToken> Each) {
          return llvm::is_contained(Each, Callee.Holder);
        }))
      continue;
    const bool Compiles = Arguments.size() >= Callee.Required &&
                          Callee.Position < Arguments.size() &&
                          isNumber(Arguments[Callee.Position]) &&
                          !Others.contains(Name) && At > 0 &&
                          Tokens[At - 1] != "." && Tokens[At - 1] != "->";
    Suspects.push_back({Call, Name, Callee.Holder, Compiles});
  }
}

void StaleUses::findSuspects(const SourceFile &File) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
    if (Token.InDirective || followsType(Tokens, At) ||
        (!Functions.contains(Token.Text) && !findLegacyName(Token.Text)))
      continue;
    ArrayRef<RawToken> Rest = skipAngles(Tokens.drop_front(At + 1));
    const Site Where{File.Id, Token.Offset};
    if (Rest.empty() || Rest.front() != "(" || isDead(Tree.conditionsAt(Where)))
      continue;
    const std::vector<ArrayRef<RawToken>> Arguments = takeList(Rest);
    checkCall(File, At, Arguments,
              Span::between(Where, {File.Id, std::prev(Rest.begin())->end()}));
  }
}

std::vector<Sighting> StaleUses::sightings() const {
  std::vector<Sighting> All;
  All.reserve(Suspects.size());
  for (const Suspect &Each : Suspects)
    All.push_back({Each.Call.Begin, Each.Name});
  return All;
}

std::vector<Refusal> StaleUses::confirm(ArrayRef<UnitFacts> Parses) const {
  std::vector<Refusal> Found;
  for (const Suspect &Each : Suspects) {
    const Site Where = Each.Call.Begin;
    const Site Last{Where.File, Each.Call.end().Offset - 1};
    const unsigned Region = Tree[Where.File].Directives.branchAt(Where.Offset);
    size_t Seen = 0, Failed = 0;
    for (const UnitFacts &Facts : Parses) {
      Seen += Facts.Active.contains({Where.File, Region});
      // Clang blames the name for no match, and the `)` for too few arguments.
      Failed += llvm::any_of(Facts.Errors, [&](const ParseError &Error) {
        return Error.Where == Where || Error.Where == Last;
      });
    }
    if (Each.Compiles || (Failed > 0 && Failed >= Seen))
      Found.push_back({{},
                       Code::StaleUse,
                       Where,
                       "this call of " + inQuotes(Each.Name) +
                           " lacks the handle of " + inQuotes(Each.Holder) +
                           ", which has been migrated"});
  }
  return Found;
}

} // namespace tex2obj
