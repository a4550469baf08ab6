find_package(CLI11 REQUIRED)
tex2obj_library(cli
  SOURCES CommandLine.cpp Help.cpp NextSteps.cpp Terminal.cpp
  LINK tex2obj-inputs tex2obj-report CLI11::CLI11)
target_compile_definitions(tex2obj-cli PUBLIC TEX2OBJ_VERSION="${PROJECT_VERSION}")

add_executable(tex2obj Commands.cpp Main.cpp)
target_link_libraries(tex2obj PRIVATE tex2obj-cli tex2obj-migrate tex2obj-output tex2obj-verify)
install(TARGETS tex2obj)
