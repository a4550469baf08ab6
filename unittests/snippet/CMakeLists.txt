tex2obj_library(snippet SOURCES Snippet.cpp LINK tex2obj-migrate tex2obj-temp-tree)
target_compile_definitions(tex2obj-snippet PRIVATE TEX2OBJ_CUDA="${TEX2OBJ_CUDA}")
