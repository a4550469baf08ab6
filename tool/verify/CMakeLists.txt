# The half that builds is part of tex2obj. The half that runs is a program and the libraries that
# it injects; they must work on a machine without LLVM, so they link archives only.
set(cuda_hints ${TEX2OBJ_CUDA}/include ${TEX2OBJ_CUDA}/extras/CUPTI/include
               ${TEX2OBJ_CUDA}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
find_path(TEX2OBJ_CUDA_INCLUDE cuda.h HINTS ${cuda_hints} REQUIRED)
find_path(TEX2OBJ_CUPTI_INCLUDE cupti.h HINTS ${cuda_hints} REQUIRED)
find_program(TEX2OBJ_CLANG clang HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED NO_DEFAULT_PATH)

# Like tex2obj-options, but it links nothing.
add_library(tex2obj-gpu-options INTERFACE)
foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                 INTERFACE_COMPILE_OPTIONS)
  set_property(TARGET tex2obj-gpu-options
               PROPERTY ${property} $<TARGET_PROPERTY:tex2obj-options,${property}>)
endforeach()
target_include_directories(tex2obj-gpu-options SYSTEM
                           INTERFACE ${TEX2OBJ_CUDA_INCLUDE} ${TEX2OBJ_CUPTI_INCLUDE})
target_compile_options(tex2obj-gpu-options INTERFACE -fPIC -ffunction-sections)

add_library(tex2obj-verify-common STATIC
  common/Driver.cpp common/Element.cpp common/Folders.cpp common/Names.cpp common/Plan.cpp
  common/Process.cpp common/Records.cpp common/Settings.cpp common/Trace.cpp common/Verdict.cpp)
target_link_libraries(tex2obj-verify-common PUBLIC tex2obj-gpu-options)

add_library(tex2obj-verify-runner STATIC
  runner/Comparison.cpp runner/Coverage.cpp runner/Endings.cpp runner/Explain.cpp runner/Health.cpp
  runner/Launcher.cpp runner/Machine.cpp runner/MemoryComparer.cpp runner/MemoryFindings.cpp
  runner/Mismatch.cpp runner/Numbers.cpp runner/OutputComparer.cpp runner/Pairing.cpp
  runner/Rounding.cpp runner/Run.cpp runner/Session.cpp runner/Values.cpp)
target_link_libraries(tex2obj-verify-runner PUBLIC tex2obj-verify-common)

set(ptx ${CMAKE_CURRENT_BINARY_DIR}/DigestKernel.ptx)
add_custom_command(OUTPUT ${ptx}.inc
  COMMAND ${TEX2OBJ_CLANG} --target=nvptx64-nvidia-cuda -march=sm_52 --cuda-feature=+ptx60
          -std=c++20 -ffreestanding -fno-exceptions -O2 -S -I${PROJECT_SOURCE_DIR} -o ${ptx}
          -x c++ ${CMAKE_CURRENT_SOURCE_DIR}/tracer/DigestKernel.cu
  COMMAND sed -e "1s/^/R\"ptx(/" -e "$a)ptx\"" ${ptx} > ${ptx}.inc
  DEPENDS tracer/DigestKernel.cu common/Digest.h VERBATIM)
add_library(tex2obj-verify-tracer STATIC
  tracer/BlindSpots.cpp tracer/Cubin.cpp tracer/CudaDevice.cpp tracer/DriverCalls.cpp
  tracer/LoadedCode.cpp tracer/Recorder.cpp tracer/Samplers.cpp tracer/Tracer.cpp
  tracer/TracerLaunches.cpp ${ptx}.inc)
target_include_directories(tex2obj-verify-tracer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tex2obj-verify-tracer PUBLIC tex2obj-verify-common)

# By file, so that what these libraries link, the shared LLVM for one, stays out.
set(borrowed tex2obj-output tex2obj-report tex2obj-inputs tex2obj-model)
foreach(library IN LISTS borrowed ITEMS LLVMObject LLVMBinaryFormat LLVMSupport LLVMDemangle)
  list(APPEND archives $<TARGET_FILE:${library}>)
endforeach()

add_executable(tex2obj-runner runner/Main.cpp)
target_link_libraries(tex2obj-runner PRIVATE tex2obj-verify-runner)
add_library(tex2obj-tracer MODULE tracer/Injection.cpp)
target_link_libraries(tex2obj-tracer PRIVATE tex2obj-verify-tracer)
# The traced program may have an LLVM or a C++ library of its own.
target_link_options(tex2obj-tracer PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/tracer/exports.map)
foreach(target tex2obj-runner tex2obj-tracer)
  target_link_libraries(${target} PRIVATE tex2obj-verify-common ${archives})
  add_dependencies(${target} ${borrowed})
endforeach()
add_library(tex2obj-shim MODULE tracer/Shim.cpp)
target_link_libraries(tex2obj-shim PRIVATE tex2obj-gpu-options)
target_compile_options(tex2obj-shim PRIVATE -fno-exceptions)
target_link_options(tex2obj-shim PRIVATE
                    LINKER:--as-needed,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/tracer/shim.map)
foreach(target tex2obj-runner tex2obj-tracer tex2obj-shim)
  target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--gc-sections,-z,defs)
  set_target_properties(${target} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tex2obj
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tex2obj)
  install(TARGETS ${target} DESTINATION libexec/tex2obj)
endforeach()

tex2obj_library(verify
  SOURCES BuildAdvice.cpp Builder.cpp Commit.cpp LineSites.cpp Makefiles.cpp NvccCommands.cpp
          Pack.cpp Toolkits.cpp Trees.cpp Verify.cpp
  LINK tex2obj-verify-common tex2obj-migrate tex2obj-scan ${borrowed})
add_dependencies(tex2obj-verify tex2obj-runner tex2obj-tracer tex2obj-shim)
