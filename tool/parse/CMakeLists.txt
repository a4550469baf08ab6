file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tex2obj_library(parse SOURCES ${sources} LINK tex2obj-edit)
tex2obj_embed(tex2obj-parse prelude.cuh)
tex2obj_embed(tex2obj-parse distinct-handles.cuh)
target_compile_definitions(tex2obj-parse PRIVATE
  TEX2OBJ_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_precompile_headers(tex2obj-parse PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
  <clang/AST/TypeLoc.h> <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>)
