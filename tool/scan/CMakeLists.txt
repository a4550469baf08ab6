file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(scan SOURCES ${sources} LINK tex2obj-inputs ${CLANG_CPP})
