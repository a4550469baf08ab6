#ifndef TEX2OBJ_UNITTESTS_PLAN_SKETCH_H
#define TEX2OBJ_UNITTESTS_PLAN_SKETCH_H

#include "tool/plan/Plan.h"
#include "gmock/gmock.h"

namespace tex2obj {

/// Writes down a program's facts, in the order of its source, and plans it.
/// Names are those of the unit that was begun last.
class Sketch : public testing::Test {
protected:
  using Names = std::vector<std::string>;

  Sketch() { unit("/app/a.cu"); }

  Unit &unit(const std::string &Path);
  DeclaredReference &texture(const std::string &Name,
                             const std::string &Namespace = "");
  /// With one parameter.
  DeclaredFunction &declare(const std::string &Name, Space Runs);
  DeclaredFunction &define(const std::string &Name, Space Runs);
  /// A kernel that fetches from each of \p Textures.
  DeclaredFunction &kernel(const std::string &Name, const Names &Textures = {});
  Mention &fetch(const std::string &Reader, const std::string &Qualified);
  Mention &bind(const std::string &Qualified);
  Call &call(const std::string &Caller, const Names &Callees);
  Call &launch(const std::string &Kernel);
  Anchor nextToken();
  UnitFacts &facts() { return Parses.back(); }

  /// Made on first use.
  const Plan &plan();
  /// References are numbered as they were declared.
  HandlePassing passingOf(ReferenceId Id) {
    return plan().References.at(Id).Passing;
  }
  bool isInGroupOf(Owner Member, ReferenceId Id) {
    return plan().Groups.find(Member) == plan().Groups.find(Id);
  }
  bool inOneGroup(ReferenceId A, ReferenceId B) { return isInGroupOf(A, B); }
  OwnerKey keyOf(unsigned Texture) {
    return {facts().Textures[Texture].NameToken.FileLoc,
            facts().Textures[Texture].Name};
  }
  const SignatureClass &signatureClassOf(const std::string &Name);
  Names handlesOf(const std::string &Name);
  /// What the last unit's last launch passes: holders, or `accessor()`.
  Names arguments();
  std::vector<Code> findings();

  Constraints Learned;

private:
  unsigned functionNamed(const std::string &Name);
  List oneItem();
  Mention &mention(const std::string &User, const std::string &Qualified);

  Project Input;
  SourceTree Tree;
  std::vector<Unit> Described;
  std::vector<UnitFacts> Parses;
  TokenIndex Tokens = 0;
  std::optional<UnitList> Units;
  std::optional<Program> Linked;
  std::optional<Plan> Made;
};

} // namespace tex2obj

#endif
