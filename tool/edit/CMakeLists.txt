file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(edit SOURCES ${sources} LINK tex2obj-scan)
