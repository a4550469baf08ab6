# The manual's example of a new rule is compiled and run as it stands there.
set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${text}")
# The declaration stands in for the row of Rules.def.
set(example "#include \"rules/Rule.h\"
namespace tex2obj { extern const Rule MarksRule; }
${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT Marks.cpp CONTENT "@example@" @ONLY)

tex2obj_unittest(rules SOURCES RulesTest.cpp ${CMAKE_CURRENT_BINARY_DIR}/Marks.cpp
                 LINK tex2obj-snippet)
