# Run one test with `ctest -R NAME`, or with `lit -v BUILD/test-inputs/NAME`.
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(cmake/lit.site.cfg.py.in test-inputs/lit.site.cfg.py @ONLY)
configure_file(cmake/LitTests.cmake.in LitTests.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/LitTests.cmake)
