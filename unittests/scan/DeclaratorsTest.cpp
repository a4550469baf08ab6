// Each snippet asks about its `name`.

#include "tool/scan/Declarators.h"
#include "gmock/gmock.h"

namespace tex2obj {
namespace {

Truth declares(const std::string &Code) {
  const std::vector<RawToken> Tokens = lexRaw(Code);
  return isBeingDeclared(Tokens, llvm::find(Tokens, "name") - Tokens.begin());
}

TEST(Declarators, FollowAType) {
  for (const char *Code :
       {"float name(", "; static REAL name(", "#define name(x)", "(int name)"})
    EXPECT_EQ(declares(Code), Truth::Yes) << Code;
}

TEST(Declarators, AreNoUses) {
  for (const char *Code :
       {"return name(", "x = name(", "new name(", "#define CALL name(",
        "const name *p", "if (x) name.y"})
    EXPECT_EQ(declares(Code), Truth::No) << Code;
}

TEST(Declarators, CanBeInDoubt) {
  for (const char *Code :
       {"a * name(", "; TIMER name(", "if (x) name(", "#ifdef FAST\nname("})
    EXPECT_EQ(declares(Code), Truth::Unknown) << Code;
}

} // namespace
} // namespace tex2obj
