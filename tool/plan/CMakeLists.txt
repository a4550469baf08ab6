file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(plan SOURCES ${sources} LINK tex2obj-edit)
