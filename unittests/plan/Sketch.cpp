#include "unittests/plan/Sketch.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

/// Stands in for the source: any offset in it is a token.
constexpr size_t FileSize = 1000;

template <class Fact>
unsigned indexOf(const std::vector<Fact> &Facts, const std::string &Name) {
  const auto Entry = std::ranges::find(Facts, "::" + Name, &Fact::Qualified);
  if (Entry == Facts.end())
    llvm::reportFatalInternalError("the sketch lacks " + llvm::Twine(Name));
  return Entry - Facts.begin();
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

DeclaredReference &Sketch::texture(const std::string &Name,
                                   const std::string &Namespace) {
  DeclaredReference &Added = facts().Textures.emplace_back();
  Added.Name = Name;
  Added.Where.Namespace = Namespace.empty() ? "" : "::" + Namespace;
  Added.Qualified = Added.Where.Namespace + "::" + Name;
  Added.Where.First = nextToken();
  Added.NameToken = nextToken();
  Added.Where.Last = nextToken();
  Added.Type.IsSpelled = true;
  Added.Type.Where = Added.Where.First.FileLoc;
  Added.Type.Arguments = {"float"};
  return Added;
}

DeclaredFunction &Sketch::declare(const std::string &Name, Space Runs) {
  DeclaredFunction &Added = facts().Functions.emplace_back();
  Added.Name = Name;
  Added.Qualified = Added.Symbol = "::" + Name;
  Added.ParameterCount = 1;
  Added.Runs = Runs;
  const Anchor First = nextToken();
  Added.Signatures.push_back({First, oneItem(), {First, nextToken()}});
  return Added;
}

DeclaredFunction &Sketch::define(const std::string &Name, Space Runs) {
  DeclaredFunction &Added = declare(Name, Runs);
  Added.Signatures[0].IsDefinition = true;
  return Added;
}

DeclaredFunction &Sketch::kernel(const std::string &Name,
                                 const Names &Textures) {
  DeclaredFunction &Added = define(Name, Space::Kernel);
  for (const std::string &Text : Textures)
    fetch(Name, Text);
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
  for (const std::string &Text : Callees)
    Added.Callees.push_back(functionNamed(Text));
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

const SignatureClass &Sketch::signatureClassOf(const std::string &Name) {
  return plan().signatureClassOf(Parses.size() - 1, functionNamed(Name));
}

Sketch::Names Sketch::handlesOf(const std::string &Name) {
  const auto Inside = llvm::make_second_range(signatureClassOf(Name).Handles);
  return {Inside.begin(), Inside.end()};
}

Sketch::Names Sketch::arguments() {
  Names Passed;
  const auto Entry = plan().LaunchArguments.find(&facts().Calls.back());
  if (Entry != plan().LaunchArguments.end())
    for (const LaunchArgument &Argument :
         llvm::make_second_range(Entry->second))
      Passed.push_back(Argument.Accessor == None
                           ? Argument.Holder
                           : plan().Accessors[Argument.Accessor].Name + "()");
  return Passed;
}

std::vector<Code> Sketch::findings() {
  std::vector<Code> Codes;
  for (const Refusal &Finding : plan().Findings)
    Codes.push_back(Finding.Id);
  return Codes;
}

} // namespace tex2obj
