tex2obj_unittest(plan
  SOURCES GroupsTest.cpp RoutesTest.cpp Sketch.cpp SourcesTest.cpp UnseenUsesTest.cpp
  LINK tex2obj-plan)
