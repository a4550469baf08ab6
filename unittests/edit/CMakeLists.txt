tex2obj_unittest(edit
  SOURCES LayoutTest.cpp MergeTest.cpp
  LINK tex2obj-edit)
