find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBGIT2 REQUIRED IMPORTED_TARGET GLOBAL libgit2)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(inputs SOURCES ${sources} LINK tex2obj-model PkgConfig::LIBGIT2)
