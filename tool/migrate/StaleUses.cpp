#include "tool/migrate/StaleUses.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Declarators.h"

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
  Rest = skipAngles(Rest).drop_while([](const RawToken &Token) {
    return llvm::is_contained({">", "*", "&", "const"}, Token.Text);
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

} // namespace

StaleUses::StaleUses(const SourceTree &Tree, const UnitList &Units)
    : Tree(Tree), Units(Units) {
  std::vector<const SourceFile *> Files;
  for (FileId Id = 0; Id < Tree.size(); ++Id)
    if (!isSupportFile(Tree[Id].Path))
      Files.push_back(&Tree[Id]);
  for (const SourceFile *File : Files)
    if (File->mentions("tex2obj") || File->mentions("cudaTextureDesc"))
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
  // The inline style declares an object, and then its sampler.
  for (size_t At = 4; At + 1 < Tokens.size(); ++At)
    if (Tokens[At - 4] == "cudaTextureObject_t" &&
        Tokens[At] == "cudaTextureDesc" &&
        Tokens[At + 1].Text.starts_with(Tokens[At - 3].Text) &&
        Tokens[At + 1].Text.ends_with_insensitive("sampler")) {
      Holders.insert(Tokens[At - 3].Text);
      Objects.emplace(File.Id, Tokens[At - 3].Text);
    }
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
    MigratedFunction Migrated{{File.Id, Token.Offset}};
    for (const ArrayRef<RawToken> Item : Parameters) {
      if (Item.size() > 1 && Item.back().Kind == RawToken::Identifier &&
          llvm::any_of(Item.drop_back(), isHandleType)) {
        Migrated.Holder = Item.back().Text;
        Migrated.Position = Migrated.Total;
      }
      Migrated.Required += !llvm::is_contained(Item, "=");
      ++Migrated.Total;
    }
    if (!Migrated.Holder.empty())
      Functions[Token.Text].push_back(Migrated);
    else if (isBeingDeclared(Tokens, At) == Truth::Yes)
      Others.insert(Token.Text);
  }
}

bool StaleUses::isNumber(ArrayRef<RawToken> Argument) const {
  return llvm::none_of(Argument,
                       [&](const RawToken &Token) {
                         return Holders.contains(Token.Text) ||
                                Handles.contains(Token.Text) || Token == "(" ||
                                Token == "[";
                       }) &&
         llvm::any_of(Argument, [&](const RawToken &Token) {
           return Token.Kind == RawToken::Number || Token == "threadIdx" ||
                  Token == "blockIdx" || Numbers.contains(Token.Text);
         });
}

void StaleUses::checkCall(const SourceFile &File, size_t At,
                          ArrayRef<ArrayRef<RawToken>> Arguments, Span Call) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  const StringRef Name = Tokens[At].Text;
  if (const LegacyName *Api = findLegacyName(Name)) {
    for (const ArrayRef<RawToken> Item : Arguments)
      if (Api->isDeviceFunction() && !Item.empty() &&
          Holders.contains(Item.back().Text))
        Suspects.push_back({Call, Name, Item.back().Text});
      else if (Api->Kind == LegacyName::Host && !Item.empty() &&
               Objects.contains({File.Id, Item.back().Text}))
        Suspects.push_back({Call, Name, Item.back().Text, /*Compiles=*/true});
    return;
  }
  for (const MigratedFunction &Callee : Functions[Name]) {
    const bool IsInSight =
        llvm::any_of(Units.including(File.Id), [&](UnitId Id) {
          return Units[Id].Includes.contains(Callee.Name.File);
        });
    if (!IsInSight || Arguments.size() >= Callee.Total ||
        llvm::any_of(Arguments, [&](ArrayRef<RawToken> Item) {
          return llvm::is_contained(Item, Callee.Holder);
        }))
      continue;
    const bool Compiles = Holders.contains(Callee.Holder) &&
                          Arguments.size() >= Callee.Required &&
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
    if (const LegacyName *Api = findLegacyName(Token.Text);
        Api && Api->isDeviceFunction() && Token.InDirective)
      if (const MacroDefinition *Macro = File.Directives.macroAt(Token.Offset))
        MacroFetches.push_back({{File.Id, Macro->Begin}, Macro->Name});
    if (Token.InDirective || isBeingDeclared(Tokens, At) == Truth::Yes ||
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

std::vector<NameOccurrence> StaleUses::occurrences() const {
  std::vector<NameOccurrence> All = MacroFetches;
  for (const Suspect &Doubted : Suspects)
    All.push_back({Doubted.Call.Begin, Doubted.Name});
  return All;
}

std::vector<Refusal> StaleUses::confirm(ArrayRef<UnitFacts> Parses) const {
  std::vector<Refusal> Refusals;
  for (const Suspect &Doubted : Suspects) {
    const Site Where = Doubted.Call.Begin;
    const Site Last{Where.File, Doubted.Call.end().Offset - 1};

    size_t Seen = 0, Failed = 0;
    for (const UnitFacts &Facts : Parses) {
      Seen += Facts.Active.contains(Tree.regionOf(Where));
      // Clang blames the name for no match, and the `)` for too few arguments.
      Failed += llvm::any_of(Facts.Errors, [&](const ParseError &Error) {
        return Error.Where == Where || Error.Where == Last;
      });
    }
    std::vector<Owner> Rewriters;
    if (Doubted.Compiles && findLegacyName(Doubted.Name))
      for (const UnitId Id : Units.including(Where.File))
        Rewriters.push_back(Owner::valuesOf(Id));
    if (Doubted.Compiles || (Failed > 0 && Failed >= Seen))
      Refusals.push_back(
          {std::move(Rewriters), Code::StaleUse, Where,
           "this call of " + inQuotes(Doubted.Name) + " lacks the handle of " +
               inQuotes(Doubted.Holder) + ", which has been migrated"});
  }
  // Where macros make the fetch or the holder's name, only the error shows it.
  for (const UnitFacts &Facts : Parses) {
    if (Holders.empty() || !Facts.Overrides.empty() ||
        Units[Facts.Unit].IsOrphan ||
        !Units[Facts.Unit].Includes.Missing.empty())
      continue;
    for (const ParseError &Error : Facts.Errors)
      if (const LegacyName *Api = findLegacyName(Error.Subject);
          Api && Api->isDeviceFunction() &&
          llvm::none_of(Refusals, [&](const Refusal &Earlier) {
            return Earlier.Where == Error.Where;
          }))
        Refusals.push_back(
            {{},
             Code::StaleUse,
             Error.Where,
             "this call of " + inQuotes(Error.Subject) + " lacks a handle"});
  }
  return Refusals;
}

} // namespace tex2obj
