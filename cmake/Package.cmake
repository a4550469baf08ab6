# What is installed beside the programs, and the Debian package that `cpack` makes.
install(PROGRAMS scripts/get-legacy-cuda TYPE BIN RENAME tex2obj-get-legacy-cuda)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tex2obj authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "CUDA 12 removed texture and surface references. tex2obj rewrites a codebase to
use objects, and shows on a GPU that it still computes the same thing. It needs
the headers of a CUDA toolkit, 11.8 or later, from any source.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Parsing needs Clang's own headers and a C++ library's; verifying needs nvcc's host compilers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang-common-${LLVM_VERSION_MAJOR}-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, g++-11, git")
include(CPack)
