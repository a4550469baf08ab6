file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(model SOURCES ${sources})
