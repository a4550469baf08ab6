# The CUDA toolkits that the verifier and the tests are built with. Each has bin/nvcc.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(downloads $ENV{XDG_CACHE_HOME}/tex2obj)
else()
  set(downloads $ENV{HOME}/.cache/tex2obj)
endif()

find_program(nvcc_on_path nvcc NO_CACHE)
if(nvcc_on_path)
  file(REAL_PATH ${nvcc_on_path} nvcc_on_path)
  cmake_path(SET toolkit_on_path NORMALIZE ${nvcc_on_path}/../..)
endif()

# The verifier is built against CUPTI's headers, which a partial install lacks.
function(has_cupti result toolkit)
  file(GLOB headers ${toolkit}/include/cupti.h ${toolkit}/targets/*/include/cupti.h
       ${toolkit}/extras/CUPTI/include/cupti.h)
  if(NOT headers)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_path(TEX2OBJ_CUDA bin/nvcc NO_DEFAULT_PATH VALIDATOR has_cupti
          PATHS ENV CUDA_PATH ENV CUDA_HOME ${toolkit_on_path} /usr/local/cuda ${downloads}/cuda
          DOC "The current CUDA toolkit")
find_path(TEX2OBJ_LEGACY_CUDA bin/nvcc NO_DEFAULT_PATH
          PATHS ENV TEX2OBJ_LEGACY_CUDA ${downloads}/cuda-11.8
          DOC "CUDA 11.8, which scripts/get-legacy-cuda unpacks; only the tests need it")

# scripts/setup.sh runs this file by itself, with -DREQUIRE=VARIABLE, to see what to download.
if(REQUIRE AND NOT ${REQUIRE})
  message(FATAL_ERROR "${REQUIRE} was not found")
endif()
