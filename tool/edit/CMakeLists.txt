tex2obj_library(edit SOURCES Layout.cpp Merge.cpp LINK tex2obj-scan)
