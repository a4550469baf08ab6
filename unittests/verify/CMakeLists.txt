tex2obj_unittest(verify
  SOURCES BlindSpotsTest.cpp BuildAdviceTest.cpp CubinTest.cpp FormatsTest.cpp LauncherTest.cpp
          LineSitesTest.cpp MemoryTest.cpp NvccCommandsTest.cpp PairingTest.cpp RecordedTest.cpp
          RoundingTest.cpp SessionTest.cpp Simulation.cpp
  LINK tex2obj-verify-runner tex2obj-verify-tracer tex2obj-verify)
target_compile_definitions(verify-tests PRIVATE
                           INPUTS="${PROJECT_SOURCE_DIR}/test-inputs/verify/Inputs"
                           DRIVER_CALLS="${TEX2OBJ_CUPTI_INCLUDE}/cupti_driver_cbid.h"
                           SHIM="$<TARGET_FILE:tex2obj-shim>"
                           LEGACY_NVCC="${TEX2OBJ_LEGACY_CUDA}/bin/nvcc")

add_library(fake-driver MODULE FakeDriver.cpp)
target_link_libraries(fake-driver PRIVATE tex2obj-gpu-options)
target_compile_definitions(fake-driver PRIVATE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING)
set_target_properties(fake-driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unittests/fake-driver)

# libFuzzer comes with Clang.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# What reads a trace, again, with coverage and sanitizers.
set(fuzzed common/Element.cpp common/Names.cpp common/Records.cpp common/Trace.cpp
           runner/Coverage.cpp runner/Explain.cpp runner/MemoryComparer.cpp runner/MemoryFindings.cpp
           runner/Mismatch.cpp runner/Pairing.cpp runner/Rounding.cpp runner/Values.cpp)
list(TRANSFORM fuzzed PREPEND ${PROJECT_SOURCE_DIR}/tool/verify/)
add_executable(TraceFuzzer TraceFuzzer.cpp ${fuzzed})
target_link_libraries(TraceFuzzer PRIVATE tex2obj-verify-runner tex2obj-verify)
set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(TraceFuzzer PRIVATE ${sanitize} -O1)
target_link_options(TraceFuzzer PRIVATE ${sanitize})
set_target_properties(TraceFuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unittests)
add_test(NAME fuzz-Trace COMMAND TraceFuzzer -seed=1 -runs=20000 -rss_limit_mb=1024
                                 -seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/trace.seed)
