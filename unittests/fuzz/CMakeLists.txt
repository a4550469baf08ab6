# libFuzzer comes with Clang.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# The parsers again, with coverage and sanitizers.
set(parsers CommandLine.cpp CompileFlags.cpp Database.cpp FileKinds.cpp Paths.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/tool/inputs/)
tex2obj_library(fuzzed SOURCES Scratch.cpp ${parsers})
set_target_properties(tex2obj-fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(tex2obj-fuzzed PUBLIC ${sanitize} -O1)
target_link_options(tex2obj-fuzzed PUBLIC ${sanitize})

foreach(name Flags OptionsFile Database)
  add_executable(${name}Fuzzer ${name}Fuzzer.cpp)
  target_link_libraries(${name}Fuzzer PRIVATE tex2obj-fuzzed)
  set_target_properties(${name}Fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 ${CMAKE_BINARY_DIR}/unittests)
  # Given as files and not as a folder, the seeds gain no new neighbours.
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  list(JOIN seeds "," seeds)
  add_test(NAME fuzz-${name} COMMAND ${name}Fuzzer -seed=1 -runs=10000 -rss_limit_mb=1024
                                     -seed_inputs=${seeds})
endforeach()
