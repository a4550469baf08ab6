#include "unittests/plan/Sketch.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

/// Stands in for the source: any offset in it is a token.
constexpr size_t FileSize = 1000;

template <class Fact>
unsigned indexOf(const std::vector<Fact> &Facts, const std::string &Name) {
  const auto Found = std::ranges::find(Facts, "::" + Name, &Fact::Qualified);
  if (Found == Facts.end())
    llvm::reportFatalInternalError("the sketch lacks " + llvm::Twine(Name));
  return Found - Facts.begin();
}

} // namespace

Unit &Sketch::unit(const std::string &Path) {
  // The first unit is a program, so its kernels need no launch.
  const FileId File = Tree.add(Path,
                               std::string(FileSize, ';') +
                                   (Parses.empty() ? "int main() {}" : ""),
                               /*Editable=*/true);
  Parses.emplace_back().Unit = Described.size();
  Unit &Added = Described.emplace_back(Unit{File});
  Added.Includes.Files = {File};
  define("host", Space::Host).Symbol.clear();
  return Added;
}

Anchor Sketch::nextToken() {
  const Site Where{Described.back().Main, ++Tokens};
  return {{Where, 1}, Where, Tokens};
}

List Sketch::oneItem() {
  return {.Open = nextToken(), .Close = nextToken(), .Size = 1};
}

unsigned Sketch::functionNamed(const std::string &Name) {
  return indexOf(facts().Functions, Name);
}

Texture &Sketch::texture(const std::string &Name,
                         const std::string &Namespace) {
  Texture &Added = facts().Textures.emplace_back();
  Added.Name = Name;
  Added.Where.Namespace = Namespace.empty() ? "" : "::" + Namespace;
  Added.Qualified = Added.Where.Namespace + "::" + Name;
  Added.Where.First = nextToken();
  Added.NameToken = nextToken();
  Added.Where.Last = nextToken();
  Added.SpellsType = true;
  Added.TypeSite = Added.Where.First.Shown;
  Added.Arguments = {"float"};
  return Added;
}

Function &Sketch::declare(const std::string &Name, Space Runs) {
  Function &Added = facts().Functions.emplace_back();
  Added.Name = Name;
  Added.Qualified = Added.Symbol = "::" + Name;
  Added.ParameterCount = 1;
  Added.Runs = Runs;
  const Anchor First = nextToken();
  Added.Signatures.push_back({First, oneItem(), {First, nextToken()}});
  return Added;
}

Function &Sketch::define(const std::string &Name, Space Runs) {
  Function &Added = declare(Name, Runs);
  Added.Signatures[0].IsDefinition = true;
  return Added;
}

Function &Sketch::kernel(const std::string &Name, const Names &Textures) {
  Function &Added = define(Name, Space::Kernel);
  for (const std::string &Each : Textures)
    fetch(Name, Each);
  return Added;
}

Mention &Sketch::mention(const std::string &User,
                         const std::string &Qualified) {
  Mention &Added = facts().Mentions.emplace_back();
  Added.Texture = indexOf(facts().Textures, Qualified);
  Added.Function = functionNamed(User);
  Added.First = Added.Name = nextToken();
  return Added;
}

Mention &Sketch::fetch(const std::string &Reader,
                       const std::string &Qualified) {
  Mention &Added = mention(Reader, Qualified);
  Added.InDevice = true;
  Added.Use = Mention::Fetched;
  Added.FetchApi = findLegacyName("tex1Dfetch");
  return Added;
}

Mention &Sketch::bind(const std::string &Qualified) {
  Mention &Added = mention("host", Qualified);
  Added.Use = Mention::ApiArgument;
  facts().ApiCalls.push_back({.Name = nextToken(),
                              .Api = findLegacyName("cudaBindTexture"),
                              .Function = Added.Function,
                              .Texture = Added.Texture});
  return Added;
}

Call &Sketch::call(const std::string &Caller, const Names &Callees) {
  Call &Added = facts().Calls.emplace_back();
  Added.At = nextToken();
  Added.Caller = functionNamed(Caller);
  for (const std::string &Each : Callees)
    Added.Callees.push_back(functionNamed(Each));
  Added.Arguments = oneItem();
  return Added;
}

Call &Sketch::launch(const std::string &Kernel) {
  Call &Added = call("host", {Kernel});
  Added.Kind = Call::Launch;
  return Added;
}

const Plan &Sketch::plan() {
  if (!Made) {
    Units.emplace(Input, Tree, Described);
    Linked.emplace(Parses, Tree, *Units);
    Made.emplace(*Linked, Learned, Style::Header);
  }
  return *Made;
}

const Scope &Sketch::scopeOf(const std::string &Name) {
  return plan().scopeOf(Parses.size() - 1, functionNamed(Name));
}

Sketch::Names Sketch::handlesOf(const std::string &Name) {
  const auto Inside = llvm::make_second_range(scopeOf(Name).Handles);
  return {Inside.begin(), Inside.end()};
}

Sketch::Names Sketch::arguments() {
  Names Passed;
  const auto Found = plan().Sources.find(&facts().Calls.back());
  if (Found != plan().Sources.end())
    for (const Source &Each : llvm::make_second_range(Found->second))
      Passed.push_back(Each.Accessor == None
                           ? Each.Holder
                           : plan().Accessors[Each.Accessor].Name + "()");
  return Passed;
}

std::vector<Code> Sketch::findings() {
  std::vector<Code> Codes;
  for (const Refusal &Each : plan().Findings)
    Codes.push_back(Each.Id);
  return Codes;
}

} // namespace tex2obj
