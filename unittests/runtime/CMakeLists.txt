find_path(TEX2OBJ_CUDA_RUNTIME_HEADERS cuda_runtime.h REQUIRED NO_CACHE NO_DEFAULT_PATH
          PATHS ${TEX2OBJ_CUDA}/include ${TEX2OBJ_CUDA}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${TEX2OBJ_CUDA_RUNTIME_HEADERS})
# The header is tested as nvcc builds it by default.
add_compile_options(-O0)

foreach(sanitizer IN ITEMS address thread)
  tex2obj_unittest(runtime-${sanitizer}
    SOURCES BindTest.cpp ConcurrencyTest.cpp FakeCuda.cpp FakeRuntime.cpp LateTest.cpp
            LifetimeTest.cpp PublisherTest.cpp SamplerTest.cpp
    LINK -fsanitize=${sanitizer})
  target_compile_options(runtime-${sanitizer}-tests PRIVATE -fsanitize=${sanitizer})
endforeach()

function(header_compiles_with name)
  add_test(NAME runtime-compiles-${name}
           COMMAND ${ARGN} -std=c++11 -I${PROJECT_SOURCE_DIR} -c -o ${name}.o
                   ${CMAKE_CURRENT_SOURCE_DIR}/Compiles.cu)
endfunction()

set(host_flags -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wold-style-cast -Werror
               -isystem ${TEX2OBJ_CUDA_RUNTIME_HEADERS} -x c++)
set(nvcc_flags -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror -arch=sm_80)
header_compiles_with(gcc g++ ${host_flags})
header_compiles_with(clang ${LLVM_TOOLS_BINARY_DIR}/clang++ ${host_flags})
header_compiles_with(nvcc ${TEX2OBJ_CUDA}/bin/nvcc ${nvcc_flags})
if(TEX2OBJ_LEGACY_CUDA)
  header_compiles_with(legacy-nvcc ${TEX2OBJ_LEGACY_CUDA}/bin/nvcc ${nvcc_flags})
  # As the tool reads it when it checks its own result.
  header_compiles_with(clang-cuda ${LLVM_TOOLS_BINARY_DIR}/clang++ -Wall -Wextra -Werror
                       --cuda-path=${TEX2OBJ_LEGACY_CUDA} --cuda-gpu-arch=sm_80 -nocudalib
                       --cuda-device-only -emit-llvm)
endif()
