tex2obj_unittest(plan
  SOURCES GroupsTest.cpp HandlePassingTest.cpp LaunchArgumentsTest.cpp Sketch.cpp
          UnseenUsesTest.cpp
  LINK tex2obj-plan)
