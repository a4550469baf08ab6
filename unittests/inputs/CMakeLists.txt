find_package(GTest REQUIRED)
tex2obj_library(temp-tree SOURCES TempTree.cpp LINK tex2obj-inputs GTest::gmock)

tex2obj_unittest(inputs
  SOURCES CompileFlagsTest.cpp DatabaseTest.cpp ProjectTest.cpp ToolkitTest.cpp
  LINK tex2obj-temp-tree)
