cmake_minimum_required(VERSION 3.25)
project(tex2obj VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
include(cmake/Library.cmake)
include(cmake/Toolkits.cmake)

# A folder is part of the build once it has a CMakeLists.txt.
file(GLOB stages CONFIGURE_DEPENDS tool/*/CMakeLists.txt rules/CMakeLists.txt
     unittests/*/CMakeLists.txt)
enable_testing()
foreach(stage IN LISTS stages)
  cmake_path(GET stage PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
