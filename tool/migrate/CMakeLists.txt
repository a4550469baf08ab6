file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(migrate SOURCES ${sources} LINK tex2obj-parse tex2obj-rules tex2obj-buildfiles)
