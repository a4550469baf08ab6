file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(report SOURCES ${sources} LINK tex2obj-model)
