file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(buildfiles SOURCES ${sources} LINK tex2obj-scan)
