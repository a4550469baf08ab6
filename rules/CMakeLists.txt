file(GLOB rules CONFIGURE_DEPENDS *.cpp)
tex2obj_library(rules SOURCES ${rules} LINK tex2obj-plan)
target_precompile_headers(tex2obj-rules PRIVATE <llvm/ADT/BitVector.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSet.h> <llvm/Support/Error.h> <deque> <functional> <map> <set> <shared_mutex>)
file(GLOB support_files CONFIGURE_DEPENDS ../tool/runtime/tex2obj*.h ../tool/runtime/tex2obj.py)
foreach(file IN LISTS support_files)
  tex2obj_embed(tex2obj-rules ${file})
endforeach()
