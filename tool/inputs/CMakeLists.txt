find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBGIT2 REQUIRED IMPORTED_TARGET GLOBAL libgit2)

tex2obj_library(inputs
  SOURCES CommandLine.cpp CompileFlags.cpp Database.cpp Exclusions.cpp FileKinds.cpp
          Git.cpp Listing.cpp Paths.cpp Project.cpp Toolkit.cpp
  LINK PkgConfig::LIBGIT2)
