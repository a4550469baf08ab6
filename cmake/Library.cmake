# What every part of the tool is built with.
find_library(CLANG_CPP clang-cpp HINTS ${LLVM_LIBRARY_DIRS} REQUIRED NO_DEFAULT_PATH)
add_library(tex2obj-options INTERFACE)
target_include_directories(tex2obj-options INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(tex2obj-options SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(tex2obj-options INTERFACE -Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  target_compile_options(tex2obj-options INTERFACE
    --warning-suppression-mappings=${CMAKE_CURRENT_LIST_DIR}/warning-suppressions.txt)
endif()
target_link_libraries(tex2obj-options INTERFACE LLVM)

# tex2obj_library(NAME SOURCES ... [LINK ...]) makes the static library tex2obj-NAME.
function(tex2obj_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_library(tex2obj-${name} STATIC ${arg_SOURCES})
  target_link_libraries(tex2obj-${name} PUBLIC tex2obj-options ${arg_LINK})
endfunction()

# tex2obj_unittest(NAME SOURCES ... [LINK ...]) makes the GoogleTest program NAME-tests.
function(tex2obj_unittest name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  find_package(GTest REQUIRED)
  add_executable(${name}-tests ${arg_SOURCES})
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 ${CMAKE_BINARY_DIR}/unittests)
  target_link_libraries(${name}-tests PRIVATE tex2obj-options GTest::gmock_main ${arg_LINK})
  include(GoogleTest)
  gtest_discover_tests(${name}-tests TEST_PREFIX ${name}/ NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
endfunction()

# tex2obj_embed(TARGET FILE) lets TARGET write `#include "<FILE's name>.inc"` for the
# file's text as a string literal.
function(tex2obj_embed target file)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
