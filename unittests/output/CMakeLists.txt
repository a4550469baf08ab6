tex2obj_unittest(output
  SOURCES CopyTest.cpp Faults.cpp GitGuardTest.cpp InPlaceTest.cpp PatchTest.cpp
          WorkspaceTest.cpp
  LINK tex2obj-output tex2obj-temp-tree ${CMAKE_DL_LIBS})
